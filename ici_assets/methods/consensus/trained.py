"""The trained model, and the probabilities that it gives."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ici_assets.methods.consensus.hierarchy import (
    COHORT_COVARIANCE,
    FEATURES,
    IS_PROGRAMME,
    TERMS,
    Belief,
    design_matrix,
    logistic,
)
from ici_assets.methods.consensus.references import PAN_CANCER

NAME = "consensus"
_Z_95 = 1.96


def with_interval(log_odds: np.ndarray, variance: np.ndarray, index: pd.Index) -> pd.DataFrame:
    margin = _Z_95 * np.sqrt(variance)
    ends = {"probability": log_odds, "ci_low": log_odds - margin, "ci_high": log_odds + margin}
    return pd.DataFrame({name: logistic(end) for name, end in ends.items()}, index)


@dataclass(frozen=True)
class Consensus:
    beliefs: dict[str, Belief]
    """By cancer type. `PAN_CANCER` serves any other."""
    slope: float
    batch_variance: float
    """Of the programmes' log odds, between a cohort and a reference made of others."""
    reliability: float
    """The share of a frozen placement's variance that is the patient's, not the laboratory's."""

    def belief(self, cancer_type: str) -> Belief:
        return self.beliefs.get(cancer_type, self.beliefs[PAN_CANCER])

    def coefficients(self, cancer_type: str, frozen: bool = False) -> pd.Series:
        """Calibrated, by term."""
        return pd.Series(self.belief(cancer_type).mean * self._scale(frozen), TERMS)

    def typical_probability(self, cancer_type: str) -> float:
        return float(logistic(self.belief(cancer_type).mean[0]))

    def contributions(self, features: pd.DataFrame, cancer_type: str, frozen: bool) -> pd.DataFrame:
        """Samples x features: what each adds to a typical patient's log odds."""
        added = design_matrix(features) * self.coefficients(cancer_type, frozen).to_numpy()
        return pd.DataFrame(added[:, 1:], features.index, FEATURES)

    def probabilities(self, features: pd.DataFrame, cancer_type: str, frozen: bool) -> pd.DataFrame:
        """`probability`, and the range of it that 95% of new cohorts would show."""
        belief, x = self.belief(cancer_type), design_matrix(features) * self._scale(frozen)
        log_odds = (x * belief.mean).sum(axis=1)
        variance = ((x @ (belief.covariance + COHORT_COVARIANCE)) * x).sum(axis=1)
        variance += frozen * self.reliability * self.batch_variance
        return with_interval(log_odds, variance, features.index)

    def _scale(self, frozen: bool) -> np.ndarray:
        scale = self.slope * np.where(IS_PROGRAMME & frozen, self.reliability, 1)
        return np.r_[1, scale[1:]]

    def to_json(self) -> dict[str, Any]:
        beliefs = {
            name: {"mean": belief.mean.tolist(), "covariance": belief.covariance.tolist()}
            for name, belief in self.beliefs.items()
        }
        return vars(self) | {"terms": TERMS, "beliefs": beliefs}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        beliefs = {
            name: Belief(np.array(belief["mean"]), np.array(belief["covariance"]))
            for name, belief in stored["beliefs"].items()
        }
        return cls(beliefs, stored["slope"], stored["batch_variance"], stored["reliability"])

"""Logistic regression whose coefficients vary by cancer type and by cohort.

    shared ~ N(expected, w^2 K)    type ~ N(shared, t^2 K)    cohort ~ N(type, c^2 K)

Each cohort's log likelihood is expanded to second order at the expected coefficients. That makes
every level Gaussian, so a fit on any set of cohorts is a sum of small matrices.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ici_assets.methods.consensus.covariates import CLINICAL_NAMES, CLINICAL_VALUES, TMB
from ici_assets.methods.consensus.programmes import PROGRAMMES

INTERCEPT = "intercept"
PROGRAMME_NAMES = [programme.name for programme in PROGRAMMES]
FEATURES = [*PROGRAMME_NAMES, TMB, *CLINICAL_NAMES]
TERMS = [INTERCEPT, *FEATURES]
EXPECTED = np.array(
    [-1.0, *(p.expected for p in PROGRAMMES), 0.5, *(v.expected for v in CLINICAL_VALUES)]
)
IS_PROGRAMME = np.isin(TERMS, PROGRAMME_NAMES)

_PRIOR_SD = np.array([0, *[0.1] * len(PROGRAMMES), 0.2, *[0.3] * len(CLINICAL_VALUES)])
# The programmes also grow and shrink together: in some tumours expression matters less.
_TOGETHER = 0.4 * EXPECTED * IS_PROGRAMME
_KERNEL = np.diag(_PRIOR_SD**2) + np.outer(_TOGETHER, _TOGETHER)
_COHORT_WIDTH = 0.5
_INTERCEPT_SD = {"shared": 1.0, "type": 0.3, "cohort": 0.35}
BASE_RATE_VARIANCE = _INTERCEPT_SD["type"] ** 2 + _INTERCEPT_SD["cohort"] ** 2
_IDENTITY = np.eye(len(TERMS))


def logistic(log_odds: np.ndarray) -> np.ndarray:
    """As `expit`, so that `ici predict` need not wait for scipy to load."""
    return (1 + np.tanh(log_odds / 2)) / 2


def design_matrix(features: pd.DataFrame) -> np.ndarray:
    """Samples x `TERMS`. What is unknown stands at its typical value."""
    return np.nan_to_num(features.reindex(columns=TERMS).assign(**{INTERCEPT: 1}).to_numpy(float))


def _covariance(width: float, level: str) -> np.ndarray:
    covariance = width**2 * _KERNEL
    covariance[0, 0] = _INTERCEPT_SD[level] ** 2
    return covariance


COHORT_COVARIANCE = _covariance(_COHORT_WIDTH, "cohort")


@dataclass(frozen=True)
class Likelihood:
    """score . d - d . information . d / 2, where d is the coefficients minus `EXPECTED`."""

    score: np.ndarray
    information: np.ndarray

    @classmethod
    def of(cls, features: pd.DataFrame, labels: np.ndarray, weights: np.ndarray) -> Self:
        """Expanded at the intercept that fits the cohort, which needs both classes."""
        x = design_matrix(features)
        expected = x @ EXPECTED
        shift = 0.0
        for _ in range(50):
            p = logistic(expected + shift)
            shift += np.clip(weights @ (labels - p) / (weights @ (p * (1 - p))), -1, 1)
        information = x.T @ (x * (weights * p * (1 - p))[:, None])
        return cls(x.T @ (weights * (labels - p)) + shift * information[0], information)

    @classmethod
    def joint(cls, parts: Iterable[Self]) -> Self:
        score, information = np.zeros(len(TERMS)), np.zeros_like(_IDENTITY)
        for part in parts:
            score, information = score + part.score, information + part.information
        return cls(score, information)

    def blurred(self, covariance: np.ndarray) -> Self:
        """What it says of the level above, from which its coefficients differ by `covariance`."""
        damping = np.linalg.inv(_IDENTITY + self.information @ covariance)
        return type(self)(damping @ self.score, damping @ self.information)

    def without_intercept(self) -> Self:
        """With the intercept free to take whatever value fits best."""
        share = self.information[0] / (self.information[0, 0] or 1)
        information = self.information - np.outer(share, self.information[0])
        information[0] = information[:, 0] = 0
        return type(self)(self.score - share * self.score[0], information)

    def along(self, coefficients: np.ndarray) -> tuple[float, float]:
        """(a, b), where s times the coefficients gain a s - b s^2 / 2 over coefficients of 0."""
        at_zero = self.score + self.information @ EXPECTED
        return at_zero @ coefficients, coefficients @ self.information @ coefficients


@dataclass(frozen=True)
class Evidence:
    """All that training needs of one cohort."""

    cohort: str
    cancer_type: str
    patients: int
    likelihood: Likelihood

    @cached_property
    def for_its_type(self) -> Likelihood:
        return self.likelihood.blurred(COHORT_COVARIANCE)


@dataclass(frozen=True)
class Belief:
    """A Gaussian over `TERMS`."""

    mean: np.ndarray
    covariance: np.ndarray

    def given(self, data: Likelihood) -> Self:
        covariance = np.linalg.solve(
            _IDENTITY + self.covariance @ data.information, self.covariance
        )
        slope = data.score - data.information @ (self.mean - EXPECTED)
        return type(self)(self.mean + covariance @ slope, covariance)


@dataclass(frozen=True)
class Design:
    shared_width: float
    """How far the data may move the coefficients from the expected ones."""
    type_width: float
    """How far a cancer type may differ from the others."""
    informed: bool = True
    """False starts every coefficient at zero, for the ablation."""
    without: tuple[str, ...] = ()
    """Features held at zero, for the ablation."""

    def fit(self, training: Sequence[Evidence], cancer_types: Iterable[str]) -> dict[str, Belief]:
        """The coefficients of each cancer type. One without cohorts gets the shared ones."""
        kept = ~np.isin(TERMS, self.without)
        shared, between_types = (
            _covariance(width, level) * np.outer(kept, kept)
            for width, level in ((self.shared_width, "shared"), (self.type_width, "type"))
        )
        start = EXPECTED * kept
        if not self.informed:
            start[1:] = 0
            shared, between_types = np.diag(shared.diagonal()), np.diag(between_types.diagonal())
        by_type = defaultdict(list)
        for evidence in training:
            by_type[evidence.cancer_type].append(evidence.for_its_type)
        own = {name: Likelihood.joint(parts) for name, parts in by_type.items()}
        upwards = {name: data.blurred(between_types) for name, data in own.items()}
        beliefs = {}
        for name in cancer_types:
            others = Likelihood.joint(data for other, data in upwards.items() if other != name)
            above = Belief(start, shared).given(others)
            belief = Belief(above.mean, above.covariance + between_types)
            beliefs[name] = belief.given(own[name]) if name in own else belief
        return beliefs


# The first is used where there are too few cohorts to choose.
CANDIDATES = tuple(Design(shared, types) for shared in (1, 0.3, 2) for types in (0.5, 0, 1))

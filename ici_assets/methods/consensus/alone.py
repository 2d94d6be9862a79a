"""Samples taken one by one: their features against a frozen reference, or why they have none."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ici_assets.cohorts.cohort import RawExpression
from ici_assets.methods.consensus import placing
from ici_assets.methods.consensus.covariates import clinical_features, comparable_burden
from ici_assets.methods.consensus.programmes import PROGRAMME_GENES
from ici_assets.methods.consensus.references import Reference

TOO_FEW_GENES = "too few genes"
MIN_COVERAGE = 0.25
# Against other studies, real tumours reach 2.8 and fall to 0.33. Shuffled genes correlate near 0.
_FARTHEST, _LEAST_CORRELATION = 3.5, 0.25


@dataclass(frozen=True)
class Patients:
    """What is known of some samples, each taken alone."""

    samples: pd.DataFrame
    """Rows of `samples`, by sample_id."""
    clinical: pd.DataFrame
    tmb_unit: str | None
    levels: pd.DataFrame
    """From `placing.sample_levels`."""
    standardised: bool
    """Whether the expression came as z-scores."""

    @classmethod
    def of(
        cls,
        samples: pd.DataFrame,
        clinical: pd.DataFrame,
        tmb_unit: str | None,
        raw: RawExpression | None,
        coding_lengths: pd.Series,
    ) -> Self:
        levels = placing.sample_levels(raw, coding_lengths) if raw else pd.DataFrame(dtype=float)
        return cls(samples, clinical, tmb_unit, levels, bool(raw and raw.unit == "zscore"))

    @cached_property
    def burden(self) -> pd.Series:
        return comparable_burden(self.samples, self.tmb_unit)

    @cached_property
    def clinical_features(self) -> pd.DataFrame:
        return clinical_features(self.samples, self.clinical)


@dataclass(frozen=True)
class Placed:
    features: pd.DataFrame
    coverage: pd.Series
    abstention: pd.Series


def place_alone(
    patients: Patients, ids: pd.Index, reference: Reference, standardised: bool = False
) -> Placed:
    """`standardised` says that the reference is of z-scores, from the samples' own batch."""
    statistics = reference.statistics
    levels = patients.levels.reindex(index=placing.GENES, columns=ids).astype(float)
    own_coverage = levels.loc[PROGRAMME_GENES].notna().mean()
    levels = levels if standardised else placing.anchored(levels, statistics)
    scores = placing.gene_scores(levels, statistics)
    coverage = scores.notna().mean()
    distance = np.sqrt((scores**2).mean())
    unlike = _correlation(levels, statistics["mean"].reindex(levels.index)) < _LEAST_CORRELATION
    few = f"{TOO_FEW_GENES}: under {MIN_COVERAGE:.0%} of the model's {len(PROGRAMME_GENES)}"
    reasons = {
        "the sample has no expression data": ~ids.isin(patients.levels.columns),
        "the values are already standardised over a batch, and say nothing of one sample alone. "
        "Give TPM, FPKM or counts": patients.standardised and not standardised,
        "the reference is of z-scores, and these values are not": standardised
        and not patients.standardised,
        f"{few} can be read. Counts and log2 values also need {placing.MIN_ANCHORS} housekeeping "
        "genes": own_coverage < MIN_COVERAGE,
        f"{few} are in the reference. Land a cohort with TPM or counts": coverage < MIN_COVERAGE,
        "the sample is far from every tumour of the reference. Check its unit and gene names, or "
        "use --against": (distance > _FARTHEST) | (unlike & (not standardised)),
    }
    holds = [np.broadcast_to(condition, len(ids)) for condition in reasons.values()]
    abstention = pd.Series(np.select(holds, list(reasons), ""), ids, dtype=object)
    features = placing.place(levels, patients.burden[ids], statistics)
    return Placed(
        features.join(patients.clinical_features), coverage, abstention.where(abstention != "")
    )


def _correlation(levels: pd.DataFrame, usual: pd.Series) -> pd.Series:
    """Of each sample with the usual profile; 0 for a flat one."""
    known = levels.notna().mul(usual.notna(), axis=0)
    own, usual = levels.where(known), known.mul(usual, axis=0).where(known).astype(float)
    own, usual = own - own.mean(), usual - usual.mean()
    spread = np.sqrt((own**2).sum() * (usual**2).sum())
    return ((own * usual).sum() / spread.where(spread > 1e-6)).fillna(0)

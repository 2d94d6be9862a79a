"""Training the model on cohorts' summaries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ici_assets.methods.consensus import placing
from ici_assets.methods.consensus.hierarchy import (
    CANDIDATES,
    IS_PROGRAMME,
    Design,
    Evidence,
    Likelihood,
    design_matrix,
)
from ici_assets.methods.consensus.references import PAN_CANCER, Summary, expression_sources
from ici_assets.methods.consensus.selection import Trial, trials
from ici_assets.methods.consensus.trained import Consensus

# Before any is measured, laboratories are taken to differ half as much, in variance, as patients.
_PRIOR_BATCH_SHARE, _PRIOR_BATCHES = 0.5, 2


@dataclass(frozen=True)
class Training:
    model: Consensus
    evidence: list[Evidence]
    trials: list[Trial]
    """The chosen one first."""

    @property
    def trained_on(self) -> str:
        return "+".join(sorted(evidence.cohort for evidence in self.evidence))


def train(summaries: Sequence[Summary], candidates: Sequence[Design] = CANDIDATES) -> Training:
    evidence = _largest_of_each_study(summaries)
    tried = trials(evidence, candidates)
    cancer_types = sorted({PAN_CANCER, *(each.cancer_type for each in evidence)})
    beliefs = tried[0].design.fit(evidence, cancer_types)
    weights = tried[0].slope * beliefs[PAN_CANCER].mean * IS_PROGRAMME
    patients = _patient_variance(evidence, weights)
    gaps = _batch_gaps(summaries, weights)
    prior = _PRIOR_BATCHES * _PRIOR_BATCH_SHARE * patients
    batches = float((prior + gaps @ gaps) / (_PRIOR_BATCHES + len(gaps)))
    reliability = patients / (patients + batches) if patients else 1
    return Training(Consensus(beliefs, tried[0].slope, batches, reliability), evidence, tried)


def _largest_of_each_study(summaries: Sequence[Summary]) -> list[Evidence]:
    """So that no patient counts twice. A cohort with expression goes before one without."""

    def worth(found: tuple[str, Evidence]) -> tuple[bool, int, str]:
        return _has_expression(found[1]), found[1].patients, found[1].cohort

    found = sorted(((s.study, s.evidence) for s in summaries if s.evidence), key=worth)
    return sorted(dict(found).values(), key=lambda evidence: evidence.cohort)


def _has_expression(evidence: Evidence) -> bool:
    return bool(evidence.likelihood.information.diagonal()[IS_PROGRAMME].any())


def _patient_variance(evidence: Sequence[Evidence], weights: np.ndarray) -> float:
    """Of the weighted programmes, within cohorts."""
    parts = [each.likelihood for each in evidence if _has_expression(each)]
    if not parts:
        return float(weights @ weights)
    within = Likelihood.joint(part.without_intercept() for part in parts).information
    return float(weights @ within @ weights / Likelihood.joint(parts).information[0, 0])


def _batch_gaps(summaries: Sequence[Summary], weights: np.ndarray) -> np.ndarray:
    """How far each cohort's mean profile scores from the other cohorts' of its cancer type."""
    by_type = defaultdict(list)
    for source in expression_sources(summaries):
        by_type[source.cancer_type].append(source.reference)
    gaps: list[float] = []
    for references in (found for found in by_type.values() if len(found) > 1):
        pooled = pd.concat(references).groupby(level=0).mean()
        means = pd.concat([found["mean"] for found in references], axis=1, ignore_index=True)
        no_burden = pd.Series(np.nan, means.columns)
        scores = design_matrix(placing.place(placing.anchored(means, pooled), no_burden, pooled))
        from_all = scores @ weights - (scores @ weights).mean()
        gaps += list(from_all * len(references) / (len(references) - 1))
    return np.array(gaps)

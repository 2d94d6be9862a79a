"""Boards: the predictions that may be compared, side by side for each cohort's patients."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ici_assets.evaluation import metrics

_BOARDS = {
    "leave_cohort_out": "unseen_cohorts",
    "fixed": "unseen_cohorts",
    "leave_one_out": "within_cohort",
}


@dataclass(frozen=True)
class ScoredCohort:
    """Every method's scores for one cohort's labelled samples, and one bootstrap for all."""

    scores: dict[str, np.ndarray]
    labels: np.ndarray
    weights: np.ndarray
    _aucs: dict[tuple[bytes, bytes], np.ndarray] = field(default_factory=dict)

    def covered_by(self, method: str) -> np.ndarray:
        if method not in self.scores:
            return np.zeros(len(self.labels), dtype=bool)
        return ~np.isnan(self.scores[method])

    def has_both_classes(self, samples: np.ndarray) -> bool:
        return len(set(self.labels[samples])) == 2

    def auc(self, method: str, samples: np.ndarray) -> np.ndarray:
        """On the data, then on each resample."""
        scores = self.scores[method][samples]
        if (key := (scores.tobytes(), samples.tobytes())) not in self._aucs:
            weights = self.weights if samples.all() else self.weights[:, samples]
            values = metrics.roc_aucs(scores, self.labels[samples], weights)
            self._aucs[key] = np.nan_to_num(values, nan=0.5)
        return self._aucs[key]


@dataclass(frozen=True)
class Bootstrap:
    """Boards mostly score the same patients, and then share their resamples and AUCs."""

    resamples: int
    seed: int
    _known: dict[tuple[object, ...], ScoredCohort] = field(default_factory=dict)

    def scored(self, predictions: pd.DataFrame) -> ScoredCohort:
        """From one cohort's labelled rows, with one row per method and sample."""
        wide = predictions.pivot(index="sample_id", columns="method", values="score")
        samples = predictions.drop_duplicates("sample_id").set_index("sample_id").loc[wide.index]
        name, patients = samples["cohort"].iloc[0], samples["patient_id"].to_numpy()
        labels = samples["observed"].to_numpy(int)
        if (key := (name, *patients, *labels)) not in self._known:
            seed = (self.seed, *name.encode())
            weights = metrics.bootstrap_weights(patients, labels, self.resamples, seed)
            self._known[key] = ScoredCohort({}, labels, weights)
        scores = dict(zip(wide, wide.to_numpy(float).T, strict=True))
        return replace(self._known[key], scores=scores)


def boards(predictions: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each board and endpoint, with its labelled predictions."""
    labelled = predictions[predictions["observed"].notna()]
    from_one = ("from " + labelled["trained_on"]).where(labelled["protocol"] == "cross_cohort")
    board = from_one.combine_first(labelled["protocol"].map(_BOARDS))
    for (name, endpoint), rows in labelled.groupby([board, "endpoint"]):
        yield name, endpoint, rows

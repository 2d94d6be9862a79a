"""Boards: the predictions that may be compared, side by side for each cohort's patients."""

from collections.abc import Iterator
from dataclasses import dataclass, field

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

    scores: pd.DataFrame
    labels: np.ndarray
    weights: np.ndarray
    _aucs: dict[tuple[str, bytes], np.ndarray] = field(default_factory=dict)

    @classmethod
    def of(cls, predictions: pd.DataFrame, resamples: int, seed: int) -> "ScoredCohort":
        """From one cohort's labelled rows, with one row per method and sample."""
        scores = predictions.pivot(index="sample_id", columns="method", values="score")
        samples = predictions.drop_duplicates("sample_id").set_index("sample_id").loc[scores.index]
        labels = samples["observed"].to_numpy(int)
        own_seed = (seed, *predictions["cohort"].iloc[0].encode())
        patients = samples["patient_id"].to_numpy()
        return cls(scores, labels, metrics.bootstrap_weights(patients, labels, resamples, own_seed))

    def covered_by(self, method: str) -> np.ndarray:
        if method not in self.scores:
            return np.zeros(len(self.labels), dtype=bool)
        return self.scores[method].notna().to_numpy()

    def has_both_classes(self, samples: np.ndarray) -> bool:
        return len(set(self.labels[samples])) == 2

    def auc(self, method: str, samples: np.ndarray) -> np.ndarray:
        """On the data, then on each resample."""
        key = method, samples.tobytes()
        if key not in self._aucs:
            scores = self.scores[method].to_numpy()[samples]
            values = metrics.roc_aucs(scores, self.labels[samples], self.weights[:, samples])
            self._aucs[key] = np.nan_to_num(values, nan=0.5)
        return self._aucs[key]


def boards(predictions: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each board and endpoint, with its labelled predictions."""
    labelled = predictions[predictions["observed"].notna()]
    from_one = ("from " + labelled["trained_on"]).where(labelled["protocol"] == "cross_cohort")
    board = from_one.combine_first(labelled["protocol"].map(_BOARDS))
    for (name, endpoint), rows in labelled.groupby([board, "endpoint"]):
        yield name, endpoint, rows

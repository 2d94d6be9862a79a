"""Classification metrics under many weightings of the same samples, as a bootstrap needs."""

from functools import lru_cache

import numpy as np

from ici_assets.evaluation.splits import patients_by_class


def bootstrap_weights(
    patients: np.ndarray, labels: np.ndarray, resamples: int, seed: int | tuple[int, ...]
) -> np.ndarray:
    """(1 + resamples) x samples: how often each sample is drawn. The first row is the data itself.

    Patients are drawn with all their samples, within each class, so that no resample lacks one.
    """
    patient_of, classes = patients_by_class(patients, labels)
    draws = _draws(tuple(map(len, classes)), resamples, seed)
    return draws[np.argsort(np.concatenate(classes))[patient_of]].T


# Drawing takes longer than any metric, and a cohort's methods mostly score the same patients.
@lru_cache(maxsize=8)
def _draws(class_sizes: tuple[int, ...], resamples: int, seed: int | tuple[int, ...]) -> np.ndarray:
    """Patients, class by class, x (1 + resamples)."""
    generator = np.random.default_rng(seed)
    drawn = [generator.multinomial(n, np.full(n, 1 / n), size=resamples) for n in class_sizes]
    return np.pad(np.hstack(drawn), ((1, 0), (0, 0)), constant_values=1).T.astype(np.int32, "C")


def interval(values: np.ndarray) -> np.ndarray:
    """The 95% percentile interval of values along the last axis, whose first entry is the data."""
    return np.quantile(values[..., 1:], [0.025, 0.975], axis=-1)


def ranking_metrics(
    scores: np.ndarray, labels: np.ndarray, weights: np.ndarray
) -> dict[str, np.ndarray]:
    """ROC AUC and average precision for each row of weights."""
    return {
        "roc_auc": roc_aucs(scores, labels, weights),
        "average_precision": _average_precisions(scores, labels, weights),
    }


def roc_aucs(scores: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted share of pairs in which the positive is above the negative. A tie is half."""
    levels, positives = scores[labels == 1], weights.T[labels == 1]
    negatives, below = _running_weights(scores, weights, labels == 0)
    twice_beaten = below[negatives.searchsorted(levels)]
    twice_beaten += below[negatives.searchsorted(levels, "right")]
    wins = np.einsum("sw,sw->w", positives, twice_beaten, dtype=float) / 2
    with np.errstate(divide="ignore", invalid="ignore"):
        return wins / (positives.sum(axis=0) * below[-1])


def roc_auc(scores: np.ndarray, labels: np.ndarray) -> float:
    return float(roc_aucs(scores, labels, np.ones((1, len(scores))))[0])


def _average_precisions(scores: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    levels, positives = scores[labels == 1], weights.T[labels == 1]
    false_alarms, hits = (
        below[-1] - below[ordered.searchsorted(levels)]
        for ordered, below in (_running_weights(scores, weights, labels == k) for k in (0, 1))
    )
    precision = hits / np.maximum(hits + false_alarms, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.einsum("sw,sw->w", positives, precision) / positives.sum(axis=0)


def _running_weights(
    scores: np.ndarray, weights: np.ndarray, among: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The masked samples' scores, ascending; and the weight of the first 0, 1, 2... of them."""
    order = np.flatnonzero(among)[np.argsort(scores[among])]
    below = np.zeros((len(order) + 1, len(weights)), weights.dtype)
    if len(weights) < 300:
        np.cumsum(weights.T[order], axis=0, out=below[1:])
    else:  # NumPy sums column by column, which for long rows is several times slower
        for place, sample in enumerate(order):
            np.add(below[place], weights.T[sample], out=below[place + 1])
    return scores[order], below


def confusion(predicted: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """True negatives, false positives, false negatives and true positives, per row of weights."""
    return (weights @ np.eye(4)[2 * labels + predicted]).T


def cut_off_metrics(counts: np.ndarray) -> dict[str, np.ndarray]:
    tn, fp, fn, tp = counts
    spread = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    with np.errstate(divide="ignore", invalid="ignore"):
        return {
            "accuracy": (tp + tn) / (tp + tn + fp + fn),
            "f1": 2 * tp / (2 * tp + fp + fn),
            "mcc": (tp * tn - fp * fn) / np.maximum(spread, 1),
            "sensitivity": tp / (tp + fn),
            "specificity": tn / (tn + fp),
        }

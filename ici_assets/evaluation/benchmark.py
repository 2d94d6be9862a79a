"""Predictions to metrics with intervals."""

import numpy as np
import pandas as pd
from scipy.stats import fisher_exact

from ici_assets.evaluation import metrics

EVALUATION = ["method", "protocol", "endpoint", "trained_on", "cohort"]
# Resampling one or two patients of a class gives an interval that is far too narrow.
MIN_CLASS_FOR_INTERVAL = 3


def benchmark(predictions: pd.DataFrame, resamples: int, seed: int) -> pd.DataFrame:
    """One row per evaluation and metric. An evaluation whose samples are of one class has none."""
    rows = []
    labelled = predictions[predictions["observed"].notna()]
    for evaluation, group in labelled.groupby(EVALUATION):
        labels = group["observed"].to_numpy(int)
        if labels.min() == labels.max():
            continue
        if group["repeat"].any():
            rows += [(*evaluation, *row) for row in _over_repeats(group)]
            continue
        patients = group["patient_id"].to_numpy()
        weights = metrics.bootstrap_weights(patients, labels, resamples, seed)
        predicted = group["predicted"].to_numpy(int)
        values = _measure(group["score"].to_numpy(), predicted, labels, weights)
        limits = metrics.interval(np.array(list(values.values()))).T
        if min(len(set(patients[labels == label])) for label in (0, 1)) < MIN_CLASS_FOR_INTERVAL:
            limits[:] = np.nan
        sizes = (len(labels), labels.sum())
        for (name, value), ends in zip(values.items(), limits, strict=True):
            rows.append((*evaluation, name, value[0], *ends, *sizes))
        once_each = ~group["patient_id"].duplicated().to_numpy()
        counts = metrics.confusion(predicted, labels, once_each)
        fisher_p = fisher_exact(counts.reshape(2, 2)).pvalue
        rows.append((*evaluation, "fisher_p", fisher_p, np.nan, np.nan, *sizes))
    columns = [*EVALUATION, "metric", "value", "ci_low", "ci_high", "n", "n_positive"]
    return pd.DataFrame(rows, columns=columns)


def _measure(
    scores: np.ndarray, predicted: np.ndarray, labels: np.ndarray, weights: np.ndarray
) -> dict[str, np.ndarray]:
    counts = metrics.confusion(predicted, labels, weights)
    return metrics.ranking_metrics(scores, labels, weights) | metrics.cut_off_metrics(counts)


def _over_repeats(group: pd.DataFrame) -> list[tuple[object, ...]]:
    """The mean over repeats, and the range that holds 95% of them."""
    scores = group["score"].to_numpy()
    predicted, labels = group[["predicted", "observed"]].to_numpy(int).T
    repeats = [
        _measure(scores[rows], predicted[rows], labels[rows], np.ones((1, len(rows))))
        for rows in group.groupby("repeat").indices.values()
    ]
    observed = group.drop_duplicates("sample_id")["observed"]
    by_metric = {name: np.concatenate([each[name] for each in repeats]) for name in repeats[0]}
    return [
        (
            name,
            np.nanmean(values),
            *np.nanquantile(values, [0.025, 0.975]),
            len(observed),
            int(observed.sum()),
        )
        for name, values in by_metric.items()
    ]

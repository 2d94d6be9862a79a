"""Ranking methods on the same patients, with each one's paired gap to the first."""

import numpy as np
import pandas as pd

from ici_assets.evaluation import metrics
from ici_assets.evaluation.benchmark import MIN_CLASS_FOR_INTERVAL
from ici_assets.evaluation.boards import Bootstrap, ScoredCohort, boards


def leaderboard(
    predictions: pd.DataFrame, studies: pd.Series, resamples: int, seed: int
) -> pd.DataFrame:
    """`studies` gives each cohort's study. Only the largest cohort of a study counts."""
    rows, bootstrap = [], Bootstrap(resamples, seed)
    for board, endpoint, group in boards(predictions):
        by_cohort = {name: _most_scored(own) for name, own in group.groupby("cohort")}
        sizes = pd.Series(
            {
                name: own["sample_id"].nunique()
                for name, own in by_cohort.items()
                if own["observed"].nunique() == 2
            }
        )
        cohorts = {
            name: bootstrap.scored(by_cohort[name]) for name in sizes.groupby(studies).idxmax()
        }
        protocols = group.groupby("method")["protocol"].first()
        for row in _standings(cohorts, list(protocols.index)):
            rows.append(
                {"board": board, "endpoint": endpoint, "protocol": protocols[row["method"]]} | row
            )
    return pd.DataFrame(rows)


def _most_scored(predictions: pd.DataFrame) -> pd.DataFrame:
    """The samples that most methods share: a patient with a TMB alone would unrank all others."""
    ids = predictions["sample_id"].to_numpy()
    covered = [frozenset(ids[rows]) for rows in predictions.groupby("method").indices.values()]
    widest = max(covered, key=lambda samples: len(samples) * sum(samples <= c for c in covered))
    return predictions[predictions["sample_id"].isin(widest)]


def _standings(cohorts: dict[str, ScoredCohort], methods: list[str]) -> list[dict[str, object]]:
    complete = {
        method: frozenset(name for name, c in cohorts.items() if c.covered_by(method).all())
        for method in methods
    }

    def comparisons(names: frozenset[str]) -> int:
        entrants = sum(names <= covered for covered in complete.values())
        return entrants * sum(len(cohorts[name].labels) for name in names)

    # No score enters the choice of the board's cohorts: it is the widest that most methods share.
    board = max(complete.values(), key=comparisons)
    samples = {
        method: {
            name: covered
            for name in sorted(board)
            if cohorts[name].has_both_classes(covered := cohorts[name].covered_by(method))
        }
        for method in methods
    }

    def pooled(method: str, on: dict[str, np.ndarray]) -> np.ndarray:
        aucs = [cohorts[name].auc(method, mask) for name, mask in on.items()]
        return np.average(aucs, axis=0, weights=[mask.sum() for mask in on.values()])

    aucs = {method: pooled(method, on) for method, on in samples.items() if on}
    order = sorted(aucs, key=lambda method: (not board <= complete[method], -aucs[method][0]))
    rows: list[dict[str, object]] = []
    for place, method in enumerate(order, start=1):
        ranked = board <= complete[method]
        gap = aucs[method] - (aucs[order[0]] if ranked else pooled(order[0], samples[method]))
        limits = metrics.interval(np.array([aucs[method], gap]))
        labels = np.concatenate([cohorts[name].labels[on] for name, on in samples[method].items()])
        if np.bincount(labels).min() < MIN_CLASS_FOR_INTERVAL:
            limits[:] = np.nan
        (low, gap_low), (high, gap_high) = limits
        rows.append(
            {
                "rank": place if ranked else None,
                "method": method,
                "roc_auc": aucs[method][0],
                "ci_low": low,
                "ci_high": high,
                "n": sum(mask.sum() for mask in samples[method].values()),
                "cohorts": "+".join(samples[method]),
                "gap": gap[0],
                "gap_low": gap_low,
                "gap_high": gap_high,
                "within_noise": not (gap_low > 0 or gap_high < 0) if place > 1 else None,
            }
        )
    return rows

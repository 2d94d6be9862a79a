"""Every two methods of a board, compared on the patients of a cohort that both scored."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from ici_assets.evaluation.benchmark import MIN_CLASS_FOR_INTERVAL
from ici_assets.evaluation.boards import Bootstrap, ScoredCohort, boards
from ici_assets.frames import stacked


def paired_comparisons(predictions: pd.DataFrame, resamples: int, seed: int) -> pd.DataFrame:
    """From one cohort's predictions. A model from one cohort also meets every fixed score."""
    fixed = predictions[(predictions["protocol"] == "fixed") & predictions["observed"].notna()]
    tables, bootstrap = [], Bootstrap(resamples, seed)
    for board, endpoint, rows in boards(predictions):
        entrants = set(rows["method"])
        if board.startswith("from "):
            rows = pd.concat([rows, fixed[fixed["endpoint"] == endpoint]])
        for pairs in _pairs(bootstrap.scored(rows), entrants):
            tables.append(pairs.assign(board=board, endpoint=endpoint))
    return stacked(tables)


def _pairs(cohort: ScoredCohort, entrants: set[str]) -> Iterator[pd.DataFrame]:
    by_coverage = defaultdict(list)
    for method in cohort.scores:
        by_coverage[cohort.covered_by(method).tobytes()].append(method)
    for group, others in product(by_coverage.values(), repeat=2):
        methods = [method for method in group if method in entrants]
        shared = cohort.covered_by(group[0]) & cohort.covered_by(others[0])
        if (
            methods
            and np.bincount(cohort.labels[shared], minlength=2).min() >= MIN_CLASS_FOR_INTERVAL
        ):
            yield _compare(cohort, methods, others, shared)


def _compare(
    cohort: ScoredCohort, methods: list[str], others: list[str], samples: np.ndarray
) -> pd.DataFrame:
    """Wald intervals from the bootstrap's covariance, which serves all pairs at once."""
    names = np.array([*methods, *others])
    aucs = np.array([cohort.auc(name, samples) for name in names])
    covariance = np.cov(aucs[:, 1:])
    one, other = np.indices((len(methods), len(others))).reshape(2, -1)
    other += len(methods)
    gap = aucs[one, 0] - aucs[other, 0]
    variance = covariance[one, one] + covariance[other, other] - 2 * covariance[one, other]
    error = np.sqrt(variance.clip(min=1e-30))
    pairs = pd.DataFrame(
        {
            "method": names[one],
            "other": names[other],
            "roc_auc": aucs[one, 0],
            "other_roc_auc": aucs[other, 0],
            "gap": gap,
            "ci_low": gap - ndtri(0.975) * error,
            "ci_high": gap + ndtri(0.975) * error,
            "p_value": 2 * ndtr(-np.abs(gap) / error),
            "n": samples.sum(),
        }
    )
    return pairs[pairs["method"] != pairs["other"]]

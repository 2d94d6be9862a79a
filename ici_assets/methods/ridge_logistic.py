"""Class-balanced L2 logistic regression, with C chosen by an inner search on ROC AUC."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

from ici_assets.methods.inner_folds import inner_folds
from ici_assets.methods.ridge_solver import SINGLE_TOLERANCE, compress, solve

C_GRID = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)

# The search needs only the order of the held-out scores.
_SEARCH_TOLERANCE = SINGLE_TOLERANCE
_FINAL_TOLERANCE = 1e-9
# Problems x samples solved at once: more would fall out of the processor's cache.
_CELLS_PER_BATCH = 40_000


class RidgeLogistic(ClassifierMixin, BaseEstimator):
    """Equal to `GridSearchCV(LogisticRegression(class_weight="balanced"), scoring="roc_auc")`.

    Labels are 0 and 1. `groups` names each sample's patient, and keeps them in one inner fold.
    """

    def __init__(self, c_grid: Sequence[float] = C_GRID, folds: int = 5) -> None:
        self.c_grid = c_grid
        self.folds = folds

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        design, basis = compress(np.asarray(X, dtype=float))
        everyone = np.ones((1, len(design)), dtype=bool)
        free = np.ones((1, design.shape[1]))
        solutions, chosen = self._fit_batch(design, np.asarray(y), groups, everyone, free)
        self.classes_ = np.array([0, 1])
        self.coef_ = solutions[:, :-1] @ basis.T
        self.intercept_ = solutions[:, -1]
        self.best_params_ = {"C": float(chosen[0])}
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return np.asarray(X) @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        probability = expit(self.decision_function(X))
        return np.column_stack([1 - probability, probability])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (self.decision_function(X) > 0).astype(int)

    def probabilities_by_split(
        self,
        X: np.ndarray,
        y: np.ndarray,
        groups: np.ndarray | None,
        training: np.ndarray,
        columns: np.ndarray | None = None,
    ) -> np.ndarray:
        """Splits x samples: what a `fit` on each row of the mask `training` would predict.

        With the mask `columns` (splits x features), each split is fitted on its own features.
        """
        if columns is None:
            design, _ = compress(np.asarray(X, dtype=float))
            free = np.ones((len(training), design.shape[1]))
        else:
            design = np.column_stack([X, np.ones(len(X))])
            free = np.column_stack([columns, np.ones(len(columns))])
        batches = np.array_split(np.arange(len(training)), -(-training.size // _CELLS_PER_BATCH))
        solutions = [
            self._fit_batch(design, np.asarray(y), groups, training[batch], free[batch])[0]
            for batch in batches
            if len(batch)
        ]
        return expit(np.vstack(solutions) @ design.T)

    def _fit_batch(
        self,
        design: np.ndarray,
        labels: np.ndarray,
        groups: np.ndarray | None,
        masks: np.ndarray,
        free: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        grid = np.sort(self.c_grid)
        folds = inner_folds(labels, groups, masks, self.folds)
        test = folds == np.arange(self.folds)[:, None, None]
        train = masks & ~test
        if len(masks) == 1:  # a lone split's folds are the only problems that can share work
            aucs = _auc_along_grid(
                design, labels, train[:, 0], test[:, 0], grid, free.repeat(self.folds, axis=0)
            )
            aucs = aucs.sum(axis=1, keepdims=True)
        else:
            by_fold = zip(train, test, strict=True)
            aucs = np.sum(
                [_auc_along_grid(design, labels, *fold, grid, free) for fold in by_fold], axis=0
            )
        # Rounding lets equal AUCs tie, so that the strongest penalty among them wins.
        chosen = grid[np.round(aucs, 10).argmax(axis=0)]
        solutions = np.zeros((len(masks), design.shape[1]))
        for c in np.unique(chosen):
            rows = chosen == c
            weights = _balanced_weights(labels, masks[rows])
            solutions[rows] = solve(
                design, labels, weights, c, solutions[rows], _FINAL_TOLERANCE, free[rows]
            )
        return solutions, chosen


def _auc_along_grid(
    design: np.ndarray,
    labels: np.ndarray,
    train: np.ndarray,
    test: np.ndarray,
    grid: np.ndarray,
    free: np.ndarray,
) -> np.ndarray:
    """Grid x splits: the held-out AUC, or 0 where a split lacks one class on either side."""
    aucs = np.zeros((len(grid), len(train)))
    usable = _has_both_classes(labels, train) & _has_both_classes(labels, test)
    if not usable.any():
        return aucs
    train, test, free = train[usable], test[usable], free[usable]
    fitted, tested = train.any(axis=0), test.any(axis=0)
    weights = _balanced_weights(labels, train)[:, fitted]
    rows = design[fitted]
    start = np.zeros((len(train), design.shape[1]))
    path: list[np.ndarray] = []
    for index, c in enumerate(grid):
        path.append(solve(rows, labels[fitted], weights, c, start, _SEARCH_TOLERANCE, free))
        aucs[index, usable] = _masked_auc(
            path[-1] @ design[tested].T, labels[tested], test[:, tested]
        )
        if index + 1 < len(grid):
            start = _extrapolate(np.log(grid[: index + 2]), path)
    return aucs


def _extrapolate(positions: np.ndarray, path: list[np.ndarray]) -> np.ndarray:
    """The parabola through the last three solutions, at the next position: a close first guess."""
    known, target = positions[:-1][-3:], positions[-1]
    powers = np.vander(known - target, increasing=True)
    return np.tensordot(np.linalg.pinv(powers)[0], path[-3:], axes=1)


def _masked_auc(scores: np.ndarray, labels: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """Of each row of scores, among the samples of that row of masks."""
    order = np.argsort(scores, axis=1)
    ordered, counted = (np.take_along_axis(rows, order, axis=1) for rows in (scores, masks))
    positive = counted & (labels == 1)[order]
    negatives = (counted & ~positive).cumsum(axis=1)
    # A tie counts half: the mean of the negatives below it and of those up to its end.
    ends_tie = np.diff(ordered, axis=1, append=np.inf) != 0
    through = np.where(ends_tie, negatives, negatives[:, -1:])
    through = np.minimum.accumulate(through[:, ::-1], axis=1)[:, ::-1]
    below = np.maximum.accumulate(negatives * ends_tie, axis=1)
    wins = (positive * through).sum(axis=1) + (positive[:, 1:] * below[:, :-1]).sum(axis=1)
    return wins / (2 * positive.sum(axis=1) * negatives[:, -1])


def _has_both_classes(labels: np.ndarray, masks: np.ndarray) -> np.ndarray:
    return np.logical_and(masks[:, labels == 1].any(axis=1), masks[:, labels == 0].any(axis=1))


def _balanced_weights(labels: np.ndarray, masks: np.ndarray) -> np.ndarray:
    if not _has_both_classes(labels, masks).all():
        raise ValueError("y must hold both 0 and 1 among the training samples")
    total = masks.sum(axis=1, keepdims=True)
    positives = masks[:, labels == 1].sum(axis=1, keepdims=True)
    return masks * total / (2 * np.where(labels == 1, positives, total - positives))

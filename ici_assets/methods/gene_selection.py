"""A classifier on the mutated genes that random forests find most important."""

from functools import lru_cache
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier

from ici_assets.methods.inner_folds import inner_folds
from ici_assets.methods.selecting import SelectingClassifier

_FOLDS = 5


class SelectedGenes(SelectingClassifier):
    """Takes samples x genes of 1, 0 and NaN. Unknown stands at the gene's training frequency.

    A forest is grown on each four fifths of the patients, and the genes with the highest mean
    Gini importance are kept, in that order.
    """

    def __init__(
        self, classifier: BaseEstimator, n_genes: int = 55, trees: int = 100, seed: int = 0
    ) -> None:
        self.classifier = classifier
        self.n_genes = n_genes
        self.trees = trees
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        status, labels = np.asarray(X, dtype=float), np.asarray(y, dtype=int)
        unknown = np.isnan(status)
        frequency = np.nansum(status, axis=0) / np.maximum((~unknown).sum(axis=0), 1)
        filled = np.where(unknown, frequency, status)
        [fold] = inner_folds(labels, groups, np.ones((1, len(labels)), dtype=bool), _FOLDS)
        table = np.column_stack([labels, fold, filled]).astype(np.float32)
        importance = _importance(table.tobytes(), len(table), self.trees, self.seed)
        self.columns_ = np.argsort(-importance, kind="stable")[: self.n_genes]
        self.stand_ins_ = frequency[self.columns_]
        self.classifier_ = clone(self.classifier).fit(filled[:, self.columns_], labels)
        return self


# Four classifiers pick their genes from the same five folds and the same whole cohort.
@lru_cache(maxsize=_FOLDS + 1)
def _importance(table: bytes, rows: int, trees: int, seed: int) -> np.ndarray:
    values = np.frombuffer(table, dtype=np.float32).reshape(rows, -1)
    labels, fold, status = values[:, 0], values[:, 1], values[:, 2:]
    forests = (
        RandomForestClassifier(trees, class_weight="balanced", random_state=seed + left_out).fit(
            status[fold != left_out], labels[fold != left_out]
        )
        for left_out in range(_FOLDS)
    )
    return np.mean([forest.feature_importances_ for forest in forests], axis=0)

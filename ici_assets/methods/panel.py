"""A classifier on the few features that best tell the classes apart, picked inside the fold."""

from collections.abc import Callable
from typing import Literal, Self

import numpy as np
from sklearn.base import BaseEstimator

from ici_assets.methods.estimators import fit, probabilities_by_split
from ici_assets.methods.ridge_logistic import RidgeLogistic
from ici_assets.methods.selecting import SelectingClassifier
from ici_assets.methods.two_samples import ks_statistics, t_statistics

Statistic = Literal["ks", "t"]

_STATISTICS: dict[Statistic, Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]] = {
    "ks": ks_statistics,
    "t": t_statistics,
}
# Beyond this many columns in all, a solve for each panel is quicker than a shared one.
_MAX_SHARED_COLUMNS = 200


def pick_panels(
    features: np.ndarray, labels: np.ndarray, training: np.ndarray, statistic: Statistic, size: int
) -> np.ndarray:
    """Splits x `size` columns, best first, each row from that split's training samples alone.

    Within a split the statistic orders the columns as its p-value does. The earlier wins a tie.
    """
    values = np.abs(_STATISTICS[statistic](features, labels, training))
    return np.argsort(-values, axis=1, kind="stable")[:, :size]


class PanelClassifier(SelectingClassifier):
    """`classifier` on the `size` columns with the largest Kolmogorov-Smirnov or t statistic."""

    def __init__(self, classifier: BaseEstimator, statistic: Statistic = "ks", size: int = 30):
        self.classifier = classifier
        self.statistic = statistic
        self.size = size

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        [self.columns_] = self._panels(X, y, np.ones((1, len(y)), dtype=bool))
        self.classifier_ = fit(self.classifier, X[:, self.columns_], y, groups)
        self.best_params_ = getattr(self.classifier_, "best_params_", {})
        return self

    def probabilities_by_split(
        self, X: np.ndarray, y: np.ndarray, groups: np.ndarray, training: np.ndarray
    ) -> np.ndarray:
        """Splits x samples: what a `fit` on each row of the mask `training` would predict."""
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        panels, panel_of = np.unique(self._panels(X, y, training), axis=0, return_inverse=True)
        union = np.unique(panels)
        # Leave-one-out folds pick nearly the same panel, so one solve over the union serves all.
        if isinstance(self.classifier, RidgeLogistic) and len(union) <= _MAX_SHARED_COLUMNS:
            columns = np.array([np.isin(union, panel) for panel in panels])[panel_of]
            return self.classifier.probabilities_by_split(X[:, union], y, groups, training, columns)
        probabilities = np.empty(training.shape)
        for index, panel in enumerate(panels):
            splits = panel_of == index
            probabilities[splits] = probabilities_by_split(
                self.classifier, X[:, panel], y, groups, training[splits]
            )
        return probabilities

    def _panels(self, X: np.ndarray, y: np.ndarray, training: np.ndarray) -> np.ndarray:
        return np.sort(pick_panels(X, y, training, self.statistic, self.size), axis=1)

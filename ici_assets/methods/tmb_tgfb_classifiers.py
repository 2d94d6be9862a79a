"""The two classifiers of the TMB/TGF-beta label, with their grids. Both balance the classes."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import LinearSVC

from ici_assets.methods.estimators import of_both_classes

if TYPE_CHECKING:
    from xgboost import Booster, DMatrix

Point = dict[str, Any]
"""A point of a grid: arguments of a classifier."""

_BINS = 16


class SurrogateClassifier(ClassifierMixin, BaseEstimator):
    """Takes standardised samples x genes. It is made from a point of its grid, and a `seed`."""

    name: ClassVar[str]
    grids: ClassVar[dict[str, list[Point]]]
    """The small and the whole grid, from the simplest model on, which wins a tie."""

    @classmethod
    def grid_scores(
        cls, X: np.ndarray, y: np.ndarray, unseen: np.ndarray, grid: Sequence[Point], seed: int
    ) -> Iterator[np.ndarray]:
        """The unseen samples' scores at each point of the grid."""
        for point in grid:
            yield cls(**point, seed=seed).fit(X, y).predict_proba(unseen)[:, 1]


class LinearSvm(SurrogateClassifier):
    """Its score is the logistic of its margin."""

    name = "tmb_tgfb_svm"
    grids: ClassVar = {
        "small": [{"C": c} for c in (1e-4, 1e-3, 1e-2)],
        "whole": [{"C": c} for c in (1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)],
    }

    def __init__(self, C: float, seed: int) -> None:
        self.C = C
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        # The tolerance is liblinear's own default for this solver.
        svm = LinearSVC(
            C=self.C, class_weight="balanced", dual=False, tol=1e-2, random_state=self.seed
        ).fit(X, y)
        self.coef_, self.intercept_ = svm.coef_, svm.intercept_
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return of_both_classes(expit(np.asarray(X) @ self.coef_[0] + self.intercept_[0]))


class BoostedTrees(SurrogateClassifier):
    name = "tmb_tgfb_xgboost"
    grids: ClassVar = {
        "small": [{"max_depth": 2, "trees": trees} for trees in (50, 100, 200)],
        "whole": [
            {"max_depth": depth, "trees": trees}
            for depth in (2, 4)
            for trees in (50, 100, 200, 400)
        ],
    }

    def __init__(self, max_depth: int, trees: int, seed: int) -> None:
        self.max_depth = max_depth
        self.trees = trees
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.booster_ = self._boost(_binned(X, y))
        return self

    def _boost(self, binned: "DMatrix") -> "Booster":
        from xgboost import train

        share_positive = float(binned.get_label().mean())
        settings = {
            "objective": "binary:logistic",
            "scale_pos_weight": (1 - share_positive) / share_positive,
            "base_score": 0.5,  # log odds of 0, so that the trees are the whole model
            "max_depth": self.max_depth,
            "learning_rate": 0.1,
            "colsample_bytree": 0.2,
            "max_bin": _BINS,
            "nthread": 1,
            "seed": self.seed,
        }
        return train(settings, binned, self.trees)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return of_both_classes(self.booster_.inplace_predict(np.asarray(X)))

    @classmethod
    def grid_scores(
        cls, X: np.ndarray, y: np.ndarray, unseen: np.ndarray, grid: Sequence[Point], seed: int
    ) -> Iterator[np.ndarray]:
        """A model with fewer trees is the beginning of the one with most."""
        most, depths = max(point["trees"] for point in grid), {point["max_depth"] for point in grid}
        binned = _binned(X, y)
        boosters = {depth: cls(depth, most, seed)._boost(binned) for depth in depths}
        for point in grid:
            booster = boosters[point["max_depth"]]
            yield booster.inplace_predict(unseen, iteration_range=(0, point["trees"]))


def _binned(X: np.ndarray, y: np.ndarray) -> "DMatrix":
    from xgboost import QuantileDMatrix

    return QuantileDMatrix(np.asarray(X), y, max_bin=_BINS, nthread=1)


Classifier = type[SurrogateClassifier]
CLASSIFIERS: tuple[Classifier, ...] = (LinearSvm, BoostedTrees)

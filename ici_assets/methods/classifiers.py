"""The classifiers that the papers try beside logistic regression.

Each weighs the two classes equally, so that 0.5 is a cut-off that needs no label. None is tuned.
"""

from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

from ici_assets.methods.estimators import of_both_classes
from ici_assets.methods.neural_network import NeuralNetwork, require_torch
from ici_assets.settings import Settings


def svm(settings: Settings) -> BaseEstimator:
    return BalancedSVM()


def random_forest(settings: Settings) -> BaseEstimator:
    # Class weights would not move the vote of a leaf that holds one sample.
    return RandomForestClassifier(
        100, min_samples_leaf=5, class_weight="balanced", random_state=settings.seed
    )


def ada_boost(settings: Settings) -> BaseEstimator:
    return BalancedAdaBoost(n_estimators=50, random_state=settings.seed)


def neural_network(settings: Settings) -> BaseEstimator:
    require_torch()
    return NeuralNetwork(seed=settings.seed)


class BalancedSVM(ClassifierMixin, BaseEstimator):
    """A support vector machine with a radial kernel, whose score is the logistic of its margin.

    Platt's scaling would bring the class sizes back, and can reverse the order in a small cohort.
    """

    def __init__(self, c: float = 1.0) -> None:
        self.c = c

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.machine_ = SVC(C=self.c, class_weight="balanced").fit(np.asarray(X), y)
        self.classes_ = self.machine_.classes_
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return of_both_classes(expit(self.machine_.decision_function(np.asarray(X))))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.machine_.predict(np.asarray(X))


class BalancedAdaBoost(AdaBoostClassifier):
    """Boosted stumps, starting from equal weight on the two classes."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        return super().fit(X, y, compute_sample_weight("balanced", y))

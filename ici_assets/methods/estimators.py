"""Fitting any scikit-learn classifier, with patients as its groups if it takes them."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import has_fit_parameter


def fit(
    estimator: BaseEstimator,
    features: pd.DataFrame | np.ndarray,
    labels: np.ndarray,
    patients: np.ndarray | None,
) -> BaseEstimator:
    groups = {"groups": patients} if has_fit_parameter(estimator, "groups") else {}
    return clone(estimator).fit(features, labels, **groups)


def of_both_classes(probability: np.ndarray) -> np.ndarray:
    """What `predict_proba` returns, from the probability of the class 1."""
    return np.column_stack([1 - probability, probability])


def probabilities_by_split(
    estimator: BaseEstimator,
    features: pd.DataFrame | np.ndarray,
    labels: np.ndarray,
    patients: np.ndarray,
    training: np.ndarray,
) -> np.ndarray:
    """Splits x samples. An estimator that can share work between splits does so."""
    if hasattr(estimator, "probabilities_by_split"):
        return estimator.probabilities_by_split(features, labels, patients, training)
    fitted = (fit(estimator, features[mask], labels[mask], patients[mask]) for mask in training)
    return np.array([model.predict_proba(features)[:, 1] for model in fitted])

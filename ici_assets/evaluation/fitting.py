"""Fitting any method's estimator, on whole cohorts or on many splits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.metrics import roc_curve

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.dataset import Dataset
from ici_assets.methods.estimators import fit, probabilities_by_split
from ici_assets.methods.inner_folds import inner_folds
from ici_assets.methods.method import Method
from ici_assets.methods.model import BALANCED_CUT_OFF, Model
from ici_assets.methods.storing import as_model
from ici_assets.settings import Settings

# So that each of five inner folds holds both classes.
MIN_CLASS_TO_TRAIN = 5
_FOLDS = 5


def training_labels(
    cohort: Dataset, endpoint: str, scorable: pd.Index, min_class: int = MIN_CLASS_TO_TRAIN
) -> pd.Series:
    """The labels of the scorable samples, if there are enough to learn from."""
    cohort.check_treated()
    labels = cohort.labels(endpoint)
    labels = labels[labels.index.isin(scorable)]
    if labels.empty:
        raise NotApplicable(f"{endpoint} is not stated, and cannot be derived for all classes")
    with_benefit, without = cohort.class_sizes(labels)
    if min(with_benefit, without) < min_class:
        raise NotApplicable(
            f"needs {min_class} patients of each class, and has {with_benefit} with "
            f"{endpoint} and {without} without"
        )
    return labels


@dataclass(frozen=True)
class TrainingData:
    features: pd.DataFrame
    labels: np.ndarray
    patients: np.ndarray

    @classmethod
    def of(
        cls,
        method: Method,
        cohort: Dataset,
        endpoint: str,
        pool: Sequence[Dataset],
        min_class: int = MIN_CLASS_TO_TRAIN,
    ) -> Self:
        """One cohort's labelled samples, for a model that is trained on `pool`."""
        method.check_needs(cohort.profile)
        if cohort.labels(endpoint).empty:  # turned away before its features, which may be costly
            training_labels(cohort, endpoint, cohort.baseline.index)
        features = cohort.features(method, pool)
        labels = training_labels(cohort, endpoint, features.index, min_class)
        patients = cohort.patients[labels.index]
        return cls(features.loc[labels.index], labels.to_numpy(), patients.to_numpy())

    @classmethod
    def pooled(
        cls,
        method: Method,
        cohorts: Sequence[Dataset],
        endpoint: str,
        only_features: pd.Index | None = None,
    ) -> Self:
        """The cohorts together. A feature that one of them lacks stands at its mean there.

        A gene that a panel does not cover stays unknown, for the estimator to deal with.
        """
        each = [cls.of(method, cohort, endpoint, cohorts) for cohort in cohorts]
        features = pd.concat([data.features for data in each])
        if only_features is not None:
            features = features.loc[:, features.columns.isin(only_features)]
        if method.standardised or "mutations" not in method.needs:
            features = features.fillna(0.0)
        if features.empty:
            raise NotApplicable("the training and test cohorts share none of the method's features")
        labels, patients = zip(*((data.labels, data.patients) for data in each), strict=True)
        return cls(features, np.concatenate(labels), np.concatenate(patients))


def able_to_train(method: Method, cohort: Dataset, endpoint: str) -> bool:
    try:
        TrainingData.of(method, cohort, endpoint, [cohort])
    except NotApplicable:
        return False
    return True


@dataclass(frozen=True)
class Trained:
    estimator: BaseEstimator
    features: pd.Index
    model: Model | None
    """The same as data, if it is of a kind that can be stored."""
    cut_off: float = BALANCED_CUT_OFF
    out_of_fold: pd.Series | None = None
    """The training samples' scores, if the cut-off was chosen on them."""

    def score(self, features: pd.DataFrame) -> pd.Series:
        if self.model:
            return self.model.score(features)
        scores = self.estimator.predict_proba(features[self.features])[:, 1]
        return pd.Series(scores, index=features.index)


def train(
    method: Method,
    cohorts: Sequence[Dataset],
    endpoint: str,
    settings: Settings,
    only_features: pd.Index | None = None,
) -> Trained:
    untrained = method.new_estimator(settings)
    data = TrainingData.pooled(method, cohorts, endpoint, only_features)
    features = data.features
    estimator = fit(untrained, features, data.labels, data.patients)
    parameters = dict(getattr(estimator, "best_params_", {}))
    out_of_fold = None
    if method.youden:
        out_of_fold = out_of_fold_scores(untrained, data, settings.seed)
        parameters["cut_off"] = youden_cut_off(out_of_fold.to_numpy(), data.labels)
    blank = Model(method.name, endpoint, joined_names(cohorts), len(features), parameters)
    model = as_model(estimator, features, blank)
    return Trained(estimator, features.columns, model, blank.cut_off, out_of_fold)


def out_of_fold_scores(estimator: BaseEstimator, data: TrainingData, seed: int) -> pd.Series:
    """Each sample's score from a model of the four fifths of the patients that it is not among."""
    order = np.random.default_rng(seed).permutation(len(data.labels))
    everyone = np.ones((1, len(order)), dtype=bool)
    fold = np.empty_like(order)
    fold[order] = inner_folds(data.labels[order], data.patients[order], everyone, _FOLDS)[0]
    training = fold != np.arange(_FOLDS)[:, None]
    scores = probabilities_by_split(estimator, data.features, data.labels, data.patients, training)
    return pd.Series(scores[fold, np.arange(len(fold))], index=data.features.index)


def youden_cut_off(scores: np.ndarray, labels: np.ndarray) -> float:
    """Sensitivity plus specificity is greatest when scores above this predict benefit."""
    false_rate, true_rate, lowest = roc_curve(labels, scores, drop_intermediate=False)
    if len(lowest) < 3:
        return BALANCED_CUT_OFF
    best = 1 + (true_rate - false_rate)[1:-1].argmax()  # the ends put everyone in one group
    return float(lowest[best : best + 2].mean())


def joined_names(cohorts: Sequence[Dataset]) -> str:
    return "+".join(sorted(cohort.name for cohort in cohorts))

"""The protocols. Each returns rows of `predictions`, or raises `NotApplicable`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.dataset import Dataset
from ici_assets.evaluation.fitting import (
    TrainingData,
    able_to_train,
    joined_names,
    out_of_fold_scores,
    train,
)
from ici_assets.evaluation.splits import leave_one_patient_out, random_subsets
from ici_assets.methods.estimators import probabilities_by_split
from ici_assets.methods.method import Method
from ici_assets.methods.model import BALANCED_CUT_OFF, Model
from ici_assets.settings import Settings


def endpoints_to_predict(endpoints: Sequence[str], cohort: Dataset) -> list[str]:
    """Those that the cohort has labels for, and the first, so that every cohort is scored."""
    first, *rest = endpoints
    return [first, *(endpoint for endpoint in rest if len(cohort.labels(endpoint)))]


def fixed(method: Method, cohort: Dataset, endpoint: str) -> pd.DataFrame:
    """A score that needs no training. Those above the cohort's median are predicted to benefit."""
    features = cohort.features(method, [cohort])
    if features.empty:
        raise NotApplicable("no pre-treatment sample has a score")
    scores = features.iloc[:, 0]
    return prediction_rows(
        method.name, "fixed", endpoint, "", cohort, scores, cut_off=scores.median()
    )


def leave_one_out(
    method: Method, cohort: Dataset, endpoint: str, settings: Settings
) -> pd.DataFrame:
    """Score each patient with a model trained and tuned on the cohort's other patients."""
    data = within_cohort_data(method, cohort, endpoint, settings)
    if len(set(data.patients)) > settings.leave_one_out_max_patients:
        raise NotApplicable(
            f"takes up to {settings.leave_one_out_max_patients} patients: see monte_carlo"
        )
    scores, _ = _held_out_scores(method, data, leave_one_patient_out(data.patients), settings)
    return prediction_rows(method.name, "leave_one_out", endpoint, cohort.name, cohort, scores)


def cross_validation(
    method: Method,
    cohort: Dataset,
    endpoint: str,
    settings: Settings,
    stored: pd.Series | None = None,
) -> pd.DataFrame:
    """Five folds of patients. Scores that training has already computed are used as they are."""
    scores = stored
    if scores is None:
        data = within_cohort_data(method, cohort, endpoint, settings)
        scores = out_of_fold_scores(method.new_estimator(settings), data, settings.seed)
    # Not at Youden's cut-off, which has seen these patients' labels.
    return prediction_rows(method.name, "cross_validation", endpoint, cohort.name, cohort, scores)


def monte_carlo(
    method: Method, cohort: Dataset, endpoint: str, settings: Settings, repeats: int, seed: int
) -> pd.DataFrame:
    """Train on a random 80% of the patients and score the others, many times."""
    data = within_cohort_data(method, cohort, endpoint, settings)
    training = random_subsets(data.patients, data.labels, repeats, seed)
    scores, repeat = _held_out_scores(method, data, training, settings)
    return prediction_rows(
        method.name, "monte_carlo", endpoint, cohort.name, cohort, scores
    ).assign(repeat=repeat)


def from_able_cohorts(
    protocol: str,
    method: Method,
    cohorts: Sequence[Dataset],
    test: Dataset,
    endpoint: str,
    settings: Settings,
    stored: Sequence[Model],
) -> tuple[pd.DataFrame, Model | None]:
    """`between_cohorts`, for cohorts that may lack the method's features or the endpoint.

    A named pool trains whole or not at all; leave_cohort_out takes all that it can.
    """
    known = {m.trained_on: m for m in stored if (m.method, m.endpoint) == (method.name, endpoint)}
    able = [c for c in cohorts if c.name in known or able_to_train(method, c, endpoint)]
    if not able or (protocol == "cross_cohort" and len(able) < len(cohorts)):
        raise NotApplicable("the training cohorts lack its features or labels")
    model = known.get(joined_names(able))
    return between_cohorts(protocol, method, able, test, endpoint, settings, model)


def between_cohorts(
    protocol: str,
    method: Method,
    training: Sequence[Dataset],
    test: Dataset,
    endpoint: str,
    settings: Settings,
    stored: Model | None = None,
) -> tuple[pd.DataFrame, Model | None]:
    """Score a cohort with a model trained on other studies, on the features that it has.

    A model already trained on `training` is used as it is if it can score the cohort.
    """
    features = _test_features(method, training, test)
    model = stored
    if model and model.can_score(features):
        scores, cut_off = model.score(features), model.cut_off
    else:
        trained = train(method, training, endpoint, settings, features.columns)
        scores, cut_off, model = trained.score(features), trained.cut_off, trained.model
    if scores.empty:
        raise NotApplicable("no sample has half of the model's features")
    rows = prediction_rows(
        method.name, protocol, endpoint, joined_names(training), test, scores, cut_off
    )
    return rows.assign(model_id=model and model.model_id), model


def from_subsamples(
    method: Method, training: Sequence[Dataset], test: Dataset, endpoint: str, settings: Settings
) -> pd.DataFrame:
    """Score a cohort's labelled samples with models trained on random 80% of other studies."""
    features = _test_features(method, training, test)
    features = features[features.index.isin(test.labels(endpoint).index)]
    data = TrainingData.pooled(method, training, endpoint, features.columns)
    subsets = random_subsets(data.patients, data.labels, settings.repeats, settings.seed)
    # The test samples join as rows that no split trains on, and without their labels.
    probabilities = probabilities_by_split(
        method.new_estimator(settings),
        pd.concat([data.features, features[data.features.columns]]),
        np.pad(data.labels, (0, len(features))),
        np.concatenate([data.patients, test.patients[features.index]]),
        np.pad(subsets, ((0, 0), (0, len(features)))),
    )[:, len(data.labels) :]
    repeat, sample = np.indices(probabilities.shape).reshape(2, -1)
    scores = pd.Series(probabilities.ravel(), index=features.index[sample])
    rows = prediction_rows(
        method.name, "cross_cohort_subsample", endpoint, joined_names(training), test, scores
    )
    return rows.assign(repeat=repeat)


def within_cohort_data(
    method: Method, cohort: Dataset, endpoint: str, settings: Settings
) -> TrainingData:
    """The labelled samples of a cohort that is large enough to be split."""
    data = TrainingData.of(method, cohort, endpoint, [cohort], settings.leave_one_out_min_class)
    if (patients := len(set(data.patients))) < settings.leave_one_out_min_patients:
        raise NotApplicable(
            f"needs {settings.leave_one_out_min_patients} labelled patients, and has {patients}"
        )
    return data


def _held_out_scores(
    method: Method, data: TrainingData, training: np.ndarray, settings: Settings
) -> tuple[pd.Series, np.ndarray]:
    """Each held-out score, in the samples' order, and the split that it comes from."""
    probabilities = probabilities_by_split(
        method.new_estimator(settings), data.features, data.labels, data.patients, training
    )
    sample, split = np.nonzero(~training.T)
    return pd.Series(probabilities[split, sample], index=data.features.index[sample]), split


def _test_features(method: Method, training: Sequence[Dataset], test: Dataset) -> pd.DataFrame:
    if any(cohort.study == test.study for cohort in training):
        raise NotApplicable("cohorts of one study may share patients")
    return test.features(method, training)


def prediction_rows(
    method: str,
    protocol: str,
    endpoint: str,
    trained_on: str,
    cohort: Dataset,
    scores: pd.Series,
    cut_off: float | np.ndarray = BALANCED_CUT_OFF,
    labels: pd.Series | None = None,
) -> pd.DataFrame:
    """`labels` are for an endpoint that is no outcome of the cohort."""
    labels = cohort.labels(endpoint) if labels is None else labels
    return pd.DataFrame(
        {
            "method": method,
            "protocol": protocol,
            "endpoint": endpoint,
            "trained_on": trained_on,
            "cohort": cohort.name,
            "sample_id": scores.index,
            "patient_id": cohort.baseline["patient_id"].reindex(scores.index).to_numpy(),
            "repeat": 0,
            "score": scores.to_numpy(),
            "predicted": (scores.to_numpy() > cut_off).astype(np.int32),
            "observed": labels.reindex(scores.index).to_numpy(float),
            "model_id": None,
        }
    )

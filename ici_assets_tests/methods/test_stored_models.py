from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier

from ici_assets.evaluation.fitting import train
from ici_assets.methods import classifiers
from ici_assets.methods.model import Model, model_tables
from ici_assets.methods.panel import PanelClassifier
from ici_assets.settings import Settings
from ici_assets_tests.evaluation.toy import EVERY_GENE, toy_cohort


def trained_with(estimator):
    method = replace(EVERY_GENE, estimator=estimator)
    return train(method, [toy_cohort(signal=0.7)], "response", Settings())


@pytest.mark.parametrize(
    "estimator",
    [
        lambda _: LogisticRegression(),
        lambda _: PanelClassifier(LogisticRegression(), "t", 8),
        classifiers.svm,
        classifiers.random_forest,
        classifiers.neural_network,
        lambda settings: PanelClassifier(classifiers.ada_boost(settings), "ks", 8),
    ],
)
def test_a_loaded_model_scores_new_samples_as_its_library_does(estimator):
    trained, new = trained_with(estimator), toy_cohort("new").features(EVERY_GENE, [])
    [loaded] = Model.from_tables(*model_tables([trained.model]))
    expected = trained.estimator.predict_proba(new)[:, 1]
    np.testing.assert_allclose(loaded.score(new.iloc[:, ::-1]), expected, atol=1e-5)
    assert expected.std() > 0.01
    assert loaded.model_id == trained.model.model_id


@pytest.mark.parametrize(
    "estimator",
    [
        KNeighborsClassifier(3),
        AdaBoostClassifier(LogisticRegression(), n_estimators=3),
        SGDClassifier(loss="modified_huber", random_state=0),  # linear, and not logistic
    ],
)
def test_a_model_of_an_unknown_kind_is_used_but_not_stored(estimator):
    trained = trained_with(lambda _: estimator)
    assert trained.model is None
    assert trained.score(toy_cohort("new").features(EVERY_GENE, [])).nunique() > 1

import numpy as np
import pytest
from scipy.stats import ks_2samp, ttest_ind
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline

from ici_assets.evaluation.splits import leave_one_patient_out, random_subsets
from ici_assets.methods.classifiers import BalancedSVM
from ici_assets.methods.panel import PanelClassifier
from ici_assets.methods.ridge_logistic import RidgeLogistic
from ici_assets.methods.two_samples import ks_statistics, t_statistics


def sample(n=30, width=40):
    labels = (np.arange(n) % 3 == 0).astype(int)
    features = np.random.default_rng(0).normal(size=(n, width))
    features[:, :3] += labels[:, None] * [1, -1, 1]
    return features, labels, np.arange(n)


# The sizes need running sums of 8, 16 and 32 bits.
@pytest.mark.parametrize("n", [18, 60, 900])
@pytest.mark.parametrize(("ours", "scipys"), [(ks_statistics, ks_2samp), (t_statistics, ttest_ind)])
def test_each_splits_statistic_is_scipys_on_its_samples(ours, scipys, n):
    features, labels, patients = sample(n, width=8)
    features[:, 4:] = features[:, 4:].round()
    features[:, 3] += 100 * labels
    training = random_subsets(patients, labels, repeats=3, seed=0)
    for row, mask in zip(ours(features, labels, training), training, strict=True):
        expected = scipys(features[mask & (labels == 1)], features[mask & (labels == 0)])
        np.testing.assert_allclose(row, expected.statistic, atol=1e-9)


@pytest.mark.parametrize("statistics", [ks_statistics, t_statistics])
def test_a_feature_that_is_flat_in_training_has_no_distance(statistics):
    _, labels, patients = sample()
    features = np.where(patients == 0, 5.0, -0.3)[:, None]
    assert statistics(features, labels, (patients > 0)[None]) == 0


def test_the_t_panel_is_scikit_learns_select_k_best():
    features, labels, _ = sample()
    ours = PanelClassifier(RidgeLogistic(), "t", 5).fit(features, labels)
    theirs = make_pipeline(SelectKBest(k=5), RidgeLogistic()).fit(features, labels)
    np.testing.assert_allclose(ours.predict_proba(features), theirs.predict_proba(features))
    np.testing.assert_array_equal(ours.columns_, theirs[0].get_support(indices=True))


@pytest.mark.parametrize("classifier", [RidgeLogistic(), BalancedSVM()])
@pytest.mark.parametrize("statistic", ["ks", "t"])
@pytest.mark.parametrize("resampled", [False, True])
def test_shared_splits_equal_fits_that_never_get_the_held_out(classifier, statistic, resampled):
    """The resampled panels differ too much to share a solve."""
    features, labels, patients = sample(width=2000 if resampled else 40)
    training = leave_one_patient_out(patients)
    training = random_subsets(patients, labels, 20, seed=0, share=0.6) if resampled else training
    estimator = PanelClassifier(classifier, statistic, 30 if resampled else 5)
    fits = [clone(estimator).fit(features[mask], labels[mask]) for mask in training]
    assert len({tuple(fit.columns_) for fit in fits}) > 1
    np.testing.assert_allclose(
        estimator.probabilities_by_split(features, labels, patients, training),
        [fit.predict_proba(features)[:, 1] for fit in fits],
        atol=1e-7,
    )


def test_a_panel_larger_than_the_features_takes_them_all():
    features, labels, _ = sample(width=4)
    assert list(PanelClassifier(RidgeLogistic()).fit(features, labels).columns_) == [0, 1, 2, 3]

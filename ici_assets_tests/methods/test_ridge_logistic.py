import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold

from ici_assets import RidgeLogistic
from ici_assets.methods.inner_folds import inner_folds


def problem(samples, features, seed=0, scale=1.0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(samples, features)) + random.normal(size=(samples, 1))
    y = (X[:, 0] + random.normal(size=samples) > 0.6).astype(int)
    return X * scale, y


def converged(**options):
    return LogisticRegression(
        class_weight="balanced", solver="newton-cholesky", tol=1e-12, **options
    )


@pytest.mark.parametrize(
    ("samples", "features", "c", "scale"),
    [(60, 1, 0.1, 1), (60, 8, 1, 1), (40, 150, 0.5, 1), (50, 60, 100, 1), (80, 20, 1, 30)],
)
def test_coefficients_equal_a_converged_scikit_learn(samples, features, c, scale):
    X, y = problem(samples, features, scale=scale)
    ours, theirs = RidgeLogistic([c]).fit(X, y), converged(C=c).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-7)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)


def test_nested_leave_one_out_equals_grid_search():
    X, y = problem(36, 50, seed=3)
    grid = [0.001, 0.01, 0.1, 1.0]
    training = ~np.eye(len(y), dtype=bool)
    ours = RidgeLogistic(grid).probabilities_by_split(X, y, None, training)
    chosen = set()
    for split in range(0, len(y), 3):
        mask = training[split]
        search = GridSearchCV(converged(), {"C": grid}, scoring="roc_auc").fit(X[mask], y[mask])
        chosen.add(search.best_params_["C"])
        assert RidgeLogistic(grid).fit(X[mask], y[mask]).best_params_ == search.best_params_
        np.testing.assert_allclose(ours[split], search.predict_proba(X)[:, 1], atol=1e-7)
    assert len(chosen) > 1, "the search was not exercised"


@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
def test_the_search_equals_grid_search_when_scores_tie(scale):
    X, y = problem(90, 3, seed=5)
    X, grid = np.sign(X) * [scale, 1, 0.1], [0.001, 0.03, 1.0, 30.0]
    search = GridSearchCV(converged(), {"C": grid}, scoring="roc_auc").fit(X, y)
    assert np.ptp(search.cv_results_["mean_test_score"]) > 0, "the search was not exercised"
    assert RidgeLogistic(grid).fit(X, y).best_params_ == search.best_params_


def test_huge_features_are_fitted_as_small_ones_with_a_weak_penalty():
    X, y = problem(40, 60)
    huge, small = RidgeLogistic([1e-40]).fit(X * 1e20, y), RidgeLogistic([1.0]).fit(X, y)
    np.testing.assert_allclose(huge.predict_proba(X * 1e20), small.predict_proba(X), atol=1e-7)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="both 0 and 1"):
        RidgeLogistic().fit(problem(20, 2)[0], np.ones(20, dtype=int))


@given(st.permutations([0] * 17 + [1] * 9), st.integers(2, 6))
def test_inner_folds_equal_stratified_k_fold(labels, folds):
    labels = np.array(labels)
    training = ~np.eye(len(labels), dtype=bool)
    for mask, assigned in zip(training, inner_folds(labels, None, training, folds), strict=True):
        assert (assigned[~mask] == -1).all()
        for fold, (_, test) in enumerate(StratifiedKFold(folds).split(labels[mask], labels[mask])):
            np.testing.assert_array_equal(np.flatnonzero(assigned[mask] == fold), test)


@given(st.lists(st.integers(0, 19), min_size=30, max_size=60))
def test_inner_folds_never_split_a_patient(patients):
    patients = np.array(patients)
    [assigned] = inner_folds(patients % 2, patients, np.ones((1, len(patients)), bool), 5)
    assert all(len(set(assigned[patients == patient])) == 1 for patient in patients)
    assert assigned.min() >= 0

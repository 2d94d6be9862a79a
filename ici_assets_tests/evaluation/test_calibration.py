import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from ici_assets.evaluation import calibration

RANDOM = np.random.default_rng(0)
LOG_ODDS = RANDOM.normal(-1, 1.5, 3000)
PROBABILITIES = expit(LOG_ODDS)
LABELS = (RANDOM.random(3000) < expit(LOG_ODDS / 2)).astype(int)


def test_brier_score_slope_and_curve_agree_with_other_libraries():
    found = calibration.calibration(PROBABILITIES, LABELS)
    assert found["brier"] == pytest.approx(brier_score_loss(LABELS, PROBABILITIES))
    fitted = sm.Logit(LABELS, sm.add_constant(logit(PROBABILITIES))).fit(disp=False)
    assert found["slope"] == pytest.approx(fitted.params[1])
    observed, predicted = calibration_curve(LABELS, PROBABILITIES, n_bins=10, strategy="quantile")
    curve = calibration.reliability_curve(PROBABILITIES, LABELS)
    assert np.allclose(curve[["observed_rate", "mean_probability"]].T, [observed, predicted])


def test_classes_that_do_not_overlap_have_no_slope():
    assert np.isnan(calibration.calibration(np.array([0.2, 0.7]), np.array([0, 1]))["slope"])


def test_net_benefit_by_hand():
    curve = calibration.decision_curve(np.array([0.1, 0.3, 0.3, 0.9]), np.array([1, 0, 1, 1]))
    row = curve.set_index("threshold").loc[0.2]
    assert row["net_benefit"] == pytest.approx((2 - 1 * 0.25) / 4)
    assert row["net_benefit_treat_all"] == pytest.approx((3 - 1 * 0.25) / 4)

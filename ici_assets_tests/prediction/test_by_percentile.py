import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from ici_assets.prediction.by_percentile import probability_by_percentile

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.normal(-1, 1.5, 3000)
LABELS = (RANDOM.random(3000) < expit(SCORES / 2)).astype(int)


def at_both_ends(scores):
    left_out = pd.DataFrame({"cohort": "a", "score": scores, "observed": LABELS})
    return probability_by_percentile(left_out, pd.Series([10.0, 90.0]))


def test_a_percentile_gets_the_rate_of_patients_near_it():
    ordered = LABELS[np.argsort(SCORES)]
    expected = [ordered[:600].mean(), ordered[-600:].mean()]
    assert list(at_both_ends(SCORES)["probability"]) == pytest.approx(expected, abs=0.03)


def test_a_score_below_chance_gives_no_probability():
    assert "probability" not in at_both_ends(-SCORES)

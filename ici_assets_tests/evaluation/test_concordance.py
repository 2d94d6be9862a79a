import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lifelines.utils import concordance_index

from ici_assets.evaluation.concordance import concordance


@settings(max_examples=100)
@given(st.integers(2, 70), st.integers(2, 100), st.integers(0, 999))
def test_concordance_equals_lifelines_with_few_or_many_ties(patients, values, seed):
    random = np.random.default_rng(seed)
    days, scores = random.integers(values, size=(2, patients)) / 3
    event = random.integers(2, size=patients).astype(float)
    days[0], event[0] = -1, 1
    assert concordance(days, event, scores) == pytest.approx(concordance_index(days, scores, event))


def test_patients_who_cannot_be_ordered_have_no_concordance():
    assert np.isnan(concordance(np.array([1.0, 2, 2]), np.array([0.0, 1, 1]), np.arange(3.0)))

"""Shuffled labels, for the methods whose own tests do not shuffle them."""

import numpy as np
import pytest

from ici_assets.evaluation.controls import shuffled_control
from ici_assets.methods.netbio import NETBIO
from ici_assets.methods.netbio_comparators import COMPARATORS
from ici_assets.prediction.landed import landed
from ici_assets.settings import Settings
from ici_assets.store.store import Store


@pytest.mark.parametrize("method", [NETBIO, *COMPARATORS], ids=lambda method: method.name)
def test_nothing_is_found_in_twenty_shuffles(real, method):
    cohorts = [landed(Store(real.root), name).dataset for name in ("gide_2019", "kim_2018")]
    rows = [shuffled_control(method, cohort, "response", Settings()) for cohort in cohorts]
    assert np.mean([row["mean_roc_auc"] for row in rows]) <= 0.55

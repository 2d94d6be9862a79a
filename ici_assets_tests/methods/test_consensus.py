import numpy as np
import pandas as pd
import pytest
from scipy.linalg import block_diag
from scipy.optimize import minimize
from scipy.special import expit

from ici_assets.methods.consensus import hierarchy, placing
from ici_assets.methods.consensus.covariates import CLINICAL_NAMES, clinical_features
from ici_assets.methods.consensus.hierarchy import (
    CANDIDATES,
    EXPECTED,
    FEATURES,
    TERMS,
    Design,
    Evidence,
    Likelihood,
)
from ici_assets.methods.consensus.programmes import PROGRAMMES
from ici_assets.methods.consensus.selection import trials


def simulate(random, truth, n=150):
    features = pd.DataFrame(random.normal(size=(n, len(FEATURES))), columns=FEATURES)
    features[CLINICAL_NAMES] *= 0.3
    labels = (random.random(n) < expit(hierarchy.design_matrix(features) @ truth)).astype(int)
    return features, labels


def evidence(cancer_type, features, labels):
    likelihood = Likelihood.of(features, labels, np.ones(len(labels)))
    return Evidence("", cancer_type, len(labels), likelihood)


def test_the_fit_is_near_the_exact_posterior_mode_of_the_whole_hierarchy():
    random = np.random.default_rng(0)
    truth = EXPECTED + random.normal(0, 0.15, len(TERMS))
    types = ["melanoma", "melanoma", "bladder"]
    cohorts = [simulate(random, truth) for _ in types]
    levels = [("shared", 1), *[("type", 0.5)] * 2, *[("cohort", 0.5)] * 3]
    root = block_diag(*(np.linalg.cholesky(hierarchy._covariance(w, k)) for k, w in levels))

    def loss(white):
        shared, melanoma, bladder, *own = (root @ white).reshape(6, -1)
        value = white @ white / 2
        for (features, labels), kind, step in zip(
            cohorts, (melanoma, melanoma, bladder), own, strict=True
        ):
            eta = np.c_[np.ones(len(labels)), features] @ (EXPECTED + shared + kind + step)
            value += np.logaddexp(0, eta).sum() - labels @ eta
        return value

    mode = (root @ minimize(loss, np.zeros(len(root)), method="L-BFGS-B").x).reshape(6, -1)
    training = [evidence(kind, *cohort) for kind, cohort in zip(types, cohorts, strict=True)]
    fitted = Design(1, 0.5).fit(training, ["melanoma", "bladder", "renal"])
    for name, own in {"melanoma": mode[1], "bladder": mode[2], "renal": 0}.items():
        assert np.abs(mode[0] + own).max() > 0.1
        assert fitted[name].mean == pytest.approx(EXPECTED + mode[0] + own, abs=0.03)


@pytest.mark.parametrize(("surprise", "narrow"), [(0, True), (0.3, False)])
def test_the_inner_loop_trusts_the_prior_only_where_it_is_right(surprise, narrow):
    random = np.random.default_rng(1)
    truth = EXPECTED + random.normal(0, surprise, len(TERMS))
    training = [evidence("melanoma", *simulate(random, truth)) for _ in range(20)]
    assert (trials(training, CANDIDATES)[0].design.shared_width < 1) == narrow


def test_a_programme_has_unit_variance_on_any_share_of_its_genes():
    random, programme = np.random.default_rng(0), PROGRAMMES[0]
    values = 5 + random.normal(size=2000) + random.normal(size=(len(programme.genes), 2000))
    levels, no_burden = pd.DataFrame(values, programme.genes), pd.Series(np.nan, range(2000))
    reference = placing.reference_of(levels, no_burden)
    for genes in (1, 3, 8):
        placed = placing.place(levels[:genes], no_burden, reference)
        assert placed[programme.name].std() == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(
    ("variable", "feature", "texts"),
    [
        ("ECOG PS", "ecog", {"0": 0, "1.0": 1, "3": 2, "80": None}),
        ("PD-L1", "pd_l1_staining", {"0": 0, "<1%": 0, "1": 1, ">=50%": 2, "unknown": None}),
        ("pdl1_tps", "pd_l1_staining", {"0": 0, "-99": None}),
        ("pdl1_ic_level", "pd_l1_staining", {"IC0": 0, "IC2+": 2}),
        ("MSI status", "microsatellite_instability", {"MSS": 0, "MSI-H": 1, "MSI-L": 0}),
        ("LDH", "ldh_elevated", {"normal": 0, "Elevated": 1, "1.0": None, "230": None}),
        ("LDH elevated", "ldh_elevated", {"0": 0, "1.0": 1, "230": None}),
        ("PD-L1 TPS", "pd_l1_staining", {"negative": 0, "1-49%": 1, "≥50%": 2, "TPS 90%": 2}),
        ("met_status", "liver_metastasis", {"LN Only": 0, "Liver": 1, "yes": None, "1": None}),
    ],
)
def test_clinical_values_are_read_as_people_write_them(variable, feature, texts):
    clinical = pd.DataFrame({"sample_id": list(texts), "variable": variable, "text": list(texts)})
    read = clinical_features(pd.DataFrame({"regimen": None}, list(texts)), clinical)[feature]
    expected = pd.Series(texts, dtype=float)
    assert list(read - read.iloc[0]) == pytest.approx(list(expected), nan_ok=True)


def test_a_column_named_by_punctuation_alone_is_no_clinical_value():
    clinical = pd.DataFrame({"sample_id": ["a"], "variable": "+/-", "text": "positive"})
    read = clinical_features(pd.DataFrame({"regimen": None}, ["a"]), clinical)
    assert read.isna().all(axis=None)

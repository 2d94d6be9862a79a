"""The surrogate label, and what is learnt from it, on a small made-up cohort."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter, KaplanMeierFitter

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.dataset import Dataset
from ici_assets.evaluation.tmb_tgfb.holdout import Holdout, validate
from ici_assets.evaluation.tmb_tgfb.predictions import training_cohorts, transferred
from ici_assets.evaluation.tmb_tgfb.survival import surrogate_survival
from ici_assets.methods import tmb_tgfb
from ici_assets.methods.model import Model, model_tables
from ici_assets.methods.tmb_tgfb_classifiers import CLASSIFIERS, LinearSvm
from ici_assets.settings import Settings

GENES = [f"G{number:02}" for number in range(24)]
SIGNATURES = {"TGFB_score_21050467": GENES[:8], "others": GENES[8:]}
SETTINGS = Settings(surrogate_min_positives=10, bootstrap_resamples=200)


@pytest.fixture
def cohort():
    """Eight genes follow TGF-beta and eight the TMB. One type is far above the other in all."""
    random, ids = np.random.default_rng(0), [f"S{number:03}" for number in range(400)]
    tgfb, burden = random.normal(size=(2, 400))
    shift = np.arange(400) % 2 * 10
    planted = np.repeat([tgfb, burden, 0 * tgfb], 8, axis=0)
    facts = {"patient_id": ids, "timepoint": "pre", "cancer_type": np.where(shift, "high", "low")}
    return SimpleNamespace(
        name="toy",
        scale="log2",
        expression=pd.DataFrame(random.normal(planted + shift), GENES, ids),
        sample_facts=pd.DataFrame(facts | {"tmb": np.exp(burden + shift)}, ids),
        covariates=pd.DataFrame({"immune_subtype": random.choice(["C1", "C2", None], 400)}, ids),
    )


def test_the_cut_offs_are_strict_and_within_each_cancer_type():
    patients = pd.DataFrame(
        {
            "cancer_type": list("aaaaabbbbbccccc"),
            "tmb": [1, 2, 3, 4, 5, 10, 20, 30, 40, 50, 1, 2, 3, 4, 5],
            "tgfb_score": [5, 4, 3, 2, 1, 11, 12, 14, 15, 13, 15, 14, 13, 11, 12],
        }
    )
    assert list(np.flatnonzero(tmb_tgfb.labelled(patients)["positive"])) == [4, 14]


def test_a_stated_score_wins_over_expression_and_needs_no_gene_list(cohort):
    computed, source = tmb_tgfb.tgfb_score(cohort, SIGNATURES)
    assert source == "expression"
    assert (computed - cohort.expression.iloc[:8].mean()).std() < 1e-12
    with pytest.raises(NotApplicable, match="ici download thorsson"):
        tmb_tgfb.tgfb_score(cohort, {})
    cohort.covariates["tgfb_score"] = ["0.5", "not done", "inf", *[None] * 397]
    stated, source = tmb_tgfb.tgfb_score(cohort, {})
    assert (stated.to_dict(), source) == ({"S000": 0.5}, "clinical")


def test_a_patient_counts_once_and_before_treatment(cohort):
    cohort.sample_facts.loc[["S001", "S002"], "patient_id"] = "S000"
    cohort.sample_facts.loc["S000", "timepoint"] = "on"
    assert list(tmb_tgfb.measurements(cohort, SIGNATURES).index[:2]) == ["S001", "S003"]


def test_the_gene_universe_narrows_the_features(cohort):
    assert list(tmb_tgfb.signature_levels(cohort, SIGNATURES)) == GENES
    narrowed = SIGNATURES | {"SIGNATURE_GENE_UNIVERSE": GENES[2:]}
    assert list(tmb_tgfb.signature_levels(cohort, narrowed)) == GENES[2:]


def test_a_gap_or_a_flat_gene_scales_to_zero():
    levels = pd.DataFrame({"gap": [np.nan, *[1, 3] * 4], "flat": 0.1, "absent": np.nan})
    scores = tmb_tgfb.scaled(levels, np.zeros(9), np.ones(9, dtype=bool))
    assert scores.to_dict("list") == {"gap": [0, *[-1, 1] * 4], "flat": [0] * 9, "absent": [0] * 9}


def test_survival_in_a_subgroup_is_that_of_lifelines(cohort):
    labelled = tmb_tgfb.labelled(tmb_tgfb.measurements(cohort, SIGNATURES))
    days = np.random.default_rng(1).exponential(100 + 100 * labelled["positive"]).round()
    samples = labelled.assign(dss_days=np.minimum(days, 200), dss_event=days < 200)
    samples[["os_days", "os_event", "pfs_days", "pfs_event"]] = np.nan
    results, curves = surrogate_survival(labelled, Dataset(cohort, "toy", False, samples))
    results = results.set_index("subgroup")
    assert list(results.index) == ["all", "high", "low", "C1", "C2"]

    c2 = samples.loc[cohort.covariates["immune_subtype"] == "C2"]
    cox = CoxPHFitter().fit(c2, "dss_days", "dss_event", formula="positive")
    assert results["hazard_ratio"]["C2"] == pytest.approx(cox.hazard_ratios_.item(), rel=1e-3)
    positive = c2[c2["positive"]]
    fitted = KaplanMeierFitter().fit(positive["dss_days"], positive["dss_event"])
    curve = curves[(curves["subgroup"] == "C2") & curves["positive"]]
    assert list(curve["survival"]) == pytest.approx(list(fitted.predict(list(curve["days"]))))


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_model_owes_nothing_to_the_test_patients_and_survives_storage(cohort, classifier):
    point = classifier.grids["small"][0]
    data = Holdout.of(cohort, SIGNATURES, SETTINGS)
    model = data.model(classifier, point, 0)
    unseen = data.patients.index[~data.training]
    assert len(unseen) == 80
    cohort.expression[unseen] *= -3
    cohort.sample_facts.loc[unseen, "tmb"] *= 100
    cohort.covariates["tgfb_score"] = data.patients["tgfb_score"].where(data.training, -9)
    again = Holdout.of(cohort, SIGNATURES, SETTINGS).model(classifier, point, 0)
    assert again.model_id == model.model_id

    [loaded] = Model.from_tables(*model_tables([model]))
    features = data.features.to_numpy()
    [expected, *_] = classifier.grid_scores(
        features[data.training], data.labels[data.training], features, classifier.grids["small"], 0
    )
    scores = loaded.score(data.features[GENES[::-1]])
    np.testing.assert_allclose(scores, expected, rtol=1e-6)


def test_ten_times_five_folds_find_a_planted_label_and_no_random_one(cohort):
    data = Holdout.of(cohort, SIGNATURES, SETTINGS)
    searches = [validate(LinearSvm, data, "whole", SETTINGS, shuffle) for shuffle in (False, True)]
    results = pd.concat(each.metrics for each in searches)
    mcc = results.query("metric == 'mcc' and protocol == 'cross_validation'").set_index("labels")
    assert 0.5 < mcc["ci_low"]["true"] < mcc["value"]["true"] < mcc["ci_high"]["true"]
    assert abs(mcc["value"]["random"]) < 0.06
    assert [(len(each.grid), each.grid["chosen"].sum()) for each in searches] == [(6, 1)] * 2


def test_a_classifier_is_not_applied_without_half_its_genes(cohort):
    data = Holdout.of(cohort, SIGNATURES, SETTINGS)
    model = data.model(LinearSvm, {"C": 0.01}, 0)
    with pytest.raises(NotApplicable, match="only 11 of the classifier's 24 genes"):
        transferred(model, data.features[GENES[:11]], None, SETTINGS)


def test_no_classifier_is_applied_to_its_own_study():
    cohorts = pd.DataFrame(
        {"study": list("aabc"), "n_patients": [50, 900, 900, 39]}, ["test", "twin", "other", "tiny"]
    ).assign(n_genes=100, checkpoint_inhibitor=True)
    assert training_cohorts("test", cohorts, SETTINGS) == [["other"]]


def test_too_few_positives_give_counts_and_no_statistics(cohort):
    samples = cohort.sample_facts.assign(positive=False, os_days=9.0, os_event=True)
    samples[["dss_days", "dss_event", "pfs_days", "pfs_event"]] = np.nan
    results, _ = surrogate_survival(samples, Dataset(cohort, "toy", False, samples))
    assert results["n"][0] == 400
    assert results[["hazard_ratio", "p_adjusted"]].isna().all(axis=None)

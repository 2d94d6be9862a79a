from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from ici_assets.errors import NotApplicable
from ici_assets.evaluation import protocols
from ici_assets.evaluation.metrics import roc_auc
from ici_assets.methods.method import Method
from ici_assets.methods.model import Model, model_tables
from ici_assets.settings import Settings
from ici_assets_tests.evaluation.toy import EVERY_GENE, toy_cohort

SETTINGS = Settings()
MEMORISER = replace(EVERY_GENE, estimator=lambda _: KNeighborsClassifier(1))


def auc(rows):
    return roc_auc(rows["score"].to_numpy(), rows["observed"].to_numpy(int))


def leave_one_out(cohort, method=EVERY_GENE):
    return protocols.leave_one_out(method, cohort, "response", SETTINGS).set_index("sample_id")


def between(training, test, stored=None):
    return protocols.between_cohorts("x", EVERY_GENE, training, test, "response", SETTINGS, stored)


def test_a_planted_signal_is_found_within_and_between_cohorts():
    assert auc(leave_one_out(toy_cohort())) > 0.8
    assert auc(between([toy_cohort("a"), toy_cohort("b")], toy_cohort("c"))[0]) > 0.8


def test_a_patients_second_sample_does_not_give_the_first_away():
    cohort = toy_cohort(copies=2, signal=0)
    by_sample = cohort.with_samples(cohort.samples.assign(patient_id=cohort.samples.index))
    assert auc(leave_one_out(by_sample, MEMORISER)) == 1
    assert auc(leave_one_out(cohort, MEMORISER)) < 0.65


@pytest.mark.parametrize("patient", ["P0", "P7", "P39"])
def test_a_patients_label_cannot_move_their_own_score(patient):
    cohort = toy_cohort(copies=2, signal=0.5)
    own = cohort.samples["patient_id"] == patient
    flipped = cohort.with_samples(
        cohort.samples.assign(responder=cohort.samples["responder"] ^ own)
    )
    change = (leave_one_out(flipped)["score"] - leave_one_out(cohort)["score"]).abs()
    assert change[own].max() < 1e-7 < 1e-2 < change[~own].max()


def test_a_test_cohorts_labels_cannot_move_its_scores():
    test = toy_cohort("test")
    flipped = test.with_samples(test.samples.assign(responder=~test.samples["responder"]))
    first, second = (between([toy_cohort()], cohort)[0] for cohort in (test, flipped))
    assert first["score"].equals(second["score"])
    assert (first["observed"] != second["observed"]).all()


def test_samples_taken_on_treatment_play_no_part():
    cohort = toy_cohort(copies=2)
    timed = cohort.samples.assign(timepoint=["pre", "on"] * 40)
    pd.testing.assert_frame_equal(
        leave_one_out(cohort.with_samples(timed)), leave_one_out(cohort.with_samples(timed[::2]))
    )


def test_cohorts_of_one_study_never_train_for_each_other():
    with pytest.raises(NotApplicable, match="share patients"):
        between([toy_cohort("a", study="s")], toy_cohort("b", study="s"))


@pytest.mark.parametrize(
    ("cohort", "reason"),
    [
        (toy_cohort(patients=30, copies=2), "needs 31 labelled patients, and has 30"),
        (toy_cohort(patients=19), "needs 10 patients of each class"),
        (toy_cohort(patients=1), "at least 8 pre-treatment samples"),
        (replace(toy_cohort(), treated=False), "no checkpoint inhibitor"),
    ],
)
def test_unfit_cohorts_are_told_why(cohort, reason):
    with pytest.raises(NotApplicable, match=reason):
        leave_one_out(cohort)


def test_a_stored_model_scores_as_it_did_and_is_refitted_for_a_panel():
    training, test = [toy_cohort()], toy_cohort("test")
    rows, model = between(training, test)
    [loaded] = Model.from_tables(*model_tables([model]))
    again, same = between(training, test, loaded)
    assert same is loaded
    assert loaded.model_id == model.model_id
    np.testing.assert_array_equal(again["score"], rows["score"])
    _, refitted = between(training, toy_cohort("panel", genes=5), loaded)
    assert list(refitted.coefficients.index) == ["G000", "G001", "G002", "G003", "G004"]


def test_monte_carlo_holds_out_a_fifth_of_the_patients_whole():
    cohort = toy_cohort(copies=2, signal=0)
    rows = protocols.monte_carlo(MEMORISER, cohort, "response", SETTINGS, repeats=30, seed=0)
    assert set(rows.groupby(["repeat", "patient_id"]).size()) == {2}
    assert list(rows.groupby("repeat")["patient_id"].nunique()) == [8] * 30
    assert rows.groupby("repeat")["patient_id"].agg(frozenset).nunique() == 30
    assert auc(rows) < 0.65


def test_models_from_subsamples_differ_and_never_see_the_test_labels():
    test, settings = toy_cohort("test"), Settings(repeats=5)
    flipped = test.with_samples(test.samples.assign(responder=~test.samples["responder"]))
    first, second = (
        protocols.from_subsamples(EVERY_GENE, [toy_cohort()], cohort, "response", settings)
        for cohort in (test, flipped)
    )
    assert first["score"].equals(second["score"])
    assert set(first.groupby("sample_id")["score"].nunique()) == {5}
    assert auc(first) > 0.8


def test_a_fixed_score_is_its_feature_cut_at_the_median():
    cohort = toy_cohort()
    one_gene = Method("one_gene", "", lambda cohort, _: cohort.expression.T[["G000"]], None)
    rows = protocols.fixed(one_gene, cohort, "response")
    np.testing.assert_array_equal(rows["score"], cohort.profile.expression.loc["G000"])
    assert rows["predicted"].sum() == 20


def test_a_method_whose_fields_are_lists_is_evaluated():
    method = replace(EVERY_GENE, needs=["expression"], derived_from=["another"])
    assert len(protocols.leave_one_out(method, toy_cohort(), "response", SETTINGS)) == 40


@pytest.mark.parametrize("name", ["VanAllen2015", "van-allen-2015", "my Van Allen et al. 2015"])
def test_a_study_that_shaped_a_method_is_known_however_its_name_is_written(name):
    method = replace(EVERY_GENE, derived_from=["van_allen_2015"])
    for cohort in (toy_cohort(name, study="ours"), toy_cohort(study=name)):
        with pytest.raises(NotApplicable, match="derived from the patients of van_allen_2015"):
            protocols.fixed(method, cohort, "response")


@pytest.mark.parametrize("name", ["trial_10", "retrial_1", "trial", "trial_b_1"])
def test_a_like_name_is_another_study(name):
    method = replace(EVERY_GENE, derived_from=["trial_1", ""])
    assert len(protocols.fixed(method, toy_cohort(name), "response")) == 40

import pytest
from scipy.stats import spearmanr

from ici_assets.features.signatures.catalogue import CATALOGUE
from ici_assets.pipeline.builder import Builder
from ici_assets.pipeline.steps import STEPS
from ici_assets.store.publishing import publish


def test_the_demo_runs_every_signature(built_once):
    run = built_once.values("select method from benchmarks where cohort = 'alpha'")
    assert set(CATALOGUE) <= set(run)


def test_a_signature_of_resistance_is_turned_in_predictions_alone(built_once):
    assert built_once.values(
        "select distinct p.score / s.score from predictions p join signature_scores s "
        "using (cohort, sample_id) where method = signature and method = 'f_tbrs'"
    ) == [-1]


def test_associations_count_each_patients_first_sample(built_once):
    pairs = built_once.rows(
        "select score, tmb from signature_scores join samples using (cohort, sample_id) "
        "where cohort = 'alpha' and signature = 'ikcscore' and timepoint = 'pre'"
    )
    [found] = built_once.rows(
        "select n, effect, p_value from signature_associations "
        "where cohort = 'alpha' and signature = 'ikcscore' and variable = 'tmb'"
    )
    assert found == pytest.approx((44, *spearmanr(pairs)))


def test_a_gmt_file_joins_the_benchmark_but_not_on_its_own_study(built):
    folder = built.places.reference / "signatures"
    folder.mkdir()
    (folder / "mine.gmt").write_text("One gene\tderived_from=beta\tCXCL9\n")
    built.build()
    aucs = (
        "select cohort, endpoint, value from benchmarks "
        "where method = ? and metric = 'roc_auc' order by all"
    )
    on_alpha = [row for row in built.rows(aucs, "cxcl9") if row[0] == "alpha"]
    assert on_alpha
    assert built.rows(aucs, "user_one_gene") == on_alpha
    assert "user_one_gene" in built.values("select method from leaderboard")
    assert built.rows(
        "select cohort, reason from not_applicable where method = 'user_one_gene'"
    ) == [("beta", "it was derived from the patients of beta")]


def test_full_derives_a_score_from_counts(built):
    (built.root / "settings.yaml").write_text(
        "{full: true, derivation_repeats: 2, shuffles: 2, deseq2_shortlist: 35}"
    )
    planner = built.planner
    for step in (step for step in STEPS if step.prefix == "ikc_"):
        Builder(planner).build(step, None)
    publish(planner.store)
    [(cohort, test, apparent, held_out)] = built.rows(
        "select cohort, differential_test, apparent_roc_auc, held_out_roc_auc from derived_scores"
    )
    assert (cohort, test) == ("alpha", "deseq2")
    assert apparent > 0.8
    assert built.values(
        "select value from benchmarks where method = 'ikc_derived' and metric = 'roc_auc'"
    ) == [pytest.approx(held_out)]
    assert set(built.values("select part from derived_genes")) >= {"benefit", "resistance"}
    assert built.values("select cohort from not_applicable where method = 'ikc_derived'") == [
        "beta"
    ]

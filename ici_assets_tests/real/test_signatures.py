import pandas as pd
import pytest

from ici_assets.features.signatures.catalogue import CATALOGUE
from ici_assets.pipeline.step import Scope
from ici_assets_tests.shared_data import SHARED, needs_real_data
from ici_assets_tests.warehouse import Warehouse


def auc(real, method, cohort, endpoint="response"):
    [value] = real.values(
        "select value from benchmarks where metric = 'roc_auc' and protocol = 'fixed' "
        "and method = ? and cohort = ? and endpoint = ?",
        *(method, cohort, endpoint),
    )
    return value


def test_ikcscore_predicts_durable_benefit_on_jung_as_published(real):
    assert auc(real, "ikcscore", "jung_2019", "durable_benefit") == pytest.approx(0.77, abs=0.03)


def test_other_signatures_reach_their_authors_figures(real):
    assert auc(real, "impres", "hugo_2016") == pytest.approx(0.83, abs=0.03)
    assert auc(real, "tmescore", "kim_2018") == pytest.approx(0.89, abs=0.03)


def test_the_ikcscore_papers_figures_stand_beside_ours(real):
    rows = real.rows(
        "select cohort, metric, reproduced, leak_free from paper_comparison "
        "where method = 'ikcscore' and reproduced is not null and leak_free is not null"
    )
    ours = {(cohort, metric): values for cohort, metric, *values in rows}
    assert ours.keys() >= {
        *(("jung_2019", metric) for metric in ("roc_auc", "pfs_hazard_ratio", "pfs_logrank_p")),
        *(("imvigor210_genomewide", metric) for metric in ("os_hazard_ratio", "pdl1_ic_level_p")),
        ("kim_2018", "roc_auc"),
    }
    searched, at_median = ours["jung_2019", "pfs_hazard_ratio"]
    assert searched == pytest.approx(0.15, abs=0.05)
    assert searched < at_median < 1


def test_no_signature_is_tested_on_a_study_that_shaped_it(real):
    tested = real.rows("select distinct method, study from predictions join cohorts using (cohort)")
    shaped = {(name, study) for name, s in CATALOGUE.items() for study in s.derived_from}
    assert not shaped & set(tested)
    assert ("predictio", "gide_2019") in tested


def test_what_a_cohort_cannot_score_is_listed_with_the_reason(real):
    reason = "select reason from not_applicable where method = ? and cohort = ?"
    assert "of its immune genes" in real.values(reason, "ikcscore", "imvigor210")[0]
    assert "z-scores" in real.values(reason, "impres", "gide_2019")[0]


def test_ikcscore_rises_with_immune_cells_and_falls_with_stk11_loss(real):
    tests = real.rows(
        "select variable, effect from signature_associations "
        "where cohort = 'tcga_luad' and signature = 'ikcscore' and p_adjusted < 0.01"
    )
    assert dict(tests)["leukocyte_fraction"] > 0.5
    assert dict(tests)["mutation:STK11"] < 0


def test_gide_is_benchmarked_by_regimen(real):
    assert real.rows(
        "select regimen, n from regimen_benchmarks where cohort = 'gide_2019' "
        "and method = 'ikcscore' and metric = 'roc_auc' and endpoint = 'response' order by all"
    ) == [("alone", 41), ("combination", 32)]


def test_each_public_trial_is_known_by_its_samples_and_taken_for_no_other(real):
    rows = real.rows("select study, public_studies from cohorts")
    assert rows == [(study, "" if study == "tcga" else study) for study, _ in rows]
    assert ("liu_2019", "liu_2019") in rows


@needs_real_data
def test_part_of_a_public_cohort_under_other_names_is_not_scored_by_what_it_shaped(tmp_path):
    source, copy = SHARED / "cohorts/liu_2019", tmp_path / "landing/melanoma"
    copy.mkdir(parents=True)
    part = pd.read_csv(source / "expression.tsv.gz", sep="\t", index_col=0).iloc[:, :20]
    part.columns = ids = [f"T{number}" for number in range(20)]
    (2**part).to_csv(copy / "tpm.csv")
    outcomes = {"sample_id": ids, "recist": ["PR", "PD"] * 10, "drug": "nivolumab"}
    pd.DataFrame(outcomes).to_csv(copy / "clinical.csv", index=False)
    (copy / "cohort.yaml").write_text(
        "cancer_type: melanoma\nstudy: ours\nexpression_unit: tpm\nexpression: tpm.csv\n"
        "clinical: clinical.csv\n"
    )
    (tmp_path / "reference").symlink_to(SHARED / "reference")
    warehouse = Warehouse(tmp_path)
    warehouse.build(Scope.REFERENCE, Scope.COHORT)
    scored = warehouse.values("select distinct method from predictions")
    assert "cxcl9" in scored
    assert "predictio" not in scored
    assert warehouse.values("select reason from not_applicable where method = 'predictio'") == [
        "it was derived from the patients of liu_2019"
    ]

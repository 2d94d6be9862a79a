import ici_assets
from ici_assets.pipeline.builder import Builder
from ici_assets.pipeline.planner import Planner
from ici_assets.pipeline.steps.tmb_tgfb import whole_grid
from ici_assets.settings import Settings
from ici_assets.simulation.cohort import CohortDesign
from ici_assets.store.publishing import publish
from ici_assets_tests.warehouse import Warehouse

UNTREATED = CohortDesign("atlas", 160, "melanoma", "log2_tpm", None)
TREATED = CohortDesign("trial", 24, "bladder", "tpm", "atezolizumab")


def test_without_the_gene_lists_a_run_says_how_to_get_them(built_once):
    told = built_once.values(
        "SELECT DISTINCT method FROM not_applicable WHERE reason LIKE '%ici download thorsson%'"
    )
    assert sorted(told) == ["tmb_tgfb", "tmb_tgfb_svm", "tmb_tgfb_xgboost"]


def test_an_untreated_cohort_trains_classifiers_for_a_treated_one(tmp_path, monkeypatch):
    warehouse = Warehouse(tmp_path / "warehouse")
    warehouse.simulate(UNTREATED, TREATED)
    (warehouse.root / "settings.yaml").write_text("surrogate_min_positives: 10\n")
    pathways = (warehouse.places.reference / "reactome.gmt").read_text().splitlines()
    tgfb = "TGFB_score_21050467\t" + pathways[12].partition("\t")[2]
    (warehouse.places.reference / "thorsson.gmt").write_text("\n".join([tgfb, *pathways[:2]]))
    warehouse.build()
    evaluations = warehouse.rows(
        "SELECT DISTINCT method, protocol, endpoint, trained_on, cohort FROM benchmarks "
        "WHERE method LIKE 'tmb_tgfb%' AND endpoint IN ('response', 'surrogate') ORDER BY ALL"
    )
    assert evaluations == [
        ("tmb_tgfb", "fixed", "response", "", "trial"),
        ("tmb_tgfb_svm", "cross_cohort", "response", "atlas", "trial"),
        ("tmb_tgfb_svm", "holdout", "surrogate", "atlas", "atlas"),
        ("tmb_tgfb_xgboost", "cross_cohort", "response", "atlas", "trial"),
        ("tmb_tgfb_xgboost", "holdout", "surrogate", "atlas", "atlas"),
    ]
    assert warehouse.rows(
        "SELECT count(DISTINCT model_id), count(DISTINCT cohort) FROM predictions "
        "JOIN models USING (model_id) WHERE models.endpoint = 'surrogate'"
    ) == [(2, 2)]

    trial = warehouse.places.landing / "trial"
    for method in ("tmb_tgfb_svm", "tmb_tgfb_xgboost"):
        scored = ici_assets.predict(trial, method=method, warehouse=warehouse.root)
        assert scored["score"].between(0, 1).all()
        assert scored["score"].nunique() > 10

    searches = "SELECT DISTINCT search FROM surrogate_grid ORDER BY 1"
    assert warehouse.values(searches) == ["small"]
    monkeypatch.setattr("ici_assets.evaluation.tmb_tgfb.holdout.REPEATS", {"whole": 1})
    planner = Planner(warehouse.places, Settings(full=True, surrogate_min_positives=10))
    Builder(planner).build(whole_grid, None)
    publish(planner.store)
    assert warehouse.values(searches) == ["small", "whole"]

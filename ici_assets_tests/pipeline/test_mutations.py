from ici_assets.methods import neural_network
from ici_assets.simulation.cohort import CohortDesign
from ici_assets.simulation.variants import PANEL
from ici_assets_tests.warehouse import Warehouse

SETTINGS = """
mutation_training_cohorts: [trial]
control_arms: {trial: control}
mutation_genes: 8
mutation_trees: 5
full: true
shuffles: 2
"""


def test_a_trial_with_mutations_alone_is_analysed_without_torch(tmp_path, monkeypatch):
    monkeypatch.setattr(neural_network, "find_spec", lambda _: None)
    warehouse = Warehouse(tmp_path)
    (tmp_path / "settings.yaml").write_text(SETTINGS)
    warehouse.simulate(
        CohortDesign("trial", 120, "nsclc", None, "atezolizumab", panel=PANEL),
        CohortDesign("control", 120, "nsclc", None, None, panel=PANEL),
        CohortDesign("exomes", 50, "nsclc", None, "nivolumab", panel="WES"),
    )
    warehouse.build()
    skipped = "SELECT reason FROM not_applicable WHERE cohort = 'trial' AND method = ?"
    assert any("torch" in reason for reason in warehouse.values(skipped, "mutation_cnn"))
    assert warehouse.values(skipped, "nomogram") == ["it needs the scores of mutation_cnn"]
    assert warehouse.rows(
        "SELECT DISTINCT cohort, protocol, trained_on FROM predictions "
        "WHERE method = 'mutation_svm' ORDER BY ALL"
    ) == [
        ("control", "cross_cohort", "trial"),
        ("exomes", "cross_cohort", "trial"),
        ("exomes", "cross_validation", "exomes"),
        ("trial", "cross_validation", "trial"),
    ]
    [interaction] = warehouse.values(
        "SELECT interaction FROM treatment_interactions "
        "WHERE method = 'mutation_logistic' AND endpoint = 'pfs'"
    )
    assert interaction < 0.9

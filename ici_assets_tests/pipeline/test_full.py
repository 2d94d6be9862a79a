from ici_assets.pipeline.steps import STEPS

SETTINGS = """
full: true
endpoints: [response]
c_grid: [1]
repeats: 2
shuffles: 2
derivation_repeats: 2
deseq2_shortlist: 35
cnn_epochs: 1
mutation_trees: 5
"""


def test_every_long_sweep_builds_from_what_it_declares_and_a_plain_run_keeps_it(built):
    (built.root / "settings.yaml").write_text(SETTINGS)
    built.build()
    filled = (
        "SELECT DISTINCT step FROM provenance WHERE n_rows > 0 AND table_name <> 'not_applicable'"
    )
    empty = {step.name for step in STEPS if step.full_only} - set(built.values(filled))
    assert empty == {"whole_grid_surrogate_validation"}  # it needs hundreds of patients
    (built.root / "settings.yaml").write_text(SETTINGS.replace("full: true", ""))
    assert built.build() == set()

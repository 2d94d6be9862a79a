"""What the steps that run methods have in common."""

from collections.abc import Iterable

from ici_assets.methods.model import Model, model_tables
from ici_assets.pipeline.step import Rows
from ici_assets.store.tables.results import MODEL_COEFFICIENTS, MODELS

# All that a method can read through a `Profile`.
PROFILE = (
    *("cohorts", "samples", "clinical", "raw_expression", "gene_mappings", "expression"),
    *("selected_pathways", "pathway_scores", "pathway_genes", "network_edges"),
    *("signatures", "signature_scores", "signature_coverage", "pathnetgene_scores"),
    *("mutation_status", "mutation_burden", "mutation_pathway_scores"),
)
MODEL_SETTINGS = (
    *("mutation_training_cohorts", "mutation_genes", "mutation_trees", "cnn_epochs"),
    *("c_grid", "inner_folds", "endpoints", "seed", "outside_scores"),
    *("pathnetdrp_biomarkers", "pathnetdrp_training_cohorts"),
)
BOOTSTRAP_SETTINGS = ("bootstrap_resamples", "seed")
LEAVE_ONE_OUT_SETTINGS = (
    "leave_one_out_min_patients",
    "leave_one_out_max_patients",
    "leave_one_out_min_class",
)
WITHIN_COHORT_SETTINGS = (*MODEL_SETTINGS, *LEAVE_ONE_OUT_SETTINGS)


def model_rows(trained: Iterable[Model | None]) -> Rows:
    tables = model_tables([model for model in trained if model])
    return dict(zip((MODELS, MODEL_COEFFICIENTS), tables, strict=True))

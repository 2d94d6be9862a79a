"""Every step, each after the ones that it reads."""

from ici_assets.pipeline.step import Scope
from ici_assets.pipeline.steps import (
    between_cohorts,
    consensus,
    features,
    ikcscore,
    intake,
    mutation_cnn,
    mutations,
    netbio,
    pathnetdrp,
    reference,
    summaries,
    sweeps,
    tmb_tgfb,
    within_cohort,
)
from ici_assets.pipeline.steps.scoring import with_scoring

_ANALYSES = (
    reference.network_edges,
    reference.pathway_genes,
    reference.signatures,
    reference.panel_genes,
    reference.thorsson_genes,
    reference.gene_names,
    intake.raw_cohort,
    features.expression,
    features.propagation_scores,
    features.selected_pathways,
    features.pathway_scores,
    features.signature_scores,
    features.pathnetgene_scores,
    features.mutation_features,
    consensus.consensus_features,
    within_cohort.models,
    *with_scoring(within_cohort.predictions),
    *with_scoring(between_cohorts.cross_cohort),
    *with_scoring(between_cohorts.from_named_cohorts),
    *with_scoring(between_cohorts.leave_cohort_out),
    *with_scoring(sweeps.remaining),
    *with_scoring(sweeps.resampled, survival=False),
    sweeps.shuffled_controls,
    netbio.netbio_analyses,
    netbio.netbio_combinations,
    netbio.netbio_sensitivity,
    pathnetdrp.biomarkers,
    pathnetdrp.panel_sweep,
    ikcscore.signature_analyses,
    *with_scoring(ikcscore.derived, survival=False),
    mutations.mutation_landscape,
    mutation_cnn.mutation_cnn_analyses,
    tmb_tgfb.holdout,
    tmb_tgfb.surrogate_labels,
    *with_scoring(tmb_tgfb.against_outcomes),
    tmb_tgfb.whole_grid,
    *with_scoring(consensus.leave_cohort_out),
    consensus.consensus_ablation,
    consensus.consensus_model,
    consensus.calibration,
    summaries.paper_comparison,
    summaries.cohort_overlaps,
)
_IN_ORDER = (*_ANALYSES, *summaries.over(_ANALYSES))
STEPS = tuple(sorted(_IN_ORDER, key=lambda step: list(Scope).index(step.scope)))

MAKERS = {asset: (step, table) for step in STEPS for asset, table in step.assets.items()}

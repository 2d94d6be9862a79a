"""Steps of PathNetDRP: its biomarkers, and the sweep over panels."""

from ici_assets.evaluation.pathnetdrp.biomarkers import Discovery
from ici_assets.evaluation.pathnetdrp.panel_sweep import sweep_panels
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.skips import skipped_as
from ici_assets.pipeline.step import Rows, Scope, step
from ici_assets.pipeline.steps import shared
from ici_assets.store.tables.pathnetdrp import (
    BIOMARKER_PAIRS,
    BIOMARKER_PATHWAYS,
    BIOMARKERS,
    PANEL_SWEEP,
)
from ici_assets.store.tables.results import NOT_APPLICABLE

_SCORED = ("cohorts", "samples", "selected_pathways", "pathnetgene_scores")


@step(
    scope=Scope.BETWEEN,
    group="pathnetdrp",
    makes=(BIOMARKERS, BIOMARKER_PATHWAYS, BIOMARKER_PAIRS),
    adds_to=(NOT_APPLICABLE,),
    reads=(*_SCORED, "sample_fingerprints", "expression", "pathway_genes", "network_edges"),
    settings=(*shared.WITHIN_COHORT_SETTINGS, "repeats"),
)
@skipped_as("biomarkers")
def biomarkers(inputs: Inputs) -> Rows:
    endpoint = inputs.settings.endpoints[0]
    found = Discovery.of(inputs.cohort.dataset, endpoint, inputs.settings)
    return {
        BIOMARKERS: found.biomarkers().assign(endpoint=endpoint),
        BIOMARKER_PATHWAYS: found.pathways,
        BIOMARKER_PAIRS: found.pairs().assign(endpoint=endpoint),
    }


@step(
    scope=Scope.BETWEEN,
    group="pathnetdrp",
    makes=(PANEL_SWEEP,),
    adds_to=(NOT_APPLICABLE,),
    reads=_SCORED,
    settings=(*shared.WITHIN_COHORT_SETTINGS, "bootstrap_resamples"),
    full_only=True,
)
@skipped_as("panel_sweep")
def panel_sweep(inputs: Inputs) -> Rows:
    settings = inputs.settings
    return {PANEL_SWEEP: sweep_panels(inputs.cohort.dataset, settings.endpoints[0], settings)}

"""Steps of the IKCscore paper: its analyses of every signature, and its recipe for a new one."""

import pandas as pd

from ici_assets.evaluation.ikcscore.by_regimen import by_regimen
from ici_assets.evaluation.ikcscore.clinical import signature_associations
from ici_assets.evaluation.ikcscore.derivation import Derivation
from ici_assets.evaluation.ikcscore.published import compare_findings
from ici_assets.methods import ikc_recipe
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.skips import Skips, skipped_as
from ici_assets.pipeline.step import Rows, Scope, step
from ici_assets.pipeline.steps import shared
from ici_assets.store.tables.comparisons import SHUFFLED_CONTROLS
from ici_assets.store.tables.results import NOT_APPLICABLE, PAPER_COMPARISON, PREDICTIONS
from ici_assets.store.tables.signatures import (
    DERIVED_ENRICHMENT,
    DERIVED_GENES,
    DERIVED_SCORES,
    REGIMEN_BENCHMARKS,
    REGIMEN_COMPARISONS,
    SIGNATURE_ASSOCIATIONS,
)

_IN_USE = ("pdl1", "tmb")


@step(
    scope=Scope.BETWEEN,
    group="ikcscore",
    makes=(SIGNATURE_ASSOCIATIONS, REGIMEN_BENCHMARKS, REGIMEN_COMPARISONS),
    adds_to=(PAPER_COMPARISON, NOT_APPLICABLE),
    reads=(
        *("cohorts", "samples", "clinical", "mutation_status"),
        *("signature_scores", "predictions", "survival_results"),
    ),
    settings=shared.BOOTSTRAP_SETTINGS,
)
def signature_analyses(inputs: Inputs) -> Rows:
    cohort, settings, skips = inputs.cohort, inputs.settings, Skips()
    rows: Rows = {}
    with skips.noting(SIGNATURE_ASSOCIATIONS.name):
        rows[SIGNATURE_ASSOCIATIONS] = signature_associations(cohort.dataset)
    with skips.noting(REGIMEN_BENCHMARKS.name):
        rows[REGIMEN_BENCHMARKS], rows[REGIMEN_COMPARISONS] = by_regimen(
            inputs.read("predictions").query("protocol == 'fixed'"),
            cohort.samples["regimen"],
            _IN_USE,
            settings.bootstrap_resamples,
            settings.seed,
        )
    tests = rows.get(SIGNATURE_ASSOCIATIONS, pd.DataFrame())
    findings = compare_findings(cohort.dataset, inputs.read("survival_results"), tests)
    return rows | {PAPER_COMPARISON: findings, NOT_APPLICABLE: skips.rows}


@step(
    scope=Scope.BETWEEN,
    group="ikcscore",
    prefix="ikc_",
    makes=(PREDICTIONS,),
    adds_to=(DERIVED_GENES, DERIVED_ENRICHMENT, DERIVED_SCORES, SHUFFLED_CONTROLS, NOT_APPLICABLE),
    reads=shared.PROFILE,
    settings=(
        *shared.LEAVE_ONE_OUT_SETTINGS,
        *("endpoints", "seed", "derivation_repeats", "deseq2_shortlist", "shuffles"),
    ),
    full_only=True,
)
@skipped_as(ikc_recipe.NAME)
def derived(inputs: Inputs) -> Rows:
    coding = inputs.read("gene_mappings").query("protein_coding")["gene"]
    found = Derivation.of(inputs.cohort.dataset, coding, inputs.settings)
    return {
        PREDICTIONS: found.held_out,
        DERIVED_SCORES: found.summary,
        DERIVED_GENES: found.genes,
        DERIVED_ENRICHMENT: found.enrichment,
        SHUFFLED_CONTROLS: found.control,
    }

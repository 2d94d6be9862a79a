"""Steps of the analyses around NetBio."""

from collections.abc import Callable
from contextlib import suppress

import pandas as pd

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.netbio import (
    alternatives,
    interpretation,
    neighbours,
    reclassification,
    treatment,
)
from ici_assets.evaluation.netbio.published import compare_findings
from ici_assets.evaluation.training_sets import configured_training_sets
from ici_assets.frames import stacked
from ici_assets.methods.method import measured, pathways_selected_for
from ici_assets.methods.netbio import NETBIO
from ici_assets.methods.netbio_variants import NETBIO_TMB, TMB_LOGISTIC
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.skips import Skips
from ici_assets.pipeline.step import Rows, Scope, step
from ici_assets.pipeline.steps import shared
from ici_assets.store.tables import netbio as tables
from ici_assets.store.tables.results import NOT_APPLICABLE, PAPER_COMPARISON

_PREDICTIONS = ("predictions", "cross_cohort_predictions")
# These change with every new labelled cohort, so only the step that needs them reads them.
_WITH_POOLED = (*_PREDICTIONS, "leave_cohort_out_predictions")
_SETTINGS = (*shared.WITHIN_COHORT_SETTINGS, "training_cohorts")


def _held_out(inputs: Inputs, method: str, assets: tuple[str, ...] = _PREDICTIONS) -> pd.DataFrame:
    """The method's predictions of the first endpoint."""
    first = inputs.settings.endpoints[0]
    parts = [inputs.read(asset) for asset in assets]
    own = [rows[(rows["method"] == method) & (rows["endpoint"] == first)] for rows in parts]
    return stacked(own).reindex(columns=parts[0].columns)


def _pathway_scores(inputs: Inputs) -> pd.DataFrame:
    """Of the pathways selected in the cohort or in one that trains for it."""
    selected = pathways_selected_for(NETBIO.name, [inputs.cohort, *inputs.others])
    return measured(inputs.cohort.pathway_scores, selected).T


def _pathway_importance(inputs: Inputs) -> Rows:
    own = [model for model in inputs.cohort.models if model.method == NETBIO.name]
    if not own:
        raise NotApplicable("no netbio model was trained on the cohort")
    return {tables.PATHWAY_IMPORTANCE: stacked(map(interpretation.pathway_importance, own))}


def _prediction_associations(inputs: Inputs) -> Rows:
    rows = _held_out(inputs, NETBIO.name)
    if rows.empty:
        raise NotApplicable("netbio has no predictions for the cohort")
    scores = rows.pivot(index="trained_on", columns="sample_id", values="score")
    tests = interpretation.clinical_associations(inputs.cohort.dataset, scores)
    return {tables.PREDICTION_ASSOCIATIONS: tests.rename(columns={"score": "trained_on"})}


def _pathway_associations(inputs: Inputs) -> Rows:
    tests = interpretation.clinical_associations(inputs.cohort.dataset, _pathway_scores(inputs))
    return {tables.PATHWAY_ASSOCIATIONS: tests.rename(columns={"score": "pathway"})}


def _subgroup_survival(inputs: Inputs) -> Rows:
    rows = interpretation.subgroup_survival(inputs.cohort.dataset, _pathway_scores(inputs))
    return {tables.SUBGROUP_SURVIVAL: rows}


def _reclassified_groups(inputs: Inputs) -> Rows:
    cohort = inputs.cohort.dataset
    patients = reclassification.reclassify(
        *(_held_out(inputs, m.name, ("predictions",)) for m in (TMB_LOGISTIC, NETBIO_TMB))
    )
    return {
        tables.RECLASSIFIED_PATIENTS: patients.reset_index(),
        tables.RECLASSIFIED_GROUPS: reclassification.subgroup_outcomes(patients, cohort.samples),
        tables.RECLASSIFIED_PATHWAYS: reclassification.differing_pathways(
            patients["subgroup"], cohort.features(NETBIO, [cohort])
        ),
    }


def _treatment_changes(inputs: Inputs) -> Rows:
    selected = inputs.cohort.selected_pathways
    selected = selected.loc[selected["method"] == NETBIO.name, "pathway"]
    changes = treatment.treatment_changes(inputs.cohort.dataset, selected)
    check = {"name": "changed_on_treatment"} | treatment.changes_in_netbio(changes)
    return {tables.TREATMENT_CHANGES: changes, tables.CHECKS: pd.DataFrame([check])}


def _neighbours(inputs: Inputs) -> Rows:
    cohort, endpoint = inputs.cohort.dataset, inputs.settings.endpoints[0]
    cohort.check_treated()
    degrees = neighbours.checkpoint_neighbours(inputs.cohort.network)
    check = {"name": "degree"} | neighbours.degree_check(cohort, degrees, endpoint)
    rows = []
    for other in inputs.others:
        with suppress(NotApplicable):
            NETBIO.check_needs(other)
            rows.append(neighbours.similarity(cohort, other.dataset, degrees.index, endpoint))
    return {tables.CHECKS: pd.DataFrame([check]), tables.COHORT_SIMILARITY: stacked(rows)}


def _combinations(inputs: Inputs) -> Rows:
    netbio = _held_out(inputs, NETBIO.name, _WITH_POOLED)
    rows = alternatives.with_outside_scores(netbio, inputs.cohort.dataset, inputs.settings)
    return {tables.COMBINATIONS: rows}


def _string_900(inputs: Inputs) -> Rows:
    training = [[other.dataset for other in group] for group in inputs.groups]
    rows, overlap = alternatives.on_strict_network(
        _held_out(inputs, NETBIO.name), inputs.cohort.dataset, training, inputs.settings
    )
    return {
        tables.SENSITIVITY: rows.assign(variant="string_900"),
        tables.CHECKS: pd.DataFrame([{"name": "string_900"} | overlap]),
    }


def _combat_pooled(inputs: Inputs) -> Rows:
    netbio, settings = _held_out(inputs, NETBIO.name, ("predictions",)), inputs.settings
    others = [other.dataset for other in inputs.others]
    pooled = alternatives.combat_pooled(netbio, inputs.cohort.dataset, others, settings)
    rows = alternatives.against_netbio(pooled, netbio, settings)
    return {tables.SENSITIVITY: rows.assign(variant="combat_pooled")}


def _run(inputs: Inputs, *analyses: Callable[[Inputs], Rows]) -> Rows:
    """Their rows together. One that does not apply is noted as netbio_ and its name."""
    skips = Skips()
    found: Rows = {}
    for analysis in analyses:
        with skips.noting(NETBIO.name + analysis.__name__):
            NETBIO.check_needs(inputs.cohort)
            for table, rows in analysis(inputs).items():
                earlier = found.get(table, pd.DataFrame())
                found[table] = stacked([earlier, rows]).reindex(columns=table.column_names)
    return found | {NOT_APPLICABLE: skips.rows}


@step(
    scope=Scope.BETWEEN,
    group="netbio",
    makes=(
        tables.PATHWAY_IMPORTANCE,
        tables.PREDICTION_ASSOCIATIONS,
        tables.PATHWAY_ASSOCIATIONS,
        tables.SUBGROUP_SURVIVAL,
        tables.RECLASSIFIED_PATIENTS,
        tables.RECLASSIFIED_GROUPS,
        tables.RECLASSIFIED_PATHWAYS,
        tables.TREATMENT_CHANGES,
        tables.COHORT_SIMILARITY,
        tables.CHECKS,
    ),
    adds_to=(PAPER_COMPARISON, NOT_APPLICABLE),
    reads=(*shared.PROFILE, "sample_fingerprints", "models", "model_coefficients", *_PREDICTIONS),
    settings=_SETTINGS,
    partners=configured_training_sets,
)
def netbio_analyses(inputs: Inputs) -> Rows:
    rows = _run(
        inputs,
        _pathway_importance,
        _prediction_associations,
        _pathway_associations,
        _subgroup_survival,
        _reclassified_groups,
        _treatment_changes,
        _neighbours,
    )
    others = {other.name: other.dataset for other in inputs.others}
    findings = compare_findings(inputs.cohort.dataset, others, inputs.settings)
    return rows | {PAPER_COMPARISON: findings}


@step(
    scope=Scope.BETWEEN,
    group="netbio",
    makes=(tables.COMBINATIONS,),
    adds_to=(NOT_APPLICABLE,),
    reads=("cohorts", "samples", "clinical", *_WITH_POOLED),
    settings=("endpoints", "outside_scores", *shared.BOOTSTRAP_SETTINGS),
)
def netbio_combinations(inputs: Inputs) -> Rows:
    return _run(inputs, _combinations)


@step(
    scope=Scope.BETWEEN,
    group="netbio",
    makes=(tables.SENSITIVITY,),
    adds_to=(tables.CHECKS, NOT_APPLICABLE),
    reads=(*shared.PROFILE, *_PREDICTIONS),
    settings=(
        *_SETTINGS,
        "bootstrap_resamples",
        "damping",
        "netbio_top_genes",
        "pathway_p_adjusted",
    ),
    partners=configured_training_sets,
    full_only=True,
)
def netbio_sensitivity(inputs: Inputs) -> Rows:
    return _run(inputs, _string_900, _combat_pooled)

"""Steps of the TMB/TGF-beta surrogate: the label, its classifiers, and both on treated cohorts."""

from collections.abc import Sequence
from contextlib import suppress

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.benchmark import benchmark
from ici_assets.evaluation.tmb_tgfb import predictions
from ici_assets.evaluation.tmb_tgfb.holdout import Holdout, Validation, baselines, validate
from ici_assets.evaluation.tmb_tgfb.published import classifier_comparison, label_comparison
from ici_assets.evaluation.tmb_tgfb.survival import surrogate_survival
from ici_assets.features import membership
from ici_assets.frames import stacked
from ici_assets.methods import tmb_tgfb
from ici_assets.methods.model import Model
from ici_assets.methods.tmb_tgfb_classifiers import CLASSIFIERS
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.skips import Skips, skipped_as
from ici_assets.pipeline.step import Rows, Scope, step
from ici_assets.pipeline.steps.shared import model_rows
from ici_assets.settings import Settings
from ici_assets.store.tables.results import (
    BENCHMARKS,
    MODEL_COEFFICIENTS,
    MODELS,
    NOT_APPLICABLE,
    PAPER_COMPARISON,
    PREDICTIONS,
)
from ici_assets.store.tables.tmb_tgfb import (
    SURROGATE_CURVES,
    SURROGATE_GRID,
    SURROGATE_LABELS,
    SURROGATE_SURVIVAL,
    SURROGATE_VALIDATION,
)

_READS = ("cohorts", "samples", "clinical", "expression", "thorsson_genes")
_TRAINING_SETTINGS = ("surrogate_min_positives", "bootstrap_resamples", "seed")


# It reads no other cohort, but one Dagster step for all of them is cheaper than one for each.
@step(
    scope=Scope.BETWEEN,
    group="tmb_tgfb",
    makes=(SURROGATE_LABELS, SURROGATE_SURVIVAL),
    adds_to=(SURROGATE_CURVES, PAPER_COMPARISON, NOT_APPLICABLE),
    reads=_READS,
)
@skipped_as(tmb_tgfb.METHOD)
def surrogate_labels(inputs: Inputs) -> Rows:
    labelled = tmb_tgfb.labelled(tmb_tgfb.measurements(inputs.cohort, _signatures(inputs)))
    survival, curves = surrogate_survival(labelled, inputs.cohort.dataset)
    rows = {SURROGATE_LABELS: labelled.reset_index(), SURROGATE_SURVIVAL: survival}
    if inputs.cohort.name == tmb_tgfb.PAPERS_COHORT:
        rows[PAPER_COMPARISON] = label_comparison(labelled, survival)
    return rows | {SURROGATE_CURVES: curves}


@step(
    scope=Scope.COHORT,
    group="tmb_tgfb",
    prefix="holdout_",
    makes=(PREDICTIONS, MODELS, MODEL_COEFFICIENTS),
    adds_to=(SURROGATE_VALIDATION, SURROGATE_GRID, BENCHMARKS, PAPER_COMPARISON, NOT_APPLICABLE),
    reads=_READS,
    settings=_TRAINING_SETTINGS,
)
def holdout(inputs: Inputs) -> Rows:
    """Both classifiers, tuned on the small grid with 80% of the patients and tested on the rest."""
    cohort, settings = inputs.cohort.dataset, inputs.settings
    try:
        data = _split(inputs)
    except NotApplicable as reason:
        return _neither_classifier(reason, protocol="holdout")
    results, controls = _searches(data, "small", settings)
    models = [result.model for result in results]
    held_out = stacked(predictions.held_out(model, data, cohort) for model in models)
    rows = _search_rows([*results, *controls]) | {
        PREDICTIONS: held_out,
        BENCHMARKS: benchmark(held_out, settings.bootstrap_resamples, settings.seed),
    }
    rows[SURROGATE_VALIDATION] = stacked([baselines(data, settings), rows[SURROGATE_VALIDATION]])
    if cohort.name == tmb_tgfb.PAPERS_COHORT:
        rows[PAPER_COMPARISON] = stacked(
            classifier_comparison(classifier, data, result, settings)
            for classifier, result in zip(CLASSIFIERS, results, strict=True)
        )
    return rows | model_rows(models)


@step(
    scope=Scope.BETWEEN,
    group="tmb_tgfb",
    prefix="whole_grid_",
    makes=(SURROGATE_VALIDATION,),
    adds_to=(SURROGATE_GRID,),
    reads=_READS,
    settings=_TRAINING_SETTINGS,
    full_only=True,
)
def whole_grid(inputs: Inputs) -> Rows:
    with suppress(NotApplicable):  # `holdout` has given the reason
        results, controls = _searches(_split(inputs), "whole", inputs.settings)
        return _search_rows([*results, *controls])
    return {}


@step(
    scope=Scope.BETWEEN,
    group="tmb_tgfb",
    prefix="tmb_tgfb_",
    makes=(PREDICTIONS,),
    adds_to=(NOT_APPLICABLE,),
    reads=(*_READS, "surrogate_labels", "holdout_models", "holdout_model_coefficients"),
    settings=("endpoints", "surrogate_min_positives"),
    partners=predictions.training_cohorts,
)
def against_outcomes(inputs: Inputs) -> Rows:
    """The label, and the classifiers of other studies, as predictors of real benefit."""
    cohort, settings, skips = inputs.cohort.dataset, inputs.settings, Skips()
    labelled = inputs.read("surrogate_labels").set_index("sample_id")
    rows = [predictions.label_as_score(labelled, cohort, settings)] if len(labelled) else []
    try:
        cohort.check_treated()
        features = predictions.own_features(cohort, _signatures(inputs))
        models = _partners_models(inputs)
    except NotApplicable as reason:
        skipped = _neither_classifier(reason, protocol="cross_cohort")
        return {PREDICTIONS: stacked(rows)} | skipped
    for model in models:
        with skips.noting(model.method, protocol="cross_cohort", trained_on=model.trained_on):
            rows.append(predictions.transferred(model, features, cohort, settings))
    return {PREDICTIONS: stacked(rows), NOT_APPLICABLE: skips.rows}


def _signatures(inputs: Inputs) -> membership.GeneSets:
    return membership.from_rows(inputs.read("thorsson_genes"), "signature")


def _split(inputs: Inputs) -> Holdout:
    return Holdout.of(inputs.cohort, _signatures(inputs), inputs.settings)


def _searches(
    data: Holdout, search: str, settings: Settings
) -> tuple[list[Validation], list[Validation]]:
    """Each classifier on the true labels, and each on shuffled ones."""
    return (
        [validate(each, data, search, settings) for each in CLASSIFIERS],
        [validate(each, data, search, settings, shuffle=True) for each in CLASSIFIERS],
    )


def _search_rows(searches: Sequence[Validation]) -> Rows:
    return {
        SURROGATE_VALIDATION: stacked(each.metrics for each in searches),
        SURROGATE_GRID: stacked(each.grid for each in searches),
    }


def _partners_models(inputs: Inputs) -> list[Model]:
    models = [
        model
        for other in inputs.others
        for model in Model.from_tables(
            other.read("holdout_models"), other.read("holdout_model_coefficients")
        )
    ]
    if not models:
        raise NotApplicable(
            "no cohort of another study has trained it: `ici download tcga_pancan` gets one"
        )
    return models


def _neither_classifier(reason: NotApplicable, protocol: str) -> Rows:
    skips = Skips()
    for classifier in CLASSIFIERS:
        skips.note(classifier.name, reason, protocol=protocol)
    return {NOT_APPLICABLE: skips.rows}

"""The long evaluations that `--full` adds."""

from dataclasses import replace

import pandas as pd

from ici_assets.evaluation import protocols
from ici_assets.evaluation.controls import shuffled_control
from ici_assets.evaluation.fitting import joined_names
from ici_assets.evaluation.training_sets import (
    configured_training_sets,
    every_training_cohort,
    pooled_training_set,
)
from ici_assets.frames import stacked
from ici_assets.methods.method import Method
from ici_assets.methods.registry import trained_methods
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.skips import Skips
from ici_assets.pipeline.step import Rows, Scope, step
from ici_assets.pipeline.steps import shared
from ici_assets.pipeline.steps.between_cohorts import Task, cross_cohort, transfer
from ici_assets.pipeline.steps.within_cohort import leave_one_out, within_cohort
from ici_assets.settings import Settings
from ici_assets.store.tables.comparisons import SHUFFLED_CONTROLS
from ici_assets.store.tables.results import NOT_APPLICABLE, PREDICTIONS


def _all_training_sets(test: str, cohorts: pd.DataFrame, settings: Settings) -> list[list[str]]:
    """The leave-cohort-out pool first. A cohort without labels has nothing to gain from a sweep."""
    if not cohorts["n_labelled"][test]:
        return []
    return pooled_training_set(test, cohorts, settings) + every_training_cohort(
        test, cohorts, settings
    )


def _remaining(inputs: Inputs) -> Rows:
    """Each protocol and training cohort that a plain run leaves out."""
    if not inputs.groups:
        return {}
    pool, *groups = inputs.groups
    done = set(inputs.read("cross_cohort_predictions")["trained_on"])
    methods, skips = _swept(inputs.settings), Skips()
    tasks: list[Task] = []
    for method in methods:
        if "leave_cohort_out" not in method.plain_protocols:
            tasks.append(("leave_cohort_out", method, pool))
        for group in groups:
            name = joined_names([cohort.dataset for cohort in group])
            plain = name in (method.only_from(inputs.settings) if method.only_from else done)
            if plain and "cross_cohort" in method.plain_protocols:
                continue
            # Only the quick methods go over every pair of cohorts.
            if name in done or not method.slow:
                tasks.append(("cross_cohort", method, group))
    rows, models = transfer(inputs, tasks, skips)
    rows += leave_one_out(
        inputs, [m for m in methods if "leave_one_out" not in m.plain_protocols], skips
    )
    rows += _cross_validation(inputs, skips)
    return {PREDICTIONS: stacked(rows), NOT_APPLICABLE: skips.rows} | models


def _swept(settings: Settings) -> list[Method]:
    """The pools and pairs are of cohorts with expression, so mutation methods stay out."""
    return [method for method in trained_methods(settings) if "mutations" not in method.needs]


def _cross_validation(inputs: Inputs, skips: Skips) -> list[pd.DataFrame]:
    """The mutation methods, in the cohorts where a plain run does not train them."""
    cohort, settings = inputs.cohort.dataset, inputs.settings
    methods = [
        method
        for method in trained_methods(settings)
        if "mutations" in method.needs and not method.stores_model_of(cohort.name, settings)
    ]

    def run(method: Method, endpoint: str) -> pd.DataFrame:
        return protocols.cross_validation(method, cohort, endpoint, settings)

    return within_cohort(inputs, "cross_validation", methods, run, skips)


remaining = replace(
    cross_cohort,
    build=_remaining,
    group="sweeps",
    prefix="sweep_",
    reads=(*cross_cohort.reads, "cross_cohort_predictions"),
    settings=(*shared.WITHIN_COHORT_SETTINGS, "training_cohorts"),
    partners=_all_training_sets,
    full_only=True,
)


@step(
    scope=Scope.BETWEEN,
    group="sweeps",
    prefix="resampled_",
    makes=(PREDICTIONS,),
    adds_to=(NOT_APPLICABLE,),
    reads=shared.PROFILE,
    settings=(*shared.WITHIN_COHORT_SETTINGS, "training_cohorts", "repeats"),
    partners=configured_training_sets,
    full_only=True,
)
def resampled(inputs: Inputs) -> Rows:
    cohort, settings, skips = inputs.cohort.dataset, inputs.settings, Skips()
    methods = [method for method in _swept(settings) if not method.slow]

    def monte_carlo(method: Method, endpoint: str) -> pd.DataFrame:
        return protocols.monte_carlo(
            method, cohort, endpoint, settings, settings.repeats, settings.seed
        )

    rows = within_cohort(inputs, "monte_carlo", methods, monte_carlo, skips)
    endpoint = settings.endpoints[0]
    for group in inputs.groups if len(cohort.labels(endpoint)) else ():
        training = [other.dataset for other in group]
        where = {"protocol": "cross_cohort_subsample", "trained_on": joined_names(training)}
        for method in methods:
            with skips.noting(method.name, **where):
                rows.append(protocols.from_subsamples(method, training, cohort, endpoint, settings))
    return {PREDICTIONS: stacked(rows), NOT_APPLICABLE: skips.rows}


@step(
    scope=Scope.BETWEEN,
    group="sweeps",
    makes=(SHUFFLED_CONTROLS,),
    adds_to=(NOT_APPLICABLE,),
    reads=shared.PROFILE,
    settings=(*shared.WITHIN_COHORT_SETTINGS, "shuffles"),
    full_only=True,
)
def shuffled_controls(inputs: Inputs) -> Rows:
    cohort, settings, skips = inputs.cohort.dataset, inputs.settings, Skips()
    rows = []
    for method in trained_methods(settings):
        with skips.noting(method.name, protocol="shuffled_control"):
            rows.append(shuffled_control(method, cohort, method.endpoints(settings)[0], settings))
    return {SHUFFLED_CONTROLS: pd.DataFrame(rows), NOT_APPLICABLE: skips.rows}

"""Steps that score a cohort with models trained on other studies."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import pandas as pd

from ici_assets.evaluation import protocols
from ici_assets.evaluation.fitting import joined_names
from ici_assets.evaluation.training_sets import (
    configured_training_sets,
    named_training_sets,
    pooled_training_set,
)
from ici_assets.frames import stacked
from ici_assets.methods.method import Method
from ici_assets.methods.registry import trained_methods
from ici_assets.pipeline.inputs import Inputs, StoredCohort
from ici_assets.pipeline.skips import Skips
from ici_assets.pipeline.step import Rows, Scope, Step
from ici_assets.pipeline.steps import shared
from ici_assets.settings import Settings
from ici_assets.store.tables.results import MODEL_COEFFICIENTS, MODELS, NOT_APPLICABLE, PREDICTIONS

Task = tuple[str, Method, Sequence[StoredCohort]]
"""A protocol, a method, and the cohorts that may train it."""


def transfer(
    inputs: Inputs, tasks: Iterable[Task], skips: Skips
) -> tuple[list[pd.DataFrame], Rows]:
    """The predictions, and the rows of the models behind them."""
    test = inputs.cohort.dataset
    stored = [model for other in inputs.others for model in other.models]
    rows, models = [], []
    for protocol, method, group in tasks:
        cohorts = [cohort.dataset for cohort in group]
        where = {"protocol": protocol, "trained_on": joined_names(cohorts)}
        with skips.noting(method.name):
            method.check_needs(test.profile)
            for endpoint in protocols.endpoints_to_predict(method.endpoints(inputs.settings), test):
                with skips.noting(method.name, endpoint=endpoint, **where):
                    predicted, model = protocols.from_able_cohorts(
                        protocol, method, cohorts, test, endpoint, inputs.settings, stored
                    )
                    rows.append(predicted)
                    models.append(model)
    return rows, shared.model_rows(models)


def _plain(inputs: Inputs, protocol: str) -> Rows:
    methods = [m for m in trained_methods(inputs.settings) if protocol in m.plain_protocols]
    skips = Skips()
    tasks = [(protocol, m, group) for group in inputs.groups for m in methods if not m.only_from]
    rows, models = transfer(inputs, tasks, skips)
    return {PREDICTIONS: stacked(rows), NOT_APPLICABLE: skips.rows} | models


def _named_cohorts(test: str, cohorts: pd.DataFrame, settings: Settings) -> list[list[str]]:
    methods = trained_methods(settings)
    names = [name for m in methods if m.only_from for name in m.only_from(settings)]
    return named_training_sets(test, cohorts, names)


def _from_named_cohorts(inputs: Inputs) -> Rows:
    """`cross_cohort` for the methods that name their own training cohorts."""
    skips, tasks = Skips(), []
    for method in trained_methods(inputs.settings):
        if method.only_from and "cross_cohort" in method.plain_protocols:
            with skips.noting(method.name):
                method.check_needs(inputs.cohort)
                names = method.only_from(inputs.settings)
                own = [other for other in inputs.others if other.name in names]
                tasks += [("cross_cohort", method, [other]) for other in own]
                if not own:
                    reason = (
                        f"the settings train it on {' or '.join(names) or 'no cohort'}, and "
                        "no such cohort of another study is here"
                    )
                    skips.note(method.name, reason, protocol="cross_cohort")
    rows, models = transfer(inputs, tasks, skips)
    return {PREDICTIONS: stacked(rows), NOT_APPLICABLE: skips.rows} | models


cross_cohort = Step(
    lambda inputs: _plain(inputs, "cross_cohort"),
    Scope.BETWEEN,
    "between_cohorts",
    prefix="cross_cohort_",
    makes=(PREDICTIONS,),
    adds_to=(MODELS, MODEL_COEFFICIENTS, NOT_APPLICABLE),
    reads=(*shared.PROFILE, "models", "model_coefficients"),
    settings=(*shared.MODEL_SETTINGS, "training_cohorts"),
    partners=configured_training_sets,
)

from_named_cohorts = replace(
    cross_cohort,
    build=_from_named_cohorts,
    prefix="named_training_",
    settings=shared.MODEL_SETTINGS,
    partners=_named_cohorts,
)

leave_cohort_out = replace(
    cross_cohort,
    build=lambda inputs: _plain(inputs, "leave_cohort_out"),
    prefix="leave_cohort_out_",
    settings=shared.MODEL_SETTINGS,
    partners=pooled_training_set,
)

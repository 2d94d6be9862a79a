"""The steps that follow any step that predicts."""

import pandas as pd

from ici_assets.evaluation.benchmark import benchmark
from ici_assets.evaluation.predicted_survival import predicted_survival
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.step import Check, Rows, Step
from ici_assets.pipeline.steps.shared import BOOTSTRAP_SETTINGS
from ici_assets.store.tables.results import BENCHMARKS, SURVIVAL_CURVES, SURVIVAL_RESULTS


def _too_good(benchmarks: pd.DataFrame) -> str | None:
    aucs = benchmarks[benchmarks["metric"] == "roc_auc"]
    methods = sorted(set(aucs.loc[(aucs["ci_low"] > 0.95) & (aucs["n"] > 30), "method"]))
    return f"look for a leak behind {', '.join(methods)}" if methods else None


def with_scoring(predicting: Step, survival: bool = True) -> tuple[Step, ...]:
    source = f"{predicting.prefix}predictions"

    def benchmarks(inputs: Inputs) -> Rows:
        settings = inputs.settings
        rows = benchmark(inputs.read(source), settings.bootstrap_resamples, settings.seed)
        return {BENCHMARKS: rows}

    def survival_results(inputs: Inputs) -> Rows:
        results, curves = predicted_survival(inputs.read(source), inputs.cohort.samples)
        return {SURVIVAL_RESULTS: results, SURVIVAL_CURVES: curves}

    credible = Check(BENCHMARKS, "credible", "No ROC AUC is surely above 0.95.", _too_good)
    steps = (
        predicting,
        Step(
            benchmarks,
            predicting.scope,
            predicting.group,
            prefix=predicting.prefix,
            makes=(BENCHMARKS,),
            reads=(source,),
            settings=BOOTSTRAP_SETTINGS,
            checks=(credible,),
        ),
        Step(
            survival_results,
            predicting.scope,
            predicting.group,
            prefix=predicting.prefix,
            makes=(SURVIVAL_RESULTS,),
            adds_to=(SURVIVAL_CURVES,),
            reads=(source, "samples"),
        ),
    )
    return steps if survival else steps[:-1]

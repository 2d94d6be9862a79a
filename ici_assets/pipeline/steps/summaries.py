"""Steps that sum up the benchmark."""

from collections.abc import Sequence

import pandas as pd

from ici_assets.cohorts.spelling import words
from ici_assets.evaluation.leaderboard import leaderboard as rank_methods
from ici_assets.evaluation.meta_analysis import meta_analysis as pool_studies
from ici_assets.evaluation.overlaps import overlaps
from ici_assets.evaluation.paired import paired_comparisons
from ici_assets.evaluation.reproduction import compare_with_paper
from ici_assets.frames import stacked
from ici_assets.methods.registry import PUBLISHED, all_methods
from ici_assets.pipeline.inputs import STUDIES, Inputs
from ici_assets.pipeline.step import Check, Rows, Scope, Step, step
from ici_assets.pipeline.steps.shared import BOOTSTRAP_SETTINGS, PROFILE, WITHIN_COHORT_SETTINGS
from ici_assets.pipeline.steps.sweeps import resampled
from ici_assets.settings import Settings
from ici_assets.store.tables.comparisons import META_ANALYSIS, METHOD_COMPARISONS
from ici_assets.store.tables.inputs import COHORT_OVERLAPS
from ici_assets.store.tables.results import BENCHMARKS, LEADERBOARD, PAPER_COMPARISON, PREDICTIONS


def _papers_training_cohorts(
    test: str, cohorts: pd.DataFrame, settings: Settings
) -> list[list[str]]:
    named = {figures.trained_on for figures in PUBLISHED if figures.cohort == test}
    return [[name] for name in cohorts.index if name in named]


@step(
    scope=Scope.BETWEEN,
    group="summary",
    makes=(PAPER_COMPARISON,),
    reads=PROFILE,
    settings=WITHIN_COHORT_SETTINGS,
    partners=_papers_training_cohorts,
)
def paper_comparison(inputs: Inputs) -> Rows:
    cohorts = {cohort.name: cohort.dataset for cohort in (inputs.cohort, *inputs.others)}
    methods = all_methods(inputs.settings)
    rows = stacked(
        compare_with_paper(figures, methods[figures.method], cohorts, inputs.settings)
        for figures in PUBLISHED
        if figures.cohort == inputs.cohort.name and figures.trained_on in (None, *cohorts)
    )
    return {PAPER_COMPARISON: rows}


def _undeclared(rows: pd.DataFrame) -> str | None:
    pairs = rows.loc[~rows["declared"], ["cohort", "other"]].to_numpy()
    return "\n".join(f"give {one} and {other} the same `study`" for one, other in pairs) or None


@step(
    scope=Scope.SUMMARY,
    group="summary",
    makes=(COHORT_OVERLAPS,),
    reads=STUDIES,
    checks=(Check(COHORT_OVERLAPS, "declared", "Shared samples have one study.", _undeclared),),
)
def cohort_overlaps(inputs: Inputs) -> Rows:
    study = {other.name: words(other.facts.study) for other in inputs.others}
    pairs = overlaps(inputs.read_others("sample_fingerprints"))
    declared = pairs["cohort"].map(study) == pairs["other"].map(study)
    return {COHORT_OVERLAPS: pairs.assign(declared=declared)}


def over(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The steps that compare all that the given ones predict."""
    assets = [(source, *asset) for source in steps for asset in source.assets.items()]
    benchmarks = tuple(name for _, name, table in assets if table is BENCHMARKS)
    predictions = tuple(
        name for source, name, table in assets if table is PREDICTIONS and source is not resampled
    )

    @step(
        scope=Scope.BETWEEN,
        group="summary",
        makes=(METHOD_COMPARISONS,),
        reads=predictions,
        settings=BOOTSTRAP_SETTINGS,
    )
    def method_comparisons(inputs: Inputs) -> Rows:
        rows, settings = stacked(map(inputs.read, predictions)), inputs.settings
        if rows.empty:
            return {}
        pairs = paired_comparisons(rows, settings.bootstrap_resamples, settings.seed)
        return {METHOD_COMPARISONS: pairs}

    @step(
        scope=Scope.SUMMARY,
        group="summary",
        makes=(LEADERBOARD,),
        reads=(*STUDIES, *predictions),
        settings=BOOTSTRAP_SETTINGS,
    )
    def leaderboard(inputs: Inputs) -> Rows:
        rows, settings = inputs.read_others(*predictions), inputs.settings
        if rows.empty:
            return {}
        ranked = rank_methods(rows, inputs.studies, settings.bootstrap_resamples, settings.seed)
        return {LEADERBOARD: ranked.assign(simulated=inputs.simulated)}

    @step(
        scope=Scope.SUMMARY, group="summary", makes=(META_ANALYSIS,), reads=(*STUDIES, *benchmarks)
    )
    def meta_analysis(inputs: Inputs) -> Rows:
        rows = inputs.read_others(*benchmarks)
        return {} if rows.empty else {META_ANALYSIS: pool_studies(rows, inputs.studies)}

    return method_comparisons, leaderboard, meta_analysis

"""Which figure an asset shows in Dagster's UI."""

from collections.abc import Callable

import pandas as pd
from matplotlib.figure import Figure

from ici_assets.evaluation.overlaps import linked_studies
from ici_assets.report import held_out
from ici_assets.report.figures import biology, curves, oncoplot, quality, ranking, survival


def _aucs(benchmarks: pd.DataFrame) -> Figure | None:
    several = benchmarks["cohort"].nunique() > 1
    return ranking.auc_heat_map(benchmarks) if several else ranking.best_in_cohort(benchmarks)


def _roc(predictions: pd.DataFrame) -> Figure | None:
    labelled = held_out.main_endpoint(predictions[predictions["observed"].notna()])
    return curves.roc_and_precision(held_out.one_evaluation_each(labelled))


def _survival(results: pd.DataFrame, steps: pd.DataFrame) -> Figure | None:
    tested = held_out.one_evaluation_each(results[results["logrank_p"].notna()])
    return survival.kaplan_meier(survival.shown_survival(tested), steps)


def _components(_: pd.DataFrame, expression: pd.DataFrame, samples: pd.DataFrame) -> Figure | None:
    return quality.principal_components(quality.Components.of(expression), samples)


def _by_linked_study(draw: Callable[..., Figure | None]) -> Callable[..., Figure | None]:
    """Until they are published, the rows of `cohorts` hold the studies that they declare."""

    def drawn(
        rows: pd.DataFrame, fingerprints: pd.DataFrame, cohorts: pd.DataFrame, *more: pd.DataFrame
    ) -> Figure | None:
        studies = linked_studies(cohorts.set_index("cohort")["study"], fingerprints)
        return draw(rows, cohorts.assign(study=studies.to_numpy()), *more)

    return drawn


# By the asset's table: what draws it, and the other tables that this takes. The asset's step
# makes or reads those.
FIGURES: dict[str, tuple[Callable[..., Figure | None], *tuple[str, ...]]] = {
    "expression": (quality.sample_distributions,),
    "signature_coverage": (_components, "expression", "samples"),
    "propagation_scores": (biology.neighbourhood, "network_edges"),
    "selected_pathways": (biology.enriched_pathways,),
    "mutation_status": (oncoplot.oncoplot, "mutations", "samples"),
    "predictions": (_roc,),
    "benchmarks": (_aucs,),
    "survival_results": (_survival, "survival_curves"),
    "netbio_pathway_importance": (
        _by_linked_study(biology.pathway_weights),
        "sample_fingerprints",
        "cohorts",
        "samples",
    ),
    "biomarkers": (
        _by_linked_study(biology.recurring_biomarkers),
        "sample_fingerprints",
        "cohorts",
    ),
    "nomogram_points": (survival.nomogram, "nomogram_survival", "nomogram_groups"),
    "reliability_curves": (curves.reliability,),
    "decision_curves": (curves.net_benefit, "calibration"),
    "paper_comparison": (ranking.against_papers,),
    "leaderboard": (ranking.standings,),
    "meta_analysis": (ranking.across_cohorts, "benchmarks"),
}
OF_ONE_COHORT = {"predictions", "survival_results"}

"""The report's sections on how well the methods predict."""

import pandas as pd

from ici_assets.report import held_out
from ici_assets.report.content import Block, Listing, Section, drawing
from ici_assets.report.figures import curves, ranking, survival
from ici_assets.report.published import Published
from ici_assets.store.tables.results import EVALUATION_KEY

_LABELS = "This needs a cohort of treated patients, some with benefit and some without."
_INTERVAL = ["ci_low", "ci_high"]


def leaderboard(warehouse: Published) -> Section:
    columns = ["rank", "method", "protocol", "roc_auc", *_INTERVAL, "n", "gap", "within_noise"]
    blocks: list[Block] = [
        drawing(ranking.standings, warehouse.leaderboard),
        Listing(
            "Every method. One without a rank scored only some of the samples",
            warehouse.board[columns],
        ),
    ]
    return Section("Leaderboard", blocks, needs=_LABELS)


def by_cohort(warehouse: Published) -> Section:
    blocks: list[Block] = [
        drawing(ranking.auc_heat_map, warehouse.benchmarks),
        drawing(
            ranking.across_cohorts, warehouse.meta_analysis, warehouse.benchmarks, warehouse.leader
        ),
    ]
    return Section("Methods by cohort", blocks, needs=_LABELS)


def discrimination(warehouse: Published) -> Section:
    aucs = held_out.cohort_aucs(warehouse.benchmarks).rename(columns={"value": "roc_auc"})
    drawn = aucs[aucs["method"].isin([warehouse.leader, *held_out.FEATURED])]
    predictions = warehouse.matching("predictions", drawn[list(EVALUATION_KEY)])
    figures = {
        name: drawing(curves.roc_and_precision, rows, warehouse.leader)
        for name, rows in warehouse.each_cohort(predictions)
    }
    columns = ["method", "protocol", "endpoint", "roc_auc", *_INTERVAL, "n", "n_positive"]
    pages = {
        name: [figures.get(name), Listing("Every method in this cohort", rows[columns])]
        for name, rows in warehouse.each_cohort(aucs.sort_values("roc_auc", ascending=False))
    }
    return Section("ROC and precision-recall", by_cohort=pages, needs=_LABELS)


def calibration(warehouse: Published) -> Section:
    scores = warehouse.rows("FROM calibration ORDER BY cohort NULLS FIRST, method")
    blocks: list[Block] = [
        drawing(curves.reliability, warehouse.rows("FROM reliability_curves")),
        drawing(curves.net_benefit, warehouse.rows("FROM decision_curves"), scores),
        Listing("Calibration in each left-out cohort", scores.fillna({"cohort": "all studies"})),
    ]
    needs = "Only the consensus model gives probabilities, and testing it needs two studies."
    return Section("Calibration", blocks, needs=needs)


def survival_curves(warehouse: Published) -> Section:
    # Without the one column that moves with every score, more of the figures can be copied.
    results = warehouse.rows("SELECT * EXCLUDE (c_index) FROM survival_results ORDER BY ALL")
    results = held_out.one_evaluation_each(results)
    shown = {
        name: rows
        for name, own in warehouse.each_cohort(results)
        if len(rows := survival.shown_survival(own, warehouse.leader))
    }
    keys = pd.concat([*shown.values()] or [results.head(0)])[list(EVALUATION_KEY)]
    pages: dict[str, list[Block]] = {
        name: [
            None
            if warehouse.cohorts.at[name, "checkpoint_inhibitor"]
            else "These patients had no checkpoint inhibitor, so the curves show prognosis.",
            drawing(survival.kaplan_meier, shown[name], steps),
        ]
        for name, steps in warehouse.each_cohort(warehouse.matching("survival_curves", keys))
    }
    return Section("Survival", by_cohort=pages, needs="No scored cohort states survival times.")


def papers(warehouse: Published) -> Section:
    rows = warehouse.rows("FROM paper_comparison ORDER BY method, cohort, metric, trained_on")
    return Section(
        "Against the papers",
        [drawing(ranking.against_papers, rows), Listing("Every published figure", rows)],
        needs="This needs the papers' public cohorts, under the names that ici download gives.",
    )

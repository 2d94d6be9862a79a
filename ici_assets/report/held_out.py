"""Which of a warehouse's many evaluations are shown. No cohort's own results enter the choice."""

from collections.abc import Iterable, Sequence

import pandas as pd

from ici_assets.settings import ENDPOINTS

UNSEEN_BOARD = "unseen_cohorts"
# From the most to the least like meeting a new cohort.
UNSEEN_PROTOCOLS = ("fixed", "leave_cohort_out", "cross_cohort")
PROTOCOLS = (*UNSEEN_PROTOCOLS, "leave_one_out")
# Drawn beside the leader: the two markers in clinical use, and the main models.
FEATURED = ("consensus", "tmb", "pdl1", "netbio", "ikcscore", "pathnetdrp", "mutation_cnn")


def _places(names: pd.Series, order: Sequence[str]) -> pd.Series:
    return names.map({name: place for place, name in enumerate(order)})


def main_endpoint(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows for response, or else for the next endpoint that has any."""
    place = _places(rows["endpoint"], ENDPOINTS)
    return rows[place == place.min()]


def main_board(leaderboard: pd.DataFrame) -> pd.DataFrame:
    """The rows of unseen cohorts, or of another board if there are none. The ranked come first."""
    if leaderboard.empty:
        return leaderboard
    boards = set(leaderboard["board"])
    board = UNSEEN_BOARD if UNSEEN_BOARD in boards else max(boards)
    rows = main_endpoint(leaderboard[leaderboard["board"] == board])
    return rows.sort_values(["rank", "roc_auc"], ascending=[True, False], ignore_index=True)


def one_evaluation_each(rows: pd.DataFrame, protocols: Sequence[str] = PROTOCOLS) -> pd.DataFrame:
    """For each method and cohort: the first of the protocols, and one training cohort.

    That is the one whose model has most rows, so that a method mostly keeps it across cohorts.
    """
    place = _places(rows["protocol"], protocols)
    rows = rows.assign(place=place)[place.notna()]
    reach = rows.groupby(["method", "protocol", "trained_on"])["place"].transform("size")
    key = ["method", "cohort", "protocol", "trained_on"]
    ordered = rows.assign(reach=-reach).sort_values(["place", "reach", "trained_on"])
    return rows.drop(columns="place").merge(ordered.drop_duplicates(key[:2])[key])


def cohort_aucs(benchmarks: pd.DataFrame, protocols: Sequence[str] = PROTOCOLS) -> pd.DataFrame:
    """One ROC AUC per method and cohort, for the cohort's main endpoint."""
    aucs = benchmarks[(benchmarks["metric"] == "roc_auc") & benchmarks["protocol"].isin(protocols)]
    place = _places(aucs["endpoint"], ENDPOINTS)
    first = place == place.groupby(aucs["cohort"]).transform("min")
    return one_evaluation_each(aucs[first], protocols)


def largest_of_each_study(rows: pd.DataFrame, cohorts: pd.DataFrame) -> pd.DataFrame:
    """Cohorts of one study may share patients, so what recurs between them is no evidence."""
    present = cohorts[cohorts["cohort"].isin(rows["cohort"])]
    ordered = present.sort_values(["n_labelled", "cohort"], ascending=[False, True])
    return rows[rows["cohort"].isin(ordered.drop_duplicates("study")["cohort"])]


def featured(present: Iterable[str], most: int, leader: str | None = None) -> list[str]:
    """The leader and the featured methods that are present, or else the first few by name."""
    names = set(present)
    chosen = [name for name in dict.fromkeys([leader, *FEATURED]) if name and name in names]
    return (chosen or sorted(names))[:most]

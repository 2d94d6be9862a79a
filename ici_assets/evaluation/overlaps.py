"""Cohorts that hold the same samples are one study, whatever their cohort.yaml says."""

import networkx as nx
import pandas as pd

from ici_assets.cohorts.spelling import words


def overlaps(fingerprints: pd.DataFrame) -> pd.DataFrame:
    """For each two cohorts with a fingerprint in common, how many samples of the first have one."""
    rows = fingerprints.reindex(columns=["cohort", "sample_id", "fingerprint"])
    rows = rows[rows.duplicated("fingerprint", keep=False)]
    holders = rows[["cohort", "fingerprint"]].drop_duplicates().rename(columns={"cohort": "other"})
    pairs = rows.merge(holders, on="fingerprint").query("cohort < other")
    return pairs.groupby(["cohort", "other"])["sample_id"].nunique().reset_index(name="n")


def linked_studies(declared: pd.Series, fingerprints: pd.DataFrame) -> pd.Series:
    """Each cohort's study. Those that share a sample, or are spelt alike, take the first's name."""
    pairs = overlaps(fingerprints)
    links = nx.Graph(zip(declared[pairs["cohort"]], declared[pairs["other"]], strict=True))
    spelt = {words(study): study for study in declared}
    links.add_edges_from((study, spelt[words(study)]) for study in declared)
    first = {study: min(group) for group in nx.connected_components(links) for study in group}
    return declared.map(first)

"""What scoring reads from a published warehouse."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from ici_assets.cohorts.wording import examples
from ici_assets.errors import IciError
from ici_assets.methods.consensus.covariates import TMB
from ici_assets.methods.consensus.hierarchy import TERMS
from ici_assets.methods.consensus.references import (
    PAN_CANCER,
    STATISTICS,
    Reference,
    references_from_rows,
)
from ici_assets.methods.consensus.trained import Consensus
from ici_assets.reference.genes import GeneNames
from ici_assets.store.query import Connection


@dataclass(frozen=True)
class Learnt:
    warehouse: Path
    connection: Connection

    def rows(self, sql: str, *parameters: object) -> pd.DataFrame:
        return self.connection.execute(sql, parameters).df()

    @cached_property
    def cohorts(self) -> pd.DataFrame:
        return self.rows("FROM cohorts ORDER BY cohort").set_index("cohort")

    @cached_property
    def coding_lengths(self) -> pd.Series:
        return self.rows("FROM coding_genes").set_index("gene")["length"]

    @cached_property
    def gene_names(self) -> GeneNames:
        pairs = self.connection.execute("FROM gene_names").fetchall()
        return GeneNames(dict(pairs), frozenset(self.coding_lengths.index))

    @cached_property
    def consensus_id(self) -> str | None:
        """Of the model of all cohorts."""
        found = self.rows("SELECT DISTINCT model_id FROM consensus_coefficients")
        return next(iter(found["model_id"]), None)

    @cached_property
    def consensus(self) -> Consensus:
        found = self.rows("SELECT parameters FROM models WHERE model_id = ?", self.consensus_id)
        if found.empty:
            raise IciError(
                f"{self.warehouse} has no consensus model. Land a treated cohort with outcomes, "
                "and run `ici run`."
            )
        parameters = json.loads(found["parameters"][0])
        if parameters["terms"] != TERMS:
            raise IciError("the stored model is of another version. Run `ici run` to retrain it.")
        return Consensus.from_json(parameters)

    def references(self, against: str | None) -> dict[str, Reference]:
        """By cancer type. One cohort, if named, serves every type."""
        pooled = references_from_rows(self.rows("FROM frozen_references"))
        if against is None:
            return pooled
        if against not in self.cohorts.index:
            known = examples(self.cohorts.index, 30)
            raise IciError(f"--against: the warehouse has no cohort {against!r}. It has {known}.")
        own = self.rows("FROM cohort_references WHERE cohort = ?", against).set_index("feature")
        if own.empty:
            raise IciError(f"--against: {against} has too few pre-treatment samples to place by.")
        statistics = own[STATISTICS]
        usual = pooled.get(self.cohorts["cancer_type"][against]) or pooled.get(PAN_CANCER)
        if usual and TMB not in own.index:
            statistics = pd.concat([statistics, usual.statistics[usual.statistics.index == TMB]])
        return {PAN_CANCER: Reference(against, statistics, (against,))}

    def is_standardised(self, cohort: str | None) -> bool:
        return cohort is not None and self.cohorts["expression_scale"][cohort] == "zscore"

    def peers(self, reference: Reference) -> pd.DataFrame:
        """The features of a reference's patients."""
        rows = self.rows(
            "FROM consensus_features WHERE cohort IN (SELECT unnest(?))", list(reference.cohorts)
        )
        return rows.pivot(index=["cohort", "sample_id"], columns="feature", values="value")

"""What a running step can read: its declared inputs, and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ici_assets.cohorts.cohort import RawExpression
from ici_assets.evaluation.dataset import Dataset
from ici_assets.evaluation.overlaps import linked_studies
from ici_assets.features import membership
from ici_assets.features.normalisation import one_row_per_symbol
from ici_assets.frames import stacked
from ici_assets.methods.model import Model
from ici_assets.reference.files import ReferenceFiles
from ici_assets.settings import Settings
from ici_assets.store.records import Part
from ici_assets.store.table import Table

STUDIES = ("cohorts", "sample_fingerprints")
_KNOWN_BEFORE_OUTCOME = [
    *("patient_id", "timepoint", "drug", "regimen", "cancer_type"),
    *("tmb", "gene_panel", "sequenced", "has_expression"),
]


@dataclass(frozen=True)
class StoredCohort:
    """One cohort's stored assets, each read on first use. It is a method's `Profile`."""

    name: str
    parts: Mapping[str, tuple[Table, Part]]
    load: Callable[[Table, Part], pd.DataFrame]

    def read(self, asset: str) -> pd.DataFrame:
        return self.load(*self.parts[asset])

    @cached_property
    def facts(self) -> Any:
        """The cohort's row of `cohorts`."""
        return next(self.read("cohorts").itertuples())

    @cached_property
    def samples(self) -> pd.DataFrame:
        return self.read("samples").set_index("sample_id")

    @cached_property
    def dataset(self) -> Dataset:
        facts = self.facts
        treated, public = bool(facts.checkpoint_inhibitor), facts.public_studies.split("+")
        # Of a copy: a cycle would keep the matrices in memory until the next full collection.
        return Dataset(replace(self), facts.study, treated, self.samples, public)

    @property
    def targets(self) -> Sequence[str]:
        return self.facts.targets.split("+") if self.facts.targets else []

    @property
    def scale(self) -> str | None:
        return self.facts.expression_scale

    @property
    def expression(self) -> pd.DataFrame:
        return self.read("expression")

    @property
    def pathway_scores(self) -> pd.DataFrame:
        return self.read("pathway_scores")

    @property
    def selected_pathways(self) -> pd.DataFrame:
        return self.read("selected_pathways")

    @property
    def signature_scores(self) -> pd.DataFrame:
        return self.read("signature_scores")

    @property
    def signature_coverage(self) -> pd.DataFrame:
        return self.read("signature_coverage")

    @property
    def pathnetgene_scores(self) -> pd.DataFrame:
        return self.read("pathnetgene_scores")

    @property
    def network(self) -> pd.DataFrame:
        return self.read("network_edges")

    @property
    def raw_expression(self) -> RawExpression:
        symbols = self.read("gene_mappings").set_index("identifier")["gene"]
        facts = self.facts
        return RawExpression(
            self.read("raw_expression"), symbols, facts.expression_unit, facts.log_offset
        )

    @cached_property
    def counts(self) -> pd.DataFrame | None:
        is_counts = self.facts.expression_unit == "counts"
        return one_row_per_symbol(self.raw_expression) if is_counts else None

    @cached_property
    def covariates(self) -> pd.DataFrame:
        clinical = self.read("clinical")
        named = clinical.assign(variable=clinical["variable"].str.lower())
        named = named.drop_duplicates(["sample_id", "variable"])
        wide = named.pivot(index="sample_id", columns="variable", values="text")
        return wide.reindex(self.samples.index).assign(tmb=self.samples["tmb"].dropna().astype(str))

    @property
    def sample_facts(self) -> pd.DataFrame:
        return self.samples[_KNOWN_BEFORE_OUTCOME]

    @property
    def tmb_unit(self) -> str | None:
        return self.facts.tmb_unit

    @property
    def mutation_status(self) -> pd.DataFrame:
        return self.read("mutation_status")

    @cached_property
    def mutation_burden(self) -> pd.DataFrame:
        return self.read("mutation_burden").set_index("sample_id")

    @property
    def mutation_pathway_scores(self) -> pd.DataFrame:
        return self.read("mutation_pathway_scores")

    @cached_property
    def models(self) -> list[Model]:
        """Those trained on this cohort alone."""
        return Model.from_tables(self.read("models"), self.read("model_coefficients"))

    @cached_property
    def pathways(self) -> Mapping[str, Sequence[str]]:
        return membership.from_rows(self.read("pathway_genes"), "pathway")


@dataclass(frozen=True)
class Inputs:
    cohort: StoredCohort
    """The step's own cohort. For a step that runs once, it holds the shared assets alone."""
    others: Sequence[StoredCohort]
    groups: Sequence[Sequence[StoredCohort]]
    """The other cohorts, as the step's `partners` grouped them."""
    settings: Settings
    reference: ReferenceFiles
    folder: Path
    simulated: bool

    def read(self, asset: str) -> pd.DataFrame:
        return self.cohort.read(asset)

    def read_others(self, *assets: str) -> pd.DataFrame:
        """The other cohorts' rows of assets that share a table."""
        return stacked(other.read(a) for other in self.others for a in assets if a in other.parts)

    @property
    def studies(self) -> pd.Series:
        """The study of each of the other cohorts, for a step that reads `STUDIES`."""
        declared = pd.Series({other.name: other.facts.study for other in self.others})
        return linked_studies(declared, stacked(o.read("sample_fingerprints") for o in self.others))

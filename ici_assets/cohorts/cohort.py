"""A cohort once it has been read and validated."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import pandas as pd

Unit = Literal["counts", "tpm", "fpkm", "log2_tpm", "log2_fpkm", "log2", "zscore"]
TmbUnit = Literal["count", "per_mb"]

# The columns of `Cohort.samples` and their pandas types. Every one is present; unknown is NA.
SAMPLE_COLUMNS = {
    "sample_id": "string",
    "patient_id": "string",
    "timepoint": "string",  # pre, on or post; never NA
    "drug": "string",
    "regimen": "string",  # alone or combination
    "cancer_type": "string",
    "recist": "string",  # CR, PR, CRPR, SD, PD, SDPD, MR or NE
    "responder": "boolean",
    "durable_benefit": "boolean",
    "disease_control": "boolean",
    "os_days": "float64",
    "os_event": "boolean",
    "pfs_days": "float64",
    "pfs_event": "boolean",
    "dss_days": "float64",
    "dss_event": "boolean",
    "tmb": "float64",
    "gene_panel": "string",
    "sequenced": "boolean",  # never NA
    "has_expression": "boolean",  # never NA
}


@dataclass(frozen=True)
class Finding:
    """Something noticed (`note`) or changed (`repair`) while reading."""

    severity: Literal["note", "repair"]
    message: str


@dataclass(frozen=True)
class RawExpression:
    """Expression as it landed."""

    values: pd.DataFrame
    """Gene identifiers x samples, float32, both sorted. Identifiers may repeat; NaN is missing."""
    symbols: pd.Series
    """The approved symbol of each distinct identifier, NA where it has none."""
    unit: Unit
    log_offset: float


@dataclass(frozen=True)
class Cohort:
    name: str
    study: str
    cancer_type: str
    checkpoint_inhibitor: bool
    simulated: bool
    targets: tuple[str, ...]
    """Approved symbols of the drugs' targets, sorted. Empty when none is known."""
    tmb_unit: TmbUnit | None
    samples: pd.DataFrame
    """One row per sample, sorted by `sample_id`, with `SAMPLE_COLUMNS`."""
    clinical: pd.DataFrame
    """The other clinical columns in long form: sample_id, variable, text, number."""
    expression: RawExpression | None
    mutations: pd.DataFrame | None
    """One row per variant, sorted: sample_id, gene, classification, chromosome, position,
    protein_change."""
    findings: tuple[Finding, ...]

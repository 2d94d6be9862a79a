"""New patients' data, from a folder, a file or a frame, read as a landed cohort is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias, get_args

import pandas as pd

from ici_assets.cohorts.cancer_types import cancer_type as canonical_type
from ici_assets.cohorts.cohort import Cohort, Unit
from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.reader import read_cohort
from ici_assets.cohorts.wording import examples
from ici_assets.errors import IciError, Refusal
from ici_assets.reference.genes import GeneNames

_OPTIONS = {"expression_unit": "--unit", "log_offset": "--log-offset"}

Burden: TypeAlias = float | Mapping[str, float] | pd.Series


def read_patients(
    source: Path | str | pd.DataFrame,
    genes: GeneNames,
    unit: str | None,
    log_offset: float | None,
    cancer_type: str | None,
) -> Cohort:
    """What is given here wins over a folder's cohort.yaml."""
    if unit is not None and unit.lower() not in get_args(Unit):
        raise IciError(f"the unit {unit!r} is not one of {', '.join(get_args(Unit))}")
    if log_offset is not None and not 0 <= log_offset < math.inf:
        raise IciError(f"the log offset is {log_offset}, and must be 0 or more")
    given = {
        "expression_unit": unit and unit.lower(),
        "log_offset": log_offset,
        "cancer_type": cancer_type,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    if isinstance(source, pd.DataFrame):
        # Through a file, so that a frame meets every check and repair that a file does.
        with TemporaryDirectory() as folder:
            path = Path(folder, "expression.tsv")
            source.rename_axis("gene").to_csv(path, sep="\t")
            cohort = _read(path, genes, changes)
    else:
        cohort = _read(Path(source), genes, changes)
    if cancer_type is None:
        return cohort
    return replace(cohort, samples=cohort.samples.assign(cancer_type=canonical_type(cancer_type)))


def _read(path: Path, genes: GeneNames, changes: Mapping[str, object]) -> Cohort:
    try:
        return read_cohort(path, genes, changes)
    except NeedsLine as refusal:
        # An option that was given would override the line in cohort.yaml.
        by_option = path.is_file() or any(name in changes for name in _OPTIONS)
        if by_option and (options := _as_options(refusal.lines)):
            raise Refusal(f"{refusal.problem} Give {' or '.join(options)}") from None
        if path.is_file():
            raise NeedsLine(
                f"{refusal.problem} Put the file in a folder.", *refusal.lines
            ) from None
        raise


def _as_options(lines: Sequence[str]) -> list[str]:
    """Those of the lines of cohort.yaml that `ici predict` has an option for."""
    settings = (line.split(": ", 1) for line in lines)
    return [f"`{_OPTIONS[name]} {value}`" for name, value in settings if name in _OPTIONS]


def with_burden(cohort: Cohort, tmb: Burden, unit: str) -> Cohort:
    """One number for one sample, or one by sample id. It replaces any that the cohort states."""
    ids = cohort.samples["sample_id"]
    if unit not in ("per_mb", "count"):
        raise IciError(f"the TMB unit {unit!r} is neither per_mb nor count")
    if not isinstance(tmb, Mapping | pd.Series):
        if len(ids) > 1:
            raise IciError(
                f"one TMB cannot stand for {len(ids)} samples. Put the file in a folder with a "
                "clinical.tsv that has a `tmb` column."
            )
        if math.isnan(tmb):
            raise IciError("the TMB is not a number")
        tmb = {ids[0]: tmb}
    values = pd.Series(tmb, dtype=float).dropna()
    if len(unknown := values.index.difference(ids)):
        raise IciError(f"a TMB is given for {examples(unknown)}, which are not among the samples")
    if not values.between(0, math.inf, inclusive="left").all():
        raise IciError("a TMB must be a finite number, 0 or more")
    samples = cohort.samples.assign(tmb=values.reindex(ids).to_numpy())
    return replace(cohort, samples=samples, tmb_unit="count" if unit == "count" else "per_mb")

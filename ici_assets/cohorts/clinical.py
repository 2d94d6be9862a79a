"""One clinical table, with its fields understood."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ici_assets.cohorts import clinical_words as words
from ici_assets.cohorts.cancer_types import cancer_type
from ici_assets.cohorts.config import ClinicalSource, CohortConfig
from ici_assets.cohorts.fields import UNKNOWN, Fields, headings_named
from ici_assets.cohorts.numerals import to_numbers
from ici_assets.cohorts.outcomes import RESPONDS
from ici_assets.cohorts.records import ROW_NAMES, Records
from ici_assets.cohorts.sample_ids import apply_pattern, loose
from ici_assets.cohorts.spelling import key
from ici_assets.cohorts.survival import read_survival
from ici_assets.cohorts.wording import Findings, add_line, examples
from ici_assets.errors import Refusal

ID_FIELDS = ("sample_id", "patient_id")


@dataclass(frozen=True)
class ClinicalTable:
    source: str
    unit_of_row: str
    """sample_id or patient_id: what both frames are indexed by."""
    fields: pd.DataFrame
    others: pd.DataFrame
    """Text, with decimal points."""
    filtered_out: frozenset[str] | None
    """The ids that the row filter turned down. None without a filter."""
    tmb_heading: str | None


def telling_headings(settings: ClinicalSource) -> set[str]:
    """Headings that mark the header row among titles and notes."""
    usual = ",".join([*ID_FIELDS, *(words.HEADINGS[field] for field in ID_FIELDS)])
    return {key(name) for name in usual.split(",")} - {"x", "title"} | headings_named(settings)


def read_clinical(
    records: Records,
    settings: ClinicalSource,
    config: CohortConfig,
    measured: Set[str],
    found: Findings,
) -> ClinicalTable:
    fields = Fields(records, settings, words.HEADINGS)
    unit_of_row = _find_ids(fields, measured)
    ids = _ids(fields, unit_of_row, measured)
    described = apply_pattern(ids, settings, fields.source).loc[ids].set_axis(ids.index)
    ids = described.pop("sample_id")
    passes = fields.passes_filter()[ids.index]
    filtered_out = frozenset(ids) - frozenset(ids[passes]) if settings.where else None
    ids = ids[passes]
    fields.frame = fields.frame.loc[ids.index]
    _find_outcomes(fields, found)
    columns = _decoded(fields) | read_survival(fields, config.time_unit, found)
    if "timepoint" in described:
        described["timepoint"] = timepoints_in_ids(described["timepoint"], fields.source)
    columns = dict(described.loc[ids.index].items()) | columns
    columns.pop(unit_of_row, None)
    others = {name: _other_column(fields, name) for name in fields.others()}
    if "cancer_type" in columns:
        others |= _subtypes(fields.text("cancer_type"), columns["cancer_type"])
    if read_as := [f"{name!r} as {f}" for f, name in fields.heading.items() if key(name) != key(f)]:
        found.note(f"{fields.source}: read {', '.join(read_as)}.")
    index = pd.Index(ids, name=unit_of_row)
    return ClinicalTable(
        source=fields.source,
        unit_of_row=unit_of_row,
        fields=pd.DataFrame(columns, ids.index).set_axis(index),
        others=pd.DataFrame(others, ids.index).set_axis(index),
        filtered_out=filtered_out,
        tmb_heading=fields.heading.get("tmb"),
    )


def _find_ids(fields: Fields, measured: Set[str]) -> str:
    """Choose the column of sample ids. A table without one has a row per patient."""
    if "sample_id" not in fields.settings.columns and "sample_id" in fields.heading:
        del fields.heading["sample_id"]
        forms = {loose(name) for name in measured}
        matches = {
            name: len(forms & set(map(loose, fields.frame[name])))
            for name in fields.candidates("sample_id")
        }
        # Row names may be mere row numbers, which are ids only if nothing better is there.
        named = [name for name in matches if key(name) not in (key(ROW_NAMES), "x", "unnamed0")]
        numbering = [n for n in matches if n not in named and fields.frame[n].str.isdecimal().all()]
        if named or "patient_id" in fields.heading:
            fields.frame = fields.frame.drop(columns=numbering)
            matches = {name: count for name, count in matches.items() if name not in numbering}
        best = max(matches, key=matches.__getitem__, default=None)
        settings = fields.settings
        is_meant = settings.sample_id_pattern or "sample_id" in settings.values
        if best and (
            matches[best]
            or is_meant
            or key(best) == "sampleid"
            or "patient_id" not in fields.heading
        ):
            fields.heading["sample_id"] = best
    for field in ID_FIELDS:
        if field in fields.heading:
            return field
    likeliest = max(fields.frame, key=lambda name: fields.frame[name].isin(measured).sum())
    raise Refusal(
        f"{fields.source}: none of its columns ({examples(fields.frame, 8)}) is known as a sample "
        f"or patient id. {add_line(fields.line('sample_id', likeliest))}"
    )


def _ids(fields: Fields, field: str, measured: Set[str]) -> pd.Series:
    """The id of each row. A row of one cell that names no measured sample is a footnote."""
    ids = fields.text(field)
    written = fields.frame.drop(columns=list(fields.settings.constants)) != ""
    blank = ~written.reindex(columns=[fields.heading[field]], fill_value=True).iloc[:, 0]
    if len(orphans := ids.index[blank & (written.sum(axis=1) > 1)]):
        raise Refusal(f"{fields.source}: line {orphans[0]} has no {fields.heading[field]!r}.")
    if written.shape[1] > 2:
        names_one = ids.map(loose, na_action="ignore").isin(set(map(loose, measured)))
        ids = ids[names_one | (written.sum(axis=1) > 1)]
    if ids.isna().all():
        raise Refusal(f"{fields.source}: it has a header and no rows.")
    return ids.dropna()


def _find_outcomes(fields: Fields, found: Findings) -> None:
    """Go by the values where a heading misleads or is not a usual one."""

    def holds_recist(name: str) -> bool:
        meant = [words.recist(cell) for cell in fields.text(name).dropna().unique()]
        return sum(category in RESPONDS for category in meant) * 2 > len(meant)

    stated = fields.settings.columns
    if "recist" not in fields.heading and "recist" not in stated:
        if "response" in fields.heading and holds_recist("response"):
            fields.heading["recist"] = fields.heading.pop("response")
            if "response" not in stated:
                fields.detect("response")
        elif alike := [name for name in fields.others() if holds_recist(name)]:
            found.note(
                f"{fields.source}: {examples(alike)} look like RECIST, and are not used as an "
                f"outcome. {add_line(fields.line('recist', alike[0]))}"
            )
    if "timepoint" in fields.heading or "timepoint" in stated:
        return
    for name in fields.frame:
        meant = {words.timepoint(cell) for cell in fields.text(name).dropna().unique()}
        if "pre" in meant and len(meant) > 1 and None not in meant:
            lines = fields.line("timepoint", name), fields.line("timepoint", None)
            raise Refusal(
                f"{fields.source}: the column {name!r} seems to say which samples were taken "
                f"before treatment, and only those count. {add_line(*lines)}"
            )


def _decoded(fields: Fields) -> dict[str, pd.Series]:
    columns: dict[str, pd.Series] = {}
    for field in ("patient_id", "drug", "cancer_type", "gene_panel"):
        if field in fields.heading:
            cells = fields.text(field)
            known = [cell is not None and key(cell) not in UNKNOWN for cell in cells]
            columns[field] = cells if field == "patient_id" else cells[known]
    if "cancer_type" in columns:
        columns["cancer_type"] = columns["cancer_type"].map(cancer_type)
    if "gene_panel" in columns:
        columns["gene_panel"] = columns["gene_panel"].map(words.panel)
    for field, column, meaning, expected in (
        ("timepoint", "timepoint", words.timepoint, "pre, on or post"),
        ("recist", "recist", words.recist, "CR, PR, SD, PD or NE"),
        ("response", "responder", words.response, "R or NR, yes or no, 1 or 0"),
        ("dcb", "durable_benefit", words.benefit, "DCB or NDB, yes or no, 1 or 0"),
        ("sequenced", "sequenced", words.yes_or_no, "yes or no, 1 or 0"),
    ):
        if field in fields.heading:
            meant = fields.decoded(field, meaning, expected)
            columns[column] = meant[[value is not words.NO_ANSWER for value in meant]]
    if "tmb" in fields.heading:
        columns["tmb"] = fields.numbers("tmb")
    return columns


def timepoints_in_ids(parts: pd.Series, source: str) -> pd.Series:
    """The meaning of what the id pattern's `timepoint` group caught."""
    meant = {part: words.timepoint(part) for part in parts.dropna()}
    if strange := [part for part, meaning in meant.items() if not meaning]:
        raise Refusal(
            f"{source}: sample_id_pattern finds the timepoint {examples(strange)}. Expected: pre, "
            "on or post."
        )
    return parts.map(meant)


def _other_column(fields: Fields, name: str) -> pd.Series:
    cells = fields.text(name)
    decimal = fields.decimal(cells)
    if decimal == "," or (decimal and cells.str.contains(",", na=False).any()):
        numbers, _ = to_numbers(cells.tolist(), decimal)
        plain = cells.str.replace("." if decimal == "," else ",", "").str.replace(",", ".")
        return cells.mask(~np.isnan(numbers), plain)
    return cells


def _subtypes(stated: pd.Series, types: pd.Series) -> dict[str, pd.Series]:
    """Keep the file's own types where the vocabulary merges some, as it does LUAD and LUSC."""
    merged = stated[types.index].map(key).nunique() > types.nunique()
    return {"cancer_subtype": stated} if merged else {}

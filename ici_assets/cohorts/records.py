"""A table of samples, patients or variants as a frame of text, under the file's own headings."""

from collections import Counter
from collections.abc import Callable, Set
from dataclasses import dataclass
from operator import itemgetter
from sys import intern

import pandas as pd

from ici_assets.cohorts.spelling import TOTAL, key
from ici_assets.cohorts.tables import SHORT_HEADER, Row, Table
from ici_assets.cohorts.wording import Findings, counted
from ici_assets.errors import Refusal
from ici_assets.files import limits

ROW_NAMES = "row_names"


@dataclass(frozen=True)
class Records:
    source: str
    frame: pd.DataFrame
    """Text, indexed by line. A blank cell is ""."""
    separator: str | None = None


def read_records(
    table: Table, telling: Set[str], found: Findings, only: Callable[[str], bool] | None = None
) -> Records:
    """The rows below the header, which is the first row with a heading in `telling`.

    `only` picks the columns of a table too large to hold whole.
    """
    if any(row.cells[0].startswith(("!Series_", "!Sample_")) for row in table.head):
        return Records(table.source, _series_matrix(table))
    top = _header_row(table, telling)
    header = [top.cells[0].lstrip("# "), *top.cells[1 : top.extent]]
    body = [row for row in table.head if row.line > top.line and row.filled > 1]
    if all(len(row.cells) > len(top.cells) for row in body) and any(
        row.extent == len(header) + 1 for row in body
    ):
        header.insert(0, "")
        found.repair(f"{table.source}: {SHORT_HEADER}")
    header = [name or (f"column_{n + 1}" if n else ROW_NAMES) for n, name in enumerate(header)]
    kept = [n for n, name in enumerate(header) if only is None or only(name)] or [0]
    most = limits.VARIANTS if only else limits.CLINICAL_CELLS // len(header)
    pick, width = itemgetter(*kept, 0), len(header)
    lines, rows, short = [], [], []
    for row in table.rows(top.line):
        cells = row.cells
        if row.is_comment or cells == top.cells:
            continue
        if TOTAL.fullmatch(cells[0]):
            found.repair(f"{table.source}: the row {cells[0]!r} on line {row.line} is left out.")
            continue
        if len(cells) > width and row.extent > width:
            raise Refusal(
                f"{table.source}: line {row.line} has {row.extent} fields, and the header on line "
                f"{top.line} has {width}. Quote any cell that holds the separator."
            )
        if len(cells) < width:
            short += [row.line] * (row.filled > 1)
            cells = cells + [""] * (width - len(cells))
        lines.append(row.line)
        rows.append(tuple(map(intern, pick(cells)[:-1])))
        limits.within(table.source, len(rows), most, f"rows of {width} columns")
    if short:
        found.repair(
            f"{table.source}: {counted(len(short), 'row')} shorter than the header, first on line "
            f"{short[0]}. The cells at their ends are read as blank."
        )
    frame = pd.DataFrame(rows, lines, _distinct([header[n] for n in kept]), dtype=object)
    return Records(table.source, frame, table.separator)


def _header_row(table: Table, telling: Set[str]) -> Row:
    plain = [row for row in table.head if not row.is_marked]
    widest = max(row.filled for row in plain or table.head)
    wide = [row for row in table.head if row.filled * 2 >= widest and row.filled >= min(2, widest)]
    first_plain = next((row for row in wide if not row.is_marked), wide[0])
    told = [row for row in wide[:20] if any(key(cell) in telling for cell in row.cells)]
    # cBioPortal describes its columns in comments above the header; others comment the header.
    uncommented = [row for row in told if not row.is_marked]
    return uncommented[0] if uncommented else told[-1] if told else first_plain


def _distinct(header: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for name in header:
        seen[name] += 1
        # Only punctuation is added, so that a repeated heading is still seen to be one.
        names.append(name + "'" * (seen[name] - 1))
    return names


def _series_matrix(table: Table) -> pd.DataFrame:
    """A GEO series matrix: a column per sample, with `name: value` among its characteristics."""
    columns: dict[str, dict[int, str]] = {}
    for row in table.rows():
        label, *cells = row.cells
        if label == "!series_matrix_table_begin":
            break
        field = label.removeprefix("!Sample_").removesuffix("_ch1")
        if field not in ("title", "geo_accession", "source_name", "description", "characteristics"):
            continue
        for sample, cell in enumerate(cells, start=1):
            # Characteristics are not aligned: a sample with one more pushes its others down.
            name, colon, value = cell.partition(":")
            if field != "characteristics" or not colon:
                name, value = field, cell
            if cell:
                columns.setdefault(name.strip(), {}).setdefault(sample, value.strip())
    if "title" not in columns:
        raise Refusal(f"{table.source}: this series matrix has no !Sample_title line.")
    return pd.DataFrame(columns, dtype=object).fillna("")

"""A table of samples, patients or variants as a frame of text, under the file's own headings."""

from collections import Counter
from collections.abc import Callable, Set
from dataclasses import dataclass
from operator import itemgetter
from sys import intern

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ici_assets.cohorts.series_matrix import is_series_matrix, read_series_matrix
from ici_assets.cohorts.spelling import TOTAL, key
from ici_assets.cohorts.tables import SHORT_HEADER, Row, Table, TextTable
from ici_assets.cohorts.wording import Findings, counted
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.files.text import tidy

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
    if is_series_matrix(table):
        return Records(table.source, read_series_matrix(table))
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
    frame = _at_once(table, top, len(header), kept, most) if only else None
    if frame is None:
        frame = _row_by_row(table, top, len(header), kept, most, found)
    frame.columns = _distinct([header[n] for n in kept])
    return Records(table.source, frame, table.separator)


def _at_once(table: Table, top: Row, width: int, kept: list[int], most: int) -> pd.DataFrame | None:
    """The fast way. None if a line may be anything but a row of `width` cells."""
    if not isinstance(table, TextTable) or table.separator == " ":
        return None
    frames, above, rows = [], top.line, 0
    for text in table.blocks(above):
        lines = range(above + 1, above + 2 + text.rstrip("\n").count("\n"))
        columns = _parsed(text, table.separator, width, sorted({0, *kept}))
        if columns is None or len(columns[0]) != len(lines):
            return None
        firsts = set(columns[0])
        if top.cells[0] in firsts or any(c[:1] in ("#", "!") or TOTAL.fullmatch(c) for c in firsts):
            return None
        cells = np.stack([columns[n] for n in kept], axis=1)
        if (cells[columns[0] == ""] == "").all(axis=1).any():
            return None
        frames.append(pd.DataFrame(cells, lines, dtype=object))
        above, rows = above + text.count("\n"), rows + len(lines)
        limits.within(table.source, rows, most, f"rows of {width} columns")
    return pd.concat(frames) if frames else None


def _parsed(
    text: str, separator: str, width: int, wanted: list[int]
) -> dict[int, np.ndarray] | None:
    """The cells of the wanted columns. Each distinct one is tidied, and stored, once."""
    names = [str(n) for n in range(width)]
    types = {names[n]: pa.dictionary(pa.int32(), pa.string()) for n in wanted}
    try:
        parsed = pyarrow.csv.read_csv(
            pa.BufferReader(text.encode()),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=separator),
            pyarrow.csv.ConvertOptions(column_types=types, include_columns=list(types)),
        )
    except pa.ArrowInvalid:
        return None
    columns = {}
    for n in wanted:
        column = parsed[names[n]].combine_chunks()
        distinct = [tidy(cell) for cell in column.dictionary.to_pylist()]
        if any(cell.startswith('"') for cell in distinct):  # Arrow sees no quote after a space
            return None
        columns[n] = np.array(distinct, dtype=object)[column.indices.to_numpy()]
    return columns


def _row_by_row(
    table: Table, top: Row, width: int, kept: list[int], most: int, found: Findings
) -> pd.DataFrame:
    """The slow way, which forgives what is clear and names what is not."""
    pick = itemgetter(*kept, 0)  # a tuple, even if one column is kept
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
    return pd.DataFrame(rows, lines, kept, dtype=object)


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

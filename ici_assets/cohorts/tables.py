"""Text, Excel and Parquet files as numbered rows of text cells."""

import csv
import datetime
import re
import zipfile
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow.parquet
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ici_assets.cohorts.config import Source
from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.spelling import key
from ici_assets.cohorts.wording import examples, quoted
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.files.text import as_text, next_line, open_text, reading, tidy

HEAD_ROWS = 200
HEAD_CELLS = 200_000
BLOCK_CHARACTERS = 2**24  # at twice this, the allocator maps fresh pages for every block
MOST_LINES = 2 * limits.VARIANTS
SHORT_HEADER = "the header is one field short, as R writes it: the first column names the rows."
WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def extent(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1]), 0)

    @property
    def is_marked(self) -> bool:
        """Whether it starts as comments do. Above the header, that is what it is."""
        return self.cells[0].startswith(("#", "!"))

    @property
    def is_comment(self) -> bool:
        """Among data, `#12` may be a sample's name."""
        return self.is_marked and (self.filled == 1 or not self.cells[0][1:2].isalnum())


class Table(ABC):
    separator: str | None = None

    def __init__(self, source: str, settings: Source) -> None:
        self.source, self.settings = source, settings

    @abstractmethod
    def _all_rows(self) -> Iterator[Row]: ...

    def rows(self, after: int = 0) -> Iterator[Row]:
        """The rows below line `after` that are not empty."""
        after = max(after, self.settings.skip_rows)
        with reading(self.source):
            yield from (row for row in self._all_rows() if row.line > after and any(row.cells))

    @cached_property
    def head(self) -> list[Row]:
        """Enough rows from the top to see how the table is laid out."""
        head, cells = [], 0
        for row in islice(self.rows(), HEAD_ROWS):
            head.append(row)
            cells += 0 if row.is_marked else len(row.cells)
            if cells > HEAD_CELLS and len(head) >= 10:
                break
        if not head:
            raise Refusal(f"{self.source}: it is empty.")
        return head


class TextTable(Table):
    separator: str

    def __init__(self, path: Path, source: str, settings: Source) -> None:
        super().__init__(source, settings)
        self.path = path
        with reading(source):
            self.separator = _separator(islice(self._lines(), settings.skip_rows, None))

    def _lines(self) -> Iterator[str]:
        with open_text(self.path, self.source, self.settings.encoding) as stream:
            blank = 0
            while line := next_line(stream, self.source):
                blank = blank + 1 if line.isspace() else 0
                limits.within(self.source, blank, limits.SHEET_LINES, "empty lines in a row")
                yield line

    def _all_rows(self) -> Iterator[Row]:
        return self.split(self._lines())

    def split(self, lines: Iterable[str], above: int = 0) -> Iterator[Row]:
        """Rows from `lines`, which have `above` lines above them in the file."""
        if self.separator == " ":
            lines = (line.strip() for line in lines)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        start = above + 1
        for cells in reader:
            if not cells:
                start += 1
                continue
            end = above + reader.line_num
            limits.within(self.source, end, MOST_LINES, "lines")
            # A quote that is never closed swallows the rows below it.
            if end > start and any(self._holds_a_row(cell, len(cells)) for cell in cells):
                raise Refusal(f'{self.source}: line {start} opens a quote (") and leaves it open.')
            yield Row(start, list(map(tidy, cells)))
            start = end + 1

    def _holds_a_row(self, cell: str, width: int) -> bool:
        below = cell.split("\n")[1:]
        least = 1 if self.separator == "\t" else max(width - 1, 1)
        return any(line.count(self.separator) >= least for line in below)

    def blocks(self, after: int) -> Iterator[str]:
        """The text below line `after`, in large pieces that end with a line."""
        with (
            reading(self.source),
            open_text(self.path, self.source, self.settings.encoding) as stream,
        ):
            for _ in range(after):
                stream.readline()
            while block := stream.read(BLOCK_CHARACTERS):
                yield as_text(block, self.source) + next_line(stream, self.source)


def _separator(lines: Iterable[str]) -> str:
    top = (line for line in islice(lines, 10_000) if line.strip())
    sample = [line[:100_000] for line in islice((x for x in top if x[0] != "#"), 40)]
    agreeing = {}
    for separator in "\t;,| ":
        widths = [len(next(csv.reader([line], delimiter=separator))) for line in sample]
        split = Counter(width for width in widths if width > 1)
        if split and split.total() * 2 >= len(sample):
            agreeing[separator] = max(split.values())
    # Tabs are never part of a value and spaces often are. The rest may be either.
    if "\t" in agreeing or not agreeing:
        return "\t"
    agreeing[" "] = 0
    return max(agreeing, key=agreeing.__getitem__)


class SheetTable(Table):
    def __init__(self, sheet: CalamineSheet, source: str, settings: Source) -> None:
        super().__init__(source, settings)
        self._cells = sheet.to_python(skip_empty_area=False)
        # A cell merged down a column, such as a patient beside two samples, is in each row.
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            if left == right and left < len(self._cells[0]):
                for row in self._cells[top + 1 : bottom + 1]:
                    row[left] = self._cells[top][left]

    def _all_rows(self) -> Iterator[Row]:
        return _as_rows(self._cells)


class ParquetTable(Table):
    def __init__(self, path: Path, source: str, settings: Source) -> None:
        super().__init__(source, settings)
        with closing(pyarrow.parquet.ParquetFile(path)) as file:
            rows, columns = file.metadata.num_rows, file.metadata.num_columns
            limits.within(source, rows, limits.VARIANTS, "rows")
            limits.within(source, rows * columns, limits.MATRIX_CELLS, "cells")
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            unpacked = sum(group.total_byte_size for group in groups)
            limits.within_unpacked(source, unpacked, path.stat().st_size, limits.TEXT_BYTES)
            frame = file.read().to_pandas(self_destruct=True, split_blocks=True)
        if frame.index.name or not pd.api.types.is_integer_dtype(frame.index):
            frame = pd.concat([frame.index.to_frame(name=frame.index.name or ""), frame], axis=1)
        self.frame = frame

    def _all_rows(self) -> Iterator[Row]:
        def records() -> Iterator[Iterable]:
            yield self.frame.columns
            for start in range(0, len(self.frame), HEAD_ROWS):
                yield from self.frame.iloc[start : start + HEAD_ROWS].to_numpy(dtype=object)

        return _as_rows(records())


def _as_rows(records: Iterable[Iterable]) -> Iterator[Row]:
    for line, cells in enumerate(records, start=1):
        yield Row(line, [cell_text(cell) for cell in cells])


def cell_text(cell: object) -> str:
    """A typed cell as a text file would hold it: patient 282 is not `282.0`."""
    if isinstance(cell, str):
        return tidy(cell)
    if cell is None or cell is pd.NA or cell != cell:
        return ""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)


def open_tables(path: Path, source: str, settings: Source) -> list[Table]:
    """The table in a file, or the chosen sheets of a workbook. Content decides the format."""
    with reading(source):
        with path.open("rb") as file:
            magic = file.read(4)
        if magic in WORKBOOK_MAGIC:
            return _sheets(path, source, settings)
        if magic == b"PAR1":
            return [ParquetTable(path, source, settings)]
        return [TextTable(path, source, settings)]


def _sheets(path: Path, source: str, settings: Source) -> list[Table]:
    limits.within(source, path.stat().st_size, limits.WORKBOOK_BYTES, "bytes in a workbook")
    if zipfile.is_zipfile(path):
        _check_archive(path, source)
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
        names = {key(name): name for name in workbook.sheet_names}
        if unknown := [name for name in settings.sheet if key(name) not in names]:
            raise Refusal(
                f"{source}: it has no sheet {examples(unknown)}, only {examples(names.values())}."
            )
        chosen = [name if name in names.values() else names[key(name)] for name in settings.sheet]
        if not chosen and settings.section in names:
            chosen = [names[settings.section]]
        shown = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        merged = path.suffix.lower() != ".ods"
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=merged)
            for name in chosen or shown
        }
        sheets = {name: sheet for name, sheet in sheets.items() if sheet.height}
        if not sheets:
            raise Refusal(f"{source}: it is empty.")
        if not chosen:  # a single column is a page of notes
            sheets = {name: sheet for name, sheet in sheets.items() if sheet.width > 1} or sheets
        if len(sheets) > 1 and not chosen:
            lines = [settings.line(f"sheet: {quoted(name)}") for name in list(sheets)[:6]]
            raise NeedsLine(f"{source}: it has several sheets.", *lines)
        return [SheetTable(sheet, f"{source} [{name}]", settings) for name, sheet in sheets.items()]


def _check_archive(path: Path, source: str) -> None:
    with zipfile.ZipFile(path) as archive:
        if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise Refusal(f"{source}: it is a zip archive. Unpack it into the cohort's folder.")
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.within_unpacked(source, unpacked, path.stat().st_size, limits.WORKBOOK_BYTES)
        # A sheet is loaded as a full rectangle, so one stray cell far away can fill the memory.
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
                if corner:
                    width = sum(26**n * (c - 64) for n, c in enumerate(reversed(corner[1])))
                    cells = width * int(corner[2])
                    limits.within(source, cells, limits.WORKBOOK_CELLS, "cells in a sheet")

"""The labels and numbers of an expression table, read a block at a time."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ici_assets.cohorts.matrix_layout import SUMMARY_ROW, Layout
from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.numerals import decimal_mark, refuse_two_way, to_numbers, two_way_number
from ici_assets.cohorts.spelling import MISSING
from ici_assets.cohorts.tables import ParquetTable, Row, Table, TextTable, cell_text
from ici_assets.cohorts.wording import quoted
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.files.text import tidy

CELLS_AT_A_TIME = 1_000_000
NULLS = sorted({form for word in MISSING for form in (word, word.upper())} | {"NaN"})


@dataclass(frozen=True)
class Block:
    labels: list[list[str]]
    """The cells of each label column."""
    values: np.ndarray


def read_blocks(table: Table, layout: Layout) -> list[Block]:
    blocks, rows = [], 0
    for block in _MatrixReader(table, layout).blocks():
        blocks.append(block)
        rows += len(block.values)
        limits.within(table.source, rows, limits.GENES, "rows")
        limits.within(table.source, rows * len(layout.values), limits.MATRIX_CELLS, "cells")
    if layout.promised_rows not in (None, rows):
        raise Refusal(
            f"{table.source}: line 2 promises {layout.promised_rows:,} genes, and there are "
            f"{rows:,}. It may be cut short."
        )
    return blocks


class _MatrixReader:
    def __init__(self, table: Table, layout: Layout) -> None:
        self.table, self.layout = table, layout
        self.decimal: str | None = table.settings.decimal

    def blocks(self) -> Iterator[Block]:
        table, layout = self.table, self.layout
        if isinstance(table, TextTable) and table.separator != " ":
            return self._text_blocks(table)
        if isinstance(table, ParquetTable):
            values = table.frame.iloc[:, layout.values]
            if all(map(pd.api.types.is_numeric_dtype, values.dtypes)):
                labels = [list(map(cell_text, table.frame.iloc[:, n])) for n in layout.labels]
                return iter([Block(labels, values.to_numpy(np.float32, na_value=np.nan))])
        return self._cell_by_cell(table.rows(layout.above))

    def _text_blocks(self, table: TextTable) -> Iterator[Block]:
        above = self.layout.above
        top = [row for row in table.head if row.line > above and len(row.cells) > self._last]
        self.decimal = self.decimal or decimal_mark(self._cells(top))
        in_doubt = table.separator == ";" or two_way_number(self._cells(top), table.separator)
        for text in _read_ahead(table.blocks(above)):
            lines = text.count("\n")
            limits.within(table.source, above + lines, limits.SHEET_LINES, "lines")
            undecided = in_doubt and self.decimal is None and "." in text
            if not undecided and (block := self._at_once(text, table.separator)):
                yield block
            else:
                yield from self._cell_by_cell(table.split(text.splitlines(keepends=True), above))
            above += lines

    def _at_once(self, text: str, separator: str) -> Block | None:
        """The fast way. None if there is anything unusual in the block."""
        layout = self.layout
        names = [str(n) for n in range(layout.width)]
        labels, values = [names[n] for n in layout.labels], [names[n] for n in layout.values]
        beyond = names[len(layout.header) :]
        types = dict.fromkeys(labels, pa.string()) | dict.fromkeys(values, pa.float32())
        block_size = min(max(2**20, 1600 * layout.width), limits.LINE_CHARACTERS)
        try:
            parsed = pyarrow.csv.read_csv(
                pa.BufferReader(text.encode()),
                pyarrow.csv.ReadOptions(column_names=names, block_size=block_size),
                pyarrow.csv.ParseOptions(delimiter=separator),
                pyarrow.csv.ConvertOptions(
                    column_types=types | dict.fromkeys(beyond, pa.null()),
                    include_columns=labels + values + beyond,
                    null_values=NULLS,
                    decimal_point=self.decimal or ".",
                ),
            )
        except pa.ArrowInvalid:
            return None
        numbers = [
            batch.to_tensor(null_to_nan=True).to_numpy()
            for batch in parsed.select(values).to_batches()
        ]
        texts = [[tidy(cell) for cell in parsed[name].to_pylist()] for name in labels]
        if not numbers or any("\n" in cell for cell in texts[0]):
            return None
        return Block(texts, np.concatenate(numbers))

    def _cell_by_cell(self, rows: Iterable[Row]) -> Iterator[Block]:
        """The slow way, which forgives what is clear and names what is not."""
        layout = self.layout
        remaining = filter(self._holds_values, rows)
        while batch := list(islice(remaining, CELLS_AT_A_TIME // len(layout.values) + 1)):
            cells = self._cells(batch)
            numbers, bad = to_numbers(cells, self._decimal_of(cells))
            if bad.any():
                row, column = divmod(int(bad.argmax()), len(layout.values))
                raise self._bad_cell(batch[row], layout.values[column])
            labels = [[row.cells[n] for row in batch] for n in layout.labels]
            with np.errstate(over="ignore"):
                values = numbers.astype(np.float32).reshape(len(batch), -1)
            yield Block(labels, values)

    @property
    def _last(self) -> int:
        return max(self.layout.values[-1], *self.layout.labels)

    def _cells(self, rows: list[Row]) -> list[str]:
        return [row.cells[n] for row in rows for n in self.layout.values]

    def _holds_values(self, row: Row) -> bool:
        header = self.layout.header
        if not row.filled or row.is_comment or row.cells[: len(header)] == header:
            return False
        short = len(row.cells) <= self._last
        if short and (row.filled == 1 or SUMMARY_ROW.fullmatch(row.cells[0])):
            return False
        if short or row.extent > len(header):
            raise Refusal(
                f"{self.table.source}: line {row.line} ({row.cells[0][:60]!r}) has "
                f"{len(row.cells):,} fields, and the header has {len(header):,}."
            )
        return True

    def _decimal_of(self, cells: list[str]) -> str:
        self.decimal = self.decimal or decimal_mark(cells)
        if self.decimal is None:
            refuse_two_way(cells, self.table.source, self.table.separator, self.table.settings)
        return self.decimal or "."

    def _bad_cell(self, row: Row, column: int) -> Refusal:
        name = self.layout.header[column]
        line = self.table.settings.line(f"ignore_columns: [{quoted(name)}]")
        return NeedsLine(
            f"{self.table.source}: line {row.line} ({row.cells[self.layout.labels[0]][:60]!r}), "
            f"column {name!r}: {row.cells[column][:60]!r} is not a number. Correct the cell, or "
            f"leave the column out.",
            line,
        )


def _read_ahead(blocks: Iterator[str]) -> Iterator[str]:
    """Unpack the next block while this one is parsed."""
    with ThreadPoolExecutor(1) as pool:
        upcoming = pool.submit(next, blocks, "")
        while block := upcoming.result():
            upcoming = pool.submit(next, blocks, "")
            yield block

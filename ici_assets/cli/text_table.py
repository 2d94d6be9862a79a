"""Rows as aligned text for a terminal."""

from collections.abc import Iterable
from typing import Any


def text_table(columns: list[str], rows: Iterable[Iterable[Any]]) -> str:
    """Aligned columns that are never cut or wrapped."""
    cells = [[_cell(value) for value in row] for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _cell(value: Any) -> str:
    text = "NULL" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else repr(text)[1:-1]

"""`ici sql`: a query's rows as a table, CSV or JSON."""

import json
import math
import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from ici_assets.cli.spreadsheets import write_rows
from ici_assets.cli.text_table import text_table
from ici_assets.store.layout import Layout
from ici_assets.store.query import query

Rows = Iterator[tuple[Any, ...]]
_MOST_TABLE_ROWS = 500


def print_query(warehouse: Path, sql: str, output: str) -> None:
    with query(warehouse, sql) as (columns, rows):
        if Layout(warehouse).is_simulated():
            print("SIMULATED DATA", file=sys.stderr)
        {"table": _print_table, "csv": _print_csv, "json": _print_json}[output](columns, rows)


def _print_table(columns: list[str], rows: Rows) -> None:
    shown = list(islice(rows, _MOST_TABLE_ROWS))
    print(text_table(columns, shown))
    if next(rows, None) is not None:
        print(f"The first {_MOST_TABLE_ROWS} rows. For all, add --format csv.", file=sys.stderr)


def _print_csv(columns: list[str], rows: Rows) -> None:
    write_rows(sys.stdout, columns, rows)


def _print_json(columns: list[str], rows: Rows) -> None:
    print("[", end="")
    for index, row in enumerate(rows):
        record = dict(zip(columns, map(_json_value, row), strict=True))
        print("," if index else "", json.dumps(record, default=str), sep="\n", end="")
    print("\n]")


def _json_value(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value

"""A GEO series matrix: a column per sample, with `name: value` among its characteristics."""

import pandas as pd

from ici_assets.cohorts.tables import Table
from ici_assets.errors import Refusal


def is_series_matrix(table: Table) -> bool:
    return any(row.cells[0].startswith(("!Series_", "!Sample_")) for row in table.head)


def read_series_matrix(table: Table) -> pd.DataFrame:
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

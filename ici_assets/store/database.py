"""Writing a DuckDB file from stored results."""

import glob
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pandas as pd

from ici_assets.errors import IciError
from ici_assets.evaluation.overlaps import linked_studies
from ici_assets.store.atomic import flush
from ici_assets.store.layout import SCHEMA_VERSION
from ici_assets.store.lineage import lineage_rows
from ici_assets.store.parquet import to_arrow
from ici_assets.store.query import OFFLINE, Connection
from ici_assets.store.records import Shelf
from ici_assets.store.store import Store
from ici_assets.store.table import Table
from ici_assets.store.tables import TABLES
from ici_assets.store.tables.lineage import WAREHOUSE


def write_database(
    path: Path, store: Store, shelves: list[Shelf], before: list[Shelf] | None, *, views: bool
) -> None:
    """With `views`, large tables stay in the store's files; without, the database holds all."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    about = pd.DataFrame([(SCHEMA_VERSION, now, store.simulated)], columns=WAREHOUSE.column_names)
    added = lineage_rows(shelves, before) | {WAREHOUSE: about}
    records = [record for shelf in shelves for record in shelf.results.values()]
    records.sort(key=lambda record: record.built_at, reverse=True)
    try:
        with duckdb.connect(config=OFFLINE) as connection:
            # The oldest storage version, so that 1.x clients can open the file.
            connection.execute(f"ATTACH {_literal(str(path))} AS ici (STORAGE_VERSION 'v1.0.0')")
            connection.execute("USE ici; BEGIN")
            for table in TABLES.values():
                parts = [r.parts[table.name] for r in records if table.name in r.parts]
                if table.shared_by:
                    parts = list({part.sha256: part for part in parts}.values())
                else:
                    parts.sort(key=lambda part: part.file.split("/")[0])
                kind = "VIEW" if views and table.view else "TABLE"
                path_of = store.path if kind == "VIEW" else store.verified_path
                files = [path_of(part) for part in parts if part.rows]
                connection.execute(_definition(table, kind, files, store.simulated))
                if table in added:
                    connection.from_arrow(to_arrow(table, added[table])).insert_into(table.name)
            _link_studies(connection)
            connection.execute(
                "UPDATE cohorts SET stale = cohort IN "
                "(SELECT cohort FROM cohort_status WHERE status <> 'current'); COMMIT; CHECKPOINT"
            )
    except duckdb.Error as error:
        raise IciError(f"could not write {path}: {error}") from error
    flush(path)


def _link_studies(connection: Connection) -> None:
    """A cohort stores the study that it declares. Only all together show which share samples."""
    declared = connection.sql("SELECT cohort, study FROM cohorts").df().set_index("cohort")["study"]
    linked = linked_studies(declared, connection.sql("FROM sample_fingerprints").df())
    for cohort, study in linked[linked != declared].items():
        connection.execute("UPDATE cohorts SET study = ? WHERE cohort = ?", (study, cohort))


def _definition(table: Table, kind: str, files: list[Path], simulated: bool) -> str:
    mark = "SIMULATED DATA. " if simulated else ""
    return ";".join(
        [
            f"CREATE {kind} {table.name} AS {_rows(table, files)}",
            f"COMMENT ON {kind} {table.name} IS {_literal(mark + table.description)}",
            *(
                f'COMMENT ON COLUMN {table.name}."{column.name}" IS {_literal(column.description)}'
                for column in table.columns
            ),
        ]
    )


def _rows(table: Table, files: list[Path]) -> str:
    if not files:
        empty = ", ".join(f'NULL::{column.type} AS "{column.name}"' for column in table.columns)
        return f"SELECT {empty} WHERE false"
    # Absolute, because DuckDB resolves a relative path against the reader's working directory.
    names = ", ".join(_literal(glob.escape(str(file))) for file in files)
    query = f"SELECT * FROM read_parquet([{names}], hive_partitioning = false)"
    if table.distinct:
        query = f"SELECT DISTINCT * FROM ({query}) ORDER BY ALL"
    if table.shared_by:
        query += f" QUALIFY file_index = min(file_index) OVER (PARTITION BY {table.shared_by})"
        query += f" ORDER BY {', '.join(table.key)}"
    return query


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"

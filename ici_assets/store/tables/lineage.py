"""Tables that the publisher writes about the warehouse itself."""

from ici_assets.store.table import COHORT, Column, Table, count, flag, text
from ici_assets.store.tables.columns import SIMULATED

STEP = text("step", "The pipeline step.")
BUILT_FOR = text("cohort", "The cohort that the step ran for; NULL if it serves all.")

WAREHOUSE = Table(
    "warehouse",
    "One row, about this published warehouse.",
    (
        count("schema_version", "Version of the stored format."),
        text("published_at", "ISO 8601 time, UTC."),
        SIMULATED,
    ),
)

COHORT_STATUS = Table(
    "cohort_status",
    "One row per cohort known to the warehouse, built or not.",
    (
        COHORT,
        text("status", "current, refused or unfinished. The last two keep their earlier results."),
        text("reason", "Why it is not current."),
    ),
)

PROVENANCE = Table(
    "provenance",
    "One row per stored piece of a table, with the settings and code that made it.",
    (
        text("table_name", "The table that holds the piece's rows."),
        BUILT_FOR,
        STEP,
        Column("n_rows", "BIGINT", "Rows in the piece."),
        text("sha256", "Hash of the piece's file."),
        text("fingerprint", "Hash of the step's inputs, settings and code version."),
        text("settings", "JSON: the settings of this step and of every step before it."),
        text("code_version", "The release, and a hash of its source and numerical libraries."),
        text("built_at", "ISO 8601 time, UTC."),
        flag("stale", "True when something it was built from has changed or been refused since."),
        flag("changed", "True if new or different since the publish before. NULL in an export."),
    ),
)

INPUT_FILES = Table(
    "input_files",
    "One row per step and landed or reference file that its result rests on, however indirectly.",
    (
        BUILT_FOR,
        STEP,
        text("file", "The path under landing/ or reference/."),
        text("sha256", "Hash of the file when it was read."),
    ),
)

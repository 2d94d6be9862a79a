"""The rows that the report needs, read from one connection to the published warehouse."""

from collections.abc import Iterator
from functools import cached_property

import pandas as pd

from ici_assets.report import held_out
from ici_assets.report.figures.quality import VARIABLE_GENES
from ici_assets.store.query import Connection

# Choosing in SQL keeps a large cohort's matrix out of memory.
_VARIABLE_GENES = """
SELECT gene, sample_id, value FROM expression
WHERE cohort = $1 AND gene IN (
    SELECT gene FROM expression WHERE cohort = $1 AND isfinite(value)
    GROUP BY gene ORDER BY var_samp(value)::FLOAT DESC, gene LIMIT $2
)
"""
_HASHES = """
SELECT cohort, string_agg(sha256 ORDER BY sha256) FROM provenance
WHERE table_name IN ? GROUP BY cohort
"""


class Published:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def rows(self, sql: str, *parameters: object) -> pd.DataFrame:
        return self._connection.execute(sql, parameters).df()

    def matching(self, table: str, keys: pd.DataFrame) -> pd.DataFrame:
        """The table's rows that equal one of `keys` in all its columns."""
        if keys.empty:
            return self.rows(f"FROM {table} LIMIT 0")
        self._connection.register("wanted", keys)
        return self.rows(f"FROM {table} SEMI JOIN wanted USING ({', '.join(keys)}) ORDER BY ALL")

    def each_cohort(self, rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
        groups = dict(list(rows.groupby("cohort")))
        return ((name, groups[name]) for name in self.cohorts.index if name in groups)

    @cached_property
    def about(self) -> pd.Series:
        return self.rows("FROM warehouse").iloc[0]

    @cached_property
    def cohorts(self) -> pd.DataFrame:
        """Those that allow the most methods first."""
        order = "n_labelled > 0 DESC, n_genes > 0 DESC, n_labelled DESC, n_samples DESC, cohort"
        rows = self.rows(f"FROM cohorts ORDER BY {order}")
        return rows.set_index("cohort", drop=False).rename_axis(None)

    @cached_property
    def samples(self) -> pd.DataFrame:
        return self.rows("FROM samples")

    @cached_property
    def samples_of(self) -> dict[str, pd.DataFrame]:
        return dict(self.each_cohort(self.samples))

    @cached_property
    def leaderboard(self) -> pd.DataFrame:
        return self.rows("FROM leaderboard ORDER BY board, endpoint, rank, method")

    @cached_property
    def board(self) -> pd.DataFrame:
        return held_out.main_board(self.leaderboard)

    @cached_property
    def leader(self) -> str | None:
        return self.board["method"].iloc[0] if len(self.board) else None

    @cached_property
    def benchmarks(self) -> pd.DataFrame:
        return self.rows("FROM benchmarks WHERE metric = 'roc_auc' ORDER BY ALL")

    @cached_property
    def meta_analysis(self) -> pd.DataFrame:
        return self.rows("FROM meta_analysis ORDER BY ALL")

    def hashes(self, *tables: str) -> dict[str | None, str]:
        """Of each cohort's rows of these tables, which are slow to read. None has the shared."""
        return dict(self._connection.execute(_HASHES, [tables]).fetchall())

    def variable_genes(self, cohort: str) -> pd.DataFrame:
        """Genes x samples."""
        rows = self.rows(_VARIABLE_GENES, cohort, VARIABLE_GENES)
        return rows.pivot(index="gene", columns="sample_id", values="value")

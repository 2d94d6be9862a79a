"""`ici run` on all the real cohorts: from nothing, unchanged, and with one more. Then SQL."""

import subprocess
import tempfile
from pathlib import Path

import duckdb

from benchmarks.commands import ici, step_seconds
from benchmarks.comparison import timed, within
from benchmarks.data import need_real_data
from ici_assets.pipeline.steps import STEPS
from ici_assets_tests.shared_data import SHARED
from ici_assets_tests.warehouse import ICI

_QUERIES = {
    "one gene across all cohorts": "FROM expression WHERE gene = 'CXCL9'",
    "the leaderboard": "FROM leaderboard",
}
_NEWCOMER = "riaz_2017"
_CONSENSUS = {step.name for step in STEPS if step.group == "consensus"}


def compare():
    seconds, _ = timed(lambda: subprocess.run([ICI, "--help"], capture_output=True, check=True), 5)
    yield within("ici --help", seconds, 0.3)
    need_real_data()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        data = ("--landing", SHARED / "cohorts", "--reference", SHARED / "reference")
        run = ("run", "--warehouse", root, *data)
        whole, memory = ici(*run)
        yield within("ici run, all real cohorts", whole, 600, note=f"{memory:.1f} GB; limit 4")
        yield within("the same, nothing changed", ici(*run)[0], 0.03 * whole, "3% of that")
        with duckdb.connect(root / "ici.duckdb", read_only=True) as warehouse:
            for name, sql in _QUERIES.items():
                seconds, _ = timed(lambda sql=sql: warehouse.sql(sql).fetchall(), 3)
                yield within(f"SQL: {name}", seconds, 0.1)
        ici("remove", _NEWCOMER, *run[1:])
        seconds = ici(*run)[0]
        consensus = step_seconds(root, _CONSENSUS)
        yield within(
            f"one more cohort, {_NEWCOMER}",
            seconds - consensus,
            0.15 * whole,
            "15% of the whole run",
            f"and {consensus:.1f} s in the steps of consensus",
        )

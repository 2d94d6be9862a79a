"""Faults around the commands. Each ends in the right result or a clear message."""

import json
import shutil
import subprocess
from contextlib import suppress

import duckdb
import pytest
from typer.testing import CliRunner

from ici_assets.cli.app import app
from ici_assets.errors import IciError
from ici_assets.orchestration.instance import open_instance
from ici_assets.orchestration.liveness import REFRESH_LOCK
from ici_assets.store.disk import DiskFull
from ici_assets.store.hashes import file_hash
from ici_assets.store.publishing import export, publish
from ici_assets_tests.warehouse import Warehouse, wait_for

PIECES = "SELECT table_name, cohort, step, sha256 FROM provenance ORDER BY ALL"
CHECKSUM = "SELECT count(*), sum(hash(cohort, gene, sample_id, value)) FROM expression"


def runs(warehouse):
    with open_instance(warehouse.places) as instance:
        return [(run.job_name, run.status.value) for run in instance.get_runs()]


def contents(folder):
    return {path: file_hash(path) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk takes root, on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with (disk / "ballast").open("ab", buffering=0) as ballast, suppress(OSError):
        while True:
            ballast.write(bytes(2**20))


def test_a_disk_that_fills_before_or_during_a_run_loses_nothing(built, small_disk):
    warehouse = Warehouse(shutil.move(built.root, small_disk / "warehouse"))
    before = warehouse.rows(PIECES)
    warehouse.edit("beta/cohort.yaml", "time_unit: days", "time_unit: days # as before")
    store = warehouse.planner.store
    shelf = store.shelf("beta")
    with subprocess.Popen(warehouse.command("run"), stderr=subprocess.PIPE, text=True) as process:
        wait_for(lambda: store.shelf("beta") != shelf or process.poll() is not None)
        fill(small_disk)
        said = process.communicate()[1]
    assert process.returncode == 1
    assert "is full" in said.splitlines()[-1]
    assert "Traceback" not in said
    assert "is full" in warehouse.ici("run", status=1).stderr
    assert warehouse.rows(PIECES) == before

    (small_disk / "ballast").unlink()
    warehouse.ici("run")
    assert warehouse.rows(PIECES) == before
    assert warehouse.values("SELECT DISTINCT status FROM cohort_status") == ["current"]


def test_a_database_that_does_not_fit_leaves_the_old_one_and_no_litter(built, small_disk):
    warehouse = Warehouse(shutil.move(built.root, small_disk / "warehouse"))
    store, before = warehouse.planner.store, warehouse.rows(PIECES)
    export(store, small_disk / "all.duckdb")
    store.remove("beta", landed_as="")
    files = contents(small_disk)
    fill(small_disk)
    for write in (lambda: publish(store), lambda: export(store, small_disk / "all.duckdb")):
        with pytest.raises(DiskFull):
            write()
    assert warehouse.rows(PIECES) == before
    (small_disk / "ballast").unlink()
    assert contents(small_disk) == files


def test_two_runs_at_once_take_turns_and_the_work_is_done_once(built, tmp_path):
    logs = [tmp_path / "first.log", tmp_path / "second.log"]
    shutil.rmtree(built.root / "generations")
    with built.planner.store.lock(REFRESH_LOCK):  # so that both are surely under way together
        processes = []
        for path in logs:
            with path.open("w") as log:
                processes.append(subprocess.Popen(built.command("run"), stdout=log, stderr=log))
        wait_for(lambda: all("Waiting for another run" in log.read_text() for log in logs))
    assert [process.wait() for process in processes] == [0, 0]
    assert runs(built) == [("compare_and_publish", "SUCCESS")]
    assert built.values("SELECT count(*) FROM cohorts") == [2]


@pytest.mark.parametrize("symlinks", [True, False])
def test_a_copy_rebuilds_nothing_and_leaves_the_original_alone(built, tmp_path, symlinks):
    before, files = built.rows(CHECKSUM), contents(built.root)
    copy = Warehouse(shutil.copytree(built.root, tmp_path / "copy", symlinks, None, shutil.copy))
    assert copy.build() == set()
    assert contents(built.root) == files
    shutil.rmtree(built.root)
    with duckdb.connect(copy.root / "ici.duckdb", read_only=True) as another_client:
        assert another_client.execute(CHECKSUM).fetchall() == before


def test_a_damaged_run_history_is_named_and_can_be_deleted(built):
    assert runs(built) == []
    (built.root / "dagster/history/runs.db").write_bytes(b"not a database" * 1000)
    with pytest.raises(IciError, match=f"delete {built.root}/dagster/history"):
        runs(built)
    shutil.rmtree(built.root / "dagster/history")
    assert runs(built) == []


def test_no_command_touches_a_warehouse_of_a_newer_format(built, tmp_path):
    (built.root / "store/format.json").write_text(json.dumps({"schema_version": 99}))
    files = contents(built.root)
    for command in (
        ["run"],
        ["ui"],
        ["demo"],
        ["remove", "alpha"],
        ["sql", "SELECT 1"],
        ["export", str(tmp_path / "all.duckdb")],
    ):
        result = CliRunner().invoke(app, [*command, "--warehouse", str(built.root)])
        assert "Upgrade ici-assets" in str(result.exception), command
    assert contents(built.root) == files


@pytest.mark.parametrize("folder", ["what?", "my%20trial"])
@pytest.mark.parametrize("command", ["run", "ui", "demo"])
def test_a_path_that_a_database_would_misread_is_refused_untouched(tmp_path, folder, command):
    result = CliRunner().invoke(app, [command, "--warehouse", str(tmp_path / folder / "warehouse")])
    assert "Rename that folder" in str(result.exception)
    assert list(tmp_path.iterdir()) == []


def test_an_unexpected_error_names_its_step_and_cohort(built, monkeypatch):
    monkeypatch.setattr("ici_assets.pipeline.steps.summaries.paired_comparisons", lambda *_: 1 / 0)
    for part in built.planner.store.shelf("beta").results["method_comparisons"].parts.values():
        built.planner.store.path(part).unlink()
    said = str(CliRunner().invoke(app, ["run", "--warehouse", str(built.root)]).exception)
    assert "ZeroDivisionError" in said
    assert "method_comparisons for the cohort beta" in said


def test_a_step_that_only_another_version_has_is_dropped(built):
    before, store = built.rows(PIECES), built.planner.store
    shelf = store.shelf(None)
    future = shelf.results["leaderboard"].model_copy(update={"step": "future"})
    store.update(None, lambda s: s.model_copy(update={"results": s.results | {"future": future}}))
    built.build()
    assert built.rows(PIECES) == before

"""The sensor's decisions, tick by tick, on a clock that the test turns."""

import shutil
import time
from types import SimpleNamespace

import dagster as dg
import pytest

from ici_assets.orchestration import sensor
from ici_assets.orchestration.definitions import defs
from ici_assets.orchestration.instance import open_instance
from ici_assets.orchestration.resources import Folders
from ici_assets.orchestration.runs import run_job
from ici_assets.pipeline.step import Scope
from ici_assets.store import hashes


@pytest.fixture
def tick(built, monkeypatch):
    monkeypatch.setenv("ICI_WAREHOUSE", str(built.root))
    monkeypatch.setattr(hashes, "_CLOCK_TICK_SECONDS", 0)
    built.build()
    state = SimpleNamespace(now=time.time(), cursor=None)
    monkeypatch.setattr(sensor, "time", SimpleNamespace(time=lambda: state.now))
    definitions = defs()
    with (
        dg.instance_for_test() as instance,
        dg.partition_loading_context(dynamic_partitions_store=instance),
    ):

        def tick(after=31):
            state.now += after
            with dg.build_sensor_context(
                instance,
                state.cursor,
                definitions=definitions,
                resources={"folders": Folders.of(built.places)},
            ) as context:
                result = sensor.landing_sensor.evaluate_tick(context)
            state.cursor = result.cursor
            return [(request.job_name, request.partition_key) for request in result.run_requests]

        assert tick() == []
        yield tick


def test_an_idle_tick_starts_nothing_and_reads_no_file(tick, monkeypatch):
    monkeypatch.setattr(hashes, "file_hash", lambda path: pytest.fail(f"read {path}"))
    assert tick() == tick() == []


def test_a_cohort_builds_only_once_it_has_stopped_changing(built, tick):
    shutil.copytree(built.places.landing / "beta", built.places.landing / "gamma")
    for _ in range(4):
        with (built.places.landing / "gamma/clinical.tsv").open("a") as growing:
            growing.write("\n")
        assert tick() == []
    assert tick(after=29) == []
    assert tick(after=2) == [("build_cohort", "gamma")]


def test_a_file_that_goes_back_to_earlier_content_builds_each_time(built, tick):
    for old, new in [("melanoma", "renal"), ("renal", "melanoma")] * 2:
        built.edit("alpha/cohort.yaml", old, new)
        assert [tick(), tick()] == [[], [("build_cohort", "alpha")]]
        built.build()
        assert tick() == []


def test_a_refusal_is_published_and_reported_as_any_other_change_is(built, tick):
    built.edit("alpha/cohort.yaml", "expression_unit: counts", "expression_unit: zscore")
    assert [tick(), tick()] == [[], [("build_cohort", "alpha")]]
    with open_instance(built.places) as instance:
        instance.add_dynamic_partitions("cohort", ["alpha"])
    assert "zscore" in run_job(built.places, built.planner.settings, "build_cohort", "alpha")
    assert tick() == [("compare_and_publish", None)]


def test_a_build_that_keeps_failing_is_tried_twice(built, tick):
    built.edit("beta/cohort.yaml", "bladder", "renal")
    assert [len(tick()) for _ in range(5)] == [0, 1, 1, 0, 0]


def test_changed_reference_data_is_built_first(built, tick):
    with (built.places.reference / "reactome.gmt").open("a") as gmt:
        gmt.write("NEW\tsimulated\tCD8A\tCD8B\n")
    assert [tick(), tick()] == [[], [("build_reference", None)]]
    built.build(Scope.REFERENCE)
    assert tick() == [("build_cohort", "alpha"), ("build_cohort", "beta")]


def test_an_optional_reference_file_builds_only_once_it_has_stopped_changing(built, tick):
    for gene in ("CD8A", "CD8B", "GZMB"):
        with (built.places.reference / "thorsson.gmt").open("a") as growing:
            growing.write(f"ONLY_{gene}\tsimulated\t{gene}\n")
        assert tick() == []
    assert tick() == [("build_reference", None)]


def test_neither_a_vanished_nor_a_removed_cohort_starts_a_run(built, tick):
    shutil.rmtree(built.places.landing / "beta")
    built.ici("remove", "alpha")
    assert tick() == tick() == []
    built.edit("alpha/cohort.yaml", "melanoma", "renal")
    assert [tick(), tick()] == [[], [("build_cohort", "alpha")]]


def test_the_nightly_job_refreshes_for_new_settings(built, tick):
    (built.root / "settings.yaml").write_text("bootstrap_resamples: 200\nsettle_seconds: 0\n")
    before = built.rows("FROM benchmarks ORDER BY ALL")
    assert tick() == []
    assert defs().resolve_schedule_def("nightly").job.execute_in_process().success
    assert built.rows("FROM benchmarks ORDER BY ALL") != before

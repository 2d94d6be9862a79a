"""Bringing a warehouse up to date, with one in-process Dagster run per job and cohort."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ici_assets.errors import IciError
from ici_assets.orchestration.assets import PARTITIONS_NAME
from ici_assets.orchestration.cluster import WORKER, join_cluster
from ici_assets.orchestration.instance import open_instance
from ici_assets.orchestration.jobs import BUILD_COHORT, BUILD_REFERENCE, COMPARE_AND_PUBLISH
from ici_assets.orchestration.liveness import REFRESH_LOCK, fail_killed_runs, is_held
from ici_assets.orchestration.runs import run_job
from ici_assets.pipeline.backlog import comparisons_are_published, known_cohorts, open_warehouse
from ici_assets.pipeline.landing import folder_size
from ici_assets.pipeline.planner import Planner
from ici_assets.pipeline.step import Scope
from ici_assets.pipeline.workers import COHORTS_WORTH_WORKERS, in_parallel, keeping_workers, warm_up

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the runs finished and the runs in all."""


def refresh(planner: Planner, cohorts: Sequence[str], progress: Progress) -> dict[str, str]:
    """Build what is out of date and publish. Returns why each unbuilt cohort is not built."""
    places = planner.places
    open_warehouse(planner)
    lock = planner.store.lock(REFRESH_LOCK)
    if is_held(lock):
        print(f"Waiting for another run in {places.warehouse} to finish.", file=sys.stderr)
    with lock, keeping_workers():
        with open_instance(places) as instance:
            fail_killed_runs(instance, places)
            instance.add_dynamic_partitions(PARTITIONS_NAME, list(cohorts))

        if not planner.is_current(Scope.REFERENCE, None):
            _expect_work(planner)
            _run_stage(planner, "Reference data", BUILD_REFERENCE.name, progress)
        due = [cohort for cohort in cohorts if not planner.is_current(Scope.COHORT, cohort)]
        # The largest first, or the last of them would leave the other workers idle.
        due.sort(key=lambda cohort: folder_size(planner.folder(cohort)), reverse=True)
        failures = {}
        if due:
            _expect_work(planner)
            progress("Cohorts", 0, len(due))
        runs = _run_jobs(planner, BUILD_COHORT.name, due)
        for done, (cohort, failure) in enumerate(runs, start=1):
            progress("Cohorts", done, len(due))
            if failure:
                failures[cohort] = failure
        compare_and_publish(planner, progress)
    refused = {
        c: shelf.refused.reason for c in cohorts if (shelf := planner.store.shelf(c)).refused
    }
    return failures | refused


def compare_and_publish(planner: Planner, progress: Progress) -> None:
    if not comparisons_are_published(planner):
        _run_stage(planner, "Comparing and publishing", COMPARE_AND_PUBLISH.name, progress)


def _expect_work(planner: Planner) -> None:
    if len(known_cohorts(planner)) >= COHORTS_WORTH_WORKERS and not join_cluster():
        warm_up(run_job.__module__)


def _run_stage(planner: Planner, stage: str, job: str, progress: Progress) -> None:
    progress(stage, 0, 1)
    [(_, failure)] = _run_jobs(planner, job, [None])
    if failure:
        raise IciError(f"{job} failed: {failure}")
    progress(stage, 1, 1)


def _run_jobs(
    planner: Planner, job: str, cohorts: Sequence[Any]
) -> Iterator[tuple[Any, str | None]]:
    """Each cohort, or None for a job that has none, with why its run failed if it did."""
    if join_cluster() and WORKER not in os.environ:
        from ici_assets.orchestration.cluster_runs import run_on_workers

        return run_on_workers(planner.places, planner.settings, job, cohorts)
    return in_parallel(partial(run_job, planner.places, planner.settings, job), cohorts)

"""Running `ici` as a user does, with the time and the memory of all its processes."""

import subprocess
import time
from contextlib import suppress

import psutil

from ici_assets.orchestration.instance import open_instance
from ici_assets.places import Places
from ici_assets_tests.warehouse import ICI


def ici(*arguments) -> tuple[float, float]:
    """Seconds, and the peak in GB of the processes' summed proportional set sizes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([ICI, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.5)
    if process.returncode:
        raise RuntimeError(f"ici {arguments[0]} failed")
    return time.perf_counter() - start, peak / 1e9


def step_seconds(warehouse, names, cohort=None) -> float:
    """What these steps took in the last run for the cohort, or else in the last of all."""
    with open_instance(Places.resolve(warehouse)) as instance:
        runs = instance.get_runs()
        last = next(run for run in runs if run.tags.get("dagster/partition") == cohort)
        steps = instance.get_run_step_stats(last.run_id)
    return sum(step.end_time - step.start_time for step in steps if step.step_key in names)

"""`ici run` and `ici remove`, with progress bars."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from ici_assets.cli.leaderboard import leaderboard_text
from ici_assets.cli.report import announce_report
from ici_assets.errors import IciError
from ici_assets.orchestration.refresh import Progress, refresh
from ici_assets.orchestration.removal import remove_cohort
from ici_assets.pipeline.backlog import known_cohorts, open_warehouse
from ici_assets.pipeline.planner import Planner
from ici_assets.places import Places
from ici_assets.settings import Settings
from ici_assets.store.query import query


def run_refresh(places: Places, named: Sequence[str], full: bool = False) -> int:
    settings = Settings.of_warehouse(places.warehouse)
    planner = Planner(places, settings.model_copy(update={"full": full or settings.full}))
    open_warehouse(planner)
    cohorts = known_cohorts(planner, named)
    if not cohorts:
        raise IciError(
            f"{places.landing} has no cohort. Put a cohort's folder there, name another directory "
            "with --landing, or get a public one with `ici download`."
        )
    with _progress_bars() as progress:
        unbuilt = refresh(planner, cohorts, progress)
    print(leaderboard_text(places.warehouse))
    print(f"\nPublished {planner.store.layout.database}")
    announce_report(planner.store)
    if absent := [cohort for cohort in cohorts if not planner.folder(cohort).is_dir()]:
        print(f"Kept, though no longer in {places.landing}: {', '.join(absent)}")
    for cohort, reason in sorted(unbuilt.items()):
        verdict = "refused" if planner.store.shelf(cohort).refused else "not built"
        print(f"{cohort} was {verdict}: {reason}", file=sys.stderr)
    with query(places.warehouse, "FROM refused_signature_files ORDER BY file") as (_, rows):
        refused = [f"signatures/{file} was refused: {reason}" for file, reason in rows]
    for message in refused:
        print(message, file=sys.stderr)
    return 1 if unbuilt or refused else 0


def run_removal(places: Places, cohort: str) -> None:
    planner = Planner(places, Settings.of_warehouse(places.warehouse))
    with _progress_bars() as progress:
        remove_cohort(planner, cohort, progress)
    print(f"Removed {cohort} and all that was derived from it.")
    if planner.folder(cohort).is_dir():
        print(f"{planner.folder(cohort)} stays: `ici run`, or a change to it, builds it again.")


@contextmanager
def _progress_bars() -> Iterator[Progress]:
    columns = (
        "{task.description}",
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as display:
        tasks: dict[str, bars.TaskID] = {}

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = display.add_task(stage, total=total)
            display.update(tasks[stage], completed=done)

        yield advance

"""What a refresh has to do, stage by stage."""

import time
from collections.abc import Iterable

from ici_assets.cohorts.folder import landed_cohorts
from ici_assets.errors import IciError
from ici_assets.pipeline.landing import files_stamp, folder_stamp
from ici_assets.pipeline.planner import Planner
from ici_assets.pipeline.step import Scope
from ici_assets.pipeline.steps import STEPS
from ici_assets.store.publishing import is_published


def open_warehouse(planner: Planner) -> None:
    """Create the warehouse if it is new. Its reference data decides whether it is simulated."""
    layout = planner.store.layout
    if layout.is_simulated() is None:
        planner.files_read(STEPS)  # which says what is missing before a folder is made
    if planner.reference.hgnc.exists():
        layout.claim(simulated=planner.places.simulated_mark.exists())


def known_cohorts(planner: Planner, named: Iterable[str] = ()) -> list[str]:
    """The named cohorts, or else all that have landed or are stored."""
    stored = {shelf.cohort for shelf in planner.store.shelves() if shelf.cohort is not None}
    known = sorted(stored | set(landed_cohorts(planner.places.landing)))
    if unknown := sorted(set(named) - set(known)):
        raise IciError(
            f"{planner.places.landing} has no cohort {', '.join(unknown)}. "
            f"The cohorts are: {', '.join(known) or 'none'}."
        )
    return sorted(set(named)) or known


def watched_cohorts(planner: Planner) -> dict[str, str]:
    """Each cohort's stamp. A removed cohort is left out until its files change."""
    stamps = {cohort: folder_stamp(planner.folder(cohort)) for cohort in known_cohorts(planner)}
    return {c: stamp for c, stamp in stamps.items() if planner.store.removed_as(c) != stamp}


def comparisons_are_published(planner: Planner, *, any_settings: bool = False) -> bool:
    finished = planner.finished_cohorts()
    return (
        is_published(planner.store)
        and planner.is_current(Scope.SUMMARY, None, finished, any_settings=any_settings)
        and all(
            planner.is_current(Scope.BETWEEN, cohort, finished, any_settings=any_settings)
            for cohort in finished
        )
    )


def reference_stamp(planner: Planner) -> str:
    return files_stamp(planner.files_read(STEPS).values())


def settled_cohorts(planner: Planner) -> list[str]:
    """Wait out the settling time, and name the cohorts that did not change in it."""

    def stamps() -> dict[str, str]:
        shared = reference_stamp(planner)
        return {cohort: shared + own for cohort, own in watched_cohorts(planner).items()}

    before = stamps()
    time.sleep(planner.settings.settle_seconds)
    return [cohort for cohort, stamp in stamps().items() if before.get(cohort) == stamp]

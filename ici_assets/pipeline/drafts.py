"""When a step's new result replaces the old one on a shelf."""

from ici_assets.pipeline.step import Scope, Step
from ici_assets.pipeline.steps import STEPS
from ici_assets.store.records import Record, Shelf


def with_record(shelf: Shelf, step: Step, record: Record, accepted: bool) -> Shelf:
    """A cohort's drafts replace its results together, once every step has read the others'."""
    # Another version may have stored steps that this one lacks.
    results = {s.name: shelf.results[s.name] for s in STEPS if s.name in shelf.results}
    drafts = dict(shelf.drafts)
    if step.scope is not Scope.COHORT:
        results[step.name] = record
    elif record != shelf.latest(step.name):
        drafts[step.name] = record
    latest = results | drafts
    if step.scope is Scope.COHORT and _is_consistent(latest, shelf.cohort):
        results, drafts = {s.name: latest[s.name] for s in STEPS if s.name in latest}, {}
    refused = None if accepted else shelf.refused
    return Shelf(cohort=shelf.cohort, results=results, drafts=drafts, refused=refused)


def _is_consistent(records: dict[str, Record], cohort: str | None) -> bool:
    names = [step.name for step in STEPS if step.scope is Scope.COHORT]
    return all(name in records for name in names) and all(
        used.step in names and records[used.step].parts[used.table].sha256 == used.sha256
        for name in names
        for used in records[name].recipe.inputs
        if used.cohort == cohort
    )

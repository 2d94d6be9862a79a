"""Running a step if it is out of date, and storing its result."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from typing import cast

import pandas as pd
from threadpoolctl import ThreadpoolController

from ici_assets.errors import IciError, Refusal
from ici_assets.pipeline.drafts import with_record
from ici_assets.pipeline.finished import FinishedCohorts, Parts
from ici_assets.pipeline.inputs import Inputs, StoredCohort
from ici_assets.pipeline.planner import Plan, Planner
from ici_assets.pipeline.step import Rows, Scope, Step
from ici_assets.pipeline.steps import STEPS
from ici_assets.pipeline.workers import COHORTS_WORTH_WORKERS, in_parallel
from ici_assets.places import Places
from ici_assets.settings import Settings
from ici_assets.store.records import Part, Record, Refused
from ici_assets.store.table import Table
from ici_assets.store.validation import schema_fault

_THREADS = ThreadpoolController()


class InvalidOutput(IciError):
    def __init__(self, table: Table, fault: str) -> None:
        super().__init__(table, fault)  # from which a worker's error is made again in its parent
        self.table, self.fault = table, fault

    def __str__(self) -> str:
        return f"{self.table.name} failed validation and was not stored: {self.fault}"


@dataclass(frozen=True)
class Outcome:
    record: Record
    rebuilt: bool


class Builder:
    def __init__(self, planner: Planner) -> None:
        self._planner, self._store = planner, planner.store
        self._partners: dict[tuple[str, tuple[Part, ...]], StoredCohort] = {}
        self._read_once = cache(self._store.read)

    def build(self, step: Step, cohort: str | None) -> list[Outcome]:
        """Bring a step up to date: for one cohort, once, or between all the finished cohorts."""
        if step.scope is not Scope.BETWEEN:
            return [self._build(step, cohort, None)]
        planner, outcomes, due = self._planner, {}, []
        finished = planner.finished_cohorts()
        for name in finished:
            plan = planner.plan(step, name, finished)
            if record := planner.current_record(step, name, plan.recipe):
                outcomes[name] = Outcome(record, rebuilt=False)
            elif not plan.skipped:
                due.append(name)
        if len(due) >= (2 if step.full_only else COHORTS_WORTH_WORKERS):
            batch = _Batch(uuid.uuid4(), planner.places, planner.settings, step.name)
            outcomes |= in_parallel(batch.build, due)
            _batch_builder.cache_clear()  # on one core, the batch ran here
        return [outcomes.get(name) or self._build(step, name, finished) for name in finished]

    def _build(self, step: Step, cohort: str | None, finished: FinishedCohorts | None) -> Outcome:
        with self._store.lock(f"build {cohort}"):
            plan = self._planner.plan(step, cohort, finished)
            record = self._planner.current_record(step, cohort, plan.recipe)
            rebuilt = record is None
            if record is None:
                rows = {} if plan.skipped else self._run(step, cohort, plan)
                record = self._write(step, cohort, plan, rows)
                self._store.seal(record)
            accepted = step.reads_landing and self._planner.folder(cohort).is_dir()
            self._store.update(cohort, lambda shelf: with_record(shelf, step, record, accepted))
        return Outcome(record, rebuilt)

    def _run(self, step: Step, cohort: str | None, plan: Plan) -> Rows:
        folder = self._planner.folder(cohort)
        if step.reads_landing and not folder.is_dir():
            raise IciError(f"there is no cohort folder {folder}")
        others = {name: self._partner(name, parts) for name, parts in plan.others.items()}
        inputs = Inputs(
            cohort=StoredCohort(cohort or "", plan.own, cache(self._store.read)),
            others=list(others.values()),
            groups=[[others[name] for name in group] for group in plan.groups],
            # Only the declared ones, so that no result depends on a setting outside its recipe.
            settings=cast(Settings, SimpleNamespace(**plan.recipe.settings)),
            reference=self._planner.reference,
            folder=folder,
            simulated=self._store.simulated,
        )
        try:
            # One thread: cohorts run side by side, and sums do not depend on the core count.
            with _THREADS.limit(limits=1, user_api="blas"):
                rows = step.build(inputs)
        except Refusal as refusal:
            self._check_unchanged(step, cohort, plan)
            if step.reads_landing:
                refused = Refused(recipe=plan.recipe, reason=str(refusal))
                self._store.update(cohort, lambda s: s.model_copy(update={"refused": refused}))
            raise
        except Exception as error:
            if cohort is not None:
                error.add_note(f"This arose in {step.name} for the cohort {cohort}.")
            raise
        self._check_unchanged(step, cohort, plan)
        return rows

    def _check_unchanged(self, step: Step, cohort: str | None, plan: Plan) -> None:
        if self._planner.file_hashes(step, cohort) != plan.recipe.files:
            raise IciError(
                "files changed while they were being read. Run again when they are whole."
            )

    def _partner(self, name: str, parts: Parts) -> StoredCohort:
        """Read once for all the cohorts that it trains for."""
        key = name, tuple(part for _, part in parts.values())
        return self._partners.setdefault(key, StoredCohort(name, parts, self._read_once))

    def _write(self, step: Step, cohort: str | None, plan: Plan, rows: Rows) -> Record:
        frames = {table: rows.get(table, pd.DataFrame()) for table in (*step.makes, *step.adds_to)}
        for table, frame in frames.items():
            if len(frame) and "cohort" in table.column_names and cohort and not table.matrix:
                frames[table] = frame.assign(cohort=cohort)
            if fault := schema_fault(table, frames[table]):
                raise InvalidOutput(table, fault)
        faults = {c.name: c.fault(frames[c.table]) for c in step.checks if len(frames[c.table])}
        return Record(
            step=step.name,
            cohort=cohort,
            recipe=plan.recipe,
            built_at=datetime.now(UTC).isoformat(timespec="seconds"),
            parts={t.name: self._store.write(cohort, t, frame) for t, frame in frames.items()},
            faults={name: fault for name, fault in faults.items() if fault},
        )


@dataclass(frozen=True)
class _Batch:
    """One step for many cohorts. Each worker reads the partners once for all that it takes."""

    id: uuid.UUID
    places: Places
    settings: Settings = field(compare=False)
    step: str

    def build(self, cohort: str) -> Outcome:
        return _batch_builder(self)(cohort)


@lru_cache(maxsize=1)
def _batch_builder(batch: _Batch) -> Callable[[str], Outcome]:
    [step] = (step for step in STEPS if step.name == batch.step)
    planner = Planner(batch.places, batch.settings)
    finished = planner.finished_cohorts() if step.partners else None
    return partial(Builder(planner)._build, step, finished=finished)

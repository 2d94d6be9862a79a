"""What each step would be built from now, and so whether it is out of date."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ici_assets.cohorts.folder import cohort_files
from ici_assets.errors import IciError
from ici_assets.pipeline.code_version import code_version
from ici_assets.pipeline.finished import FinishedCohorts, NotBuilt, Parts, stored_parts
from ici_assets.pipeline.step import Scope, Step
from ici_assets.pipeline.steps import MAKERS, STEPS
from ici_assets.places import Places
from ici_assets.reference.files import ReferenceFiles
from ici_assets.settings import Settings
from ici_assets.store.records import Input, Recipe, Record, Shelf
from ici_assets.store.store import Store


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    own: Parts
    others: dict[str, Parts]
    groups: Sequence[Sequence[str]]
    skipped: bool = False


class Planner:
    def __init__(self, places: Places, settings: Settings, *, read_files: bool = True) -> None:
        """Without `read_files`, a file that has not been hashed yet counts as changed."""
        self.places, self.settings = places, settings
        self.store = Store(places.warehouse)
        self.reference = ReferenceFiles(places.reference)
        self._read_files = read_files

    def finished_cohorts(self) -> FinishedCohorts:
        return FinishedCohorts(self.store, self.settings)

    def plan(self, step: Step, cohort: str | None, finished: FinishedCohorts | None = None) -> Plan:
        """To plan many cohorts, pass one `finished` for them all."""
        shelf = self.store.shelf(cohort)
        if not step.full_only or self.settings.full:
            return self._plan(step, shelf, finished)
        nothing = Recipe(files={}, inputs=(), settings={}, code_version=code_version())
        if (record := shelf.latest(step.name)) and record.recipe != nothing:
            plan = self._plan(step, shelf, finished)
            if self.current_record(step, cohort, plan.recipe):
                return plan
        return Plan(nothing, {}, {}, [], skipped=True)

    def _plan(self, step: Step, shelf: Shelf, finished: FinishedCohorts | None) -> Plan:
        cohort = shelf.cohort
        once = [a for a in step.reads if MAKERS[a][0].scope in (Scope.REFERENCE, Scope.SUMMARY)]
        per_cohort = [asset for asset in step.reads if asset not in once]
        shared = stored_parts(step, self.store.shelf(None), once)
        own = dict(shared)
        if cohort is not None:
            own |= stored_parts(step, shelf, per_cohort, drafts=step.scope is Scope.COHORT)
        groups: Sequence[Sequence[str]] = []
        others: dict[str, Parts] = {}
        partners: dict[str, str] = {}
        # A partner's own comparisons may be unfinished, so only a summary reads those.
        of_others = tuple(a for a in per_cohort if MAKERS[a][0].scope is not step.scope)
        if step.partners or step.scope is Scope.SUMMARY:
            finished = finished or self.finished_cohorts()
            groups = finished.groups(step, cohort)
            for name in sorted({name for group in groups for name in group}):
                parts, partners[name] = finished.parts(step, name, of_others)
                others[name] = shared | parts
        recipe = Recipe(
            files=self.file_hashes(step, cohort),
            inputs=tuple(
                Input(
                    cohort=None if asset in shared else cohort,
                    step=MAKERS[asset][0].name,
                    table=table.name,
                    sha256=part.sha256,
                )
                for asset, (table, part) in own.items()
            ),
            partners=partners,
            partner_reads=tuple(
                (MAKERS[asset][0].name, MAKERS[asset][1].name) for asset in of_others if partners
            ),
            settings={name: getattr(self.settings, name) for name in step.settings},
            code_version=code_version(),
        )
        return Plan(recipe, own, others, groups)

    def current_record(self, step: Step, cohort: str | None, recipe: Recipe) -> Record | None:
        record = self.store.shelf(cohort).latest(step.name)
        if record is None or not self.store.is_whole(record):
            return None
        # A folder that has vanished, as an unmounted disk does, keeps what was read from it.
        vanished = step.reads_landing and not self.folder(cohort).is_dir()
        return record if vanished or record.recipe == recipe else None

    def is_current(
        self,
        scope: Scope,
        cohort: str | None,
        finished: FinishedCohorts | None = None,
        *,
        any_settings: bool = False,
    ) -> bool:
        """Whether building the scope would change nothing. A standing refusal counts as current."""
        shelf = self.store.shelf(cohort)
        for step in (step for step in STEPS if step.scope is scope):
            try:
                recipe = self.plan(step, cohort, finished).recipe
            except NotBuilt:
                return False
            if step.reads_landing and shelf.refused:
                return shelf.refused.recipe == recipe or not self.folder(cohort).is_dir()
            if any_settings and (record := shelf.latest(step.name)):
                recipe = recipe.model_copy(update={"settings": record.recipe.settings})
            if self.current_record(step, cohort, recipe) is None:
                return False
        return scope is not Scope.COHORT or not shelf.drafts

    def folder(self, cohort: str | None) -> Path:
        if cohort is not None and (Path(cohort).name != cohort or cohort.startswith(".")):
            raise IciError(f"{cohort!r} is not the name of a folder in {self.places.landing}")
        return self.places.landing / (cohort or "")

    def _reference_paths(self, names: Iterable[str]) -> list[Path]:
        paths = sorted(getattr(self.reference, name) for name in names)
        if missing := [path.name for path in paths if not path.is_file()]:
            raise IciError(
                f"{self.places.reference} lacks {', '.join(missing)}. Get the reference data with "
                "`ici download reference`, or say where it is with --reference."
            )
        return paths

    def files_read(self, steps: Sequence[Step]) -> dict[str, Path]:
        """The reference files that the steps need, and those optional ones that are there."""
        paths = self._reference_paths({name for step in steps for name in step.reference_files})
        patterns = dict.fromkeys(pattern for step in steps for pattern in step.optional_files)
        folder = self.places.reference
        paths += [path for pattern in patterns for path in sorted(folder.glob(pattern))]
        return {f"reference/{path.relative_to(folder).as_posix()}": path for path in paths}

    def file_hashes(self, step: Step, cohort: str | None) -> dict[str, str]:
        if not (step.reference_files or step.optional_files or step.reads_landing):
            return {}
        hashes = self.store.hash_memory(None).hashes(self.files_read([step]), read=self._read_files)
        if step.reads_landing and self.folder(cohort).is_dir():
            landed = {
                f"landing/{path.relative_to(self.places.landing).as_posix()}": path
                for path in cohort_files(self.folder(cohort))
            }
            hashes |= self.store.hash_memory(cohort).hashes(landed, read=self._read_files)
        return hashes

"""A cohort that has not landed, whose features the pipeline's own steps compute on first use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pandas as pd

from ici_assets.pipeline.inputs import Inputs, StoredCohort
from ici_assets.pipeline.step import Scope, Step
from ici_assets.pipeline.steps import MAKERS
from ici_assets.places import Places
from ici_assets.reference.files import ReferenceFiles
from ici_assets.settings import Settings
from ici_assets.store.store import Store


@dataclass(frozen=True)
class UnlandedCohort(StoredCohort):
    """Its `parts` are a landed cohort's, of which it reads only the reference data."""

    frames: dict[str, pd.DataFrame]
    """Its own assets so far."""
    store: Store
    settings: Settings

    @classmethod
    def of(
        cls,
        given: Mapping[str, pd.DataFrame],
        beside: StoredCohort,
        store: Store,
        settings: Settings,
    ) -> Self:
        """`given` holds what intake would have stored. Intake's other assets are empty."""
        return cls("new patients", beside.parts, beside.load, dict(given), store, settings)

    def read(self, asset: str) -> pd.DataFrame:
        step, _ = MAKERS[asset]
        if step.scope is Scope.REFERENCE:
            return super().read(asset)
        if asset not in self.frames:
            self._run(step)
        return self.frames[asset]

    def _run(self, step: Step) -> None:
        rows = {} if step.reads_landing else step.build(self._inputs())
        for asset, table in step.assets.items():
            nothing = pd.DataFrame(columns=None if table.matrix else table.column_names)
            self.frames.setdefault(asset, rows.get(table, nothing))

    def _inputs(self) -> Inputs:
        places = Places.resolve(self.store.layout.root)
        return Inputs(
            cohort=self,
            others=[],
            groups=[],
            settings=self.settings,
            reference=ReferenceFiles(places.reference),
            folder=places.landing,
            simulated=self.store.simulated,
        )

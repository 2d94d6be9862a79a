"""A landed cohort, read outside a step."""

from functools import cache

import pandas as pd

from ici_assets.pipeline.inputs import StoredCohort
from ici_assets.pipeline.steps import MAKERS
from ici_assets.store.store import Store


def landed(store: Store, name: str) -> StoredCohort:
    """With all its assets and the shared ones, each read once."""
    parts = {
        asset: (table, shelf.results[step.name].parts[table.name])
        for shelf in (store.shelf(None), store.shelf(name))
        for asset, (step, table) in MAKERS.items()
        if step.name in shelf.results and table.name in shelf.results[step.name].parts
    }
    by_file = {part.file: (table, part) for table, part in parts.values()}

    @cache
    def read(file: str) -> pd.DataFrame:
        return store.read(*by_file[file])

    return StoredCohort(name, parts, lambda _, part: read(part.file))

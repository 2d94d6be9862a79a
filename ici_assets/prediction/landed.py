"""A landed cohort, read outside a step."""

from functools import cache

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
    return StoredCohort(name, parts, cache(store.read))

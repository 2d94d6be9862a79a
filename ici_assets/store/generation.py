"""The files that a published database stands on. Every query checks them, so this is kept light."""

import json
from collections.abc import Sequence
from pathlib import Path

from ici_assets.store.atomic import replace_file
from ici_assets.store.layout import Layout
from ici_assets.store.seals import is_whole

SealedFile = tuple[str, int, str, int]
"""A path within the warehouse, then the size, hash and seal of the file."""

_LISTING = "files.json"


def write_listing(
    layout: Layout, generation: Path, database: SealedFile, viewed: Sequence[SealedFile]
) -> None:
    listing = {"root": str(layout.root), "database": database, "viewed": viewed}
    replace_file(generation / _LISTING, json.dumps(listing))


def is_usable(layout: Layout) -> bool:
    """False if the database is damaged, or its views name the folder that it was copied from."""
    try:
        listing = _listing(layout)
        return listing["root"] == str(layout.root) and _is_whole(layout, listing["database"])
    except (FileNotFoundError, ValueError, KeyError):
        return False


def damaged_files(layout: Layout) -> list[Path]:
    """Those behind the views of a usable database. DuckDB would read wrong numbers from them."""
    viewed = _listing(layout)["viewed"]
    return [layout.root / file[0] for file in viewed if not _is_whole(layout, file)]


def _listing(layout: Layout) -> dict:
    return json.loads(layout.database.resolve().with_name(_LISTING).read_bytes())


def _is_whole(layout: Layout, file: SealedFile) -> bool:
    return is_whole(layout.root / file[0], *file[1:])

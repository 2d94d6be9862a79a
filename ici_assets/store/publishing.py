"""Publishing: a new database in a new folder, then one symlink swap.

Any open connection locks writers out of a DuckDB file, so a published file is never written again.
"""

import shutil
import tempfile
import time
import uuid
from pathlib import Path

from ici_assets.errors import IciError
from ici_assets.store.atomic import replace_file
from ici_assets.store.database import write_database
from ici_assets.store.disk import noticing_full_disk
from ici_assets.store.generation import SealedFile, is_usable, write_listing
from ici_assets.store.hashes import file_hash
from ici_assets.store.records import Frozen, Shelf
from ici_assets.store.seals import seal, seal_time
from ici_assets.store.store import Store
from ici_assets.store.tables import TABLES

# How long a connection that is held open keeps working after a newer publish.
GRACE_SECONDS = 24 * 3600
_MANIFEST = "manifest.json"


class Manifest(Frozen):
    """What a generation was built from."""

    shelves: list[Shelf]


def is_published(store: Store) -> bool:
    layout = store.layout
    path = layout.database.resolve().with_name(_MANIFEST)
    return (
        is_usable(layout)
        and path.exists()
        and path.read_bytes() == _snapshot(store).model_dump_json().encode()
    )


def publish(store: Store) -> bool:
    """Make the stored results visible to readers. False if they already were."""
    layout = store.layout
    with store.lock("publish"), noticing_full_disk(layout.root):
        if is_published(store):
            return False
        manifest = _snapshot(store)
        before = _manifest(layout.database.resolve().parent) or Manifest(shelves=[])
        generation = layout.generations / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}"
        generation.mkdir(parents=True)
        database, link = generation / layout.database.name, generation / "link"
        try:
            write_database(database, store, manifest.shelves, before.shelves, views=True)
            # Read-only, or the first user to open it for writing would lock out the others.
            database.chmod(0o444)
            replace_file(generation / _MANIFEST, manifest.model_dump_json())
            write_listing(layout, generation, _sealed(store, database), _viewed(store, manifest))
            link.symlink_to(database.relative_to(layout.root))
        except BaseException:
            shutil.rmtree(generation)
            raise
        link.replace(layout.database)
    clear_old_files(store)
    return True


def clear_old_files(store: Store, grace_seconds: float = GRACE_SECONDS) -> int:
    """Delete generations replaced over `grace_seconds` ago, and the files only they needed."""
    cutoff = time.time() - grace_seconds
    with store.lock("publish"):
        current = store.layout.database.resolve().parent
        generations = sorted(store.layout.generations.glob("*"))
        kept, replaced_at = [], time.time()
        for generation in reversed(generations):
            complete = (generation / _MANIFEST).exists()
            if generation == current or (complete and replaced_at > cutoff):
                kept.append(generation)
            else:
                shutil.rmtree(generation)
            if complete:
                replaced_at = int(generation.name.partition("-")[0]) / 1e9
        stored = store.layout.store.glob("*/*.parquet")
        old = {f"{p.parent.name}/{p.name}" for p in stored if p.stat().st_mtime < cutoff}
        old -= _files(store.shelves())
        for generation in kept:
            if old and (manifest := _manifest(generation)):
                old -= _files(manifest.shelves)
        for file in old:
            (store.layout.store / file).unlink()
    return len(old)


def _files(shelves: list[Shelf]) -> set[str]:
    records = (r for shelf in shelves for r in (*shelf.results.values(), *shelf.drafts.values()))
    return {part.file for record in records for part in record.parts.values()}


def export(store: Store, target: Path) -> None:
    """Copy the published warehouse into one database that needs no other file."""
    if store.layout.database.exists() and not is_usable(store.layout):
        publish(store)
    manifest = _manifest(store.layout.database.resolve().parent)
    if manifest is None:
        raise IciError(f"{store.layout.root} has no published warehouse yet. Run `ici run` first.")
    owned = (store.layout.generations, store.layout.store, store.layout.database)
    if any((target.parent.resolve() / target.name).is_relative_to(path) for path in owned):
        raise IciError(f"{target} is one of the warehouse's own files. Choose another name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with (
        noticing_full_disk(target.parent),
        tempfile.TemporaryDirectory(dir=target.parent) as scratch,
    ):
        write_database(Path(scratch, "export.duckdb"), store, manifest.shelves, None, views=False)
        # A log left by a user of the old file would make the new one unopenable.
        target.with_name(f"{target.name}.wal").unlink(missing_ok=True)
        Path(scratch, "export.duckdb").replace(target)


def _snapshot(store: Store) -> Manifest:
    return Manifest(shelves=store.shelves())


def _sealed(store: Store, database: Path) -> SealedFile:
    seal(database, now := seal_time(time.time()))
    name = database.relative_to(store.layout.root).as_posix()
    return name, database.stat().st_size, file_hash(database), now


def _viewed(store: Store, manifest: Manifest) -> list[SealedFile]:
    views = {name for name, table in TABLES.items() if table.view}
    return [
        (f"{store.layout.store.name}/{part.file}", part.size, part.sha256, record.seal)
        for shelf in manifest.shelves
        for record in shelf.results.values()
        for table, part in record.parts.items()
        if table in views and part.rows
    ]


def _manifest(generation: Path) -> Manifest | None:
    try:
        return Manifest.model_validate_json((generation / _MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return None

"""Stored results: write-once Parquet files, and a pointer file per cohort that is swapped whole."""

import uuid
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from filelock import FileLock

from ici_assets.errors import IciError
from ici_assets.store import parquet, seals
from ici_assets.store.atomic import flush, replace_file
from ici_assets.store.hashes import HashMemory, file_hash, text_hash
from ici_assets.store.layout import Layout
from ici_assets.store.records import Part, Record, Shelf
from ici_assets.store.table import Table

# Comparing a shelf's bytes is far quicker than parsing them again.
_parsed: dict[Path, tuple[bytes, Shelf]] = {}


class Store:
    def __init__(self, warehouse: Path) -> None:
        self.layout = Layout(warehouse)
        self.layout.is_simulated()  # refuses a newer format before anything is read or written
        self._verified: set[str] = set()

    @property
    def simulated(self) -> bool:
        return bool(self.layout.is_simulated())

    def lock(self, name: str) -> FileLock:
        """The system frees it when its holder dies, so a killed run blocks nothing."""
        return FileLock(self.layout.locks / f"{text_hash(name)[:16]}.lock")

    def shelf(self, cohort: str | None) -> Shelf:
        path = self._folder(cohort) / "shelf.json"
        return self._read_shelf(path) if path.exists() else Shelf(cohort=cohort)

    def shelves(self) -> list[Shelf]:
        found = map(self._read_shelf, self.layout.store.glob("*/shelf.json"))
        return sorted(found, key=lambda shelf: shelf.cohort or "")

    def update(self, cohort: str | None, change: Callable[[Shelf], Shelf]) -> None:
        with self.lock(f"shelf {cohort}"):
            before = self.shelf(cohort)
            if (after := change(before)) != before:
                path, content = self._folder(cohort) / "shelf.json", after.model_dump_json()
                replace_file(path, content)
                _parsed[path] = content.encode(), after

    def remove(self, cohort: str, landed_as: str) -> None:
        """Drop the cohort's pointers, and note what its folder looked like. Files go later."""
        with self.lock(f"shelf {cohort}"):
            replace_file(self._folder(cohort) / "removed.txt", landed_as)
            for name in ("shelf.json", "input_hashes.json"):
                (self._folder(cohort) / name).unlink(missing_ok=True)

    def removed_as(self, cohort: str) -> str | None:
        note = self._folder(cohort) / "removed.txt"
        removed = note.exists() and not note.with_name("shelf.json").exists()
        return note.read_text() if removed else None

    def hash_memory(self, cohort: str | None) -> HashMemory:
        return HashMemory(self._folder(cohort) / "input_hashes.json")

    def write(self, cohort: str | None, table: Table, frame: pd.DataFrame) -> Part:
        path = self._folder(cohort) / f"{table.name}-{uuid.uuid4().hex}.parquet"
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            if table.matrix:
                parquet.write_matrix(path, table, cohort or "", frame)
                rows = frame.size
                distinct = dict(zip(table.column_names[1:3], frame.shape, strict=True))
            else:
                parquet.write_table(path, table, frame)
                rows = len(frame)
                distinct = {name: frame[name].nunique() for name in table.key if rows}
            if rows:  # waiting for the disk costs more than an empty part would to write again
                flush(path)
        except OSError:
            path.unlink(missing_ok=True)
            raise
        return Part(
            file=path.relative_to(self.layout.store).as_posix(),
            sha256=file_hash(path),
            size=path.stat().st_size,
            rows=rows,
            distinct=distinct,
        )

    def read(self, table: Table, part: Part) -> pd.DataFrame:
        read = parquet.read_matrix if table.matrix else parquet.read_table
        return read(self.verified_path(part))

    def preview(self, part: Part, rows: int) -> pd.DataFrame:
        return parquet.read_table(self.path(part), limit=rows)

    def path(self, part: Part) -> Path:
        return self.layout.store / part.file

    def verified_path(self, part: Part) -> Path:
        """For a file that is about to be read in full."""
        path = self.path(part)
        if part.file not in self._verified and not seals.verify(path, part.sha256):
            raise seals.Damaged(path)
        self._verified.add(part.file)
        return path

    def seal(self, record: Record) -> None:
        for part in record.parts.values():
            seals.seal(self.path(part), record.seal)

    def is_whole(self, record: Record) -> bool:
        seal = record.seal
        return all(
            seals.is_whole(self.path(part), part.size, part.sha256, seal)
            for part in record.parts.values()
        )

    def scrub(self) -> list[Path]:
        """Read every result, and name the damaged files. The next refresh rebuilds them."""
        records = (record for shelf in self.shelves() for record in shelf.results.values())
        files = {self.path(p): p.sha256 for record in records for p in record.parts.values()}
        return [path for path, sha256 in files.items() if not seals.verify(path, sha256)]

    def _folder(self, cohort: str | None) -> Path:
        # A hash, because a cohort's name may hold anything, or differ from another only in case.
        return self.layout.store / ("shared" if cohort is None else text_hash(cohort)[:16])

    @staticmethod
    def _read_shelf(path: Path) -> Shelf:
        content = path.read_bytes()
        known = _parsed.get(path)
        try:
            if known is None or known[0] != content:
                known = _parsed[path] = content, Shelf.model_validate_json(content)
            return known[1]
        except ValueError:
            raise IciError(
                f"{path} is damaged. Delete it, and `ici run` rebuilds what it pointed to."
            ) from None

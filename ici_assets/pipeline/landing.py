"""Telling a folder that is still being copied from one that has settled."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ici_assets.cohorts.folder import cohort_files
from ici_assets.store.hashes import stamp, text_hash


def files_stamp(files: Iterable[Path]) -> str:
    """Changes when one of the files is written, added or removed. It opens none of them."""
    stamps = []
    for path in files:
        with suppress(FileNotFoundError):
            stamps.append(f"{path} {stamp(path)}")
    return text_hash("\n".join(stamps))


def folder_stamp(folder: Path) -> str:
    return files_stamp(cohort_files(folder))


def folder_size(folder: Path) -> int:
    """0 for a folder whose files are vanishing."""
    with suppress(FileNotFoundError):
        return sum(path.stat().st_size for path in cohort_files(folder))
    return 0

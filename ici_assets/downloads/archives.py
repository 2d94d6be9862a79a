"""Unpacking that stays inside its folder and within the limits on size."""

import tarfile
import zipfile
from pathlib import Path

from ici_assets.files import limits


def unpack_study(archive: Path, folder: Path) -> None:
    """A cBioPortal study's plain files. Its z-scores only repeat its expression, at length."""
    unpacked = 0
    with tarfile.open(archive) as tar:
        for member in tar:
            unpacked += member.size
            _within_limit(archive, unpacked)
            if member.isfile() and "zscores" not in member.name.lower():
                tar.extract(member, folder, set_attrs=False, filter="data")


def zipped_text(archive: Path, member: str) -> str:
    with zipfile.ZipFile(archive) as zipped:
        _within_limit(archive, zipped.getinfo(member).file_size)
        return zipped.read(member).decode()


def _within_limit(archive: Path, unpacked: int) -> None:
    limits.within_unpacked(archive.name, unpacked, archive.stat().st_size, limits.TEXT_BYTES)

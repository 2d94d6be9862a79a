"""Content hashes, remembered so that an unchanged file is not read again."""

import hashlib
import json
import time
from pathlib import Path

from ici_assets.store.atomic import replace_file

# A file written twice within one tick of a coarse file system clock would look unchanged.
_CLOCK_TICK_SECONDS = 2


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(path: Path) -> str:
    """Changes whenever the file does, even if its size and modification time are restored."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


class HashMemory:
    def __init__(self, path: Path) -> None:
        self._path = path

    def hashes(self, files: dict[str, Path], *, read: bool) -> dict[str, str]:
        """Each named file's hash. Without `read`, one that would need reading is "unread"."""
        known = self._known()
        hashes, learnt = {}, {}
        for name, path in files.items():
            now = stamp(path)
            then, hashes[name] = known.get(name, ("", ""))
            if then != now:
                settled = abs(time.time() - path.stat().st_ctime) > _CLOCK_TICK_SECONDS
                hashes[name] = file_hash(path) if read else "unread"
                if read and settled:
                    learnt[name] = (now, hashes[name])
        if learnt:
            replace_file(self._path, json.dumps(known | learnt))
        return hashes

    def _known(self) -> dict[str, tuple[str, str]]:
        try:
            return json.loads(self._path.read_bytes())
        except (FileNotFoundError, ValueError):
            return {}

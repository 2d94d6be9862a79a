"""Writing a file so that neither a kill nor a power cut leaves half of it."""

import os
import uuid
from pathlib import Path


def replace_file(path: Path, content: str) -> None:
    """Readers see the old content or the new, whenever the writer is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        temporary.write_text(content, encoding="utf-8")
        flush(temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Put a file on disk before anything points at it, so that a power cut leaves no stub."""
    with path.open("rb") as file:
        os.fsync(file.fileno())

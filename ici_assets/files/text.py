"""Opening a text file, gzipped or not, within the limits on size."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

import charset_normalizer
import pyarrow as pa
from isal import igzip, isal_zlib
from python_calamine import CalamineError

from ici_assets.errors import Refusal
from ici_assets.files import limits

GZIP_MAGIC = b"\x1f\x8b"
HEAD_BYTES = 2**18
# What spreadsheets save as "CSV UTF-8", "Unicode text" and plain "CSV".
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# isal's stubs declare its error as an instance, so the type is left open.
DAMAGE: tuple[Any, ...] = (
    EOFError,
    isal_zlib.error,
    igzip.BadGzipFile,
    zipfile.BadZipFile,
    CalamineError,
)


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Turn the libraries' complaints about a file into a refusal that names it."""
    try:
        yield
    except UnicodeError as error:
        raise Refusal(f"{source}: it is not readable text. Save it as UTF-8. ({error})") from error
    except DAMAGE as error:
        raise Refusal(f"{source}: it is damaged or cut short ({error}). Copy it again.") from error
    except (OSError, csv.Error, pa.ArrowException) as error:
        raise Refusal(f"{source}: it cannot be read: {error}") from error


class _Unpacked(io.RawIOBase):
    """The content of a gzip file, for as long as it stays within the limits."""

    def __init__(self, packed: IO[bytes], source: str) -> None:
        self._packed, self._source = packed, source
        self._content = igzip.IGzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._content.readinto(memoryview(buffer)[: 2**20])
        unpacked, packed = self._content.tell(), self._packed.tell()
        limits.within_unpacked(self._source, unpacked, packed, limits.TEXT_BYTES)
        return size


@contextmanager
def open_text(path: Path, source: str, encoding: str | None = None) -> Iterator[TextIO]:
    limits.within(source, path.stat().st_size, limits.TEXT_BYTES, "bytes")
    with io.BufferedReader(io.FileIO(path), HEAD_BYTES) as file:
        is_gzip = file.peek().startswith(GZIP_MAGIC)
        content = io.BufferedReader(_Unpacked(file, source), HEAD_BYTES) if is_gzip else file
        encoding = encoding or _encoding(content.peek())
        yield io.TextIOWrapper(content, "utf-8-sig" if encoding in ("utf_8", "utf-8") else encoding)


def _encoding(start: bytes) -> str:
    if len(start) == HEAD_BYTES:
        start = start.rstrip(bytes(range(128, 256)))  # it may end inside a character
        start = start[: len(start) // 2 * 2]  # and UTF-16 comes in pairs of bytes
    # Given no text to judge, the library takes the first encoding that decodes. Its judgement is
    # made for prose, and takes a UTF-8 table that holds "≥50%" for Windows-1252.
    match = charset_normalizer.from_bytes(
        start, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise UnicodeError("it is neither UTF-8, UTF-16 nor Windows-1252")
    return match.encoding


def next_line(stream: TextIO, source: str) -> str:
    line = stream.readline(limits.LINE_CHARACTERS + 1)
    limits.within(source, len(line), limits.LINE_CHARACTERS, "characters on a line")
    return as_text(line, source)


def as_text(text: str, source: str) -> str:
    if "\0" in text:
        raise Refusal(
            f"{source}: it is not text. Tables are read from text, gzip, Excel and Parquet files; "
            "unpack or export anything else first."
        )
    return text


def tidy(cell: str) -> str:
    """`cell` without surrounding or invisible spaces, and with its accents stored one way."""
    if cell.isascii():
        return cell.strip()
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).strip()

"""Numbers written with a decimal point or a decimal comma, with or without thousands marks."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ici_assets.cohorts.config import Source
from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.spelling import MISSING

NUMBER_LIKE = re.compile("[+\N{MINUS SIGN}-]?[.,]?\\d[\\d.,' \u00a0\u202f]*([eE][+-]?\\d+)?")
OTHER_MARK = {".": ",", ",": "."}
SPACES = "' \u00a0\u202f\u2019"


def is_number(cell: str) -> bool:
    return NUMBER_LIKE.fullmatch(cell) is not None


def _form(decimal: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}([{OTHER_MARK[decimal]}{SPACES}]\d{{3}})+"
    return rf"^[+-]?(({grouped}|\d+)([{decimal}]\d*)?|[{decimal}]\d+)(e[+-]?\d+)?$"


def _tidy(cells: Sequence[str | None]) -> pa.Array:
    text = pc.utf8_lower(pa.array(cells, pa.string(), from_pandas=True).fill_null(""))
    return pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "\N{MINUS SIGN}", "-")


def decimal_mark(cells: Sequence[str | None]) -> str | None:
    """The mark that more of `cells` need in order to be numbers. None if they do not tell."""
    text = _tidy(cells)
    points, commas = (pc.sum(pc.match_substring_regex(text, _form(m))).as_py() for m in ".,")
    return None if points == commas else "." if points > commas else ","


def two_way_number(cells: Sequence[str | None], separator: str | None) -> str | None:
    """A cell such as 1,234, which is in doubt when nothing else tells the decimal mark.

    1.234 is in doubt only between semicolons, or among whole numbers that all stay below 1,000.
    """
    text = _tidy(cells)
    hundreds = len(text.filter(pc.match_substring_regex(text, r"^\d{3}$")))
    marks = ".," if separator == ";" or (separator and hundreds > 0.05 * len(text)) else ","
    form = rf"^[+-]?[1-9]\d{{0,2}}[{marks}]\d{{3}}$"
    doubtful = text.filter(pc.match_substring_regex(text, form))
    return doubtful[0].as_py() if len(doubtful) else None


def refuse_two_way(
    cells: Sequence[str | None], source: str, separator: str | None, settings: Source
) -> None:
    if cell := two_way_number(cells, separator):
        lines = [settings.line(f'decimal: "{mark}"') for mark in ".,"]
        raise NeedsLine(
            f"{source}: the mark in {cell!r} may be for decimals or for thousands. State the "
            f"decimal mark.",
            *lines,
        )


def to_numbers(cells: Sequence[str | None], decimal: str) -> tuple[np.ndarray, np.ndarray]:
    """The numbers, NaN where there is none; and which cells are neither a number nor missing."""
    text = _tidy(cells)
    valid = pc.match_substring_regex(text, _form(decimal))
    plain = pc.replace_substring_regex(text, f"[{OTHER_MARK[decimal]}{SPACES}+]", "")
    numbers = pc.if_else(valid, pc.replace_substring(plain, ",", "."), None).cast(pa.float64())
    bad = pc.invert(pc.or_(valid, pc.is_in(text, pa.array(MISSING))))
    return numbers.to_numpy(zero_copy_only=False), bad.to_numpy(zero_copy_only=False)

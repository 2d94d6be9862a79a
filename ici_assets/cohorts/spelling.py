"""Comparing what people typed."""

import re
import unicodedata
from typing import TypeVar

T = TypeVar("T")

TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average", re.IGNORECASE)
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", ".", "-", "--", "?", "\N{EN DASH}"}
    | {"'--", "\N{EM DASH}", "[not available]", "[not applicable]", "[unknown]", "[not evaluated]"}
)


def key(text: str) -> str:
    """`text` without letter case, spaces or punctuation: `OS.time` and `os_time` are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).lower()


def words(text: str) -> str:
    """Its words and numbers in lower case: `Liu2019` and `liu_2019` are both `liu 2019`."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text.lower()))


def mentions(text: str, name: str) -> bool:
    """Whether `text` has the `words` of `name` in a row: `Liu et al. 2019 TPM` has `liu_2019`."""
    pattern = "( et al)? ?".join(words(name).split())
    return bool(pattern) and re.search(rf"\b{pattern}\b", words(text)) is not None


def meanings(spellings: dict[T, str]) -> dict[str, T]:
    """Invert {meaning: "one spelling, another"} for look-up by `key`."""
    return {key(word): meaning for meaning, words in spellings.items() for word in words.split(",")}

"""The parts that messages are made of."""

import difflib
import json
from collections.abc import Iterable

from ici_assets.cohorts.cohort import Finding


def examples(names: Iterable[object], most: int = 5) -> str:
    """The first few distinct names in sorted order, and how many more there are."""
    distinct = sorted({str(name) for name in names})
    shown = ", ".join(repr(name[:60]) for name in distinct[:most])
    return shown if len(distinct) <= most else f"{shown} and {len(distinct) - most:,} more"


def nearest(name: str, known: list[str]) -> str:
    """A question that offers the closest of `known`, or else a list of them all."""
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"Known: {', '.join(known)}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    """`text` as a YAML string."""
    return json.dumps(text, ensure_ascii=False)


def add_line(*lines: str) -> str:
    """The advice to add one of `lines` to cohort.yaml."""
    return "Add to cohort.yaml: " + " or ".join(f"`{line}`" for line in lines)


class Findings(list[Finding]):
    def note(self, message: str) -> None:
        self.append(Finding("note", message))

    def repair(self, message: str) -> None:
        self.append(Finding("repair", message))

"""A table's columns under standard names: the `columns`, `values`, `constants` and `where` keys."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ici_assets.cohorts.config import RecordSource
from ici_assets.cohorts.numerals import decimal_mark, refuse_two_way, to_numbers
from ici_assets.cohorts.records import Records
from ici_assets.cohorts.spelling import MISSING, key
from ici_assets.cohorts.wording import add_line, examples, nearest, quoted
from ici_assets.errors import Refusal
from ici_assets.frames import each_distinct

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
UNKNOWN = frozenset(
    key(word)
    for word in (
        *("unknown", "unk", "missing", "none", "nd", "not done", "not available", "not reported"),
        *("not applicable", "not assessed", "not evaluated", "not evaluable", "ne", "pending"),
    )
)


def headings_named(settings: RecordSource) -> set[str]:
    """The keys of the headings that cohort.yaml refers to."""
    stated = [name for name in settings.columns.values() if name]
    inside = [part for name in stated for part in PLACEHOLDER.findall(name)]
    return {key(name) for name in (*stated, *inside, *settings.where)}


class Fields:
    """Finds each field by what cohort.yaml says, or else by the headings that it usually has."""

    def __init__(
        self, records: Records, settings: RecordSource, spellings: Mapping[str, str]
    ) -> None:
        self.source, self.settings, self.separator = records.source, settings, records.separator
        self.frame = records.frame.assign(**settings.constants)
        self.spellings = spellings
        self.heading: dict[str, str] = {name: name for name in settings.constants}
        for field, stated in settings.columns.items():
            if field not in spellings:
                raise Refusal(
                    f"cohort.yaml: {settings.section}.columns has the unknown key `{field}`. "
                    + nearest(field, list(spellings))
                )
            if stated:
                self.heading[field] = self._stated(stated)
        for field in spellings:
            if field not in settings.columns and field not in self.heading:
                self.detect(field)
        for name in settings.values:
            if name not in self.heading:
                self._existing(name)

    def detect(self, field: str) -> None:
        if names := self.candidates(field):
            self.heading[field] = names[0]

    def candidates(self, field: str) -> list[str]:
        """The free headings that `field` is known to have, the likeliest first."""
        free = [name for name in self.frame if name not in self.heading.values()]
        names: list[str] = []
        for spelling in (field, *self.spellings[field].split(",")):
            alike = [name for name in free if key(name) == key(spelling) and name not in names]
            if field in alike and f"{field}'" not in alike:
                alike = [field]
            if not names and any(not self.frame[n].equals(self.frame[alike[0]]) for n in alike):
                raise Refusal(
                    f"{self.source}: {examples(alike)} could each be {field}. Remove or name one. "
                    + add_line(self.line(field, alike[0]))
                )
            names += alike
        return names

    def _stated(self, stated: str) -> str:
        """The heading, after making the column if it is a template such as {Study}_{PtID}."""
        if stated in self.frame or not PLACEHOLDER.search(stated):
            return self._existing(stated)
        made, blank = pd.Series("", self.frame.index), pd.Series(False, self.frame.index)
        for n, part in enumerate(PLACEHOLDER.split(stated)):
            cells = self.frame[self._existing(part)] if n % 2 else part
            blank |= bool(n % 2) and cells == ""
            made += cells
        self.frame[stated] = made.mask(blank, "")
        return stated

    def _existing(self, name: str) -> str:
        alike = [name] if name in self.frame else [n for n in self.frame if key(n) == key(name)]
        if not alike:
            raise Refusal(
                f"{self.source}: it has no column {name!r}, which cohort.yaml names. "
                + nearest(name, list(self.frame))
            )
        return alike[0]

    def passes_filter(self) -> pd.Series:
        passes = pd.Series(True, self.frame.index)
        for name, wanted in self.settings.where.items():
            cells = self.frame[self.heading.get(name) or self._existing(name)]
            matches = cells.str.lower().isin([value.lower() for value in wanted])
            if not matches.any():
                raise Refusal(
                    f"{self.source}: cohort.yaml keeps the rows where {name} is "
                    f"{examples(wanted)}, but it is {examples(cells)}."
                )
            passes &= matches
        return passes

    def line(self, field: str, heading: str | None) -> str:
        return self.settings.line(f"columns: {{{field}: {quoted(heading) if heading else 'null'}}}")

    def others(self) -> list[str]:
        return [name for name in self.frame if name not in self.heading.values()]

    def text(self, name: str) -> pd.Series:
        """A field's or a heading's cells after the `values` key. None where missing."""
        heading = self.heading.get(name, name)
        cells = self.frame[heading]
        stated = {
            old.lower(): new
            for column, changes in self.settings.values.items()
            if column == name or key(column) == key(heading)
            for old, new in changes.items()
        }

        def meaning(cell: str) -> str | None:
            meant = stated.get(cell.lower(), cell)
            return None if meant is None or meant.lower() in MISSING else meant

        return each_distinct(cells, meaning)

    def decoded(self, field: str, meaning: Callable[[str], Any], expected: str) -> pd.Series:
        """Each cell's `meaning`, which is None for a cell that is not understood."""
        cells = self.text(field)
        meant = each_distinct(cells, meaning)
        self._refuse_strange(field, cells, cells[meant.isna()].dropna().unique(), expected)
        return meant

    def numbers(self, field: str) -> pd.Series:
        """A field that is a number, and not a negative one."""
        cells = self.text(field)
        decimal = self.decimal(cells)
        if decimal is None:
            refuse_two_way(cells.tolist(), self.source, self.separator, self.settings)
        numbers, bad = to_numbers(cells.tolist(), decimal or ".")
        strange = cells[bad | (numbers < 0) | np.isinf(numbers)]
        self._refuse_strange(field, cells, strange.unique(), "a number, 0 or more")
        return pd.Series(numbers, cells.index)

    def decimal(self, cells: pd.Series) -> str | None:
        """The decimal mark of a column, going by the whole table if the column does not tell."""
        if mark := self.settings.decimal or decimal_mark(cells.tolist()):
            return mark
        in_doubt = cells.dropna().astype(str).str.fullmatch(r"-?\d+[.,]\d{3}").any()
        return decimal_mark(self.frame.to_numpy().ravel().tolist()) if in_doubt else "."

    def _refuse_strange(
        self, field: str, cells: pd.Series, strange: Iterable[str], expected: str
    ) -> None:
        if strange := sorted(cell for cell in strange if key(cell) not in UNKNOWN):
            line = self.settings.line(f"values: {{{field}: {{{quoted(strange[0])}: MEANING}}}}")
            raise Refusal(
                f"{self.source}: column {self.heading[field]!r} is read as {field}, and holds "
                f"{examples(strange)} (line {cells.index[cells == strange[0]][0]}). Expected: "
                f"{expected}. Give the meaning, or null for unknown. {add_line(line)}"
            )

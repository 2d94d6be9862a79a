"""How a step is declared."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

import pandas as pd

from ici_assets.settings import Settings
from ici_assets.store.table import Table

if TYPE_CHECKING:
    from ici_assets.pipeline.inputs import Inputs

Rows = dict[Table, pd.DataFrame]
"""What a step returns. A table that it leaves out is stored empty."""

Partners = Callable[[str, pd.DataFrame, Settings], Sequence[Sequence[str]]]
"""From a cohort's name and the `cohorts` table, indexed by name: groups of others that it reads."""


class Scope(Enum):
    """What a step runs for, in the order in which a refresh takes them."""

    REFERENCE = "once, before any cohort"
    COHORT = "each cohort, alone"
    BETWEEN = "each cohort, with finished partner cohorts"
    SUMMARY = "once, with every finished cohort"


@dataclass(frozen=True)
class Check:
    """A sign of doubtful data. It warns; output that breaks its schema is never stored."""

    table: Table
    name: str
    description: str
    fault: Callable[[pd.DataFrame], str | None]


@dataclass(frozen=True, eq=False)
class Step:
    """A function and all that it may read. Its result is kept until one of those changes."""

    build: Callable[[Inputs], Rows]
    scope: Scope
    group: str
    makes: tuple[Table, ...]
    """Each is an asset, named `prefix` + the table's name."""
    adds_to: tuple[Table, ...] = ()
    """Other steps' tables that it adds rows to."""
    prefix: str = ""
    reads: tuple[str, ...] = ()
    """Assets."""
    reference_files: tuple[str, ...] = ()
    """Attributes of `ReferenceFiles`."""
    optional_files: tuple[str, ...] = ()
    """Glob patterns in the reference directory, which may match nothing."""
    reads_landing: bool = False
    settings: tuple[str, ...] = ()
    partners: Partners | None = None
    checks: tuple[Check, ...] = ()
    full_only: bool = False
    """Run by `--full`. A plain run keeps its result while that is current, and then empties it."""

    @property
    def name(self) -> str:
        return self.prefix + (self.makes[0].name if self.prefix else self.build.__name__)

    @property
    def assets(self) -> dict[str, Table]:
        return {self.prefix + table.name: table for table in self.makes}


def step(**declaration: object) -> Callable[[Callable[[Inputs], Rows]], Step]:
    return lambda build: Step(build, **declaration)  # type: ignore[arg-type]

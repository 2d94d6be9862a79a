"""What a page is made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Listing:
    """A table under a heading that opens it."""

    title: str
    rows: pd.DataFrame
    opened: bool = False


@dataclass(frozen=True)
class Piece:
    """Blocks that are made only if the earlier page has none from the same rows."""

    make: Callable[[], Sequence["Block"]]
    made_from: Sequence[pd.DataFrame | str | None]
    """All that decides them. A frame's index does not count."""


Block = str | Figure | Listing | Piece | None
"""A string is a paragraph. None, and a table without rows, are left out."""


def drawing(draw: Callable[..., Figure | None], *arguments: pd.DataFrame | str | None) -> Piece:
    return Piece(lambda: [draw(*arguments)], (draw.__name__, *arguments))


def filled(blocks: Sequence[Block]) -> list[Block]:
    return [b for b in blocks if b is not None and (not isinstance(b, Listing) or len(b.rows))]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block] = ()
    by_cohort: Mapping[str, Sequence[Block]] = field(default_factory=dict)
    """Shown one cohort at a time."""
    needs: str = ""
    """Said instead when there is nothing to show."""

    @property
    def anchor(self) -> str:
        return self.title.lower().replace(",", "").replace(" ", "-")

    @property
    def shared(self) -> list[Block]:
        return filled(self.blocks)

    @property
    def pages(self) -> dict[str, list[Block]]:
        return {name: own for name, blocks in self.by_cohort.items() if (own := filled(blocks))}

    def figures(self) -> Iterator[Figure]:
        for blocks in (self.blocks, *self.by_cohort.values()):
            yield from (block for block in blocks if isinstance(block, Figure))

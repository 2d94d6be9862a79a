"""Copying the pieces of an earlier page whose rows have not changed, as drawing them is slow."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import matplotlib
import pandas as pd
from markupsafe import Markup

from ici_assets.pipeline.code_version import code_version
from ici_assets.report.content import Block, Piece, Section, filled
from ici_assets.report.stamp import report_code

# No name can imitate these, because the page escapes every <.
_START, _END = Markup("<!-- piece {} -->"), Markup("<!-- end of piece -->")


class Pieces:
    def __init__(self, earlier_page: str, simulated: bool) -> None:
        self._shared = f"{report_code()} {code_version()} {matplotlib.__version__} {simulated}"
        found = re.finditer(f"{_START.format('([0-9a-f]+)')}.*?{_END}", earlier_page, re.DOTALL)
        self._earlier = {piece[1]: Markup(piece[0]) for piece in found}

    def put_in(self, section: Section) -> Section:
        """The section with each of its pieces copied or made."""
        pages = {name: list(self._blocks(blocks)) for name, blocks in section.by_cohort.items()}
        return replace(section, blocks=list(self._blocks(section.blocks)), by_cohort=pages)

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[Block]:
        for block in blocks:
            if not isinstance(block, Piece):
                yield block
            elif (key := self._key(block)) in self._earlier:
                yield self._earlier[key]
            elif made := filled(block.make()):
                yield from (_START.format(key), *made, _END)

    def _key(self, piece: Piece) -> str:
        texts = [
            (list(each), each.to_json(orient="values", double_precision=15))
            if isinstance(each, pd.DataFrame)
            else each
            for each in piece.made_from
        ]
        return hashlib.sha256(repr((self._shared, texts)).encode()).hexdigest()

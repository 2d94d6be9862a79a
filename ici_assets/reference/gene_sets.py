"""Gene sets from a GMT file: a name, a description and the genes on each line."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ici_assets.errors import Refusal
from ici_assets.files.text import open_text, tidy
from ici_assets.reference.columns import reading_reference
from ici_assets.reference.genes import GeneNames


@dataclass(frozen=True)
class GmtLine:
    path: Path
    name: str
    description: str
    genes: tuple[str, ...]


def read_gmt(path: Path, genes: GeneNames) -> dict[str, tuple[str, ...]]:
    """Each set's approved symbols, sorted and listed once. Unknown genes are dropped."""
    return {line.name: approved for line, approved in _sets(path, genes)}


def read_signature_lines(path: Path, names: GeneNames) -> Iterator[GmtLine]:
    """Unlike a pathway, a signature keeps its unknown genes: they count against its coverage."""
    for line, approved in _sets(path, names):
        if not approved:
            raise Refusal(f"{path}: the set {line.name!r} names no human gene.")
        about = line.description
        if names.approve([about])[0] == about and about not in (line.name, *line.genes):
            raise Refusal(
                f"{path}: the set {line.name!r} has the gene {about} in its second column, which "
                "is for a description. Put one there, or leave it empty."
            )
        yield replace(line, genes=tuple(sorted(set(names.approve_or_keep(line.genes).values()))))


def _sets(path: Path, genes: GeneNames) -> list[tuple[GmtLine, tuple[str, ...]]]:
    """Each set as it is written, with its approved symbols, in the order of the names."""
    sets: dict[str, tuple[GmtLine, tuple[str, ...]]] = {}
    for number, line in _lines(path):
        approved = tuple(sorted(set(filter(None, genes.approve(line.genes)))))
        if sets.setdefault(line.name, (line, approved))[1] != approved:
            raise Refusal(f"{path}: line {number} defines {line.name!r} again, with other genes.")
    if not any(approved for _, approved in sets.values()):
        raise Refusal(f"{path}: it holds no set of human genes.")
    return [sets[name] for name in sorted(sets)]


def _lines(path: Path) -> Iterator[tuple[int, GmtLine]]:
    with reading_reference(path), open_text(path, str(path)) as stream:
        for number, text in enumerate(stream, start=1):
            cells = [tidy(cell) for cell in next(csv.reader([text], delimiter="\t"), [])]
            if not any(cells) or cells[0].startswith("#"):
                continue
            if len(cells) < 3:
                raise Refusal(
                    f"{path}: line {number} is not a name, a description and genes, separated by "
                    "tabs."
                )
            name, description, *genes = cells
            yield number, GmtLine(path, name, description, tuple(filter(None, genes)))

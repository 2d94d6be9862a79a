"""Which row of an expression table is its header, and which columns hold values."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ici_assets.cohorts.cohort import Unit
from ici_assets.cohorts.config import ExpressionSource
from ici_assets.cohorts.numerals import is_number
from ici_assets.cohorts.spelling import MISSING, TOTAL, key
from ici_assets.cohorts.tables import SHORT_HEADER, Row, Table
from ici_assets.cohorts.wording import Findings, examples
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.reference.genes import GeneNames

IDENTIFIER_HEADINGS = re.compile(
    r"|x|id|idref|name|rownames|index|unnamed0|trackingid|featureid|(gene|hugo|hgnc)?symbols?"
    r"|genes?(id|name)?s?|(ensembl|entrez)(gene)?(id)?|samples?(id|name)?|patient(id)?"
)
ANNOTATION_HEADINGS = re.compile(
    r"description|chr|chrom(osome)?|seqnames?|(gene)?(start|end|stop)(position)?|strand|width"
    r"|(gene|eff|effective)?length|(gene)?(bio)?type|transcriptids?|locus|total|sum|(base)?mean"
)
# What HTSeq, STAR and people write among the genes.
SUMMARY_ROW = re.compile(
    rf"__\w+|n_(unmapped|multimapping|nofeature|ambiguous)|{TOTAL.pattern}"
    r"|no_feature|ambiguous|too_low_aqual|not_aligned|alignment_not_unique",
    re.IGNORECASE,
)
STAR_HEADER = ["gene_id", "unstranded", "stranded_first", "stranded_second"]
# The columns of one sample's file from STAR, the GDC, Salmon or RSEM. The first is the default.
QUANTITIES: dict[str, Unit] = {
    "unstranded": "counts",
    "strandedfirst": "counts",
    "strandedsecond": "counts",
    "tpm": "tpm",
    "tpmunstranded": "tpm",
    "fpkm": "fpkm",
    "fpkmunstranded": "fpkm",
    "fpkmuqunstranded": "fpkm",
    "numreads": "counts",
    "expectedcount": "counts",
    "count": "counts",
    "counts": "counts",
}


@dataclass(frozen=True)
class Layout:
    header: list[str]
    above: int
    """How many lines there are above the first row of values."""
    width: int
    labels: list[int]
    """The columns that may name the rows."""
    values: list[int]
    one_sample: bool = False
    """The file holds one sample and does not name it."""
    unit: Unit | None = None
    promised_rows: int | None = None


def find_layout(
    table: Table, settings: ExpressionSource, unit: Unit | None, genes: GeneNames, found: Findings
) -> Layout:
    is_gct = table.head[0].cells[0] in ("#1.2", "#1.3")
    layout = _gct_layout(table) if is_gct else _plain_layout(table, genes, found)
    header = layout.header
    if settings.gene_column:
        layout = replace(layout, labels=[_position(table, header, settings.gene_column)])
    ignored = {key(name) for name in settings.ignore_columns}
    values = [n for n in layout.values if not header[n] or key(header[n]) not in ignored]
    values = [n for n in values if n not in layout.labels]
    if not values:
        raise Refusal(f"{table.source}: no column holds numbers. Its header is {examples(header)}.")
    if settings.value_column:
        quantity = _position(table, header, settings.value_column)
    elif all(key(header[n]) in QUANTITIES for n in values):
        order = [name for name in QUANTITIES if QUANTITIES[name] == unit] + list(QUANTITIES)
        quantity = min(values, key=lambda n: order.index(key(header[n])))
        if len(values) > 1:
            found.note(f"Expression is taken from the column {header[quantity]!r} of each file.")
    else:
        return replace(layout, values=values)
    stated = QUANTITIES.get(key(header[quantity]))
    return replace(layout, values=[quantity], one_sample=True, unit=stated)


def _position(table: Table, header: list[str], name: str) -> int:
    keys = [key(heading) for heading in header]
    if key(name) not in keys:
        raise Refusal(f"{table.source}: it has no column {name!r}, only {examples(header, 12)}.")
    return keys.index(key(name))


def _gct_layout(table: Table) -> Layout:
    """Line 2 counts genes and samples and, from version 1.3, the annotations of each."""
    sizes = " ".join(table.head[1].cells).split() if len(table.head) > 3 else []
    if len(sizes) not in (2, 4) or not all(size.isdecimal() for size in sizes):
        raise Refusal(f"{table.source}: line 2 of a GCT file should count its genes and samples.")
    rows, samples, about_genes, about_samples = [*map(int, sizes), 1, 0][:4]
    limits.within(table.source, rows * samples, limits.MATRIX_CELLS, "cells")
    header, first = table.head[2], 1 + about_genes
    if header.extent != first + samples:
        raise Refusal(
            f"{table.source}: line 2 promises {samples:,} samples, and the header names "
            f"{header.extent - first:,}."
        )
    return Layout(
        header=header.cells,
        above=header.line + about_samples,
        width=len(header.cells),
        labels=list(range(first)),
        values=list(range(first, header.extent)),
        promised_rows=rows,
    )


def _plain_layout(table: Table, genes: GeneNames, found: Findings) -> Layout:
    top = _top_row(table)
    header, above, unnamed = top.cells, top.line, False
    if _is_data(top, table, genes):
        header, unnamed = _implied_header(table, top)
        above -= 1
    body = [row for row in table.head if row.line > above and not row.is_comment]
    if not body:
        raise Refusal(f"{table.source}: it has a header and no values.")
    header = header[: Row(0, header).extent]
    limits.within(table.source, len(header) - 1, limits.GENES, "columns")
    extent = max(row.extent for row in body)
    if extent == len(header) + 1 and not IDENTIFIER_HEADINGS.fullmatch(key(header[0])):
        header = ["", *header]
        found.repair(f"{table.source}: {SHORT_HEADER}")
    body = [row for row in body if row.filled > 1 and not SUMMARY_ROW.fullmatch(row.cells[0])]
    columns = [[row.cells[n] for row in body if n < len(row.cells)] for n in range(len(header))]
    labels, values, annotations = _column_roles(header, columns)
    if annotations and not all(key(header[n]) in QUANTITIES for n in values):
        found.note(f"{table.source}: {examples(annotations)} are not samples, and are left out.")
    width = max([len(header), *(len(row.cells) for row in body[:1])])
    return Layout(header, above, width, labels, values, one_sample=unnamed)


def _column_roles(
    header: list[str], columns: list[list[str]]
) -> tuple[list[int], list[int], list[str]]:
    """The columns that may name the rows, those of values, and the headings of the rest."""
    used = [n for n, name in enumerate(header) if name or any(columns[n])]
    if len(used) > 2 and _numbers_the_rows(header[used[0]], columns[used[0]], columns[used[1]]):
        del used[0]
    named, texts, annotations = [], [], []
    values: list[int] = []
    for n in used:
        name = key(header[n])
        if ANNOTATION_HEADINGS.fullmatch(name) and n != used[0]:
            annotations.append(header[n])
        elif IDENTIFIER_HEADINGS.fullmatch(name) and (
            n == used[0] or _names_rows(name, columns[n])
        ):
            named.append(n)
        elif _is_text(columns[n]) and not (values and any(map(is_number, columns[n]))):
            texts.append(n)
        else:
            values.append(n)
    # Numbers in the first column are identifiers, unless another column names the rows.
    numbered = re.search("gene|entrez|ncbi|id$", key(header[used[0]])) or not (named or texts)
    if values[:1] == used[:1] and numbered:
        named.insert(0, values.pop(0))
    annotations += [header[n] for n in texts if values and n > values[0] and named]
    return named + texts, values, annotations


def _top_row(table: Table) -> Row:
    """The first row that is neither a comment nor a title."""
    rows = [row for row in table.head if not row.is_marked]
    widest = max((row.filled for row in rows), default=0)
    if widest < 2:
        raise Refusal(
            f"{table.source}: it has no columns of values. They should be separated by tabs, "
            "commas or semicolons."
        )
    for row, below in pairwise(rows):
        narrow = widest > 2 and row.filled * 2 <= widest and not any(map(is_number, row.cells[1:]))
        above_header = row.filled < below.filled and not any(map(is_number, below.cells[1:]))
        if not narrow and not above_header and not (row.filled == 1 == below.filled):
            return row
    return rows[-1]


def _is_data(row: Row, table: Table, genes: GeneNames) -> bool:
    """Whether the top row holds values, and not samples that are named by numbers."""
    first, *rest = row.cells[: row.extent]
    if not rest or IDENTIFIER_HEADINGS.fullmatch(key(first)):
        return False
    if not all(is_number(cell) or cell.lower() in MISSING for cell in rest):
        return False
    if row.extent < max(other.extent for other in table.head) and is_number(first):
        return False
    named_gene = (
        SUMMARY_ROW.fullmatch(first) or first.startswith("ENS") or genes.approve([first])[0]
    )
    return len(rest) == 1 or bool(named_gene) or len(set(rest)) < len(rest)


def _implied_header(table: Table, top: Row) -> tuple[list[str], bool]:
    """The header of a table that starts with values, and whether its sample has no name."""
    comments = [row for row in table.head if row.line < top.line and row.is_marked]
    if comments and comments[-1].extent == top.extent:
        return comments[-1].cells, False
    if top.extent == 2:
        return ["gene_id", "value"], True
    if top.extent == len(STAR_HEADER) and SUMMARY_ROW.fullmatch(top.cells[0]):
        return STAR_HEADER, True
    raise Refusal(
        f"{table.source}: line {top.line} holds values, and no header above it names the samples."
    )


def _is_text(cells: list[str]) -> bool:
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return sum(map(is_number, given)) * 2 < len(given)


def _names_rows(name: str, cells: list[str]) -> bool:
    """A column called `sample` may be a sample, but one called `entrez_id` is not."""
    return _is_text(cells) or (len(name) > 1 and not name.startswith(("sample", "patient")))


def _numbers_the_rows(name: str, cells: list[str], next_cells: list[str]) -> bool:
    unnamed = key(name) in ("", "x", "index", "unnamed0", "no", "nr", "row")
    return unnamed and all(cell.isdecimal() for cell in cells) and _is_text(next_cells)

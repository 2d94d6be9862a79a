"""One expression table, or a file per sample, as a sorted matrix of genes x samples."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from ici_assets.cohorts.cohort import RawExpression, Unit
from ici_assets.cohorts.config import ClinicalSource, CohortConfig, ExpressionSource
from ici_assets.cohorts.gene_identifiers import approved_symbols, note_collisions, require_human
from ici_assets.cohorts.matrix import read_blocks
from ici_assets.cohorts.matrix_layout import IDENTIFIER_HEADINGS, SUMMARY_ROW, Layout, find_layout
from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.records import read_records
from ici_assets.cohorts.sample_ids import apply_pattern
from ici_assets.cohorts.sources import Files
from ici_assets.cohorts.spelling import MISSING, key
from ici_assets.cohorts.tables import Table
from ici_assets.cohorts.units import settle_unit
from ici_assets.cohorts.wording import Findings, counted, examples, quoted
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.reference.genes import GeneNames

FILE_SUFFIX = re.compile(
    r"([._-]?(readspergene\.out\.tab|quant\.genes\.sf)|[._-](gz|txt|tsv|csv|tab|sf|xlsx?|parquet"
    r"|htseq|counts?|genes|results|rna_seq|augmented_star_gene_counts|fpkm|tpm))+$",
    re.IGNORECASE,
)
SHARED_IDS = (
    "Give each its own. A sample_id_pattern leaves the ids whole if its groups are named, as in "
    "(?P<patient_id>...)."
)


@dataclass(frozen=True)
class Matrix:
    genes: list[str]
    samples: list[str]
    values: np.ndarray
    unit: Unit | None


def read_expression(
    files: Files,
    names: list[str],
    settings: ExpressionSource,
    config: CohortConfig,
    genes: GeneNames,
    found: Findings,
) -> tuple[RawExpression, pd.DataFrame]:
    """The matrix, and what the id pattern says of each of its samples."""
    source = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1:,} more"
    limits.within(source, len(names), limits.SAMPLES, "files")
    sheet = _sample_sheet(files, settings)
    parts: list[Matrix] = []
    for name in names:
        for table in files.tables(name, settings):
            layout = find_layout(table, settings, config.expression_unit, genes, found)
            part = _read_matrix(table, layout, settings, genes, found)
            if layout.one_sample:
                part = replace(part, samples=[_sample_of_file(name, sheet)])
            # Thousands of files share one list of genes.
            same_genes = parts and part.genes == parts[0].genes
            parts.append(replace(part, genes=parts[0].genes) if same_genes else part)
    matrix = _side_by_side(parts, source, found)
    del parts, part
    described = apply_pattern(filter(None, matrix.samples), settings, source)
    matrix = replace(matrix, samples=[described["sample_id"].get(n, "") for n in matrix.samples])
    values = _sorted_frame(matrix, source, found)
    symbols = approved_symbols(values.index, source, genes, found)
    require_human(symbols, source, config.species == "human", values.columns)
    note_collisions(values.index, symbols, source, found)
    if matrix.unit and config.expression_unit not in (None, matrix.unit):
        raise NeedsLine(
            f"{source}: the column that is read holds {matrix.unit}, which contradicts the unit "
            f"{config.expression_unit}.",
            f"expression_unit: {matrix.unit}",
        )
    declared = config.expression_unit or matrix.unit
    unit = settle_unit(values.to_numpy(), declared, config.log_offset, source, found)
    described = described[described["sample_id"].isin(values.columns)].set_index("sample_id")
    return RawExpression(values, symbols, unit, config.log_offset), described


def _read_matrix(
    table: Table, layout: Layout, settings: ExpressionSource, genes: GeneNames, found: Findings
) -> Matrix:
    headings = [layout.header[n] for n in layout.values]
    genes_in_header = _share_of_genes(headings, genes)
    if genes_in_header < 0.1 and settings.samples_in != "rows":
        limits.within(table.source, len(headings), limits.SAMPLES, "samples")
    blocks = read_blocks(table, layout)
    if not blocks:
        raise Refusal(f"{table.source}: it has a header and no values.")
    columns = [
        [cell for block in blocks for cell in block.labels[n]] for n in range(len(layout.labels))
    ]
    values = _stacked([blocks.pop(0).values for _ in range(len(blocks))])
    shares = [_share_of_genes(column, genes) for column in columns]
    if not layout.one_sample and _samples_in_rows(table, settings, max(shares), genes_in_header):
        found.note(f"{table.source}: samples are in rows and genes in columns.")
        return Matrix(headings, columns[0], values.T, layout.unit)
    # The first column names the genes, unless it holds probes or the like.
    best = next(n for n, share in enumerate(shares) if share >= max(shares) / 2)
    names, heading = columns[best], layout.header[layout.labels[best]]
    if len(columns) > 1:
        found.note(f"Genes are named by the column {heading!r}.")
    is_stated = settings.gene_column or IDENTIFIER_HEADINGS.fullmatch(key(heading))
    if not is_stated and all(map(str.isdecimal, names)) and shares[best] < 0.45:
        line = settings.line(f"gene_column: {quoted(heading)}")
        raise NeedsLine(
            f"{table.source}: no column names the genes, unless the numbers under {heading!r} are "
            f"Entrez ids. If they are, say so.",
            line,
        )
    if len(names) > 20 and names[0] in "01" and _count_up(names):
        raise Refusal(f"{table.source}: its rows are numbered, and no column names their genes.")
    return Matrix(names, headings, values, layout.unit)


def _stacked(blocks: list[np.ndarray]) -> np.ndarray:
    """Like `np.concatenate`, but each block is let go once it is copied."""
    values = np.empty((sum(map(len, blocks)), blocks[0].shape[1]), np.float32)
    start = 0
    while blocks:
        block = blocks.pop(0)
        values[start : start + len(block)] = block
        start += len(block)
    return values


def _count_up(names: list[str]) -> bool:
    return all(name == str(number) for number, name in enumerate(names, int(names[0] or 0)))


def _share_of_genes(names: list[str], genes: GeneNames) -> float:
    """How much `names` look like genes. Numbers count half, and a handful counts for little."""
    sample = sorted(names)[:: len(names) // 2000 + 1]
    approved = zip(sample, genes.approve(sample), strict=True)
    hits = sum(0.5 if name.isdecimal() else 1 for name, symbol in approved if symbol)
    return hits / (len(sample) + 5)


def _samples_in_rows(
    table: Table, settings: ExpressionSource, in_rows: float, in_header: float
) -> bool:
    if settings.samples_in:
        return settings.samples_in == "rows"
    if in_header <= in_rows or in_header < 0.05:
        return False
    if in_header > 1.5 * in_rows:
        return True
    lines = [settings.line(f"samples_in: {side}") for side in ("columns", "rows")]
    raise NeedsLine(f"{table.source}: both its rows and its columns look like genes.", *lines)


def _sample_sheet(files: Files, settings: ExpressionSource) -> dict[str, str]:
    """Sample ids by file name. Normal tissue has the id "", and so is left out."""
    stated = settings.sample_sheet
    sheet = {}
    for name in files.named(stated) if stated else files.matching("*gdc_sample_sheet*"):
        for table in files.tables(name, ClinicalSource()):
            frame = read_records(table, {"filename"}, Findings()).frame.rename(columns=key)
            if not {"filename", "sampleid"} <= set(frame):
                raise Refusal(f"{name}: a sample sheet needs the columns File Name and Sample ID.")
            for row in frame.to_dict("records"):
                normal = "normal" in f"{row.get('sampletype')} {row.get('tissuetype')}".lower()
                sheet[row["filename"].removesuffix(".gz")] = "" if normal else row["sampleid"]
    return sheet


def _sample_of_file(name: str, sheet: dict[str, str]) -> str:
    path = PurePosixPath(name)
    own = FILE_SUFFIX.sub("", f"/{path.name}").removeprefix("/") or path.parent.name or path.stem
    return sheet.get(path.name.removesuffix(".gz"), own)


def _side_by_side(parts: list[Matrix], source: str, found: Findings) -> Matrix:
    if len(parts) == 1:
        return parts[0]
    if len(units := {part.unit for part in parts}) > 1:
        raise Refusal(f"{source}: the files come from different programs, in different units.")
    samples = [sample for part in parts for sample in part.samples]
    limits.within(source, len(samples) * len(parts[0].genes), limits.MATRIX_CELLS, "cells")
    if all(part.genes is parts[0].genes for part in parts):
        values = np.hstack([part.values for part in parts])
        return Matrix(parts[0].genes, samples, values, units.pop())
    frames = [pd.DataFrame(part.values, pd.Index(part.genes)) for part in parts]
    # The n-th row of a repeated gene in one file meets its n-th row in the others.
    numbered = [frame.set_index(frame.groupby(level=0).cumcount(), append=True) for frame in frames]
    joined = pd.concat(numbered, axis=1)
    if partial := len(joined) - min(map(len, frames)):
        found.note(f"{source}: some files lack up to {counted(partial, 'gene')}, left missing.")
    genes = list(joined.index.get_level_values(0))
    return Matrix(genes, samples, joined.to_numpy(np.float32), units.pop())


def _sorted_frame(matrix: Matrix, source: str, found: Findings) -> pd.DataFrame:
    """Only the rows that are genes and the samples that were measured, both in order."""
    values, genes, samples = matrix.values, matrix.genes, matrix.samples
    highest = np.fmax.reduce(values, axis=1)
    if summary := {name for name in genes if SUMMARY_ROW.fullmatch(name)}:
        found.repair(f"{source}: the summary rows {examples(summary)} are left out.")
    unnamed = [n for n, name in enumerate(genes) if name.lower() in MISSING]
    if lost := np.count_nonzero(~np.isnan(highest[unnamed])):
        found.repair(f"{source}: {counted(int(lost), 'row')} without a gene, left out.")
    skipped = {*summary, *(genes[n] for n in unnamed)}
    rows = [
        n
        for n, name in enumerate(genes)
        if name not in skipped and not (np.isnan(highest[n]) and re.search(r"^[#!]|\s", name))
    ]
    is_gene = np.zeros((len(genes), 1), bool)
    is_gene[rows] = True
    top = np.fmax.reduce(values, axis=0, where=is_gene, initial=0)
    bottom = np.fmin.reduce(values, axis=0, where=is_gene, initial=0)
    if np.isinf(top).any() or np.isinf(bottom).any():
        row, column = np.argwhere(np.isinf(values) & is_gene)[0]
        raise Refusal(
            f"{source}: {genes[row]!r} is infinite in {samples[column]!r}. If it is the logarithm "
            "of zero, add an offset before taking logarithms."
        )
    measured = (top != 0) | (bottom != 0)
    if empty := [name for name, has in zip(samples, measured, strict=True) if name and not has]:
        found.repair(f"{source}: {examples(empty)} hold only zeros or blanks, and are left out.")
    if nameless := sum(has for name, has in zip(samples, measured, strict=True) if not name):
        found.repair(
            f"{source}: {counted(nameless, 'sample')} left out, for having no name or for being "
            "normal tissue in the sample sheet."
        )
    columns = sorted(
        (n for n, name in enumerate(samples) if name and measured[n]), key=samples.__getitem__
    )
    if not columns:
        raise Refusal(f"{source}: no named sample holds a value other than zero.")
    limits.within(source, len(columns), limits.SAMPLES, "samples")
    if twice := [name for name, n in Counter(samples[n] for n in columns).items() if n > 1]:
        raise Refusal(f"{source}: more than one sample has the id {examples(twice)}. {SHARED_IDS}")
    times = Counter(genes)
    # Rows of one identifier are ordered by their values, so that the file's order leaves no trace.
    rows.sort(
        key=lambda n: (genes[n], values[n, columns].tobytes() if times[genes[n]] > 1 else b"")
    )
    index = pd.Index([genes[n] for n in rows], name="gene")
    header = pd.Index([samples[n] for n in columns], name="sample_id")
    return pd.DataFrame(_taken(values, rows, columns), index, header, copy=False)


def _taken(values: np.ndarray, rows: list[int], columns: list[int]) -> np.ndarray:
    """`values[np.ix_(rows, columns)]`, faster for working on pieces that fit the cache."""
    taken, picked = np.empty((len(rows), len(columns)), np.float32), np.array(columns)
    for start in range(0, len(rows), 256):
        piece = slice(start, start + 256)
        taken[piece] = values[rows[piece]].take(picked, axis=1)
    return taken

"""A MAF, or any table with a row per variant."""

import re

import pandas as pd

from ici_assets.cohorts.config import MutationSource
from ici_assets.cohorts.fields import Fields, headings_named
from ici_assets.cohorts.gene_identifiers import approved_symbols, require_human
from ici_assets.cohorts.records import read_records
from ici_assets.cohorts.sample_ids import apply_pattern
from ici_assets.cohorts.spelling import key
from ici_assets.cohorts.tables import Table
from ici_assets.cohorts.variant_classes import classification
from ici_assets.cohorts.wording import Findings, add_line, counted
from ici_assets.errors import Refusal
from ici_assets.reference.genes import GeneNames

HEADINGS = {
    "sample_id": "tumor sample barcode, sample, sample name, patient id, patient, pt id",
    "gene": "hugo symbol, gene symbol, gene name, symbol",
    "classification": "variant classification, effect, consequence, mutation type",
    "chromosome": "chrom, chr",
    "position": "start position, start, pos",
    "protein_change": "hgvsp short, amino acid change, protein syntax, aa change, hgvsp",
    "allele": "tumor seq allele2, alt, alternate sequence",
}
REQUIRED = ("sample_id", "gene", "classification")
COLUMN_TYPES = dict.fromkeys(HEADINGS, "string") | {"position": "Int64"}


def read_mutations(
    tables: list[Table], settings: MutationSource, human: bool, genes: GeneNames, found: Findings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The variants, and what the id pattern says of each sample that the files mention."""
    source = tables[0].source
    read = [_variants(table, settings, found) for table in tables]
    variants = pd.concat([part for part, _ in read], ignore_index=True)
    described = apply_pattern({name for _, ids in read for name in ids}, settings, source)
    variants["sample_id"] = variants["sample_id"].map(described["sample_id"])
    if nameless := variants["gene"].isna().sum():
        found.repair(f"{source}: {counted(nameless, 'variant')} without a gene, left out.")
    variants = variants.dropna(subset="gene")
    if variants.empty:
        raise Refusal(f"{source}: it holds no variant.")
    symbols = approved_symbols(variants["gene"].unique(), source, genes, found)
    require_human(symbols, source, human)
    variants = variants.assign(gene=variants["gene"].map(symbols).fillna(variants["gene"]))
    variants = variants.astype(COLUMN_TYPES)
    repeated = variants.duplicated() & variants["position"].notna()
    if repeated.any():
        found.repair(f"{source}: {counted(repeated.sum(), 'repeated variant')} counted once.")
    described = described.drop_duplicates("sample_id").set_index("sample_id")
    return variants[~repeated].drop(columns="allele"), described


def _variants(
    table: Table, settings: MutationSource, found: Findings
) -> tuple[pd.DataFrame, set[str]]:
    """The rows that pass the filter, and every sample: one filtered bare was still sequenced."""
    wanted = {key(name) for field, usual in HEADINGS.items() for name in (field, *usual.split(","))}
    wanted |= headings_named(settings)
    records = read_records(table, wanted, found, only=lambda name: key(name) in wanted)
    fields = Fields(records, settings, HEADINGS)
    for field, likeliest in (("gene", "hugosymbol"), ("sample_id", "tumorsamplebarcode")):
        # A MAF also has `Gene`, for the Ensembl id, and it is often blank.
        own = [name for name in fields.frame if key(name) == likeliest]
        if own and field not in settings.columns and field not in settings.constants:
            fields.heading[field] = own[0]
    for field in REQUIRED:
        if field not in fields.heading:
            raise Refusal(
                f"{table.source}: no column is known as the variants' {field}, as "
                f"{HEADINGS[field].split(',')[0]!r} would be. "
                + add_line(fields.line(field, "COLUMN"))
            )
    fields.frame = fields.frame[(records.frame.to_numpy() != "").sum(axis=1) > 1]
    ids = fields.text("sample_id")
    if ids.hasnans:
        raise Refusal(f"{table.source}: line {ids.index[ids.isna()][0]} names no sample.")
    fields.frame = fields.frame[fields.passes_filter()]
    plain = fields.heading.keys() & {"sample_id", "gene", "protein_change", "allele"}
    variants = pd.DataFrame({field: fields.text(field) for field in plain}, columns=list(HEADINGS))
    classes = fields.decoded("classification", classification, "a class such as Missense_Mutation")
    variants["classification"] = classes.fillna("Unknown")
    if "chromosome" in fields.heading:
        variants["chromosome"] = fields.decoded("chromosome", _chromosome, "a name")
    if "position" in fields.heading:
        variants["position"] = fields.decoded("position", _position, "a whole number")
    return variants, set(ids)


def _chromosome(cell: str) -> str:
    """A column of numbers with a gap in it comes out of pandas as 17.0."""
    return cell.upper().removeprefix("CHR").removesuffix(".0")


def _position(cell: str) -> int | None:
    if cell.isdecimal() and len(cell) <= 12:
        return int(cell)
    if re.fullmatch(r"\d{1,3}(\D\d{3})+", cell):
        return int(re.sub(r"\D", "", cell))
    whole = re.fullmatch(r"(\d{1,12})([.,]0+)?|\d(\.\d+)?[eE]\+?0?\d", cell)  # R writes 1e+05
    return round(float(whole[1] or cell)) if whole else None

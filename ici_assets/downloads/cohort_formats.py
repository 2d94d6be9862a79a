"""Downloaded files into a cohort's folder. Each format returns the settings for cohort.yaml."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from ici_assets.cohorts.units import LARGEST_LOG
from ici_assets.downloads.archives import unpack_study
from ici_assets.downloads.catalogue import CohortEntry
from ici_assets.files.tsv import read_text_table, write_table

Settings = dict[str, Any]

GENES_AT_A_TIME = 500
# The fourth part of a barcode is 01 to 09 for a tumour, and 10 or more for normal tissue.
TCGA_TUMOUR = r"TCGA-\w+-\w+-0\d"


def as_published(entry: CohortEntry, sources: list[Path], folder: Path) -> Settings:
    for source in sources:
        shutil.copyfile(source, folder / source.name)
    return entry.settings


def cbioportal(entry: CohortEntry, sources: list[Path], folder: Path) -> Settings:
    unpack_study(sources[0], folder)
    return entry.settings


def iatlas(entry: CohortEntry, sources: list[Path], folder: Path) -> Settings:
    """A file that is named for TPM does not say whether it holds logarithms. Its values do."""
    unit = "log2"
    settings = cbioportal(entry, sources, folder)
    for path in folder.rglob("data_mrna_seq_tpm.txt"):
        first_samples = pd.read_csv(path, sep="\t", usecols=range(4), low_memory=False)
        values = first_samples.drop(columns=["Hugo_Symbol", "Entrez_Gene_Id"], errors="ignore")
        if values.max(numeric_only=True).max() > LARGEST_LOG["log2"]:
            unit = "tpm"
    return settings | {"expression_unit": unit}


def xena(entry: CohortEntry, sources: list[Path], folder: Path) -> Settings:
    """One project's tumours out of the pan-cancer tables, so that no build reads the rest."""
    expression, survival, mutations, immune_subtypes = sources
    clinical = read_text_table(survival)
    clinical = clinical[clinical["sample"].str.match(TCGA_TUMOUR)]
    if entry.tcga_project:
        clinical = clinical[clinical["cancer type abbreviation"] == entry.tcga_project]
    # A subtype is worded like "Wound Healing (Immune C1)".
    worded = read_text_table(immune_subtypes).drop_duplicates("sample").set_index("sample")
    subtypes = worded["Subtype_Immune_Model_Based"].str.extract(r"\b(C[1-6])\b", expand=False)
    clinical = clinical.assign(immune_subtype=clinical["sample"].map(subtypes))
    write_table(clinical, folder / "clinical.tsv")
    tumours = set(clinical["sample"])

    variants = read_text_table(mutations)
    write_table(variants[variants["sample"].isin(tumours)], folder / "mutations.tsv.gz")

    # A barcode that is there twice is read with a suffix, which leaves its first column only.
    with pd.read_csv(
        expression,
        sep="\t",
        dtype=str,
        na_filter=False,
        usecols=lambda heading: heading == "sample" or heading in tumours,
        chunksize=GENES_AT_A_TIME,
    ) as blocks:
        for number, block in enumerate(blocks):
            genes = block.rename(columns={"sample": "gene"})
            write_table(genes, folder / "expression.tsv.gz", append=number > 0)
    return entry.settings


COHORT_FORMATS: dict[str, Callable[[CohortEntry, list[Path], Path], Settings]] = {
    arrange.__name__: arrange for arrange in (as_published, cbioportal, iatlas, xena)
}

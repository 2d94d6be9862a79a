"""Short hashes by which a sample is known again in another cohort, by its data or its id."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Set

import numpy as np
import pandas as pd

from ici_assets.cohorts.cohort import Cohort, RawExpression
from ici_assets.frames import each_distinct

# Two tumours do not share the order of this many genes, or this many exact variants.
_TOP_GENES, _MIN_VARIANTS = 40, 8
# Ids that an archive gives out once. Others recur by chance: Hugo's Pt1 is not Riaz's.
_ACCESSION = re.compile(
    r"""(?<![A-Z])(?:
        SAM[\dA-F]{12}                          # Genentech's trials
        | [SED]R[RXS]\d{6,} | SAM[NED]A?\d{6,}  # SRA, ENA, DDBJ and BioSample
        | GSM\d{4,} | EGA[NRXF]\d{11}           # GEO and EGA
        | TCGA-\w\w-\w{4} | P-\d{7}(?=-T\d)     # patients of TCGA and MSK-IMPACT
    )""",
    re.VERBOSE,
)


def fingerprints(cohort: Cohort, protein_coding: Set[str]) -> pd.DataFrame:
    found = list(_of_accessions(cohort))
    if cohort.expression:
        found += _of_expression(cohort.expression, protein_coding)
    if cohort.mutations is not None:
        found += _of_variants(cohort.mutations)
    rows = [(sample, kind, _hash(words)) for sample, kind, words in found]
    return pd.DataFrame(rows, columns=["sample_id", "kind", "fingerprint"])


def _of_accessions(cohort: Cohort) -> Iterator[tuple[str, str, Iterable[str]]]:
    """In its ids or any clinical column. They outlast a new quantification, unlike its values."""
    samples, notes = cohort.samples, cohort.clinical[cohort.clinical["number"].isna()]
    cells = pd.concat([samples["sample_id"], samples["patient_id"], notes["text"]])
    owners = pd.concat([samples["sample_id"], samples["sample_id"], notes["sample_id"]])
    # R writes TCGA-02-0047 as TCGA.02.0047.
    found = each_distinct(cells, lambda cell: _ACCESSION.findall(re.sub("[._]", "-", cell.upper())))
    pairs = {(sample, name) for sample, names in zip(owners, found, strict=True) for name in names}
    return ((sample, "accession", [accession]) for sample, accession in sorted(pairs))


def _of_expression(
    raw: RawExpression, protein_coding: Set[str]
) -> Iterator[tuple[str, str, Iterable[str]]]:
    """The most expressed genes in order, which no change of scale alters."""
    symbols = raw.symbols.reindex(raw.values.index)
    rows = np.flatnonzero(symbols.isin(protein_coding))
    if len(rows) < _TOP_GENES:
        return
    genes = symbols.to_numpy()[rows].astype(str)
    for sample, column in zip(raw.values.columns, raw.values.to_numpy().T, strict=True):
        values = column[rows]
        top = np.flatnonzero(values >= -np.partition(-values, _TOP_GENES - 1)[_TOP_GENES - 1])
        if len(np.unique(values[top])) >= _TOP_GENES / 2:
            yield sample, "expression", genes[top[np.lexsort((genes[top], -values[top]))]]


def _of_variants(mutations: pd.DataFrame) -> Iterator[tuple[str, str, Iterable[str]]]:
    named = mutations.dropna(subset="protein_change")
    variants = (named["gene"].astype(str) + " " + named["protein_change"].astype(str)).to_numpy()
    for sample, rows in named.groupby("sample_id", observed=True).indices.items():
        if len(distinct := set(variants[rows])) >= _MIN_VARIANTS:
            yield sample, "mutations", sorted(distinct)


def _hash(words: Iterable[str]) -> str:
    return hashlib.blake2b("\t".join(words).encode(), digest_size=8).hexdigest()

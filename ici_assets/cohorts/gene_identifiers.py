"""The gene identifiers of a cohort's file: damage by spreadsheets, other species, collisions."""

import re
from collections.abc import Iterable

import pandas as pd

from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.wording import Findings, counted, examples
from ici_assets.errors import OtherSpecies, Refusal
from ici_assets.reference.genes import GeneNames

# A spreadsheet takes SEPT2 for 2 September, and shows it in one of these ways.
DATE_FORMS = (
    re.compile(r"(?P<day>\d\d?)[-. ]+(?P<month>mar|sep|oct|dec)t?(-\d+)?", re.IGNORECASE),
    re.compile(r"(?P<month>mar|sep|oct|dec)[- ](?P<day>\d\d?)", re.IGNORECASE),
    re.compile(r"\d{4}-(?P<month>03|09|10|12)-(?P<day>\d\d)( 00:00:00)?"),
)
MONTH_PREFIXES = {"mar": "MARCH", "sep": "SEPT", "oct": "OCT", "dec": "DEC"}
MONTH_NAMES = {"03": "mar", "09": "sep", "10": "oct", "12": "dec"}
TWO_CANDIDATES = ("MARCH1", "MARCH2")  # MARC1 and MARC2 turn into the same dates

MOUSE_ONLY = re.compile(r"ENS[A-Z]{3}G\d+(\.\d+)?|H2-[A-Z]\w+|Gm\d{4,}|\d+[A-Z]\d+Rik|Trp53")
HUMAN_ONLY = re.compile(r"HLA-.+|C\d+orf\d+|ZNF\d+|TP53", re.IGNORECASE)
MOUSE_CASE = re.compile(r"[A-Z][a-z][a-z\d-]*")


def approved_symbols(
    identifiers: Iterable[str], source: str, genes: GeneNames, found: Findings
) -> pd.Series:
    """The approved symbol of each distinct identifier, NA where it has none."""
    distinct = sorted(set(identifiers))
    symbols = dict(zip(distinct, genes.approve(distinct), strict=True))
    dates = {name: old for name in distinct if (old := _symbol_behind_date(name))}
    doubtful = [name for name, old in dates.items() if old in TWO_CANDIDATES]
    for name, old in dates.items():
        symbols[name] = None if name in doubtful else genes.approve([old])[0]
    if repaired := [f"{name} to {symbols[name]}" for name in dates if symbols[name]]:
        found.repair(f"{source}: symbols that had become dates are restored: {examples(repaired)}.")
    if doubtful:
        found.note(
            f"{source}: the dates {examples(doubtful)} may each be a MARCHF or an MTARC gene, so "
            "they are given no symbol."
        )
    if unknown := [name for name, symbol in symbols.items() if not symbol]:
        found.note(
            f"{source}: {len(unknown):,} of {counted(len(distinct), 'gene identifier')} have no "
            f"single approved symbol: {examples(unknown)}."
        )
    if renamed := [
        f"{name} to {symbol}"
        for name, symbol in symbols.items()
        if symbol and name.upper() != symbol.upper() and not re.match(r"ENSG|\d", name.upper())
    ]:
        found.repair(f"{source}: older symbols and aliases are updated: {examples(renamed)}.")
    return pd.Series(list(symbols.values()), pd.Index(distinct, name="gene"), dtype="string")


def _symbol_behind_date(name: str) -> str | None:
    for form in DATE_FORMS:
        if date := form.fullmatch(name):
            month = MONTH_NAMES.get(date["month"], date["month"].lower())
            symbol = f"{MONTH_PREFIXES[month]}{int(date['day'])}"
            return "SEP15" if symbol == "SEPT15" else symbol
    return None


def require_human(
    symbols: pd.Series, source: str, said_human: bool, samples: Iterable[str] = ()
) -> None:
    """Refuse identifiers that are not human genes. Most mouse symbols differ only in case."""
    names = list(symbols.index)
    mouse = [name for name in names if MOUSE_ONLY.fullmatch(name)]
    lower_case = [name for name in names if MOUSE_CASE.fullmatch(name)]
    in_doubt = len(lower_case) * 2 > len(names) and not any(map(HUMAN_ONLY.fullmatch, names))
    if len(mouse) * 2 > len(names) or (in_doubt and mouse):
        refusal = OtherSpecies(
            f"{source}: {examples(mouse, 3)} are genes of the mouse or another animal. Only human "
            "genes can be scored: map them to their human orthologues first."
        )
        refusal.samples = tuple(samples)
        raise refusal
    if symbols.isna().all() or (len(names) >= 100 and symbols.count() < 0.01 * len(names)):
        kind = "transcripts; sum them by gene" if names[0].startswith("ENST") else "not genes"
        raise Refusal(
            f"{source}: {examples(names, 3)} are {kind}. Genes are read as HGNC symbols, Ensembl "
            "gene ids or Entrez ids."
        )
    if in_doubt and not said_human:
        raise NeedsLine(
            f"{source}: {examples(lower_case, 3)} are written as mouse genes are. If they are "
            f"human, say so.",
            "species: human",
        )


def note_collisions(rows: pd.Index, symbols: pd.Series, source: str, found: Findings) -> None:
    of_row = symbols.reindex(rows).dropna()
    shared = of_row[of_row.duplicated(keep=False)]
    if len(shared):
        groups = shared.index.groupby(shared.to_numpy(dtype=object))
        listed = [f"{symbol} ({', '.join(names)})" for symbol, names in groups.items()]
        found.repair(
            f"{source}: {counted(len(groups), 'gene')} on several rows, which are summed on the "
            f"linear scale (z-scores are averaged): {examples(listed, 10)}."
        )

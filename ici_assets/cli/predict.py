"""`ici predict`: scores to a file, and a summary of them."""

import io
import sys
from pathlib import Path

import pandas as pd

from ici_assets.cli.spreadsheets import write_rows
from ici_assets.cli.text_table import text_table
from ici_assets.cohorts.wording import counted
from ici_assets.errors import IciError
from ici_assets.store.atomic import replace_file

_SHOWN_ROWS = 20
_SHOWN = ["sample_id", "probability", "ci_low", "ci_high", "percentile", "gene_coverage", "drivers"]


def check_target(source: Path, target: Path | None) -> None:
    if target and target.exists():
        inputs = source.glob("*") if source.is_dir() else [source]
        # Earlier scores in the folder may be replaced.
        if target.resolve() in {path.resolve() for path in inputs} and not _holds_scores(target):
            raise IciError(f"--out {target} would overwrite the input. Choose another name.")


def _holds_scores(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(21).replace(b",", b"\t") == b"sample_id\tprobability"


def write_scores(scores: pd.DataFrame, target: Path) -> None:
    """Tab-separated, unless the name ends in .csv."""
    cells = scores.round(6).astype(object).where(scores.notna(), None)
    text, delimiter = io.StringIO(), "," if target.suffix.lower() == ".csv" else "\t"
    write_rows(text, cells.columns, cells.itertuples(index=False), delimiter)
    replace_file(target, text.getvalue())


def print_summary(scores: pd.DataFrame, target: Path | None) -> None:
    for message in scores.attrs["findings"]:
        print(f"Repaired: {message}", file=sys.stderr)
    scored = scores[scores["abstention"].isna()]
    if len(scored):
        shown = scored[_SHOWN].head(_SHOWN_ROWS if target else len(scored)).round(2)
        print(text_table(_SHOWN, shown.itertuples(index=False)), end="\n\n")
        places = ", ".join(sorted(set(scored["reference"].dropna())))
        print(f"Scored {counted(len(scored), 'sample')} against the reference {places}.")
    if scored["probability"].hasnans:
        print(
            "There is no probability, as the method has not been shown to beat chance on this "
            "warehouse's unseen cohorts. The percentile ranks the samples."
        )
    if later := (scored["timepoint"] != "pre").sum():
        print(f"{later} were taken on or after treatment; the model knows only earlier biopsies.")
    for reason, n in scores["abstention"].value_counts().items():
        print(f"Abstained on {counted(n, 'sample')}: {reason}")
    if target:
        print(f"Wrote {target}")
    print(scores["notice"][0])

"""`ici report`, and the report's line after a run."""

import sys
from pathlib import Path

import pandas as pd

from ici_assets.errors import IciError
from ici_assets.report.in_warehouse import refresh_report, report_path
from ici_assets.store.atomic import replace_file
from ici_assets.store.store import Store


def check_page_name(option: str, target: Path | None) -> None:
    """Also keeps a slip from replacing a data file."""
    if target and target.suffix.lower() not in (".html", ".htm"):
        raise IciError(f"{option} {target}: a page's name must end in .html")


def write_report(warehouse: Path, target: Path, figures: Path | None) -> None:
    check_page_name("--out", target)
    from ici_assets.report.page import Report

    report = Report.of(warehouse)
    mark = " (SIMULATED DATA)" if report.simulated else ""
    replace_file(target, report.html())
    print(f"Wrote {target}{mark}")
    if figures:
        report.write_figures(figures)
        print(f"Wrote {len(report.figures())} figures to {figures}, as SVG and PDF{mark}")


def write_patient_pages(scores: pd.DataFrame, warehouse: Path, target: Path) -> None:
    from ici_assets.report.patients import patient_pages

    replace_file(target, patient_pages(scores, warehouse))
    print(f"Wrote {target}")


def announce_report(store: Store) -> None:
    """A run with nothing to compare runs no asset, though the report may be missing or behind."""
    try:
        refresh_report(store)
    except Exception as error:
        print(f"The results are published, but the report failed: {error!r}", file=sys.stderr)
    else:
        print(f"Report: {report_path(store)}")

"""The commands and their options."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ici_assets.errors import IciError
from ici_assets.garbage import collect_seldom
from ici_assets.places import Places

app = typer.Typer(
    help="Predict and benchmark response to immune checkpoint inhibitors. For research only.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _folder(variable: str, description: str) -> object:
    return typer.Option(envvar=variable, metavar="DIR", help=description, file_okay=False)


Warehouse = Annotated[Path | None, _folder("ICI_WAREHOUSE", "Results. Default: ./warehouse")]
Landing = Annotated[Path | None, _folder("ICI_LANDING", "Cohorts. Default: WAREHOUSE/landing")]
Reference = Annotated[
    Path | None, _folder("ICI_REFERENCE", "STRING, Reactome, HGNC. Default: WAREHOUSE/reference")
]


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


@app.command()
def demo(
    seed: Annotated[int, typer.Option(min=0, help="Seed of the simulation.")] = 0,
    warehouse: Annotated[
        Path | None, _folder("ICI_WAREHOUSE", "Results. Default: ./warehouse/demo")
    ] = None,
    landing: Annotated[Path | None, typer.Option(hidden=True)] = None,
    reference: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Build a warehouse from simulated cohorts, without a network."""
    from ici_assets.cli.demo import run_demo

    if landing or reference:
        typer.echo("The demo keeps its cohorts and reference data in its warehouse.", err=True)
    raise typer.Exit(run_demo(warehouse or Path("warehouse", "demo"), seed))


@app.command()
def run(
    cohorts: Annotated[
        list[str] | None, typer.Argument(metavar="[COHORT]...", help="Default: all.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Add the long sweeps.")] = False,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Build what is out of date, and publish. Exits 1 if a cohort was refused."""
    from ici_assets.cli.run import run_refresh

    raise typer.Exit(
        run_refresh(Places.resolve(warehouse, landing, reference), cohorts or [], full)
    )


@app.command()
def ui(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Serve Dagster's UI on 127.0.0.1, with the sensor and the nightly schedule on."""
    from ici_assets.cli.ui import serve

    serve(Places.resolve(warehouse, landing, reference), port)


@app.command()
def worker(
    slots: Annotated[int, typer.Option(min=1, help="Runs at a time.")] = 1,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Take runs from the cluster that ICI_CLUSTER names."""
    from ici_assets.cli.worker import work

    work(Places.resolve(warehouse, landing, reference), slots)


@app.command()
def check(
    path: Annotated[Path, typer.Argument(help="A cohort's folder.")],
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Say what a cohort's files are understood as, writing nothing. Exits 1 on a refusal."""
    from ici_assets.cli.check import print_check

    accepted = print_check(path, Places.resolve(warehouse, landing, reference).reference)
    raise typer.Exit(0 if accepted else 1)


@app.command()
def predict(
    path: Annotated[Path, typer.Argument(help="A cohort's folder, or one expression file.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.tsv", dir_okay=False, help="Write every column here."),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", dir_okay=False, help="Write a page per sample here."),
    ] = None,
    unit: Annotated[
        str | None, typer.Option(help="counts, tpm, fpkm, log2_tpm, log2_fpkm, log2 or zscore.")
    ] = None,
    log_offset: Annotated[
        float | None, typer.Option(help="What was added before the log. Default: 1.")
    ] = None,
    cancer_type: Annotated[str | None, typer.Option(help="A name or a TCGA code.")] = None,
    tmb: Annotated[float | None, typer.Option(help="The one sample's mutational burden.")] = None,
    tmb_unit: Annotated[str, typer.Option(help="per_mb, or count in the exome.")] = "per_mb",
    method: Annotated[str, typer.Option(help="A method, signature or model_id.")] = "consensus",
    against: Annotated[
        str | None, typer.Option(metavar="COHORT", help="Your laboratory's own reference cohort.")
    ] = None,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Give each sample a probability of response. For research, not for treating anyone."""
    from ici_assets.cli.predict import check_target, print_summary, write_scores
    from ici_assets.cli.report import check_page_name, write_patient_pages
    from ici_assets.prediction.predict import predict as score

    check_target(path, out)
    check_page_name("--report", report)
    scores = score(
        path,
        unit=unit,
        log_offset=log_offset,
        cancer_type=cancer_type,
        tmb=tmb,
        tmb_unit=tmb_unit,
        method=method,
        against=against,
        warehouse=warehouse,
    )
    if out:
        write_scores(scores, out)
    print_summary(scores, out)
    if report:
        write_patient_pages(scores, Places.resolve(warehouse).warehouse, report)


@app.command()
def report(
    out: Annotated[
        Path, typer.Option(metavar="FILE.html", dir_okay=False, help="The page to write.")
    ] = Path("report.html"),
    figures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Also write each figure as SVG and PDF."),
    ] = None,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Write the published results as one page that works offline."""
    from ici_assets.cli.report import write_report

    write_report(Places.resolve(warehouse).warehouse, out, figures)


@app.command()
def download(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="No name lists them.")
    ] = None,
    mirror: Annotated[
        str | None, typer.Option(envvar="ICI_MIRROR", metavar="URL", help="Fetch from here.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace what is there.")] = False,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Get public reference data and cohorts."""
    from ici_assets.cli.download import run_download

    run_download(names or [], Places.resolve(warehouse, landing, reference), mirror, force)


@app.command()
def remove(
    cohort: str, warehouse: Warehouse = None, landing: Landing = None, reference: Reference = None
) -> None:
    """Delete a cohort and all that was derived from it. Its landed files stay."""
    from ici_assets.cli.run import run_removal

    run_removal(Places.resolve(warehouse, landing, reference), cohort)


@app.command()
def sql(
    query: str,
    output: Annotated[Format, typer.Option("--format")] = Format.table,
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Run a read-only query on the published warehouse."""
    from ici_assets.cli.sql import print_query

    print_query(Places.resolve(warehouse).warehouse, query, output)


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.duckdb", dir_okay=False)],
    warehouse: Warehouse = None,
    landing: Landing = None,
    reference: Reference = None,
) -> None:
    """Write the published warehouse as one self-contained database."""
    from ici_assets.store import publishing
    from ici_assets.store.store import Store

    store = Store(Places.resolve(warehouse).warehouse)
    publishing.export(store, file)
    typer.echo(f"Wrote {file}" + (" (SIMULATED DATA)" if store.simulated else ""))


def main() -> None:
    collect_seldom()
    try:
        app()
    except (IciError, OSError) as error:
        sys.exit(f"ici: {error}")

"""What the benchmarks work on: the real cohorts as a notebook reads them, and simulated ones."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from isal import igzip
from pyarrow import csv

import ici_assets
from ici_assets.errors import NotApplicable
from ici_assets.reference.files import ReferenceFiles
from ici_assets.settings import Settings
from ici_assets_tests.shared_data import SHARED

REFERENCE = ReferenceFiles(SHARED / "reference")


def need_real_data() -> None:
    if not SHARED.is_dir():
        raise NotApplicable(f"needs the real cohorts in {SHARED}")


@cache
def gene_names():
    need_real_data()
    return ici_assets.read_gene_names(REFERENCE.hgnc)


@cache
def reactome():
    return ici_assets.read_gmt(REFERENCE.reactome, gene_names())


@cache
def network() -> pd.DataFrame:
    edges = ici_assets.read_edges(REFERENCE.string_edges, gene_names())
    return ici_assets.largest_component(edges, Settings().string_min_score)


@cache
def real_cohort(name: str):
    """The cohort, and its normalised genes x samples."""
    cohort = ici_assets.read_cohort(SHARED / "cohorts" / name, gene_names())
    return cohort, ici_assets.normalise(cohort.expression, gene_names().protein_coding)


def simulated_genes(count: int) -> list[str]:
    """Row names for a simulated matrix: real protein-coding symbols, then made-up ones."""
    coding = sorted(gene_names().protein_coding)[:count]
    return [*coding, *(f"SIMULATED{number}" for number in range(count - len(coding)))]


def write_counts(folder: Path, genes: int, samples: int) -> Path:
    """A cohort of simulated counts without outcomes. Returns its expression file."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cohort.yaml").write_text(
        "cancer_type: melanoma\nexpression_unit: counts\ntargets: [PDCD1]\n"
    )
    random = np.random.default_rng(0)
    means = random.lognormal(3, 2, genes).clip(max=1e6)
    counts = {f"S{number:05}": random.poisson(means).astype(np.int32) for number in range(samples)}
    table = pa.table({"gene": simulated_genes(genes)} | counts)
    with igzip.open(path := folder / "expression.tsv.gz", "wb") as file:
        csv.write_csv(table, file, csv.WriteOptions(delimiter="\t", quoting_style="none"))
    return path


def write_outcomes(folder: Path, samples: int) -> None:
    """Simulated outcomes and burdens for `write_counts`, which have nothing to do with them."""
    random = np.random.default_rng(1)
    columns = {
        "sample_id": [f"S{number:05}" for number in range(samples)],
        "recist": random.choice(["CR", "PR", "SD", "PD"], samples, p=[0.1, 0.2, 0.2, 0.5]),
        "tmb": random.lognormal(2, 1, samples).round(1),
    }
    for name in ("os", "pfs"):
        columns[f"{name}_time"] = random.exponential(400, samples).round() + 1
        columns[f"{name}_event"] = random.binomial(1, 0.7, samples)
    pd.DataFrame(columns).to_csv(folder / "clinical.tsv", sep="\t", index=False)
    with (folder / "cohort.yaml").open("a") as file:
        file.write("time_unit: days\ntmb_unit: per_mb\n")

"""Whether time grows in step with a cohort's size, and with the number of cohorts."""

import tempfile
from pathlib import Path

from benchmarks.commands import ici, step_seconds
from benchmarks.comparison import within
from benchmarks.data import REFERENCE, write_counts, write_outcomes
from ici_assets.simulation.cohort import CohortDesign
from ici_assets_tests.shared_data import SHARED
from ici_assets_tests.warehouse import Warehouse

# So that the large cohort both trains for another and is scored by it.
_PARTNER = "gide_2019"
_TO_PATHWAY_SCORES = {"raw_cohort", "expression", "pathway_scores"}


def compare():
    yield _large_cohort()
    few, many = (_small_cohorts(count) for count in (20, 100))
    yield within("ici run, 100 cohorts of 24 patients", many, 5 * few, "5 x 20 cohorts")


def _large_cohort():
    (small, _, _), (large, whole, memory) = (_one_cohort(samples) for samples in (1_000, 10_000))
    return within(
        "20,000 x 10,000, landing to pathway scores",
        large,
        10 * small,
        "10 x a tenth of the samples",
        f"all of `ici run`, with outcomes: {whole:.0f} s and {memory:.1f} GB",
    )


def _one_cohort(samples):
    with tempfile.TemporaryDirectory() as folder:
        cohort = Path(folder, "landing", "simulated")
        write_counts(cohort, 20_000, samples)
        write_outcomes(cohort, samples)
        cohort.with_name(_PARTNER).symlink_to(SHARED / "cohorts" / _PARTNER)
        seconds, memory = ici("run", "--warehouse", folder, "--reference", REFERENCE.hgnc.parent)
        return step_seconds(folder, _TO_PATHWAY_SCORES, cohort.name), seconds, memory


def _small_cohorts(count):
    with tempfile.TemporaryDirectory() as folder:
        designs = (
            CohortDesign(f"c{n:03}", 24, "melanoma", "tpm", "nivolumab") for n in range(count)
        )
        Warehouse(Path(folder)).simulate(*designs)
        return ici("run", "--warehouse", folder)[0]

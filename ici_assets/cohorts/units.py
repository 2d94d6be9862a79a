"""Whether expression values can be in the unit that is declared for them.

Only what holds for any set of genes is used, since a panel is as valid as a genome.
"""

import warnings
from dataclasses import dataclass
from typing import get_args

import numpy as np

from ici_assets.cohorts.cohort import Unit
from ici_assets.cohorts.needs_line import NeedsLine
from ici_assets.cohorts.wording import Findings
from ici_assets.errors import Refusal

# With fewer genes or samples, the shape of the values says too little to refuse them.
ENOUGH_GENES = 100
ENOUGH_SAMPLES = 5
SAMPLED_CELLS = 1_000_000
LARGEST_LOG = {"log2_tpm": 20.0, "log2_fpkm": 30.0, "log2": 64.0}
LARGEST_TPM_SUM = 1.5e6


@dataclass(frozen=True)
class Profile:
    low: float
    high: float
    many_genes: bool
    whole: bool
    logged: bool
    centred: bool
    """Each gene lies around zero."""
    gene_spread: float
    """The interquartile range of the genes' medians."""
    below_one: float
    """The share of the positive values that are below 1."""
    at_low: float
    sums: np.ndarray

    @property
    def per_million(self) -> bool:
        return bool(np.all(np.abs(self.sums / 1e6 - 1) < 0.01))

    @property
    def like_counts(self) -> bool:
        return self.whole and self.low >= 0 and self.high > 64 and not self.per_million


def _profile(values: np.ndarray) -> Profile:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    given = values[~np.isnan(values)]
    positive = given[given > 0]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # genes with no value
        median = np.nanmedian if len(given) < values.size else np.median
        first, third = np.nanquantile(median(values, axis=1), [0.25, 0.75])
        within = np.nanmedian(np.nanstd(values, axis=1))
    many_genes = len(values) >= ENOUGH_GENES
    comparable = len(values) >= 20 and values.shape[1] >= ENOUGH_SAMPLES
    whole = bool(np.all(given == np.round(given)))
    narrow = high < 25 or (high < 64 and high < 3 * np.median(given))
    return Profile(
        low=low,
        high=high,
        many_genes=many_genes,
        whole=whole,
        logged=many_genes and not whole and narrow,
        centred=comparable and low < 0 and max(abs(first), abs(third)) < 0.6 * within,
        gene_spread=third - first if comparable else 0.0,
        below_one=float(np.mean(positive < 1)) if len(positive) else 0.0,
        at_low=float(np.mean(given == low)),
        sums=np.nansum(values, axis=0, dtype=float),
    )


def settle_unit(
    values: np.ndarray, declared: Unit | None, offset: float, source: str, found: Findings
) -> Unit:
    """The declared unit if the values allow it, or else the one that they leave no doubt of."""
    # Evenly spaced samples show the scale as well as all do, but one wild value must be seen.
    step = max(1, min(values.size // SAMPLED_CELLS, values.shape[1] // 20))
    profile = _profile(values[:, ::step])
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    evident = _evident_unit(profile)
    span = f"{source}: the values run from {low:.4g} to {high:.4g}"
    if declared is None and evident and not _out_of_range(evident, low, high, offset):
        found.note(f"{span} and are read as {evident}: {EVIDENCE[evident]}.")
        return evident

    def objection(unit: Unit) -> str | None:
        return _out_of_range(unit, low, high, offset) or _unlike(unit, profile, values, offset)

    if declared and not objection(declared):
        return declared
    lines = [f"expression_unit: {unit}" for unit in get_args(Unit) if not objection(unit)]
    if low < 0 and profile.at_low > 0.01 and not profile.centred:
        lines.insert(0, f"log_offset: {2**low:.2g}")
    elif declared in ("log2_tpm", "log2_fpkm") and low == 0 and offset != 1:
        lines.insert(0, "log_offset: 1")
    if declared is None:
        problem = f"{span}, which does not tell their unit."
    else:
        problem = f"{span}, which contradicts the unit {declared}: {objection(declared)}."
    if not lines:
        raise Refusal(f"{problem} No unit fits them all: check the file.")
    raise NeedsLine(problem, *lines)


EVIDENCE = {
    "tpm": "every sample sums to a million",
    "counts": "they are whole numbers",
    "zscore": "every gene is centred on zero",
}


def _evident_unit(profile: Profile) -> Unit | None:
    if profile.low >= 0 and profile.per_million:
        return "tpm"
    if profile.like_counts:
        return "counts"
    return "zscore" if profile.centred else None


def _out_of_range(unit: Unit, low: float, high: float, offset: float) -> str | None:
    if unit in ("counts", "tpm", "fpkm") and low < -1e-3:
        return "it cannot be negative"
    if high > LARGEST_LOG.get(unit, np.inf):
        return f"it cannot exceed {LARGEST_LOG[unit]:g}"
    if unit in ("log2_tpm", "log2_fpkm") and offset and low < np.log2(offset) - 0.05:
        return f"with log_offset {offset:g} it cannot be below {np.log2(offset):.4g}"
    return None


def _unlike(unit: Unit, profile: Profile, values: np.ndarray, offset: float) -> str | None:
    if unit == "zscore":
        if profile.low >= 0 and values.size >= 50:
            return "none is negative"
        return "the genes are not centred on zero" if profile.gene_spread > 2 else None
    if profile.centred:
        return EVIDENCE["zscore"]
    if unit in ("counts", "tpm", "fpkm") and profile.logged:
        return "they look like logarithms"
    if unit == "counts" and not profile.whole:
        if profile.per_million:
            return EVIDENCE["tpm"]
        if profile.many_genes and profile.below_one > 0.1:
            return f"{profile.below_one:.0%} of the positive ones are less than one read"
    if unit in ("tpm", "fpkm") and profile.many_genes and profile.like_counts:
        return EVIDENCE["counts"]
    if unit == "tpm" and np.median(profile.sums) > LARGEST_TPM_SUM:
        return f"a typical sample sums to {np.median(profile.sums):,.0f}, not to a million"
    zeros_at_zero = profile.many_genes and profile.low == 0 and profile.at_low > 0.01
    if unit in ("log2_tpm", "log2_fpkm") and zeros_at_zero and offset < 0.9:
        return f"their floor is 0, which means an offset of 1 and not {offset:g}"
    return None

"""Tumour mutational burden: as stated, or else counted from the variants."""

import pandas as pd

from ici_assets.cohorts.clinical import ClinicalTable
from ici_assets.cohorts.cohort import TmbUnit
from ici_assets.cohorts.config import CohortConfig
from ici_assets.cohorts.spelling import key
from ici_assets.cohorts.variant_classes import PROTEIN_CHANGING
from ici_assets.cohorts.wording import Findings, add_line, examples, quoted
from ici_assets.errors import Refusal
from ici_assets.reference.gene_panels import TERRITORY_MB, WHOLE_EXOME, panel_key


def stated_unit(tmb: pd.Series, tables: list[ClinicalTable], config: CohortConfig) -> TmbUnit:
    source, heading = next((t.source, t.tmb_heading) for t in tables if t.tmb_heading)
    fractional = (tmb.dropna() % 1 != 0).any()
    per_mb = fractional or key(heading).endswith(("permb", "tmbnonsynonymous"))
    if config.tmb_unit == "count" and fractional:
        raise Refusal(
            f"{source}: {heading!r} has fractions, which contradicts the unit count. "
            + add_line("tmb_unit: per_mb")
        )
    if not config.tmb_unit and not per_mb:
        raise Refusal(
            f"{source}: {heading!r} may be a count of mutations or a rate per megabase. "
            + add_line("tmb_unit: count", "tmb_unit: per_mb")
        )
    return config.tmb_unit or "per_mb"


def counted_burden(
    samples: pd.DataFrame, mutations: pd.DataFrame, config: CohortConfig, found: Findings
) -> tuple[pd.Series, TmbUnit | None]:
    """Protein-changing variants: none is 0 in a sequenced sample, and unknown in any other."""
    changing = mutations["sample_id"][mutations["classification"].isin(list(PROTEIN_CHANGING))]
    counts = samples["sample_id"].astype(object).map(changing.value_counts().astype(float))
    counts = counts.fillna(0.0).where(samples["sequenced"].astype(bool))
    panels = samples["gene_panel"][counts.notna()].astype(object).fillna(WHOLE_EXOME)
    territory = config.territory_mb
    if territory is None and panels.nunique() == 1 and config.tmb_unit != "per_mb":
        found.note("No TMB is stated, so it is the number of protein-changing variants.")
        return counts, "count"
    stated = territory if isinstance(territory, dict) else dict.fromkeys(panels, territory)
    sizes = {name: stated.get(name) or TERRITORY_MB.get(panel_key(name)) for name in set(panels)}
    if unsized := sorted(name for name, size in sizes.items() if not size):
        line = f"territory_mb: {{{', '.join(f'{quoted(panel)}: SIZE' for panel in unsized)}}}"
        found.note(
            f"TMB is left unknown: it is not stated, and counts cannot be compared without the "
            f"megabases that {examples(unsized)} cover. {add_line(line)}"
        )
        return samples["tmb"], None
    found.note("No TMB is stated, so it is the protein-changing variants per megabase.")
    return counts / panels.map(sizes), "per_mb"

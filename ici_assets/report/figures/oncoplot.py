"""The most often mutated genes, patient by patient."""

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ici_assets.cohorts.variant_classes import PROTEIN_CHANGING
from ici_assets.report.figures.canvas import (
    AMBER,
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PALE,
    PINK,
    ROW,
    canvas,
    figure_of,
    label_rows,
    legend_below,
    styled,
    text_width,
)
from ici_assets.report.labels import in_words, shortened

GENES = 15
# Of several variants in a gene, the one that comes last here is drawn.
_CELLS = {
    "unknown": "white",
    "wild type": PALE,
    "missense": GREEN,
    "in frame, start or stop lost": AMBER,
    "splice site": PINK,
    "nonsense or frameshift": BLACK,
    "benefit": BLUE,
    "no benefit": ORANGE,
}
_UNKNOWN, _WILD, _MISSENSE, _OTHER, _SPLICE, _TRUNCATING, _BENEFIT, _NONE = range(len(_CELLS))
_KINDS = dict.fromkeys(PROTEIN_CHANGING, _OTHER) | {
    "Missense_Mutation": _MISSENSE,
    "Splice_Site": _SPLICE,
    **{name: _TRUNCATING for name in PROTEIN_CHANGING if name.startswith(("Nonsense", "Frame"))},
}


@styled()
def oncoplot(status: pd.DataFrame, variants: pd.DataFrame, samples: pd.DataFrame) -> Figure | None:
    """`status` is one cohort's genes x samples. Each patient counts by their first early sample."""
    early = samples[(samples["timepoint"] == "pre") & samples["sample_id"].isin(status.columns)]
    patients = early.drop_duplicates("patient_id").set_index("sample_id")
    status = status[patients.index].sort_index()
    counts = status.sum(axis="columns")
    status = status.loc[counts[counts > 0].nlargest(GENES).index]
    if status.empty:
        return None
    variants = variants[variants["gene"].isin(status.index)]
    kinds = (
        variants["classification"].map(_KINDS).groupby([variants["gene"], variants["sample_id"]])
    )
    worst = kinds.max().unstack().reindex(index=status.index, columns=status.columns)
    cells = np.select([status == 1, status == 0], [worst.fillna(_OTHER), _WILD], _UNKNOWN)
    names, mutated, covered = list(status.index), status.sum(axis=1), status.count(axis=1)
    numbers = [f"{m / n:.0%} of {n:,}" for m, n in zip(mutated, covered, strict=True)]
    order = np.lexsort(cells[::-1] <= _WILD)

    known = [name for name in ("responder", "durable_benefit") if patients[name].notna().any()]
    if known:
        outcome = patients[known[0]].astype(float).to_numpy()
        strip = np.select([outcome == 1, outcome == 0], [_BENEFIT, _NONE], _UNKNOWN)
        order = order[np.argsort(-np.nan_to_num(outcome[order], nan=-1), kind="stable")]
        cells, names = np.vstack([strip, cells]), [in_words(known[0]), *names]
        numbers.insert(0, f"{np.nanmean(outcome):.0%} of {(strip != _UNKNOWN).sum():,}")

    [axes] = canvas(
        f"{shortened(samples['cohort'].iloc[0])}: the most often mutated genes",
        f"{len(patients):,} patients before treatment, one to a column. A share is of the patients "
        "whose panel covers the gene.",
        (6.4, ROW * len(names)),
        left=text_width(names),
        right=text_width(numbers),
        bottom=0.5,
    )
    colours = ListedColormap(list(_CELLS.values()))
    scale = Normalize(-0.5, len(_CELLS) - 0.5)
    axes.imshow(cells[:, order], colours, scale, aspect="auto", interpolation="none")
    axes.hlines(np.arange(len(names)) + 0.5, *axes.get_xlim(), color="white", linewidth=2)
    label_rows(axes, names)
    label_rows(axes, numbers, right=True)
    axes.set_axis_off()
    keys = [Patch(fc=colour, ec=GREY, lw=0.4, label=name) for name, colour in _CELLS.items()]
    legend_below(axes, 0.1, columns=4, handles=[keys[int(n)] for n in np.unique(cells)])
    return figure_of(axes)

"""Pathways, biomarkers and the network around the drugs' targets."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure

from ici_assets.cohorts.wording import counted
from ici_assets.report import held_out
from ici_assets.report.figures.canvas import (
    BLUE,
    GREY,
    ORANGE,
    ROW,
    canvas,
    figure_of,
    heat_map,
    label_rows,
    styled,
    text_width,
)
from ici_assets.report.labels import pathway_label, shortened

_MOST_ROWS = 20
_MOST_COLUMNS = 30
NEIGHBOURS = 30


@styled()
def enriched_pathways(selected: pd.DataFrame) -> Figure:
    method = selected["method"].iloc[0]
    rows = selected[selected["method"] == method]
    top = rows.nsmallest(_MOST_ROWS, "p_adjusted")
    names = list(top["pathway"].map(pathway_label))
    sizes = [f"{row.overlap} of {row.n_genes}" for row in top.itertuples()]
    [axes] = canvas(
        f"Pathways that {method} selected",
        f"The {len(top)} most enriched of {len(rows)}, with their genes near the drugs' targets.",
        (2.5, ROW * len(top)),
        left=text_width(names),
        right=text_width(sizes),
    )
    heights = -np.log10(top["p_adjusted"].clip(lower=1e-300))
    axes.hlines(range(len(top)), 0, heights, color=BLUE, linewidth=9)
    axes.set(xlabel="-log10 adjusted p", xlim=(0, None))
    label_rows(axes, names)
    label_rows(axes, sizes, right=True)
    return figure_of(axes)


@styled()
def pathway_weights(
    importance: pd.DataFrame, cohorts: pd.DataFrame, samples: pd.DataFrame
) -> Figure | None:
    rows = held_out.largest_of_each_study(held_out.main_endpoint(importance), cohorts)
    if rows.empty:
        return None
    outcome = rows["endpoint"].replace("response", "responder").iloc[0]
    labelled = samples[(samples["timepoint"] == "pre") & samples[outcome].notna()]
    sizes = labelled[labelled["has_expression"].astype(bool)].groupby("cohort").size()
    return _by_cohort(
        "Pathways that weigh most in NetBio",
        "Log odds of benefit per standard deviation, from a model of each whole cohort. Blue goes "
        "with benefit, red with none, blank was not selected. Ordered by the size of the sum.",
        rows.assign(name=rows["pathway"], value=rows["coefficient"], n=rows["cohort"].map(sizes)),
        rows.groupby("pathway")["coefficient"].sum().abs(),
        pathway_label,
    )


@styled()
def recurring_biomarkers(biomarkers: pd.DataFrame, cohorts: pd.DataFrame) -> Figure | None:
    rows = held_out.largest_of_each_study(biomarkers[biomarkers["in_panel"].astype(bool)], cohorts)
    if rows.empty:
        return None
    genes = rows.groupby("gene")
    return _by_cohort(
        "Genes that PathNetDRP picks most often",
        "Rank-biserial correlation of the gene's network score with benefit, where it was picked. "
        "It was picked on these outcomes, so recurrence is evidence and the size is not.",
        rows.assign(name=rows["gene"], value=rows["score_effect"]),
        genes.size() + 1 / (1 + genes["rank"].mean()),
        shortened,
    )


def _by_cohort(
    title: str, note: str, rows: pd.DataFrame, merit: pd.Series, label: Callable[[str], str]
) -> Figure:
    sizes = rows.groupby("cohort")["n"].max()
    cohorts, names = sizes.nlargest(_MOST_COLUMNS), merit.nlargest(_MOST_ROWS).index
    values = rows.pivot(index="name", columns="cohort", values="value").loc[names, cohorts.index]
    values.index = values.index.map(label)
    values.columns = [f"{shortened(name, 28)}, n={n:,}" for name, n in cohorts.items()]
    note += f" {len(names)} of {len(merit):,}; {counted(len(cohorts), 'cohort')}, one to a study."
    scale = CenteredNorm(halfrange=1.2 * np.nanmax(values.abs().to_numpy(), initial=0.01))
    return heat_map(title, note, values, values.map("{:+z.2f}".format), scale)


@styled()
def neighbourhood(scores: pd.DataFrame, edges: pd.DataFrame) -> Figure:
    """One set of targets in the middle, and its nearest genes on two arcs, where labels fit."""
    targets = scores["targets"].iloc[0]
    is_target = scores["gene"].isin(targets.split("+"))
    seeds = scores.loc[is_target, "gene"].sort_values()
    near = scores[~is_target].nlargest(NEIGHBOURS, "score")
    rank = np.arange(len(near))
    height = 0.9 - 1.8 * (rank // 2) / max((len(near) - 1) // 2, 1)
    across = np.where(rank % 2, 1, -1) * np.sqrt(1 - height**2)
    at = dict(zip(near["gene"], np.c_[across, height], strict=True))
    middle = np.linspace(0.75, -0.75, len(seeds) + 2)[1:-1]
    at |= dict(zip(seeds, np.c_[0 * middle, middle], strict=True))
    links = edges[edges["gene_a"].isin(at)]
    links = links[links["gene_b"].isin(at)].sort_values(["gene_a", "gene_b"])
    direct = (links["gene_a"].isin(seeds) | links["gene_b"].isin(seeds)).to_numpy()

    margin = text_width(near["gene"]) + 0.1
    [axes] = canvas(
        f"The network around {shortened(targets.replace('+', ', '))}",
        f"The {len(near)} nearest of {len(scores):,} genes by propagation score, from the top "
        f"down. {direct.sum()} links to a target are orange, and {(~direct).sum()} others grey.",
        (3.3, 3.6),
        left=margin,
        right=margin,
        bottom=0,
    )
    lines = np.array([[at[a], at[b]] for a, b in links[["gene_a", "gene_b"]].to_numpy()])
    for chosen, colour, alpha in ((~direct, GREY, 0.18), (direct, ORANGE, 0.5)):
        axes.add_collection(LineCollection(list(lines[chosen]), colors=colour, lw=0.6, alpha=alpha))
    axes.scatter(across, height, 90 * near["score"] / near["score"].max(), BLUE, zorder=3)
    for gene, x, y in zip(near["gene"], across, height, strict=True):
        side = "left" if x > 0 else "right"
        axes.text(x + 0.07 * np.sign(x), y, gene, ha=side, va="center_baseline")
    box = {"boxstyle": "round", "facecolor": "white", "edgecolor": ORANGE}
    for gene, y in zip(seeds, middle, strict=True):
        axes.text(0, y, gene, ha="center", va="center", weight="bold", bbox=box)
    axes.set(xlim=(-1.05, 1.05), ylim=(-1, 1))
    axes.set_axis_off()
    return figure_of(axes)

"""Curves of discrimination, calibration and net benefit."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ici_assets.evaluation.consensus import FROZEN
from ici_assets.evaluation.metrics import ranking_metrics
from ici_assets.methods.consensus.trained import NAME
from ici_assets.report import held_out
from ici_assets.report.figures.canvas import (
    BLACK,
    COLOURS,
    DASHES,
    GREY,
    ROW,
    canvas,
    figure_of,
    label_axes,
    name_lines,
    styled,
)
from ici_assets.report.labels import in_words, shortened

_SQUARE = 3.0, 3.0
_MOST_CURVES = 5
_MARKERS = "os"


@styled()
def roc_and_precision(predictions: pd.DataFrame, leader: str | None = None) -> Figure | None:
    """The featured methods in one cohort, from one evaluation of each."""
    rows = predictions[predictions["observed"].notna()]
    rows = rows[rows.groupby("method")["observed"].transform("nunique") == 2]
    if rows["cohort"].nunique() != 1:
        return None
    methods = held_out.featured(rows["method"], _MOST_CURVES, leader)
    samples = rows[rows["method"].isin(methods)].drop_duplicates("sample_id")["observed"]
    roc, precision = canvas(
        f"{shortened(rows['cohort'].iloc[0])}: ROC and precision-recall curves",
        f"{int(samples.sum()):,} of {len(samples):,} samples had "
        f"{in_words(rows['endpoint'].iloc[0])}. The thin grey line is chance. The methods were "
        "not picked for doing well here.",
        _SQUARE,
        panels=2,
        right=0.75,
        bottom=0.5 + ROW * len(methods),
    )
    # A featured method has the same colour in every cohort.
    colours = dict(zip(dict.fromkeys([*held_out.FEATURED, *methods]), cycle(COLOURS)))
    for method, dashes in zip(methods, DASHES, strict=False):
        own = rows[rows["method"] == method]
        scores, labels = own["score"].to_numpy(float), own["observed"].to_numpy(int)
        area = ranking_metrics(scores, labels, np.ones((1, len(own))))
        hits, flagged = _above_each_cut_off(scores, labels)
        recall, alarms = np.r_[0, hits / hits[-1]], np.r_[0, flagged - hits]
        name = shortened(method, 20) + (
            ", own cohort" * (own["protocol"].iloc[0] == "leave_one_out")
        )
        line: dict[str, Any] = {"color": colours[method], "linestyle": dashes, "clip_on": False}
        label = f"{name}: AUC {area['roc_auc'][0]:.2f}, n={len(own):,}"
        roc.plot(alarms / alarms[-1], recall, label=label, **line)
        label = f"{name}: AP {area['average_precision'][0]:.2f}, n={len(own):,}"
        shares = hits / flagged
        precision.step(recall, np.r_[shares[0], shares], where="pre", label=label, **line)
    _unit_square(roc, "1 - specificity", "sensitivity", (0, 1))
    _unit_square(precision, "recall", "precision", (samples.mean(),) * 2)
    return figure_of(roc)


@styled()
def reliability(curves: pd.DataFrame) -> Figure | None:
    pooled = _pooled(curves)
    if not pooled:
        return None
    [axes] = canvas(
        "Calibration on left-out studies",
        "Each point is a group of patients with like probabilities. On the grey line, the "
        "probability is what was observed.",
        _SQUARE,
        bottom=0.5 + ROW * len(pooled),
    )
    for (method, rows), colour, marker in zip(pooled.items(), COLOURS, _MARKERS, strict=False):
        rows = rows.sort_values("bin")
        label = f"{method}: n={rows['n'].sum():,}, about {rows['n'].mean():.0f} a point"
        points = rows["mean_probability"], rows["observed_rate"]
        axes.plot(*points, marker=marker, color=colour, ms=4, label=label, clip_on=False)
    _unit_square(axes, "predicted probability of response", "share that responded", (0, 1))
    return figure_of(axes)


@styled()
def net_benefit(curves: pd.DataFrame, calibration: pd.DataFrame) -> Figure | None:
    pooled = _pooled(curves.sort_values("threshold"))
    if not pooled:
        return None
    sizes = calibration[calibration["cohort"].isna()].set_index("method")["n"]
    [axes] = canvas(
        "Net benefit on left-out studies",
        "Of treating those whose probability reaches the threshold. Treating nobody is worth 0.",
        _SQUARE,
        left=0.7,
        bottom=0.5 + ROW * (len(pooled) + 1),
    )
    for (method, rows), colour, dashes in zip(pooled.items(), COLOURS, DASHES, strict=False):
        label = f"{method}: n={sizes[method]:,}"
        axes.plot(rows["threshold"], rows["net_benefit"], color=colour, ls=dashes, label=label)
    widest = sizes.idxmax()
    everyone = pooled[widest]["threshold"], pooled[widest]["net_benefit_treat_all"]
    axes.plot(*everyone, color=BLACK, linewidth=0.8, label=f"treat everyone: n={sizes[widest]:,}")
    name_lines(axes)
    axes.axhline(0, color=GREY, linewidth=0.6)
    top = max(rows["net_benefit"].max() for rows in pooled.values())
    axes.set(xlabel="threshold probability", ylabel="net benefit", ylim=(-0.05, top + 0.05))
    return figure_of(axes)


def _pooled(curves: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Over all left-out studies: the consensus, and the same scoring one patient at a time."""
    rows = curves[curves["cohort"].isna() & curves["method"].isin([NAME, FROZEN])]
    return dict(list(rows.groupby("method")))


def _above_each_cut_off(scores: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many with benefit, and how many in all, reach each distinct score, from the top."""
    _, place, counts = np.unique(-scores, return_inverse=True, return_counts=True)
    return np.bincount(place, labels).cumsum(), counts.cumsum()


def _unit_square(axes: Axes, across: str, up: str, chance: tuple[float, ...]) -> None:
    name_lines(axes)
    axes.plot((0, 1), chance, color=GREY, linewidth=0.6)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    label_axes(axes, across, up, (0, 0.5, 1))

"""Kaplan-Meier curves and the nomogram."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy

from ici_assets.report import held_out
from ici_assets.report.figures.canvas import (
    BLACK,
    BLUE,
    GREY,
    ORANGE,
    canvas,
    figure_of,
    label_axes,
    label_rows,
    styled,
    text_width,
)
from ici_assets.report.labels import SURVIVAL_TIMES, shortened, with_interval

_DAYS_PER_MONTH = 365.25 / 12
# Ticks are pieces of one broken line, which is saved much faster than as many markers.
_TICK = (-0.016, 0.016, np.nan)
_GROUPS = {1: ("benefit", BLUE, "-"), 0: ("no benefit", ORANGE, "--")}


def shown_survival(results: pd.DataFrame, leader: str | None = None) -> pd.DataFrame:
    """Of one cohort's `survival_results`, those of one featured method that forms two groups."""
    rows = results[results["logrank_p"].notna()]
    rows = rows[rows["method"].isin(held_out.featured(rows["method"], 1, leader))]
    return rows.sort_values("endpoint", key=lambda names: names == "dss", kind="stable").head(2)


@styled()
def kaplan_meier(shown: pd.DataFrame, curves: pd.DataFrame) -> Figure | None:
    """A panel for each row of `shown_survival`."""
    if shown.empty:
        return None
    first = shown.iloc[0]
    panels = canvas(
        f"{shortened(first['cohort'])}: survival by the prediction of {shortened(first['method'])}",
        f"Protocol: {first['protocol']}. Solid blue is predicted benefit, dashed orange is none, "
        "and ticks mark censoring. A hazard ratio below 1 favours predicted benefit.",
        (3.2, 2.2),
        panels=len(shown),
        left=1.05,
        right=0.25,
        top=0.4,
        bottom=0.95,
    )
    key = ["method", "protocol", "trained_on", "endpoint"]
    for axes, (_, result) in zip(panels, shown.iterrows(), strict=True):
        steps = curves[(curves[key] == result[key]).all(axis="columns")]
        _survival_panel(axes, steps, SURVIVAL_TIMES[result["endpoint"]])
        ratio = with_interval(*result[["hazard_ratio", "ci_low", "ci_high"]])
        axes.set_title(
            ("" if pd.isna(result["hazard_ratio"]) else f"hazard ratio {ratio}\n")
            + f"log-rank p={result['logrank_p']:.2g}, n={result['n']:,}, "
            f"{result['n_events']:,} events"
        )
    return figure_of(panels[0])


def _survival_panel(axes: Axes, steps: pd.DataFrame, label: str) -> None:
    last = max(steps["days"].max() / _DAYS_PER_MONTH, 1)
    ticks = np.array(MaxNLocator(6, steps=[1, 2, 3, 6, 10], integer=True).tick_values(0, last))
    ticks = ticks[ticks <= last]
    _under(axes, 0, "at risk", ticks[:0], [], GREY)
    for line, (predicted, (name, colour, dashes)) in enumerate(_GROUPS.items(), start=1):
        rows = steps[steps["predicted"] == predicted].sort_values("days")
        months, survival = rows["days"].to_numpy() / _DAYS_PER_MONTH, rows["survival"].to_numpy()
        at_risk = np.r_[rows["at_risk"].to_numpy(int), 0]
        censored = -np.diff(at_risk) > rows["events"].to_numpy(int)
        axes.step(np.r_[0, months], np.r_[1, survival], where="post", color=colour, ls=dashes)
        strokes = months[censored].repeat(3), np.add.outer(survival[censored], _TICK).ravel()
        axes.plot(*strokes, color=colour, linewidth=1, solid_capstyle="butt")
        _under(axes, line, name, ticks, list(at_risk[months.searchsorted(ticks)]), colour)
    axes.set(xlim=(0, last * 1.02), ylim=(0, 1.03))
    label_axes(axes, "months", label, list(ticks))


def _under(
    axes: Axes, line: int, name: str, places: np.ndarray, numbers: list[int], colour: str
) -> None:
    drop, figure = -0.5 - 0.18 * line, figure_of(axes)
    beside = offset_copy(axes.transAxes, figure, x=-0.3, y=drop)
    axes.text(0, 0, name, transform=beside, ha="right", color=colour)
    below = offset_copy(axes.get_xaxis_transform(), figure, y=drop)
    for place, number in zip(places, numbers, strict=True):
        axes.text(place, 0, f"{number:,}", transform=below, ha="center", color=colour)


@styled()
def nomogram(points: pd.DataFrame, outlook: pd.DataFrame, groups: pd.DataFrame) -> Figure | None:
    """Of the first training cohort among the rows."""
    if points.empty:
        return None
    cohort = points["cohort"].min()
    outlook = outlook[outlook["cohort"] == cohort].sort_values("total_points")
    fitted = groups[(groups["cohort"] == cohort) & (groups["trained_on"] == cohort)]
    fitted = fitted[fitted["endpoint"] == "pfs"]
    tens = np.arange(0, 101, 10)
    scales = {"points": (tens, [str(n) for n in tens])}
    for method, rows in points[points["cohort"] == cohort].groupby("method"):
        rows = rows.sort_values("points")
        scales[f"{method} score"] = rows["points"].to_numpy(), _distinct(rows["score"])
    totals = outlook["total_points"].to_numpy()
    places = 100 * totals / totals.max()
    scales["total points"] = places, [f"{total:.0f}" for total in totals]
    for months in (6, 12):
        shares = outlook[f"pfs_{months}_months"]
        if shares.notna().all():
            scales[f"progression-free at {months} months"] = places, _distinct(shares)
    [axes] = canvas(
        f"Nomogram fitted on {shortened(cohort)}",
        f"Cox model of progression-free survival on out-of-fold scores, n={fitted['n'].sum():,}, "
        f"{fitted['n_events'].sum():,} events. Read each score's points on the top scale, add "
        "them, and read down from the total.",
        (5.6, 0.48 * len(scales)),
        left=text_width(scales) + 0.1,
        right=0.3,
        bottom=0,
    )
    for row, (ticks, labels) in enumerate(scales.values()):
        _ruler(axes, row, ticks, labels)
    axes.set_xlim(-4, 101)
    label_rows(axes, scales)
    axes.set_axis_off()
    return figure_of(axes)


def _distinct(values: pd.Series) -> list[str]:
    digits = 2 if np.ptp(values) >= 0.1 else 3
    return [f"{value:.{digits}f}" for value in values]


def _ruler(axes: Axes, row: int, ticks: np.ndarray, labels: list[str]) -> None:
    """Even ticks are thinned until their labels fit. A very short one has an end on each side."""
    last = len(ticks) - 1
    strides = [n for n in range(1, last + 1) if last % n == 0 and ticks[n] - ticks[0] >= 7.5]
    shown = range(0, last + 1, min(strides, default=last))
    axes.plot(ticks[shown], [row] * len(shown), "|-", color=BLACK, linewidth=0.8, markersize=5)
    for n in shown:
        side = 0.33 if not strides and n else -0.15
        axes.text(ticks[n], row + side, labels[n], ha="center", size=7.5)

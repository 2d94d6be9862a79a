"""What every figure shares: colours, layout and saving.

Margins are measured from the labels, as matplotlib's layout engines draw each figure twice. Its
ticks and legends are slow too, so plain texts and lines take their place where they can.
"""

import io
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib import colormaps, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.markers import TICKDOWN, TICKLEFT
from matplotlib.textpath import text_to_path
from matplotlib.transforms import offset_copy

from ici_assets.report.labels import shortened

# Okabe and Ito's colours and Tol's indigo, which stay apart under colour blindness.
BLUE, ORANGE, GREEN, PINK, AMBER = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
BLACK, GREY, PALE = "#1A1A1A", "#6B6B6B", "#E3E3E3"
COLOURS = (BLUE, ORANGE, GREEN, PINK, AMBER, "#56B4E9", "#332288", BLACK)
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
DIVERGING = colormaps["RdBu"].with_extremes(bad="white")

ROW = 0.2  # inches, as are all lengths here
_POINTS = 8.5
_LINE = 0.17
_EDGE = 0.12
_ROWS_ON_SCREEN = 40
_STYLE: dict[Any, Any] = {
    "font.size": _POINTS,
    "font.sans-serif": ["DejaVu Sans", "Arial", "Helvetica"],
    "text.parse_math": False,  # a $ in a name is a dollar
    "text.hinting": "no_hinting",  # hinting takes a third of a PNG's time
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": _POINTS,
    "axes.titley": 1.0,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays text, to be searched and edited
    "svg.hashsalt": "ici",
    "pdf.fonttype": 42,
}
_UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}, "png": {}}


@contextmanager
def styled() -> Iterator[None]:
    """Decorates all that draws, so that the user's own matplotlib settings play no part."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # a browser has more fonts
        yield


@styled()
def saved(figure: Figure, kind: str, simulated: bool) -> bytes:
    """As svg, pdf or png."""
    mark = "SIMULATED DATA" if simulated else ""
    place = 1 - _EDGE / figure.get_figwidth(), 0.05 / figure.get_figheight()
    text = figure.text(*place, mark, color=ORANGE, weight="bold", ha="right", va="bottom")
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=80, metadata=_UNDATED[kind])
    text.remove()
    return buffer.getvalue()


def canvas(
    title: str,
    note: str,
    size: tuple[float, float],
    *,
    panels: int = 1,
    left: float = 0.6,
    right: float = 0.1,
    top: float = 0.0,
    bottom: float = 0.45,
) -> list[Axes]:
    """Panels of this size in a row, each with these margins, under a title and a note."""
    width, height = size
    pitch = left + width + right
    across = max(panels * pitch, text_width([title]) * 1.35, 5.0) + 2 * _EDGE
    lines = textwrap.wrap(shortened(note, 1000), int(across * 14.5))
    down = _EDGE + 0.36 + _LINE * len(lines) + top + height + bottom + 0.25
    figure = Figure(figsize=(across, down))
    figure.text(_EDGE / across, 1 - 0.25 / down, shortened(title, 200), size=10, weight="bold")
    for n, line in enumerate(lines):
        figure.text(_EDGE / across, 1 - (0.45 + _LINE * n) / down, line, color=GREY)
    starts = _EDGE + left + pitch * np.arange(panels)
    rest = (bottom + 0.25) / down, width / across, height / down
    return [figure.add_axes((start / across, *rest)) for start in starts]


def figure_of(axes: Axes) -> Figure:
    return cast(Figure, axes.figure)


def title_of(figure: Figure) -> str:
    return figure.texts[0].get_text()


def text_width(texts: Iterable[str]) -> float:
    longest = sorted(set(texts), key=lambda text: (len(text), text))[-6:]
    font = FontProperties(size=_POINTS)
    widths = (text_to_path.get_text_width_height_descent(t, font, False)[0] for t in longest)
    return max(widths, default=0) / 72 * 1.06 + 0.1


def label_rows(axes: Axes, labels: Iterable[str], right: bool = False) -> None:
    """Rows count from the top."""
    shift = 0.06 if right else -0.06
    beside = offset_copy(axes.get_yaxis_transform(), figure_of(axes), x=shift)
    side, row = "left" if right else "right", 0
    for row, label in enumerate(labels):
        axes.text(int(right), row, label, transform=beside, ha=side, va="center_baseline")
    axes.set_ylim(row + 0.5, -0.5)
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)


def label_axes(axes: Axes, across: str, up: str, xticks: Sequence[float]) -> None:
    """Of a panel whose vertical axis is a share. The texts are the figure's, not the panel's."""
    figure, shares = figure_of(axes), (0, 0.5, 1)
    bottom, left = axes.get_xaxis_transform(), axes.get_yaxis_transform()
    for x, y, marker, edge in ((xticks, [0], TICKDOWN, bottom), ([0], shares, TICKLEFT, left)):
        marks: dict[str, Any] = {"marker": marker, "markersize": 3.5, "markeredgewidth": 0.8}
        figure.add_artist(Line2D(x, y, linestyle="", color="black", transform=edge, **marks))
    under, beside = offset_copy(bottom, figure, y=-0.097), offset_copy(left, figure, x=-0.097)
    digits = int(any(tick % 1 for tick in xticks))
    for tick in xticks:
        figure.text(tick, 0, f"{tick:.{digits}f}", transform=under, ha="center", va="top")
    for share in shares:
        figure.text(0, share, f"{share:.1f}", transform=beside, ha="right", va="center_baseline")
    under = offset_copy(axes.transAxes, figure, y=-0.27)
    figure.text(0.5, 0, across, transform=under, ha="center", va="top")
    beside = offset_copy(axes.transAxes, figure, x=-0.34)
    figure.text(0, 0.5, up, transform=beside, ha="right", va="center", rotation=90)
    axes.xaxis.set_visible(False)
    axes.yaxis.set_visible(False)


def name_lines(axes: Axes) -> None:
    """A legend of the lines drawn so far, in one column under the panel."""
    figure = figure_of(axes)
    left, bottom = axes.get_position().p0 * figure.get_size_inches()
    inches = figure.dpi_scale_trans
    for row, line in enumerate(axes.lines):
        y = bottom - 0.56 - 0.177 * row
        key = Line2D(np.linspace(left, left + 0.236, 3), (y, y, y), markevery=[1])
        key.update_from(line)
        key.set(transform=inches, clip_on=False)
        figure.add_artist(key)
        figure.text(left + 0.33, y, str(line.get_label()), transform=inches, va="center_baseline")


def legend_below(axes: Axes, drop: float, columns: int, handles: Sequence[Artist] = ()) -> None:
    under = offset_copy(axes.transAxes, figure_of(axes), y=-drop)
    shown = list(handles) or axes.get_legend_handles_labels()[0]
    axes.legend(
        shown,
        [str(handle.get_label()) for handle in shown],
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=under,
        borderaxespad=0,
        borderpad=0,
        ncols=columns,
    )


def heat_map(
    title: str, note: str, values: pd.DataFrame, cells: pd.DataFrame, scale: Normalize
) -> Figure:
    """Blue is high and red is low. Each cell also holds its text, so no colour bar is needed."""
    rows, columns = list(values.index), list(values.columns)
    height = text_width(columns)
    rise, run = 0.66 * height + 0.1, 0.77 * height
    tall = len(rows) > _ROWS_ON_SCREEN
    [axes] = canvas(
        title,
        note,
        (0.44 * len(columns), ROW * len(rows)),
        left=max(text_width(rows), run * tall),
        right=run,
        top=rise,
        bottom=rise * tall,
    )
    numbers = values.to_numpy(float)
    edges = (np.arange(count + 1) - 0.5 for count in (len(columns), len(rows)))
    axes.pcolormesh(*edges, numbers, cmap=DIVERGING, norm=scale, edgecolors="white", linewidth=0.5)
    dark, texts = np.abs(scale(numbers) - 0.5) > 0.29, cells.to_numpy()
    for row, column in np.argwhere(~np.isnan(numbers)):
        colour = "white" if dark[row, column] else BLACK
        text = texts[row, column]
        axes.text(column, row, text, size=7.5, color=colour, ha="center", va="center_baseline")
    for edge, shift, side in ((1, 0.04, "left"), (0, -0.12, "right"))[: 1 + tall]:
        off = offset_copy(axes.get_xaxis_transform(), figure_of(axes), y=shift)
        for place, name in enumerate(columns):
            axes.text(
                place, edge, name, transform=off, ha=side, rotation=40, rotation_mode="anchor"
            )
    label_rows(axes, rows)
    axes.set_axis_off()
    return figure_of(axes)

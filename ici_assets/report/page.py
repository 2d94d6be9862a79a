"""The report: its sections in order, as one HTML page and as figure files."""

import base64
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from matplotlib.figure import Figure

from ici_assets.report import inputs, interpretation, methods_text, performance
from ici_assets.report.answer import answer
from ici_assets.report.content import Section
from ici_assets.report.figures.canvas import saved, title_of
from ici_assets.report.pieces import Pieces
from ici_assets.report.published import Published
from ici_assets.report.stamp import stamp_of
from ici_assets.report.templating import render
from ici_assets.store.query import connect

_SECTIONS = (
    performance.leaderboard,
    performance.by_cohort,
    performance.discrimination,
    performance.calibration,
    performance.survival_curves,
    performance.papers,
    interpretation.pathways,
    interpretation.network,
    interpretation.mutations,
    interpretation.nomogram,
    inputs.quality,
    inputs.not_run,
    methods_text.methods,
)


@dataclass(frozen=True)
class Report:
    answer: list[str]
    sections: list[Section]
    not_current: list[str]
    published_at: str
    simulated: bool
    stamp: str

    @classmethod
    def of(cls, warehouse: Path, earlier_page: str = "") -> Self:
        """What is copied from an earlier page is in `html`, but not among the `figures`."""
        with connect(warehouse) as connection:
            published = Published(connection)
            simulated = bool(published.about["simulated"])
            pieces = Pieces(earlier_page, simulated)
            statuses = published.rows("FROM cohort_status WHERE status <> 'current' ORDER BY ALL")
            return cls(
                answer(published.board, published.meta_analysis),
                [pieces.put_in(section(published)) for section in _SECTIONS],
                list(statuses["cohort"]),
                published.about["published_at"],
                simulated,
                stamp_of(connection),
            )

    def figures(self) -> dict[str, Figure]:
        """By a name for its file: its place in the report, then its title."""
        drawn = (figure for section in self.sections for figure in section.figures())
        return {f"{place:03}_{_file_name(each)}": each for place, each in enumerate(drawn, start=1)}

    def html(self) -> str:
        images = {
            figure: {
                "file": _file_name(figure),
                "title": title_of(figure),
                "svg": base64.b64encode(saved(figure, "svg", self.simulated)).decode(),
            }
            for figure in self.figures().values()
        }
        return render("report.html", images=images, **vars(self))

    def write_figures(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, figure in self.figures().items():
            for kind in ("svg", "pdf"):
                (folder / f"{name}.{kind}").write_bytes(saved(figure, kind, self.simulated))


def _file_name(figure: Figure) -> str:
    return "_".join(re.findall("[a-z0-9]+", title_of(figure).lower()))[:80]

"""A page for each sample that `ici predict` scored.

Its two bars are drawn by the template, as thousands of pages would take matplotlib minutes.
"""

from pathlib import Path

import pandas as pd

from ici_assets.evaluation.consensus import FROZEN
from ici_assets.methods.consensus.trained import NAME
from ici_assets.report.held_out import UNSEEN_PROTOCOLS
from ici_assets.report.labels import in_words
from ici_assets.report.templating import render
from ici_assets.store.query import connect

_PREFIX = "log_odds_"
_MOST_DRIVERS = 8
_LEAST_SPAN = 0.5  # log odds; without it, the largest of tiny effects would look large

_TRACK_RECORD = """
SELECT roc_auc, ci_low, ci_high, n, studies, endpoint FROM meta_analysis
WHERE method = ? AND protocol IN ? AND trained_on IN ('', ?)
ORDER BY endpoint <> 'response', trained_on DESC, endpoint LIMIT 1
"""


def patient_pages(scores: pd.DataFrame, warehouse: Path) -> str:
    """`scores` is what `predict` returned."""
    method = scores["method"].iloc[0]
    with connect(warehouse) as connection:

        def first(sql: str, *parameters: object) -> dict | None:
            return next(iter(connection.execute(sql, parameters).df().to_dict("records")), None)

        [(simulated,)] = connection.execute("SELECT simulated FROM warehouse").fetchall()
        model_ids = list(scores["model_id"].dropna().astype(str).unique())
        model = first(
            "SELECT n, trained_on FROM models WHERE list_contains(?, model_id)", model_ids
        )
        # A patient is scored alone, which is how the consensus was tested under this name.
        tested_as = FROZEN if method == NAME else method
        record = first(
            _TRACK_RECORD, tested_as, UNSEEN_PROTOCOLS, model["trained_on"] if model else ""
        )
    rows = scores.astype(object).where(scores.notna(), None).to_dict("records")
    return render(
        "patients.html",
        patients=[row | {"bars": _bars(row)} for row in rows],
        model=model,
        record=record,
        findings=scores.attrs.get("findings", []),
        simulated=simulated,
    )


def _bars(row: dict) -> list[tuple[str, float, float]]:
    """The largest contributions: name, log odds, and length from -1 to 1."""
    added = {name: value for name, value in row.items() if name.startswith(_PREFIX) and value}
    largest = sorted(added, key=lambda name: -abs(added[name]))[:_MOST_DRIVERS]
    span = max([_LEAST_SPAN, *map(abs, added.values())])
    return [(in_words(n.removeprefix(_PREFIX)), added[n], added[n] / span) for n in largest]

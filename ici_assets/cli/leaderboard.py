"""The leaderboard as it is printed after a run."""

from pathlib import Path

from ici_assets.cli.text_table import text_table
from ici_assets.store.query import query

_MOST_ROWS = 12
_TITLES = {
    "unseen_cohorts": "On cohorts that the method has never seen",
    "within_cohort": "Within each cohort, leaving one patient out",
}
_BOARD = """
SELECT endpoint, n, cohorts, simulated, rank, method,
    format('{:.3f}', roc_auc),
    coalesce(format('{:.3f} to {:.3f}', ci_low, ci_high), 'too few patients'),
    CASE WHEN rank > 1 THEN format('{:+.3f}{}', gap, if(within_noise, ', within noise', ''))
        ELSE '' END
FROM leaderboard WHERE board = ? AND rank IS NOT NULL
QUALIFY endpoint = first(endpoint) OVER (ORDER BY endpoint <> 'response', endpoint)
ORDER BY rank
"""


def leaderboard_text(warehouse: Path) -> str:
    sections = []
    for board, title in _TITLES.items():
        with query(warehouse, _BOARD, [board]) as (_, found):
            rows = list(found)
        if not rows:
            continue
        endpoint, n, cohorts, simulated = rows[0][:4]
        mark = "SIMULATED DATA. " if simulated else ""
        columns = ["rank", "method", "ROC AUC", "95% interval", "gap to first"]
        sections.append(
            f"\nLeaderboard. {mark}{title}: {endpoint}, {n} samples\n"
            f"of {cohorts.replace('+', ', ')}\n\n"
            + text_table(columns, (row[4:] for row in rows[:_MOST_ROWS]))
            + (f"\nand {len(rows) - _MOST_ROWS} more" if len(rows) > _MOST_ROWS else "")
        )
    return "\n".join(sections) or "No method could be benchmarked: `not_applicable` says why."

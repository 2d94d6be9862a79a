"""What a report was drawn from, so that it is drawn again only when that changes."""

import hashlib
from pathlib import Path

from ici_assets.store.query import Connection

_CONTENT = """
SELECT table_name, cohort, step, sha256, fingerprint, stale FROM provenance
UNION ALL BY NAME FROM cohort_status ORDER BY ALL
"""


def stamp_of(connection: Connection) -> str:
    """A hash of the published results and of the report's own code."""
    content = connection.execute(_CONTENT).fetchall()
    return hashlib.sha256(repr((content, report_code())).encode()).hexdigest()


def report_code() -> str:
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".html", ".css", ".js"):
            digest.update(path.read_bytes())
    return digest.hexdigest()

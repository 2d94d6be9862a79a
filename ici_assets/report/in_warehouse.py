"""The report that is kept in the warehouse."""

from pathlib import Path

from ici_assets.report.stamp import stamp_of
from ici_assets.store.atomic import replace_file
from ici_assets.store.query import connect
from ici_assets.store.store import Store

_LOCK = "report"


def report_path(store: Store) -> Path:
    return store.layout.root / "report.html"


def refresh_report(store: Store) -> bool:
    """False if it was current. Should drawing fail, there is no report rather than an old one."""
    path = report_path(store)
    with store.lock(_LOCK):
        with connect(store.layout.root) as connection:
            stamp = stamp_of(connection)
        try:
            earlier = path.read_text("utf-8") if path.exists() else ""
            if stamp in earlier:
                return False
            from ici_assets.report.page import Report

            replace_file(path, Report.of(store.layout.root, earlier).html())
        except BaseException:
            path.unlink(missing_ok=True)
            raise
    return True


def discard_report(store: Store) -> None:
    with store.lock(_LOCK):
        report_path(store).unlink(missing_ok=True)

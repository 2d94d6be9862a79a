"""The Dagster instance that `ici run` and `ici ui` share. It lives in the warehouse."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
import yaml
from sqlalchemy.exc import DatabaseError

from ici_assets.errors import IciError
from ici_assets.orchestration import cluster
from ici_assets.places import Places
from ici_assets.store.atomic import replace_file
from ici_assets.store.disk import noticing_full_disk
from ici_assets.store.store import Store

_CONFIG = {
    "telemetry": {"enabled": False},
    "python_logs": {"python_log_level": "INFO"},
    # Steps print nothing, and output redirected to a full disk would swallow the message about it.
    "compute_logs": {
        "module": "dagster.core.storage.noop_compute_log_manager",
        "class": "NoOpComputeLogManager",
    },
    "nux": {"enabled": False},
    "concurrency": {"runs": {"max_concurrent_runs": 2}},
    "run_coordinator": {
        "module": "dagster.core.run_coordinator",
        "class": "QueuedRunCoordinator",
        "config": {"dequeue_interval_seconds": 2},
    },
    "retention": {"sensor": {"purge_after_days": {"skipped": 1}}},
}
_LOCAL_CONFIG = {
    "event_log_storage": {
        "module": "ici_assets.orchestration.event_log",
        "class": "PooledEventLog",
        "config": {"base_dir": {"env": "DAGSTER_HOME"}},
    }
}


def dagster_home(places: Places) -> Path:
    """The instance's folder. Its dagster.yaml is written once, and is the user's after that."""
    in_cluster = cluster.join_cluster()
    home = places.warehouse / ("dagster_cluster" if in_cluster else "dagster")
    if not (home / "dagster.yaml").exists():
        config = _CONFIG | (cluster.INSTANCE_CONFIG if in_cluster else _LOCAL_CONFIG)
        replace_file(home / "dagster.yaml", yaml.safe_dump(config))
    return home


@contextmanager
def open_instance(places: Places) -> Iterator[dg.DagsterInstance]:
    try:
        with noticing_full_disk(places.warehouse):
            # Locked, because two processes that create the same tables at once both fail.
            with Store(places.warehouse).lock("instance"):
                os.environ["DAGSTER_HOME"] = home = str(dagster_home(places))
                instance = dg.DagsterInstance.from_config(home)
            with instance:
                yield instance
    except Exception as error:
        # dagster-postgres wraps the error after its retries.
        found = error if isinstance(error, DatabaseError) else error.__cause__
        if not isinstance(found, DatabaseError) or isinstance(error, IciError):
            raise
        history = dagster_home(places) / "history"
        hint = f" If it is damaged, delete {history}, which holds no results."
        raise IciError(
            f"Dagster's run history cannot be used: {str(found.orig).strip()}."
            + (hint if history.exists() else "")
        ) from None

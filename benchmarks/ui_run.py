"""A real cohort that lands under `ici ui`, against the same one through `ici run`."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.commands import ici
from benchmarks.comparison import Comparison, timed
from benchmarks.data import REFERENCE, need_real_data
from ici_assets.orchestration.instance import open_instance
from ici_assets_tests.shared_data import SHARED
from ici_assets_tests.warehouse import Warehouse, wait_for

_EARLIER, _NEWCOMER = ("hugo_2016", "kim_2018"), "riaz_2017"


def compare():
    need_real_data()
    with tempfile.TemporaryDirectory() as folder:
        command, sensor = (_warehouse(Path(folder, name)) for name in ("command", "sensor"))
        _land(command, _NEWCOMER)
        command_seconds, _ = ici("run", "--warehouse", command.root)
        with sensor.ui(), open_instance(sensor.places) as instance:
            wait_for(instance.all_instigator_state)
            earlier = len(instance.get_runs())

            def both_runs_succeeded():
                return sum(run.is_success for run in instance.get_runs()) == earlier + 2

            _land(sensor, _NEWCOMER)
            sensor_seconds, _ = timed(lambda: wait_for(both_runs_succeeded))
        query = "FROM benchmarks ORDER BY ALL"
        difference = float(repr(command.rows(query)) != repr(sensor.rows(query)))
    work = f"{_NEWCOMER} under `ici ui`, from landing to the report, with no settling time"
    yield Comparison(work, "ici run", command_seconds, sensor_seconds, 0.5, difference)


def _warehouse(root):
    warehouse = Warehouse(root)
    for name in _EARLIER:
        _land(warehouse, name)
    warehouse.places.reference.symlink_to(REFERENCE.directory)
    (root / "settings.yaml").write_text("settle_seconds: 0\n")
    ici("run", "--warehouse", root)
    return warehouse


def _land(warehouse, name):
    warehouse.places.landing.mkdir(parents=True, exist_ok=True)
    hidden = shutil.copytree(SHARED / "cohorts" / name, warehouse.places.landing / ".arriving")
    hidden.rename(hidden.with_name(name))

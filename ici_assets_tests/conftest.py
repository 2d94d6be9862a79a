import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from ici_assets.report.in_warehouse import refresh_report
from ici_assets_tests.shared_data import SHARED
from ici_assets_tests.warehouse import SMALL_COHORTS, Warehouse

CORES = "LOKY_MAX_CPU_COUNT"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The real cohorts are built once, in one worker, and first, as that takes longest."""
    items.sort(key=lambda item: "real" not in item.fixturenames)
    for item in items:
        if "real" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("real"))


@pytest.fixture(autouse=True)
def no_folders_from_the_environment(monkeypatch):
    for variable in ("ICI_WAREHOUSE", "ICI_LANDING", "ICI_REFERENCE", "ICI_CLUSTER"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture(scope="session", autouse=True)
def one_core():
    """Tests run side by side already, and starting workers would take longer than their work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(CORES, "1")
        yield


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.delenv(CORES)


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("built") / "warehouse")
    warehouse.simulate(*SMALL_COHORTS)
    warehouse.build()
    refresh_report(warehouse.planner.store)  # or each test's `ici run` would draw it
    return warehouse


@pytest.fixture
def built(built_once, tmp_path):
    """A built warehouse of two simulated cohorts, which the test may change."""
    shutil.copytree(built_once.root, tmp_path / "warehouse", symlinks=True)
    return Warehouse(tmp_path / "warehouse")


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """All the real cohorts, built by `ici run`. ICI_TEST_WAREHOUSE names one built earlier."""
    if earlier := os.environ.get("ICI_TEST_WAREHOUSE"):
        return Warehouse(Path(earlier))
    if not SHARED.is_dir():
        pytest.skip("the real cohorts are not here")
    warehouse = Warehouse(tmp_path_factory.mktemp("real") / "warehouse")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(CORES)
        warehouse.ici("run", "--landing", SHARED / "cohorts", "--reference", SHARED / "reference")
    return warehouse

import dagster as dg

from ici_assets.orchestration.plots import plot_metadata
from ici_assets.orchestration.report import report_asset
from ici_assets.orchestration.resources import Folders, SettingsResource
from ici_assets.pipeline.steps import STEPS
from ici_assets.report.figures.for_assets import FIGURES
from ici_assets.report.page import Report
from ici_assets.store.tables.features import EXPRESSION


def broken(*_):
    raise ValueError("no ink")


def test_a_failure_to_draw_warns_and_leaves_no_old_page(built, monkeypatch):
    (built.root / "report.html").write_text("of results that are gone")
    monkeypatch.setattr(Report, "html", broken)
    monkeypatch.setattr(Report, "of", lambda *_: Report([], [], [], "", True, ""))
    resources = {"folders": Folders.of(built.places), "settings": SettingsResource()}
    result = dg.materialize([report_asset("")], resources=resources)
    [check] = result.get_asset_check_evaluations()
    assert result.success
    assert not check.passed
    assert "no ink" in check.metadata["found"].value
    assert not (built.root / "report.html").exists()


def test_a_plot_that_fails_does_not_fail_its_step(built_once, monkeypatch):
    store = built_once.planner.store
    monkeypatch.setitem(FIGURES, "expression", (broken,))
    shown = plot_metadata(store, EXPRESSION, [store.shelf("alpha").results["expression"]])
    assert "no ink" in shown["plot not drawn"].value


def test_each_plot_takes_only_what_its_step_makes_or_reads():
    table_of = {asset: table.name for step in STEPS for asset, table in step.assets.items()}
    assert set(FIGURES) <= set(table_of.values())
    for step in STEPS:
        at_hand = {t.name for t in (*step.makes, *step.adds_to)} | {table_of[a] for a in step.reads}
        for table in step.makes:
            assert set(FIGURES.get(table.name, ())[1:]) <= at_hand, step.name

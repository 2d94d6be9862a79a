"""`ici ui`, with its real web server and daemon."""

import shutil
import time

import psutil

from ici_assets.orchestration.instance import open_instance
from ici_assets_tests.browser import browser_page
from ici_assets_tests.warehouse import NEWCOMER, Warehouse, wait_for

RESPONDERS = "SELECT n_positive FROM benchmarks WHERE cohort = 'alpha' AND endpoint = 'response'"
METHOD_ORDER = ("intake", "features", "within_cohort", "between_cohorts", "summary", "publish")


def test_the_graph_reads_left_to_right_and_materialising_changes_the_warehouse(built):
    (built.root / "settings.yaml").write_text("settle_seconds: 3600\n")
    before = max(built.values(RESPONDERS))
    built.edit("alpha/clinical.tsv", "\tPD\t", "\tCR\t")
    with built.ui() as address, browser_page(address) as (page, outside):
        with open_instance(built.places) as instance:
            assert not instance.telemetry_enabled
            wait_for(lambda: instance.has_dynamic_partition("cohort", "alpha"))
        page.goto(f"{address}/asset-groups")
        graph = page.locator("foreignObject")
        lefts = [graph.get_by_text(name, exact=True).bounding_box()["x"] for name in METHOD_ORDER]
        assert lefts == sorted(set(lefts))

        materialise_all(page, "alpha")
        assert outside == []
        page.close()
        wait_for(lambda: max(built.values(RESPONDERS)) == before + 1)

        sockets = [s for p in psutil.Process().children(True) for s in listening(p)]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def materialise_all(page, cohort):
    page.get_by_role("button", name="Materialize all").click()
    # A menu opened while the dialogue still animates is drawn in the wrong place.
    dialogue = page.locator(".bp5-dialog-container.bp5-overlay-enter-done")
    dialogue.get_by_text("Select a partition or create one").click()
    dialogue.get_by_text(cohort, exact=True).first.click()
    page.keyboard.press("Escape")
    with page.expect_response(lambda response: "op=LaunchPipelineExecution" in response.url):
        dialogue.get_by_role("button", name="Launch 1 run").click()


def listening(process):
    try:
        return [s for s in process.net_connections() if s.status == psutil.CONN_LISTEN]
    except psutil.NoSuchProcess:
        return []


def test_a_slowly_copied_cohort_builds_whole_beside_a_broken_one_and_a_run(built, tmp_path):
    (built.root / "settings.yaml").write_text("settle_seconds: 4\n")
    # The fixture's files are copies. Once old enough to be trusted, they are hashed anew.
    time.sleep(2)
    built.build()
    sent = Warehouse(tmp_path / "sent")
    sent.simulate(NEWCOMER)
    source, landing = sent.places.landing / "gamma", built.places.landing
    # Cut at a line's end, this file would be read without complaint.
    lines = (source / "clinical.tsv").read_text().splitlines(keepends=True)
    with built.ui(), open_instance(built.places) as instance:
        shutil.copytree(source, landing / "broken")
        built.edit("broken/cohort.yaml", "expression_unit: log2_tpm", "expression_unit: counts")
        shutil.copytree(source, landing / "gamma", ignore=shutil.ignore_patterns("clinical.tsv"))
        with (landing / "gamma/clinical.tsv").open("w") as growing:
            for line in lines:
                growing.write(line)
                growing.flush()
                time.sleep(0.4)
        assert instance.has_dynamic_partition("cohort", "gamma")
        assert built.planner.store.shelf("gamma").latest("raw_cohort") is None

        own = "SELECT max(n) FROM benchmarks WHERE cohort = 'gamma' AND endpoint = 'response'"
        assert wait_for(lambda: built.values(own)[0]) == NEWCOMER.patients
        [reason] = built.values("SELECT reason FROM cohort_status WHERE status = 'refused'")
        assert "counts" in reason
        runs = [run.tags.get("dagster/partition") for run in instance.get_runs()]
        assert sorted(filter(None, runs)) == ["broken", "gamma"]

        built.edit("broken/cohort.yaml", "expression_unit: counts", "expression_unit: log2_tpm")
        wait_for(lambda: len(instance.get_runs()) > len(runs))
        built.ici("run")
        assert built.values("SELECT DISTINCT status FROM cohort_status") == ["current"]
        assert built.values("SELECT count(*) FROM provenance WHERE stale") == [0]

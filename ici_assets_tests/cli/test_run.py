import re
import shutil
import subprocess
import sys

from ici_assets.orchestration.instance import open_instance
from ici_assets_tests.warehouse import NEWCOMER, SMALL_COHORTS, Warehouse, wait_for

BENCHMARKS = "FROM benchmarks ORDER BY ALL"


def runs(warehouse):
    with open_instance(warehouse.places) as instance:
        return list(instance.get_runs())


def test_the_demo_finds_its_planted_signal_and_is_marked_simulated(tmp_path, workers):
    demo = Warehouse(tmp_path / "demo")
    assert "Leaderboard. SIMULATED DATA" in demo.ici("demo").stdout
    board = "FROM leaderboard WHERE board = 'unseen_cohorts' AND endpoint = 'response'"
    assert demo.values(f"SELECT ci_low {board} AND method = 'netbio'")[0] > 0.6
    assert demo.values("SELECT DISTINCT simulated FROM cohorts") == [True]
    cnn = "FROM benchmarks WHERE method = 'mutation_cnn' AND protocol = 'cross_cohort'"
    assert demo.values(f"SELECT value {cnn} AND metric = 'roc_auc'")[0] > 0.6
    history = runs(demo)
    assert all(run.is_success for run in history)
    demo.ici("demo")
    assert len(runs(demo)) == len(history) == 6


def test_the_demo_leaves_a_real_warehouse_alone(tmp_path):
    real = Warehouse(tmp_path)
    (tmp_path / "landing/mine").mkdir(parents=True)
    assert "never mixes" in real.ici("demo", status=1).stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["landing", "mine"]


def test_a_refused_cohort_keeps_its_results_and_blocks_no_other(built):
    own = "FROM benchmarks WHERE cohort = 'alpha' AND protocol = 'leave_one_out' ORDER BY ALL"
    before = built.rows(own)
    built.simulate(NEWCOMER)
    built.edit("alpha/cohort.yaml", "expression_unit: counts", "expression_unit: zscore")
    assert "alpha was refused" in built.ici("run", status=1).stderr
    [reason] = built.values("SELECT message FROM input_findings WHERE severity = 'refusal'")
    assert "zscore" in reason
    assert built.values("SELECT cohort FROM cohorts WHERE stale") == ["alpha"]
    assert built.rows(own) == before
    assert "gamma" in built.values("SELECT cohort FROM benchmarks")
    assert reason in built.ici("run", status=1).stderr

    built.edit("alpha/cohort.yaml", "expression_unit: zscore", "expression_unit: counts")
    built.ici("run", "alpha")
    assert built.values("SELECT DISTINCT status FROM cohort_status") == ["current"]


def test_a_refused_signature_file_is_named_and_stops_nothing(built):
    (folder := built.places.reference / "signatures").mkdir()
    (folder / "mine.gmt").write_text("hot,na,CXCL9\n")
    for _ in ("built", "already current"):
        assert "signatures/mine.gmt was refused: line 1" in built.ici("run", status=1).stderr
    assert built.values("SELECT file FROM refused_signature_files") == ["mine.gmt"]
    assert built.values("SELECT DISTINCT status FROM cohort_status") == ["current"]


def test_a_run_succeeds_while_another_process_holds_the_database(built):
    built.rows("SELECT 1")
    hostile = "it's; -- $(x) [1]*"
    built.simulate(NEWCOMER)
    (built.places.landing / "gamma").rename(built.places.landing / hostile)
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only=True); print(1, flush=True); input(); print(c.sql('SELECT count(DISTINCT cohort) FROM expression').fetchall())"  # noqa: E501
    with subprocess.Popen(
        [sys.executable, "-c", hold, built.root / "ici.duckdb"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as analyst:
        analyst.stdout.readline()
        built.ici("run")
        assert analyst.communicate("\n")[0] == "[(2,)]\n"
    assert hostile in built.values("SELECT cohort FROM benchmarks")


def test_after_each_kill_the_warehouse_is_whole_and_the_next_run_finishes(built, tmp_path, workers):
    before = built.rows(BENCHMARKS)
    built.simulate(NEWCOMER)
    built.edit("alpha/clinical.tsv", "\tPD\t", "\tCR\t")
    undisturbed = Warehouse(shutil.copytree(built.root, tmp_path / "undisturbed", symlinks=True))
    undisturbed.build()
    store = built.planner.store
    generations = set(store.layout.generations.iterdir())
    for moment in (
        lambda: store.shelf("gamma").drafts,
        lambda: "cross_cohort_predictions" in store.shelf("gamma").results,
        lambda: set(store.layout.generations.iterdir()) != generations,
    ):
        with built.started("run") as process:
            wait_for(moment)
            process.kill()
        assert built.rows(BENCHMARKS) in (before, undisturbed.rows(BENCHMARKS))
        assert built.values("SELECT count(*) FROM provenance WHERE stale") == [0]
    built.ici("run")
    assert built.rows(BENCHMARKS) == undisturbed.rows(BENCHMARKS) != before
    assert all(run.is_finished for run in runs(built))


def test_removing_a_cohort_leaves_what_a_warehouse_without_it_would_hold(built, tmp_path):
    without = Warehouse(tmp_path / "without")
    without.simulate(SMALL_COHORTS[1])
    without.build()
    shutil.rmtree(built.places.reference)
    (built.root / "report.html").write_text("about alpha")
    built.ici("remove", "alpha")
    assert set(re.findall(r"\b(alpha|beta)\b", (built.root / "report.html").read_text())) == {
        "beta"
    }
    pieces = "SELECT table_name, cohort, step, sha256 FROM provenance ORDER BY ALL"
    assert built.rows(pieces) == without.rows(pieces)
    assert len(list(built.root.glob("store/*/*.parquet"))) == len(built.rows(pieces))
    assert len(list(built.root.glob("generations/*"))) == 1
    assert (built.places.landing / "alpha/clinical.tsv").exists()
    assert "no cohort delta" in built.ici("remove", "delta", status=1).stderr

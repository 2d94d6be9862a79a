"""The report of simulated cohorts, as a file and in a browser."""

import re
import shutil
import xml.etree.ElementTree as ET

import pandas as pd
import pytest

from ici_assets import predict
from ici_assets.errors import IciError
from ici_assets.pipeline.step import Scope
from ici_assets.report.in_warehouse import refresh_report
from ici_assets.report.page import Report
from ici_assets.report.patients import patient_pages
from ici_assets.store.publishing import publish
from ici_assets_tests.browser import browser_page
from ici_assets_tests.report.legibility import faults_of
from ici_assets_tests.warehouse import Warehouse

SAMPLE = "<script>alert(1)</script>"
COHORT = "<img src=x onerror=alert(2)> $_$ {x}"


@pytest.fixture(scope="module")
def oddly_named(built_once, tmp_path_factory):
    """With a third cohort, in which a sample is named too."""
    warehouse = Warehouse(tmp_path_factory.mktemp("odd") / "warehouse")
    shutil.copytree(built_once.root, warehouse.root, symlinks=True)
    folder = shutil.copytree(warehouse.places.landing / "beta", warehouse.places.landing / COHORT)
    for path in folder.glob("*.tsv*"):
        table = pd.read_csv(path, sep="\t", header=None, dtype=str)
        table.replace("SIM-000-pre", SAMPLE).to_csv(path, sep="\t", header=False, index=False)
    warehouse.build(Scope.COHORT)
    return warehouse


@pytest.fixture
def opened(tmp_path):
    """Opens a file, and fails the test on any error, dialogue or request."""
    with browser_page(tmp_path.as_uri()) as (page, outside):
        trouble, requests = [], []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: requests.append(request.url))
        yield lambda path: (page.goto(path.as_uri()), page)[1]
        assert (trouble, outside, len(requests)) == ([], [], 1)


def test_the_page_works_offline_and_names_are_text(oddly_named, tmp_path, opened):
    out, folder = tmp_path / "new" / "report.html", tmp_path / "figures"
    assert "SIMULATED" in oddly_named.ici("report", "--out", out, "--figures", folder).stdout
    page = opened(out)
    [(leader,)] = oddly_named.rows(
        "SELECT method FROM leaderboard "
        "WHERE board = 'unseen_cohorts' AND endpoint = 'response' AND rank = 1"
    )
    assert page.inner_text("h1").startswith(f"{leader} predicts response best on unseen cohorts")
    assert page.inner_text("main").startswith("SIMULATED DATA")
    assert "For research only" in page.inner_text("#answer")
    widths = page.eval_on_selector_all("img", "images => images.map(i => i.naturalWidth)")
    assert min(widths) > 0
    assert len(widths) == len(list(folder.glob("*.svg"))) == len(list(folder.glob("*.pdf"))) > 15

    page.select_option("#survival select", COHORT)
    quality = page.locator("#cohort-quality .cohort:visible")
    quality.get_by_text("farthest from the centre").click()
    quality.get_by_label("Filter the rows").first.fill("alert")
    assert quality.locator("details[open] tbody tr:visible").last.inner_text().startswith(SAMPLE)
    assert quality.locator("img").get_attribute("alt") == f"{COHORT}: principal components"
    assert page.locator("script").count() == 1

    with page.expect_download() as download:
        quality.get_by_role("link", name="SVG").click()
    words = "".join(ET.parse(download.value.path()).getroot().itertext())
    assert COHORT in words
    assert "SIMULATED DATA" in words

    page.evaluate("() => { window.print = () => { window.printing = true } }")
    quality.get_by_role("button", name="PDF").click()
    page.locator("#printed").wait_for(state="attached")
    assert page.evaluate("() => document.getElementById('printed').decode().then(() => printing)")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_each_patient_gets_a_page(oddly_named, tmp_path, opened):
    folder, out = oddly_named.places.landing / COHORT, tmp_path / "patients.html"
    oddly_named.ici("predict", folder, "--out", tmp_path / "scores.tsv", "--report", out)
    scores, page = pd.read_csv(tmp_path / "scores.tsv", sep="\t"), opened(out)
    assert page.locator("h1").all_inner_texts() == list(scores["sample_id"])
    assert SAMPLE in set(scores["sample_id"])
    assert page.locator("strong").all_inner_texts() == [f"{p:.0%}" for p in scores["probability"]]
    assert page.get_by_text(f"of its {scores['reference_n'][0]} patients").count() == len(scores)
    assert page.get_by_text("SIMULATED DATA trained this model").count() == len(scores)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == len(scores)


@pytest.mark.parametrize("method", ["consensus", "teff", "netbio"])
def test_a_patient_page_gives_the_reason_for_an_abstention(built_once, method):
    path = next((built_once.places.landing / "beta").glob("expression*"))
    expression = pd.read_csv(path, sep="\t", index_col=0).iloc[:, :2]
    expression.iloc[:, 1] = expression.iloc[::-1, 1].to_numpy()
    options = {"unit": "tpm", "cancer_type": "bladder", "warehouse": built_once.root}
    page = patient_pages(predict(expression, method=method, **options), built_once.root)
    scored, abstained = page.split("<article")[1:]
    assert "95% interval" in scored
    assert "No probability: the sample is far from every tumour" in abstained


def test_every_figure_is_legible_and_the_methods_are_those_that_ran(built):
    (built.root / "settings.yaml").write_text("damping: 0.5\n")  # not built with, so not reported
    report = Report.of(built.root)
    assert [fault for figure in report.figures().values() for fault in faults_of(figure)] == []
    empty = [section.title for section in report.sections if not (section.shared or section.pages)]
    assert empty == ["Against the papers", "Oncoplot", "Nomogram"]
    paragraph = report.sections[-1].blocks[0]
    for said in ("2 simulated cohorts", "damping 0.85", "Kong et al.", f"pandas {pd.__version__}"):
        assert said in paragraph
    for unsaid in ("mutation CNN", "Szklarczyk", "not recorded"):
        assert unsaid not in paragraph


def test_it_is_drawn_again_only_after_a_change(built):
    store = built.planner.store
    refresh_report(store)
    assert not refresh_report(store)
    built.edit("beta/cohort.yaml", "expression_unit: tpm", "expression_unit: furlongs")
    with pytest.raises(IciError):
        built.build(Scope.COHORT)
    publish(store)
    assert refresh_report(store)
    page = (built.root / "report.html").read_text()
    assert "shown with earlier results: beta" in page


def test_only_what_has_changed_is_drawn_again_and_the_page_is_the_same(built):
    earlier = (built.root / "report.html").read_text()
    assert Report.of(built.root, earlier).figures() == {}
    built.edit("beta/clinical.tsv", "\tPD\t", "\tCR\t")
    built.build()
    report = Report.of(built.root, earlier)
    drawn = {name[4:] for name in report.figures()}
    assert {"beta_principal_components", "alpha_roc_and_precision_recall_curves"} <= drawn
    assert not [name for name in drawn if name.startswith(("alpha_principal", "the_network"))]
    assert report.html() == Report.of(built.root).html()


def test_the_network_is_drawn_again_when_its_scores_change(built):
    earlier = (built.root / "report.html").read_text()
    (built.root / "settings.yaml").write_text("damping: 0.5\n")
    built.build(Scope.COHORT)
    assert [name for name in Report.of(built.root, earlier).figures() if "the_network" in name]


def test_nothing_is_copied_from_a_page_that_other_code_drew(built_once, monkeypatch):
    monkeypatch.setattr("ici_assets.report.pieces.report_code", lambda: "newer")
    earlier = (built_once.root / "report.html").read_text()
    assert len(Report.of(built_once.root, earlier).figures()) == earlier.count("<figure>")


def test_a_warehouse_without_results_says_so(built):
    store = built.planner.store
    for cohort in ("alpha", "beta"):
        store.remove(cohort, landed_as="")
        shutil.rmtree(built.places.landing / cohort)
    built.build()
    assert "No method could be benchmarked" in Report.of(built.root).html()


def test_mistakes_are_named(built_once, tmp_path):
    with pytest.raises(IciError, match="no published warehouse"):
        Report.of(tmp_path)
    refused = built_once.ici("report", "--out", built_once.root / "ici.duckdb", status=1)
    assert "must end in .html" in refused.stderr

import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import precision_recall_curve, roc_curve

from ici_assets.evaluation.predicted_survival import predicted_survival
from ici_assets.report.figures import curves, oncoplot, quality, ranking, survival
from ici_assets.report.figures.canvas import saved
from ici_assets_tests.report.legibility import faults_of, texts_of

EVALUATION = {"protocol": "fixed", "endpoint": "response", "trained_on": ""}


def benchmarks(methods, cohorts):
    rows = pd.MultiIndex.from_product([methods, cohorts], names=["method", "cohort"]).to_frame(
        False
    )
    value = np.random.default_rng(0).uniform(0.3, 0.9, len(rows))
    interval = {"ci_low": value - 0.1, "ci_high": value + 0.1}
    return rows.assign(metric="roc_auc", value=value, n=50, **interval, **EVALUATION)


@pytest.fixture
def predictions():
    random = np.random.default_rng(0)
    observed, ids = random.integers(0, 2, 60), [f"s{n}" for n in range(60)]
    score = (observed + random.normal(size=60)).round(1)  # with ties
    rows = pd.DataFrame({"sample_id": ids, "patient_id": ids, "score": score, "observed": observed})
    return rows.assign(predicted=(score > 0.5).astype(int), method="tmb", cohort="a", **EVALUATION)


def test_thirty_cohorts_and_sixty_methods_with_long_names_stay_legible():
    methods = [f"{'a_long_signature_' * (n % 5)}{n}" for n in range(60)]
    cohorts = [f"{'WIDE_COHORT_' * (n % 6)}{n}" for n in range(32)]
    figure = ranking.auc_heat_map(benchmarks(methods, cohorts))
    assert faults_of(figure) == []
    assert figure.axes[0].collections[0].get_array().shape == (60, 30)
    assert "The largest 30 of 32 cohorts" in figure.texts[1].get_text()


def test_the_check_of_legibility_finds_each_fault():
    figure = ranking.best_in_cohort(benchmarks(["one", "two"], ["a"]))
    assert faults_of(figure) == []
    figure.set_figheight(0.9)
    figure.text(0.99, 0.5, "at the edge")
    figure.add_axes((0.4, 0.4, 0.1, 0.1))
    found = " ".join(faults_of(figure))
    assert all(fault in found for fault in ("overlaps", "cut off", "empty"))


@pytest.mark.parametrize("name", [r"$\frac$ of $x_1$", "</text><script>", "_队列\x07"])
def test_a_name_stays_text_in_every_format(name):
    figure = ranking.best_in_cohort(benchmarks([name], [name]))
    drawing = ET.fromstring(saved(figure, "svg", simulated=True))
    texts = [element.text for element in drawing.iter("{http://www.w3.org/2000/svg}text")]
    assert {f"{name.replace(chr(7), ' ')} (fixed)", "SIMULATED DATA"} <= set(texts)
    assert b"SIMULATED" not in saved(figure, "svg", simulated=False)
    assert saved(figure, "pdf", simulated=False).startswith(b"%PDF")


def test_the_heat_map_shows_only_unseen_cohorts_and_marks_a_smaller_n():
    rows = benchmarks(["one", "two"], ["a"]).assign(value=[0.61, 0.72], n=[50, 40])
    within = rows.assign(protocol="leave_one_out", value=0.99)
    shown = texts_of(ranking.auc_heat_map(pd.concat([within, rows])))
    assert {"0.61", "0.72*", "a, n=50"} <= set(shown)
    assert "0.99" not in shown
    assert ranking.auc_heat_map(within) is None


def test_the_curves_are_scikit_learns(predictions):
    roc, precision = curves.roc_and_precision(predictions).axes
    outcome = predictions["observed"], predictions["score"]
    alarms, hits, _ = roc_curve(*outcome, drop_intermediate=False)
    np.testing.assert_allclose(roc.lines[0].get_xydata(), np.c_[alarms, hits])
    shares, recall, _ = precision_recall_curve(*outcome)
    np.testing.assert_allclose(precision.lines[0].get_xydata()[1:], np.c_[recall, shares][-2::-1])
    assert curves.roc_and_precision(predictions.assign(observed=1)) is None


def test_numbers_at_risk_count_the_patients_still_followed(predictions):
    random = np.random.default_rng(1)
    times = pd.DataFrame(index=predictions["sample_id"])
    for name in ("os", "pfs", "dss"):
        times[f"{name}_days"] = random.integers(1, 900, 60) if name == "os" else np.nan
        times[f"{name}_event"] = random.integers(0, 2, 60)
    figure = survival.kaplan_meier(*predicted_survival(predictions, times))
    [axes], months = figure.axes, times["os_days"].to_numpy() * 12 / 365.25
    groups = (months[predictions["predicted"] == group] for group in (1, 0))
    ticks = [int(text.get_text()) for text in figure.texts if text.get_text().isdigit()]
    expected = [str((own >= tick).sum()) for own in groups for tick in ticks]
    assert len(ticks) > 3
    assert [text.get_text() for text in axes.texts if text.get_text().isdigit()] == expected
    marked = np.concatenate([line.get_xdata()[::3] for line in axes.lines[1::2]])
    np.testing.assert_allclose(np.sort(marked), np.sort(months[times["os_event"] == 0]))
    assert faults_of(figure) == []


@pytest.mark.parametrize("shape", [(40, 12), (12, 40)])
def test_principal_components_are_scikit_learns(shape):
    expression = pd.DataFrame(np.random.default_rng(0).normal(size=shape))
    ours, theirs = quality.Components.of(expression), PCA(2).fit(expression.T)
    np.testing.assert_allclose(ours.places.abs(), np.abs(theirs.transform(expression.T)))
    np.testing.assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    assert quality.Components.of(expression.iloc[:, :2]) is None


def test_the_oncoplot_counts_a_patient_once_and_only_where_the_gene_is_covered():
    ids = ["a", "a_again", "b", "c", "later"]
    status = pd.DataFrame([[1, 1, 0, 0, 1], [1, 1, np.nan, 1, 0]], ["KRAS", "TP53"], ids)
    variants = pd.DataFrame(
        {"sample_id": "a", "gene": "TP53", "classification": ["Nonsense_Mutation", "Silent"]}
    )
    samples = pd.DataFrame({"cohort": "x", "sample_id": ids, "patient_id": list("aabcc")}).assign(
        timepoint=["pre"] * 4 + ["on"], responder=[True, True, False, None, None]
    )
    figure = oncoplot.oncoplot(status, variants, samples.assign(durable_benefit=None))
    rows = ["responder", "TP53", "KRAS", "50% of 2", "100% of 2", "33% of 3"]
    assert [text.get_text() for text in figure.axes[0].texts] == rows
    assert "nonsense or frameshift" in texts_of(figure)
    assert faults_of(figure) == []


def test_a_nomogram_with_a_score_that_hardly_counts_stays_legible():
    line = np.linspace(0, 1, 11)
    points = pd.concat(
        pd.DataFrame({"cohort": "x", "method": name, "score": line, "points": most * line})
        for name, most in (("strong", 100), ("weak", 0.5))
    )
    outlook = pd.DataFrame({"cohort": "x", "total_points": 100.5 * line, "pfs_6_months": 1 - line})
    groups = pd.DataFrame({"cohort": "x", "trained_on": "x", "endpoint": "pfs", "n": [20, 21]})
    figure = survival.nomogram(
        points, outlook.assign(pfs_12_months=np.nan), groups.assign(n_events=9)
    )
    assert faults_of(figure) == []
    assert "n=41, 18 events" in " ".join(texts_of(figure))

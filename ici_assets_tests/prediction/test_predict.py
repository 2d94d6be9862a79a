import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import ici_assets
from ici_assets.errors import IciError
from ici_assets.methods.consensus.programmes import ANCHORS, PROGRAMME_GENES

NUMBERS = ["probability", "ci_low", "ci_high", "percentile", "gene_coverage"]


def landed(warehouse, cohort):
    path = warehouse.places.landing / cohort / "expression.tsv.gz"
    return pd.read_csv(path, sep="\t", index_col=0)


@pytest.fixture(scope="module")
def tpm(built_once):
    return landed(built_once, "beta").iloc[:, :6]


@pytest.fixture(scope="module")
def predict(built_once):
    def call(source, **options):
        options = {"unit": "tpm", "cancer_type": "melanoma"} | options
        return ici_assets.predict(source, warehouse=built_once.root, **options)

    return call


@pytest.mark.parametrize("method", ["consensus", "netbio", "pathnetdrp", "ikcscore"])
@pytest.mark.parametrize(("cohort", "unit"), [("alpha", "counts"), ("beta", "tpm")])
def test_a_patient_scores_the_same_alone_as_in_a_batch(built_once, predict, method, cohort, unit):
    expression = landed(built_once, cohort).iloc[:, :9]
    batch = predict(expression, unit=unit, method=method)
    alone = predict(expression.iloc[:, [4]], unit=unit, method=method)
    assert batch["probability"].nunique() > 3
    assert_frame_equal(alone, batch.iloc[[4]].reset_index(drop=True), rtol=1e-9)


@pytest.mark.parametrize("method", ["consensus", "teff"])
def test_tpm_fpkm_and_their_logs_give_the_same_answer(predict, tpm, method):
    fpkm = tpm * np.linspace(0.2, 0.7, tpm.shape[1])
    expected = predict(tpm, method=method)[NUMBERS[:3]]
    assert expected.notna().all(axis=None)
    for values, options in [
        (fpkm, {"unit": "fpkm"}),
        (np.log2(tpm + 1), {"unit": "log2_tpm"}),
        (np.log2(fpkm + 0.001), {"unit": "log2_fpkm", "log_offset": 0.001}),
    ]:
        assert_frame_equal(
            predict(values, method=method, **options)[NUMBERS[:3]], expected, atol=1e-5
        )


def test_a_new_process_gives_the_same_answer_without_dagster(built_once, predict, tpm, tmp_path):
    source, out = tmp_path / "one.tsv", tmp_path / "scores.tsv"
    tpm.iloc[:, [0]].rename(columns=lambda _: "=1+1").to_csv(source, sep="\t")
    options = ("--unit", "tpm", "--cancer-type", "SKCM", "--tmb", 12, "--out", out)
    _, *arguments = built_once.command("predict", source, *options)
    command = [sys.executable, "-X", "importtime", "-m", "ici_assets", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    written = pd.read_csv(out, sep="\t")
    assert list(written.columns[:2]) == ["sample_id", "probability"]
    assert written["sample_id"][0] == "'=1+1"
    assert_frame_equal(written[NUMBERS], predict(source, tmb=12)[NUMBERS], atol=1e-6)
    assert "not for treating anyone" in done.stdout
    assert "SIMULATED" in written["notice"][0]
    assert "duckdb" in done.stderr
    assert not any(slow in done.stderr for slow in ("dagster", "sklearn", "scipy"))


def test_the_contributions_add_up_to_the_probability(predict, tpm):
    rows = predict(tpm, tmb=dict(zip(tpm.columns[:2], [0, 80], strict=True)))

    def log_odds(p):
        return np.log(p / (1 - p))

    added = rows.filter(like="log_odds_").sum(axis=1)
    assert np.allclose(log_odds(rows["typical_probability"]) + added, log_odds(rows["probability"]))
    assert rows["drivers"][0].startswith("tmb -")
    assert rows["drivers"][1].startswith("tmb +")
    assert rows["log_odds_tmb"][2:].isna().all()
    assert (rows["ci_low"] < rows["probability"]).all()
    assert (rows["probability"] < rows["ci_high"]).all()


@pytest.mark.parametrize("method", ["consensus", "netbio"])
def test_a_result_is_repeated_from_its_model_id(predict, tpm, method):
    rows = predict(tpm, method=method)
    assert_frame_equal(predict(tpm, method=rows["model_id"][0]), rows)


@pytest.mark.parametrize("method", ["genebio", "pathnetdrp", "teff"])
def test_another_method_abstains_without_its_genes(predict, tpm, method):
    rows = predict(tpm[tpm.index.isin(ANCHORS)], method=method)
    assert rows["abstention"].notna().all()
    assert rows["score"].isna().all()


def test_a_count_of_mutations_is_read_per_megabase(predict, tpm):
    one = tpm.iloc[:, [0]]
    assert_frame_equal(predict(one, tmb=380, tmb_unit="count"), predict(one, tmb=10))


def test_a_panel_scores_as_the_genome_does(predict, tpm):
    panel = tpm[tpm.index.isin([*PROGRAMME_GENES, *ANCHORS])]
    assert_frame_equal(predict(panel * 7, unit="fpkm"), predict(tpm), atol=1e-5)
    half = predict(panel.drop(PROGRAMME_GENES[::2], errors="ignore"))
    assert half["probability"].notna().all()
    assert (half["gene_coverage"] < 0.5).all()


@pytest.mark.parametrize(
    ("change", "unit", "reason"),
    [
        (lambda x: x.drop(PROGRAMME_GENES[10:], errors="ignore"), "tpm", "too few genes"),
        (lambda x: x.set_axis([f"ENSMUSG{n:011}" for n in range(len(x))]), "tpm", "mouse"),
        (lambda x: x.sub(x.mean(axis=1), axis=0).div(x.std(axis=1), axis=0), "zscore", "batch"),
        (lambda x: x.set_axis(np.random.default_rng(0).permutation(x.index)), "tpm", "far from"),
        (lambda x: x * 0 + 400.5, "tpm", "far from"),
    ],
)
def test_it_abstains_with_the_reason(predict, tpm, change, unit, reason):
    rows = predict(change(tpm), unit=unit)
    assert list(rows["sample_id"]) == list(tpm.columns)
    assert rows["probability"].isna().all()
    assert rows["abstention"].str.contains(reason).all()


def test_one_odd_sample_does_not_stop_the_others(predict, tpm):
    rows = predict(tpm.assign(odd=tpm.iloc[::-1, 0].to_numpy()))
    assert list(rows["abstention"].notna()) == [False] * 6 + [True]
    assert_frame_equal(rows[NUMBERS][:6], predict(tpm)[NUMBERS])


def test_the_reference_is_of_the_cancer_type_or_the_one_asked_for(built_once, predict, tpm):
    assert set(predict(tpm, cancer_type="BLCA")["reference"]) == {"bladder"}
    assert set(predict(tpm, cancer_type="thymoma")["reference"]) == {"pan-cancer"}
    own = predict(built_once.places.landing / "beta", against="beta")
    assert set(own["reference"]) == {"beta"}
    assert own["percentile"].mean() == pytest.approx(50, abs=5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tmb": 5}, "one TMB cannot stand for 6"),
        ({"tmb": {"nobody": 5}}, "nobody"),
        ({"tmb": {"SIM-000-pre": -1}}, "0 or more"),
        ({"unit": "reads"}, "not one of counts"),
        ({"unit": "log2_tpm"}, "--unit tpm"),
        ({"against": "x' OR 1"}, "'alpha', 'beta'"),
        ({"method": "netbi"}, "'netbio'"),
    ],
)
def test_a_mistake_is_named(predict, tpm, options, message):
    with pytest.raises(IciError, match=message):
        predict(tpm, **options)


def test_a_lone_file_that_needs_a_setting_is_sent_to_a_folder(predict, tpm):
    with pytest.raises(IciError, match=r"in a folder\. Add to cohort\.yaml: `species"):
        predict(tpm.rename(index=str.capitalize).filter(regex=r"^[A-Z][a-z]+\d$", axis="index"))


def test_a_wrong_unit_is_put_right_where_it_was_given(built_once, predict):
    with pytest.raises(IciError, match="Give `--unit tpm`"):
        predict(built_once.places.landing / "beta", unit="log2_tpm")


def test_the_input_is_never_overwritten(built_once, tpm, tmp_path):
    tpm.to_csv(source := tmp_path / "expression.tsv", sep="\t")
    assert "overwrite" in built_once.ici("predict", tmp_path, "--out", source, status=1).stderr


def test_a_cohort_without_outcomes_is_scored_into_a_table_and_moves_nothing(built, predict, tpm):
    folder = built.places.landing / "waiting"
    folder.mkdir()
    expression = landed(built, "beta") * np.linspace(0.7, 1.3, 2400)[:, None]
    expression.to_csv(folder / "expression.tsv", sep="\t")
    config = "simulated: true\ncancer_type: melanoma\nexpression_unit: fpkm\n"
    (folder / "cohort.yaml").write_text(config)
    built.build()
    stored = built.rows("SELECT probability, percentile FROM patient_scores ORDER BY sample_id")
    before_it_landed = predict(folder, unit=None)[["probability", "percentile"]]
    assert len(stored) == 24
    assert np.allclose(stored, before_it_landed)

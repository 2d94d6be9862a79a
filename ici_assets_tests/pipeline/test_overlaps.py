import shutil

import numpy as np
import pandas as pd

from ici_assets.orchestration import plots
from ici_assets.report.figures import canvas
from ici_assets.store.tables.netbio import PATHWAY_IMPORTANCE
from ici_assets_tests.recipes import ask


def test_samples_that_land_again_under_other_names_never_train_for_themselves(built, monkeypatch):
    again = shutil.copytree(built.places.landing / "beta", built.places.landing / "again")
    expression = pd.read_csv(again / "expression.tsv.gz", sep="\t", index_col=0)
    renamed = np.log2(expression + 1).add_prefix("new-")
    renamed.iloc[::-1].to_csv(again / "expression.tsv.gz", sep="\t")
    built.edit("again/cohort.yaml", "expression_unit: tpm", "expression_unit: log2_tpm")
    clinical = (again / "clinical.tsv").read_text()
    (again / "clinical.tsv").write_text(clinical.replace("SIM-", "new-SIM-"))
    built.build()

    assert built.rows("FROM cohort_overlaps") == [("again", "beta", 24, False)]
    trainers = "SELECT DISTINCT trained_on FROM predictions WHERE cohort = ? AND trained_on <> ''"
    assert built.values(trainers, "again") == built.values(trainers, "beta") == ["alpha"]
    assert not [names for names in built.values(trainers, "alpha") if "+" in names]
    pooled = "SELECT DISTINCT cohorts FROM leaderboard WHERE board = 'unseen_cohorts' AND rank = 1"
    assert built.values(pooled) == ["again+alpha"]
    assert built.values("SELECT study FROM cohorts ORDER BY cohort") == ["again", "alpha", "again"]
    assert ask(built, "methods_that_separate_survival")["studies"].max() == 2
    assert ask(built, "recurring_pathways")["studies"].max() == 2

    store, drawn = built.planner.store, []
    monkeypatch.setattr(canvas, "saved", lambda figure, *_: drawn.append(figure) or b"")
    records = [store.shelf(name).results["netbio_analyses"] for name in ("again", "alpha", "beta")]
    plots.plot_metadata(store, PATHWAY_IMPORTANCE, records)
    assert "2 cohorts, one to a study" in " ".join(text.get_text() for text in drawn[0].texts)


def test_samples_quantified_anew_are_known_by_their_accessions(built):
    first = built.places.landing / "beta"
    again = shutil.copytree(first, built.places.landing / "again")
    expression = pd.read_csv(first / "expression.tsv.gz", sep="\t", index_col=0)
    clinical = pd.read_csv(first / "clinical.tsv", sep="\t")
    bias = np.random.default_rng(0).uniform(0.2, 1, (len(expression), 1))
    for folder, values, form in (
        (first, expression, "ERR{}"),
        (again, expression * bias, "err{}.bam"),
    ):
        ids = {sample: form.format(2208900 + n) for n, sample in enumerate(expression)}
        values.rename(columns=ids).to_csv(folder / "expression.tsv.gz", sep="\t")
        clinical.replace({"sample_id": ids}).to_csv(folder / "clinical.tsv", sep="\t", index=False)
        for variants in folder.glob("mutations*"):
            variants.unlink()
    built.build()

    shared = "FROM sample_fingerprints GROUP BY kind, fingerprint HAVING count(*) > 1"
    assert built.values(f"SELECT DISTINCT kind {shared}") == ["accession"]
    trainers = "SELECT DISTINCT trained_on FROM predictions WHERE cohort = ? AND trained_on <> ''"
    assert built.values(trainers, "again") == built.values(trainers, "beta") == ["alpha"]


def test_one_study_in_two_spellings_does_not_train_for_itself(built):
    for cohort, study in (("alpha", "Trial 7"), ("beta", "trial_7")):
        with (built.places.landing / cohort / "cohort.yaml").open("a") as config:
            config.write(f"study: {study}\n")
    trained = "SELECT count(*) FROM predictions WHERE cohort = 'beta' AND trained_on = 'alpha'"
    assert built.values(trained) != [0]
    built.build()
    assert built.values(trained) == [0]
    assert built.values("SELECT DISTINCT study FROM cohorts") == ["trial 7"]

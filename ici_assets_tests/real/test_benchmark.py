"""The whole benchmark on the real cohorts."""

import pandas as pd
import pytest

from ici_assets_tests.shared_data import SHARED


def test_every_cohort_builds(real):
    landed = sorted(path.name for path in (SHARED / "cohorts").iterdir() if path.is_dir())
    assert real.rows("SELECT cohort, status FROM cohort_status ORDER BY cohort") == [
        (name, "current") for name in landed
    ]
    assert real.values("SELECT DISTINCT cohort FROM samples ORDER BY cohort") == landed


def test_propagation_from_pdcd1_finds_the_authors_genes(real):
    theirs = pd.read_csv(SHARED / "published/netbio_propagation.tsv.gz", sep="\t")
    theirs = theirs[theirs["seeds"] == "PDCD1"].nlargest(200, "score")["gene"]
    ours = real.values(
        "SELECT DISTINCT gene, score FROM propagation_scores WHERE targets = 'PDCD1' "
        "ORDER BY score DESC LIMIT 200"
    )
    assert len(set(ours) & set(theirs)) >= 185


@pytest.mark.parametrize("cohort", ["gide_2019", "liu_2019", "imvigor210"])
def test_netbio_reproduces_under_the_papers_protocol(real, cohort):
    [(published, reproduced)] = real.rows(
        "SELECT published, reproduced FROM paper_comparison WHERE method = 'netbio' "
        "AND protocol = 'leave_one_out' AND metric = 'roc_auc' AND cohort = ?",
        cohort,
    )
    assert reproduced == pytest.approx(published, abs=0.04)


def test_no_model_is_tested_on_a_study_that_trained_it(real):
    pairs = real.rows(
        """
        SELECT DISTINCT test.study, training.study
        FROM (SELECT DISTINCT cohort, unnest(string_split(trained_on, '+')) AS trainer
              FROM predictions WHERE protocol IN ('cross_cohort', 'leave_cohort_out')) AS used
        JOIN cohorts AS test ON test.cohort = used.cohort
        JOIN cohorts AS training ON training.cohort = used.trainer
        """
    )
    assert len(pairs) > 50
    assert [test for test, training in pairs if test == training] == []


def test_only_samples_from_before_treatment_are_benchmarked(real):
    timepoints = real.values(
        "SELECT DISTINCT timepoint FROM predictions JOIN samples USING (cohort, sample_id) "
        "WHERE observed IS NOT NULL"
    )
    assert timepoints == ["pre"]


def test_shared_samples_are_found_only_within_studies(real):
    assert real.values("SELECT DISTINCT declared FROM cohort_overlaps") == [True]


def test_cohorts_that_share_patients_would_be_linked_without_a_declared_study(real):
    assert set(real.rows("SELECT cohort, other FROM cohort_overlaps")) == {
        ("gide_2019", "gide_2019_pd1_tpm"),
        ("imvigor210", "imvigor210_genomewide"),
        ("rizvi_2018", "samstein_2019"),
        ("tcga_blca", "tcga_pancan"),
        ("tcga_luad", "tcga_pancan"),
        ("tcga_pancan", "tcga_skcm"),
        ("tcga_pancan", "tcga_stad"),
    }

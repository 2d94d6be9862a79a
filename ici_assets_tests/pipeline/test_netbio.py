"""NetBio's analyses on simulated cohorts, recomputed from the published tables."""

import numpy as np
import pandas as pd
import pytest
from lifelines import KaplanMeierFitter
from lifelines.statistics import logrank_test
from scipy import stats
from sklearn.metrics import roc_auc_score

from ici_assets import connect
from ici_assets.evaluation.netbio.alternatives import combat_pooled
from ici_assets.pipeline.builder import Builder
from ici_assets.pipeline.inputs import StoredCohort
from ici_assets.pipeline.planner import Planner
from ici_assets.pipeline.step import Scope
from ici_assets.pipeline.steps import between_cohorts, netbio
from ici_assets.settings import Settings
from ici_assets.simulation.cohort import CohortDesign
from ici_assets.store.publishing import publish
from ici_assets_tests.warehouse import Warehouse

TRIAL = CohortDesign("trial", 70, "melanoma", "log2_tpm", "nivolumab", second_biopsies=25)
OTHER = CohortDesign("other", 24, "bladder", "tpm", "atezolizumab")
# Nothing can be said about it, and no analysis may fail on it.
ONLY_ON_TREATMENT = CohortDesign("late", 4, "bladder", "tpm", "atezolizumab")
SETTINGS = Settings(endpoints=["response"], full=True)
HELD_OUT = "FROM predictions WHERE cohort = 'trial' AND protocol = 'leave_one_out' AND method = ?"


def add_columns(folder):
    clinical = pd.read_csv(folder / "clinical.tsv", sep="\t")
    expression = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0)
    noise = np.random.default_rng(0).normal(size=(2, len(clinical)))
    infiltrate = expression.loc["CD8A", clinical["sample_id"]].to_numpy() + 0.1 * noise[0]
    clinical.assign(
        TIDE=noise[1] - 1.5 * clinical["recist"].isin(["CR", "PR"]),
        cd8_fraction=infiltrate,
        immune_phenotype=pd.qcut(infiltrate, 3, ["desert", "excluded", "inflamed"]),
    ).to_csv(folder / "clinical.tsv", sep="\t", index=False)


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("netbio") / "warehouse")
    warehouse.simulate(TRIAL, OTHER, ONLY_ON_TREATMENT)
    add_columns(warehouse.places.landing / "trial")
    late = warehouse.places.landing / "late" / "clinical.tsv"
    late.write_text(late.read_text().replace("\tpre", "\ton"))
    (warehouse.root / "settings.yaml").write_text("endpoints: [response]\n")
    warehouse.build(Scope.REFERENCE, Scope.COHORT)
    planner = Planner(warehouse.places, SETTINGS)
    predicting = between_cohorts.cross_cohort, between_cohorts.leave_cohort_out
    analysing = netbio.netbio_analyses, netbio.netbio_combinations, netbio.netbio_sensitivity
    for step in (*predicting, *analysing):
        Builder(planner).build(step, None)
    publish(planner.store)
    return warehouse


@pytest.fixture(scope="module")
def query(warehouse):
    with connect(warehouse.root) as connection:
        yield lambda sql, *parameters: connection.execute(sql, parameters).df()


@pytest.fixture(scope="module")
def table(query):
    return lambda name: query(f"FROM {name} WHERE cohort = 'trial'")


@pytest.fixture(scope="module")
def pathways(table):
    return table("pathway_scores").pivot(index="sample_id", columns="pathway", values="score")


@pytest.fixture(scope="module")
def baseline(table):
    clinical = table("clinical").pivot(index="sample_id", columns="variable", values="text")
    return table("samples").query("timepoint == 'pre'").set_index("sample_id").join(clinical)


def logrank_p(one, other):
    return logrank_test(one.os_days, other.os_days, one.os_event, other.os_event).p_value


def test_importance_ranks_the_stored_coefficients(query, table):
    coefficients = query(
        "SELECT feature, value FROM models JOIN model_coefficients USING (model_id) "
        "WHERE method = 'netbio' AND trained_on = 'trial' ORDER BY abs(value) DESC"
    )
    ranked = table("netbio_pathway_importance").sort_values("rank")
    assert list(ranked["pathway"]) == list(coefficients["feature"])
    negative = ranked.query("coefficient < 0")["rank_in_direction"]
    assert list(negative) == list(range(1, len(negative) + 1))


def test_held_out_scores_are_correlated_with_a_cell_fraction(query, table, baseline):
    scores = query(HELD_OUT, "netbio").set_index("sample_id")["score"][baseline.index]
    rows = table("netbio_prediction_associations").set_index(["trained_on", "variable"])
    expected = stats.pearsonr(scores, baseline["cd8_fraction"].astype(float)).statistic
    assert rows["pearson_r"]["trial", "cd8_fraction"] == pytest.approx(expected)
    assert rows["n"]["other", "cd8_fraction"] == TRIAL.patients


def test_phenotypes_are_compared_in_pairs(table, pathways, baseline):
    rows = table("netbio_pathway_associations")
    rows = rows[rows["variable"] == "immune_phenotype: desert vs inflamed"]
    best = rows.loc[rows["p_value"].idxmin()]
    groups = dict(list(pathways[best.pathway].groupby(baseline["immune_phenotype"])))
    expected = stats.mannwhitneyu(groups["desert"], groups["inflamed"], method="asymptotic")
    assert (best.highest, best.p_value) == ("inflamed", pytest.approx(expected.pvalue))


def test_survival_within_low_pdl1_and_high_tmb_equals_lifelines(table, pathways, baseline):
    pdl1 = table("expression").query("gene == 'CD274'").set_index("sample_id")["value"]
    pdl1, tmb = pdl1[baseline.index], baseline["tmb"]
    subgroup = baseline[(pdl1 <= pdl1.median()) & (tmb > tmb.median())]
    row = table("netbio_subgroup_survival").iloc[0]
    scores = pathways.loc[subgroup.index, row.pathway]
    high = scores > scores.median()
    assert row.n == len(subgroup)
    assert row.logrank_p == pytest.approx(logrank_p(subgroup[high], subgroup[~high]))


def test_reclassified_patients_are_compared_with_those_who_were_not(
    query, table, pathways, baseline
):
    alone, combined = (
        query(HELD_OUT, method).set_index("sample_id")["predicted"][baseline.index]
        for method in ("tmb_logistic", "netbio_tmb")
    )
    moved, kept = baseline[(alone == 1) & (combined == 0)], baseline[(alone == 1) & (combined == 1)]
    patients = table("netbio_reclassified_patients").query("subgroup == 'R2NR'")
    assert set(patients["sample_id"]) == set(moved.index)
    group = table("netbio_reclassified_groups").set_index("subgroup").loc["R2NR"]
    curve = KaplanMeierFitter().fit(moved.os_days, moved.os_event)
    assert group.one_year_survival == pytest.approx(curve.predict(365.25))
    assert group.logrank_p == pytest.approx(logrank_p(moved, kept))
    assert (group.n_benefit, group.median_tmb) == (moved.responder.sum(), moved.tmb.median())
    row = table("netbio_reclassified_pathways").query("subgroup == 'R2NR'").iloc[0]
    test = stats.ttest_ind(*(pathways.loc[each.index, row.pathway] for each in (moved, kept)))
    assert row.p_value == pytest.approx(test.pvalue)
    assert np.sign(row.difference) == np.sign(test.statistic)


def test_the_planted_rise_on_treatment_is_found_by_a_paired_test(table, pathways):
    changes = table("netbio_treatment_changes")
    best = changes.loc[changes["p_value"].idxmin()]
    during = pathways[best.pathway].filter(like="-on")
    before = pathways.loc[during.index.str.replace("-on", "-pre"), best.pathway]
    assert best.p_value == pytest.approx(stats.ttest_rel(during, before).pvalue)
    assert (best.n, best.effect > 0, best.p_adjusted < 0.05) == (25, True, True)
    check = table("netbio_checks").set_index("name").loc["changed_on_treatment"]
    expected = stats.fisher_exact(pd.crosstab(changes["p_value"] < 0.05, changes["in_netbio"]))
    assert (check.value, check.p_value) == pytest.approx(tuple(expected))


def test_degree_and_similarity_use_the_checkpoints_neighbours(query, table, baseline):
    degrees = query(
        "WITH ends AS (SELECT gene_a gene, gene_b partner FROM network_edges "
        "UNION ALL SELECT gene_b, gene_a FROM network_edges) SELECT gene, count(*) degree "
        "FROM ends GROUP BY gene HAVING bool_or(partner IN ('PDCD1', 'CD274', 'CTLA4'))"
    ).set_index("gene")["degree"]
    rows = query("FROM expression JOIN samples USING (cohort, sample_id) WHERE timepoint = 'pre'")
    ours, theirs = (
        own.pivot(index=["responder", "sample_id"], columns="gene", values="value")[degrees.index]
        for own in (rows[rows["cohort"] == name] for name in ("trial", "other"))
    )
    aucs = [roc_auc_score(ours.index.get_level_values(0), ours[gene]) for gene in degrees.index]
    check = table("netbio_checks").set_index("name").loc["degree"]
    assert check.value == pytest.approx(stats.pearsonr(degrees, aucs).statistic)

    ours, theirs = (each.astype(float).apply(stats.zscore).xs(True) for each in (ours, theirs))
    across = stats.spearmanr(ours, theirs, axis=1).statistic[: len(ours), len(ours) :]
    [found] = table("netbio_cohort_similarity").query("benefit")["similarity"]
    assert found == pytest.approx(np.median([*across.max(axis=0), *across.max(axis=1)]))


def test_an_outside_score_is_benchmarked_alone_and_at_every_weight(query, table, baseline):
    outside, observed = -baseline["TIDE"].astype(float), baseline["responder"].astype(int)
    alone = table("benchmarks").query("method == 'outside_tide' and metric == 'roc_auc'")
    assert list(alone["value"]) == [pytest.approx(roc_auc_score(observed, outside))]
    own = query(HELD_OUT, "netbio").set_index("sample_id")["score"][baseline.index]
    sweep = table("netbio_combinations")
    assert set(sweep["board"]) == {"within_cohort", "from other", "unseen_cohorts"}
    aucs = sweep.query("board == 'within_cohort'").set_index("weight")["roc_auc"]
    expected = {
        w / 10: roc_auc_score(observed, w / 10 * own + (1 - w / 10) * outside.rank(pct=True))
        for w in range(11)
    }
    assert aucs.to_dict() == pytest.approx(expected)


def test_the_stricter_network_and_the_pool_still_find_the_planted_signal(table):
    rows = table("netbio_sensitivity").query("board == 'within_cohort'").set_index("variant")
    assert (rows.loc[["string_900", "combat_pooled"], "roc_auc"] > 0.65).all()
    assert rows["gap"]["combat_pooled"] != 0
    overlap = table("netbio_checks").set_index("name")["value"]["string_900"]
    assert overlap > 0.5


def test_pooling_never_shows_a_patient_their_own_label(warehouse, query):
    planner = warehouse.planner
    plan = planner.plan(netbio.netbio_analyses, "trial")
    cohort = StoredCohort("trial", plan.own, planner.store.read).dataset
    other = StoredCohort("other", plan.others["other"], planner.store.read).dataset
    rows = query(HELD_OUT, "netbio")
    samples = cohort.samples.copy()
    first = rows["sample_id"][0]
    samples.loc[first, "responder"] = not samples.loc[first, "responder"]
    before, after = (
        combat_pooled(rows, each, [other], SETTINGS)["score"]
        for each in (cohort, cohort.with_samples(samples))
    )
    assert after[0] == pytest.approx(before[0], abs=1e-7)
    assert (after[1:] - before[1:]).abs().max() > 1e-3


def test_each_analysis_that_a_cohort_cannot_have_says_why(warehouse):
    noted = warehouse.values("SELECT method FROM not_applicable WHERE cohort = 'late'")
    assert set(noted) >= {
        f"netbio_{name}"
        for name in (
            *("pathway_importance", "prediction_associations", "pathway_associations"),
            *("subgroup_survival", "reclassified_groups", "treatment_changes", "neighbours"),
            *("combinations", "string_900", "combat_pooled"),
        )
    }

"""The report's sections on what the models rest on."""

from functools import partial

from ici_assets.report.content import Block, Listing, Piece, Section, drawing
from ici_assets.report.figures import biology, oncoplot, survival
from ici_assets.report.published import Published

_MOST_TARGET_SETS = 6

_TARGET_SETS = """
SELECT targets, list(cohort) FROM cohorts SEMI JOIN propagation_scores USING (targets)
GROUP BY targets ORDER BY sum(n_labelled) DESC, targets LIMIT ?
"""
# Twice as many as are drawn, since the figure counts for itself.
_OFTEN_MUTATED = """
FROM {table} WHERE cohort = $1 AND gene IN (
    SELECT gene FROM mutation_frequencies WHERE cohort = $1
    ORDER BY n_mutated DESC, gene LIMIT 2 * $2
)
"""
_PANELS = """
SELECT cohort, gene, rank, share_of_subsamples, score_effect, ks_p_adjusted, novel, n
FROM biomarkers WHERE in_panel AND rank <= 10 ORDER BY cohort, rank
"""


def pathways(warehouse: Published) -> Section:
    importance = warehouse.rows("FROM netbio_pathway_importance")
    blocks: list[Block] = [
        drawing(biology.pathway_weights, importance, warehouse.cohorts, warehouse.samples),
        drawing(biology.recurring_biomarkers, warehouse.rows("FROM biomarkers"), warehouse.cohorts),
        Listing("The first ten biomarkers of each cohort", warehouse.rows(_PANELS)),
    ]
    needs = "This needs a cohort with expression and enough labelled patients to train on."
    return Section("Pathways and biomarkers", blocks, needs=needs)


def network(warehouse: Published) -> Section:
    hashes = warehouse.hashes("network_edges", "propagation_scores")
    figures = []
    for targets, cohorts in warehouse.rows(_TARGET_SETS, _MOST_TARGET_SETS).to_numpy():
        made_from = sorted({hashes[name] for name in (None, *cohorts)})
        figures.append(Piece(partial(_neighbourhood, warehouse, targets), made_from))
    return Section("Network", figures, needs="No cohort names a drug with known targets.")


def _neighbourhood(warehouse: Published, targets: str) -> list[Block]:
    scores = warehouse.rows("FROM propagation_scores WHERE targets = ?", targets)
    seeds = targets.split("+")
    genes = [*seeds, *scores.nlargest(biology.NEIGHBOURS + len(seeds), "score")["gene"]]
    edges = warehouse.rows("FROM network_edges WHERE gene_a IN $1 AND gene_b IN $1", genes)
    return [biology.neighbourhood(scores, edges)]


def mutations(warehouse: Published) -> Section:
    hashes = warehouse.hashes("mutation_frequencies", "mutation_status", "mutations", "samples")
    sequenced = warehouse.rows("SELECT DISTINCT cohort FROM mutation_frequencies")
    pages = {
        name: [Piece(partial(_oncoplot, warehouse, name), [hashes[name]])]
        for name, _ in warehouse.each_cohort(sequenced)
    }
    return Section("Oncoplot", by_cohort=pages, needs="No cohort has mutation data.")


def _oncoplot(warehouse: Published, cohort: str) -> list[Block]:
    status, variants = (
        warehouse.rows(_OFTEN_MUTATED.format(table=table), cohort, oncoplot.GENES)
        for table in ("mutation_status", "mutations")
    )
    status = status.pivot(index="gene", columns="sample_id", values="mutated")
    return [oncoplot.oncoplot(status, variants, warehouse.samples_of[cohort])]


def nomogram(warehouse: Published) -> Section:
    outlook = warehouse.rows("FROM nomogram_survival")
    groups = warehouse.rows(
        "FROM nomogram_groups ORDER BY trained_on, cohort, endpoint, risk_group"
    )
    points = warehouse.each_cohort(warehouse.rows("FROM nomogram_points"))
    blocks: list[Block] = [
        *(drawing(survival.nomogram, rows, outlook, groups) for _, rows in points),
        Listing("Its risk groups in each cohort, against the low-risk group", groups),
    ]
    needs = "This needs one of mutation_training_cohorts, with progression-free survival."
    return Section("Nomogram", blocks, needs=needs)

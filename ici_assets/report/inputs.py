"""The report's sections on the cohorts themselves: their quality, and what they did not allow."""

from functools import partial

import numpy as np
import pandas as pd

from ici_assets.report.content import Block, Listing, Piece, Section
from ici_assets.report.figures.quality import Components, principal_components
from ici_assets.report.published import Published

_MOST_SAMPLES = 100
_OVERVIEW = [
    *("cohort", "study", "cancer_type", "checkpoint_inhibitor", "n_samples", "n_patients"),
    *("n_labelled", "n_responders", "n_genes", "expression_unit"),
]
_COVERAGE = """
SELECT cohort, signature, n_measured, n_genes, coverage, reason IS NULL AS scored
FROM signature_coverage JOIN signatures USING (signature) ORDER BY coverage, signature
"""
_KNOWN = """
SELECT cohort, count(*) AS samples, count_if(timepoint = 'pre')::INT AS pre_treatment,
    count_if(has_expression)::INT AS expression, count_if(sequenced)::INT AS sequenced,
    count(tmb) AS tmb, count(responder) AS response, count(durable_benefit) AS durable_benefit,
    count(os_days) AS os, count(pfs_days) AS pfs
FROM samples GROUP BY cohort
"""
_NOT_RUN = """
SELECT cohort, reason, coalesce(protocol, 'all') AS protocol, coalesce(endpoint, 'all') AS endpoint,
    string_agg(DISTINCT method, ', ' ORDER BY method) AS methods_and_analyses
FROM not_applicable GROUP BY ALL ORDER BY ALL
"""


def quality(warehouse: Published) -> Section:
    findings = dict(warehouse.each_cohort(warehouse.rows("FROM input_findings")))
    coverage = dict(warehouse.each_cohort(warehouse.rows(_COVERAGE)))
    hashes = warehouse.hashes("expression", "samples")
    pages: dict[str, list[Block]] = {}
    for name, known in warehouse.each_cohort(warehouse.rows(_KNOWN)):
        pages[name] = [Listing("Samples that have each kind of data", _own(known), opened=True)]
        if name in findings:
            pages[name].append(Listing("Notes and repairs", _own(findings[name]), opened=True))
        if warehouse.cohorts.at[name, "n_genes"]:
            pages[name].append(Piece(partial(_expression, warehouse, name), [hashes[name]]))
        if name in coverage:
            rows = _own(coverage[name])
            title = f"Gene coverage: {rows['scored'].sum()} of {len(rows)} signatures were scored"
            pages[name].append(Listing(title, rows))
    overview = Listing("All cohorts", warehouse.cohorts[_OVERVIEW])
    return Section("Cohort quality", [overview], pages, needs="No cohort has been built.")


def _expression(warehouse: Published, cohort: str) -> list[Block]:
    if (components := Components.of(warehouse.variable_genes(cohort))) is None:
        return ["There are too few samples for principal components."]
    places, samples = components.places, warehouse.samples_of[cohort]
    farthest = np.hypot(places["pc1"], places["pc2"]).nlargest(_MOST_SAMPLES).index
    facts = samples.set_index("sample_id")[["timepoint", "responder"]]
    return [
        principal_components(components, samples),
        Listing(
            f"The {len(farthest)} of {len(places):,} samples farthest from the centre",
            places.loc[farthest].join(facts).reset_index(),
        ),
    ]


def not_run(warehouse: Published) -> Section:
    unbuilt = warehouse.rows("FROM cohort_status WHERE status <> 'current' ORDER BY cohort")
    pages = {
        name: [Listing("Reasons", _own(rows), opened=True)]
        for name, rows in warehouse.each_cohort(warehouse.rows(_NOT_RUN))
    }
    refused = Listing("Cohorts that are refused or unfinished", unbuilt, opened=True)
    return Section("What was not run", [refused], pages, needs="Everything was run.")


def _own(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns="cohort")

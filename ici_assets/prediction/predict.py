"""Scoring patients, each against a frozen reference and never against the others."""

from pathlib import Path

import pandas as pd

from ici_assets.errors import OtherSpecies
from ici_assets.methods.consensus.alone import Patients
from ici_assets.methods.consensus.scorer import RESULT_COLUMNS, Scorer
from ici_assets.methods.consensus.trained import NAME
from ici_assets.places import Places
from ici_assets.prediction.intake import Burden, read_patients, with_burden
from ici_assets.prediction.learnt import Learnt
from ici_assets.store.layout import Layout
from ici_assets.store.query import connect

NOTICE = "For research only, not for treating anyone."


def predict(
    source: Path | str | pd.DataFrame,
    *,
    unit: str | None = None,
    log_offset: float | None = None,
    cancer_type: str | None = None,
    tmb: Burden | None = None,
    tmb_unit: str = "per_mb",
    method: str = NAME,
    against: str | None = None,
    warehouse: Path | str | None = None,
) -> pd.DataFrame:
    """Score a cohort folder, an expression file, or a frame of genes x samples.

    One row per sample. Where `abstention` gives a reason, there is no `probability`. The columns
    are described in docs/predict.md. `attrs["findings"]` lists what was repaired in the input.
    """
    root = Places.resolve(Path(warehouse) if warehouse else None).warehouse
    with connect(root) as connection:
        learnt, findings = Learnt(root, connection), []
        try:
            cohort = read_patients(source, learnt.gene_names, unit, log_offset, cancer_type)
        except OtherSpecies as reason:
            if not reason.samples:
                raise
            rows = pd.DataFrame({"sample_id": reason.samples, "abstention": str(reason)})
            rows = rows.reindex(columns=[*RESULT_COLUMNS, "model_id"])
        else:
            cohort = cohort if tmb is None else with_burden(cohort, tmb, tmb_unit)
            findings = [found.message for found in cohort.findings if found.severity == "repair"]
            patients = Patients.of(
                cohort.samples.set_index("sample_id"),
                *(cohort.clinical, cohort.tmb_unit, cohort.expression, learnt.coding_lengths),
            )
            if method in (NAME, learnt.consensus_id):
                rows = _with_consensus(learnt, patients, against)
            else:
                from ici_assets.prediction.other_methods import score_with

                rows = score_with(method, learnt, cohort, patients, against)
    mark = "SIMULATED DATA trained this model. " if Layout(root).is_simulated() else ""
    rows = rows.assign(method=rows.get("method", method), notice=mark + NOTICE)
    first = [*RESULT_COLUMNS, "method", "model_id", "notice"]
    rows = rows[[*first, *rows.columns.difference(first, sort=False)]]
    rows.attrs["findings"] = findings
    return rows


def _with_consensus(learnt: Learnt, patients: Patients, against: str | None) -> pd.DataFrame:
    scorer = Scorer(
        learnt.consensus,
        learnt.references(against),
        learnt.peers,
        own_laboratory=against is not None,
        standardised=learnt.is_standardised(against),
    )
    return scorer.score(patients).assign(method=NAME, model_id=learnt.consensus_id)

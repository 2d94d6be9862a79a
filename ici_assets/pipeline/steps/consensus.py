"""Steps that train the consensus model, test it on left-out studies and score patients with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import pandas as pd

from ici_assets.errors import NotApplicable
from ici_assets.evaluation import consensus
from ici_assets.evaluation.calibration import calibration_tables
from ici_assets.frames import stacked
from ici_assets.methods.consensus import placing, tabular
from ici_assets.methods.consensus.alone import Patients
from ici_assets.methods.consensus.references import (
    PAN_CANCER,
    Reference,
    Summary,
    pooled_references,
    reference_rows,
)
from ici_assets.methods.consensus.scorer import Scorer
from ici_assets.methods.consensus.trained import NAME
from ici_assets.methods.consensus.training import Training, train
from ici_assets.methods.method import require_expression
from ici_assets.pipeline.inputs import STUDIES, Inputs, StoredCohort
from ici_assets.pipeline.skips import Skips, skipped_as
from ici_assets.pipeline.step import Rows, Scope, step
from ici_assets.pipeline.steps import shared
from ici_assets.settings import Settings
from ici_assets.store.tables import consensus as tables
from ici_assets.store.tables.results import MODEL_COEFFICIENTS, MODELS, NOT_APPLICABLE, PREDICTIONS

_SUMMARY = ("cohorts", "cohort_references", "consensus_evidence")
_PATIENTS = ("samples", "clinical", "consensus_features", "consensus_levels")


@step(
    scope=Scope.COHORT,
    group="consensus",
    makes=(
        *(tables.CONSENSUS_FEATURES, tables.CONSENSUS_LEVELS),
        *(tables.COHORT_REFERENCES, tables.CONSENSUS_EVIDENCE),
    ),
    reads=(
        *("cohorts", "samples", "clinical", "raw_expression", "gene_mappings", "expression"),
        "coding_genes",
    ),
)
def consensus_features(inputs: Inputs) -> Rows:
    cohort, dataset = inputs.cohort, inputs.cohort.dataset
    patients = Patients.of(
        cohort.samples,
        inputs.read("clinical"),
        cohort.tmb_unit,
        cohort.raw_expression if cohort.scale else None,
        inputs.read("coding_genes").set_index("gene")["length"],
    )
    features = consensus.cohort_features(dataset, patients)
    reference = placing.reference_of(patients.levels, patients.burden[dataset.baseline.index])
    rows = {
        tables.CONSENSUS_FEATURES: features.dropna(axis="columns", how="all").T,
        tables.CONSENSUS_LEVELS: patients.levels.dropna(how="all"),
        tables.COHORT_REFERENCES: reference.rename_axis("feature").reset_index(),
    }
    with suppress(NotApplicable):
        evidence = consensus.cohort_likelihood(dataset, features)
        rows[tables.CONSENSUS_EVIDENCE] = tabular.evidence_rows(*evidence)
    return rows


def _summaries(inputs: Inputs) -> list[Summary]:
    """Of the other cohorts. Those that share samples count as one study, declared or not."""
    studies = inputs.studies
    return [
        tabular.summary(studies[other.name], *map(other.read, _SUMMARY)) for other in inputs.others
    ]


def _patients(cohort: StoredCohort) -> Patients:
    levels, standardised = cohort.read("consensus_levels"), cohort.scale == "zscore"
    return Patients(cohort.samples, cohort.read("clinical"), cohort.tmb_unit, levels, standardised)


def _other_studies(test: str, cohorts: pd.DataFrame, settings: Settings) -> list[list[str]]:
    """All of them: those without labels still make the frozen references."""
    if not cohorts["n_genes"][test]:
        return []
    return [list(cohorts.index[cohorts["study"] != cohorts["study"][test]])]


def _left_out_scores(
    cohort: StoredCohort, training: Training, others: Sequence[Summary], skips: Skips
) -> Iterator[tuple[str, pd.DataFrame]]:
    model, test = training.model, cohort.dataset
    with skips.noting(NAME):
        features = consensus.with_expression(cohort.read("consensus_features").T)
        for name, given in consensus.VARIANTS.items():
            yield name, consensus.standardised_scores(model, test, features.reindex(columns=given))
    with skips.noting(consensus.FROZEN):
        yield consensus.FROZEN, consensus.frozen_scores(model, others, test, _patients(cohort))


@step(
    scope=Scope.BETWEEN,
    group="consensus",
    prefix="consensus_",
    makes=(PREDICTIONS,),
    adds_to=(tables.CONSENSUS_SELECTION, MODELS, MODEL_COEFFICIENTS, NOT_APPLICABLE),
    reads=(*_SUMMARY, "sample_fingerprints", *_PATIENTS),
    settings=("endpoints",),
    partners=_other_studies,
)
@skipped_as(NAME)
def leave_cohort_out(inputs: Inputs) -> Rows:
    cohort, test, skips = inputs.cohort, inputs.cohort.dataset, Skips()
    require_expression(cohort)
    others = _summaries(inputs)
    training = train(others)
    if not training.evidence:
        raise NotApplicable("no cohort of another study can train it")
    stored = tabular.stored_model(training, cohort.facts.cancer_type)
    predictions = stacked(
        consensus.left_out_rows(name, scores, stored, test, inputs.settings.endpoints)
        for name, scores in _left_out_scores(cohort, training, others, skips)
    )
    return shared.model_rows([stored]) | {
        PREDICTIONS: predictions,
        tables.CONSENSUS_SELECTION: tabular.selection_rows(training, stored.model_id),
        NOT_APPLICABLE: skips.rows,
    }


@step(
    scope=Scope.BETWEEN,
    group="consensus",
    makes=(tables.CONSENSUS_ABLATION,),
    reads=(*_SUMMARY, "sample_fingerprints", "samples", "consensus_features"),
    partners=_other_studies,
    full_only=True,
)
def consensus_ablation(inputs: Inputs) -> Rows:
    others = _summaries(inputs)
    with suppress(NotApplicable):
        features = consensus.with_expression(inputs.read("consensus_features").T)
        if any(other.evidence for other in others):
            rows = consensus.ablation(others, inputs.cohort.dataset, features)
            return {tables.CONSENSUS_ABLATION: rows}
    return {}


@step(
    scope=Scope.SUMMARY,
    group="consensus",
    makes=(
        *(tables.CONSENSUS_COEFFICIENTS, tables.CONSENSUS_SELECTION),
        *(tables.FROZEN_REFERENCES, tables.PATIENT_SCORES),
    ),
    adds_to=(MODELS, MODEL_COEFFICIENTS),
    reads=(*_SUMMARY, "sample_fingerprints", *_PATIENTS),
)
def consensus_model(inputs: Inputs) -> Rows:
    summaries = _summaries(inputs)
    training, references = train(summaries), pooled_references(summaries)
    if not training.evidence:
        return {}
    cohorts = {cohort.name: cohort for cohort in inputs.others}

    def peers(reference: Reference) -> pd.DataFrame:
        return stacked(cohorts[name].read("consensus_features").T for name in reference.cohorts)

    stored = tabular.stored_model(training, PAN_CANCER, whole=True)
    scorer = Scorer(training.model, references, peers)
    scores = stacked(
        scorer.score(_patients(cohort)).assign(cohort=name, model_id=stored.model_id)
        for name, cohort in cohorts.items()
        if cohort.scale and not cohort.facts.n_labelled
    )
    return {
        tables.CONSENSUS_COEFFICIENTS: tabular.coefficient_rows(training.model, stored.model_id),
        tables.CONSENSUS_SELECTION: tabular.selection_rows(training, stored.model_id),
        tables.FROZEN_REFERENCES: reference_rows(references),
        tables.PATIENT_SCORES: scores.reindex(columns=tables.PATIENT_SCORES.column_names),
    } | shared.model_rows([stored])


@step(
    scope=Scope.SUMMARY,
    group="consensus",
    makes=(tables.CALIBRATION, tables.RELIABILITY_CURVES, tables.DECISION_CURVES),
    reads=(*STUDIES, "consensus_predictions"),
)
def calibration(inputs: Inputs) -> Rows:
    predictions = inputs.read_others("consensus_predictions")
    if predictions.empty:
        return {}
    summaries, reliability, decisions = calibration_tables(predictions, inputs.studies)
    return {
        tables.CALIBRATION: summaries,
        tables.RELIABILITY_CURVES: reliability,
        tables.DECISION_CURVES: decisions,
    }

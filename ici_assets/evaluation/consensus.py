"""The consensus model on cohorts: what each teaches it, and its scores for a left-out study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.dataset import Dataset
from ici_assets.evaluation.metrics import roc_auc
from ici_assets.evaluation.protocols import endpoints_to_predict, prediction_rows
from ici_assets.features.normalisation import MIN_SAMPLES_TO_STANDARDISE
from ici_assets.frames import stacked
from ici_assets.methods.consensus import placing
from ici_assets.methods.consensus.alone import Patients
from ici_assets.methods.consensus.covariates import CLINICAL_NAMES, TMB, log_burden
from ici_assets.methods.consensus.hierarchy import (
    CANDIDATES,
    FEATURES,
    PROGRAMME_NAMES,
    Design,
    Likelihood,
)
from ici_assets.methods.consensus.references import Summary, pooled_references
from ici_assets.methods.consensus.scorer import Scorer
from ici_assets.methods.consensus.trained import NAME, Consensus
from ici_assets.methods.consensus.training import train
from ici_assets.methods.model import Model

FROZEN = f"{NAME}_frozen"
# One model, given less and less of each patient.
VARIANTS = {
    NAME: FEATURES,
    f"{NAME}_no_tmb": [*PROGRAMME_NAMES, *CLINICAL_NAMES],
    f"{NAME}_no_clinical": [*PROGRAMME_NAMES, TMB],
    f"{NAME}_expression_only": PROGRAMME_NAMES,
}
_TRAINING_ENDPOINTS = ("response", "durable_benefit")


def cohort_features(cohort: Dataset, patients: Patients) -> pd.DataFrame:
    """Pre-treatment samples x features, standardised within the cohort without its labels."""
    burden = log_burden(cohort.baseline, patients.tmb_unit)
    expression = cohort.profile.expression.reindex(placing.GENES)
    features = placing.place(expression, burden, placing.reference_of(expression, burden))
    return features.join(patients.clinical_features).dropna(how="all")


def cohort_likelihood(cohort: Dataset, features: pd.DataFrame) -> tuple[str, int, Likelihood]:
    """The endpoint that the cohort trains with, its patients, and what they say."""
    cohort.check_treated()
    known = {
        endpoint: cohort.labels(endpoint).loc[lambda labels: labels.index.isin(features.index)]
        for endpoint in _TRAINING_ENDPOINTS
    }
    usable = [endpoint for endpoint, labels in known.items() if labels.nunique() == 2]
    if not usable:
        raise NotApplicable("to train it, patients with and without benefit need its features")
    # Response is what it predicts, unless most patients have only the other label.
    endpoint = max(usable, key=lambda name: len(known[name]) * (2 if name == "response" else 1))
    labels = known[endpoint]
    patients = cohort.patients[labels.index]
    weights = 1 / patients.map(patients.value_counts()).to_numpy(float)
    likelihood = Likelihood.of(features.loc[labels.index], labels.to_numpy(), weights)
    # Durable benefit is commoner than response, so its rate must not set the intercept.
    kept = likelihood if endpoint == "response" else likelihood.without_intercept()
    return endpoint, patients.nunique(), kept


def with_expression(features: pd.DataFrame) -> pd.DataFrame:
    scorable = features[features.reindex(columns=PROGRAMME_NAMES).notna().any(axis=1)]
    if scorable.empty:
        raise NotApplicable(
            f"needs the expression of its genes in {MIN_SAMPLES_TO_STANDARDISE} "
            "pre-treatment samples"
        )
    return scorable


def standardised_scores(model: Consensus, cohort: Dataset, features: pd.DataFrame) -> pd.DataFrame:
    """`probability` and `typical_probability`, each sample by its own cancer type."""
    cancer_types = cohort.baseline["cancer_type"].reindex(features.index).astype(object)
    parts = [
        model.probabilities(group, name, frozen=False).assign(
            typical_probability=model.typical_probability(name)
        )
        for name, group in features.groupby(cancer_types)
    ]
    return pd.concat(parts).loc[features.index]


def frozen_scores(
    model: Consensus, others: Sequence[Summary], cohort: Dataset, patients: Patients
) -> pd.DataFrame:
    """As `ici predict` gives them, with references made of the other studies."""
    if cohort.baseline.empty:
        raise NotApplicable("the cohort has no pre-treatment sample")
    scorer = Scorer(model, pooled_references(others))
    rows = scorer.score(replace(patients, samples=cohort.baseline)).set_index("sample_id")
    if rows["abstention"].notna().all():
        raise NotApplicable(rows["abstention"].mode()[0])
    return rows[rows["abstention"].isna()]


def left_out_rows(
    variant: str, scores: pd.DataFrame, model: Model, cohort: Dataset, endpoints: Sequence[str]
) -> pd.DataFrame:
    """Rows of `predictions`. Benefit is predicted above a typical patient's probability."""
    return stacked(
        prediction_rows(
            *(variant, "leave_cohort_out", endpoint, model.trained_on, cohort),
            scores["probability"],
            cut_off=scores["typical_probability"].to_numpy(),
        ).assign(model_id=model.model_id)
        for endpoint in endpoints_to_predict(endpoints, cohort)
        # The variants are there to be compared, which takes labels.
        if variant == NAME or len(cohort.labels(endpoint))
    )


def _each(**changes: object) -> list[Design]:
    return [replace(design, **changes) for design in CANDIDATES]  # type: ignore[arg-type]


def ablations() -> Iterator[tuple[str, Sequence[Design]]]:
    """Families of designs. The inner loop chooses within each."""
    yield "complete", CANDIDATES
    yield "prior alone", [Design(0, 0)]
    yield "prior of zero", _each(informed=False)
    yield "no cancer types", [design for design in CANDIDATES if not design.type_width]
    yield "without programmes", _each(without=tuple(PROGRAMME_NAMES))
    for feature in FEATURES:
        yield f"without {feature}", _each(without=(feature,))


def ablation(others: Sequence[Summary], cohort: Dataset, features: pd.DataFrame) -> pd.DataFrame:
    """The left-out ROC AUC for response of the model retrained without each of its parts."""
    labels = cohort.labels("response").loc[lambda known: known.index.isin(features.index)]
    if labels.nunique() < 2:
        return pd.DataFrame()
    rows = []
    for name, candidates in ablations():
        model = train(others, candidates).model
        scores = standardised_scores(model, cohort, features.loc[labels.index])["probability"]
        rows.append((name, roc_auc(np.asarray(scores), labels.to_numpy()), len(labels)))
    return pd.DataFrame(rows, columns=["ablation", "roc_auc", "n"])

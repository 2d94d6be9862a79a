"""The model and what it is trained from, to and from rows of tables."""

from typing import Any

import numpy as np
import pandas as pd

from ici_assets.frames import stacked
from ici_assets.methods.consensus.hierarchy import EXPECTED, INTERCEPT, TERMS, Evidence, Likelihood
from ici_assets.methods.consensus.references import STATISTICS, UNTYPED, Summary
from ici_assets.methods.consensus.trained import NAME, Consensus
from ici_assets.methods.consensus.training import Training
from ici_assets.methods.model import Model

_DERIVATIVES = ("score", "information")


def evidence_rows(endpoint: str, patients: int, likelihood: Likelihood) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "endpoint": endpoint,
            "n": patients,
            "term": np.repeat(TERMS, len(TERMS)),
            "other_term": np.tile(TERMS, len(TERMS)),
            "score": np.repeat(likelihood.score, len(TERMS)),
            "information": likelihood.information.ravel(),
        }
    )


def summary(
    study: str, cohort: pd.DataFrame, reference: pd.DataFrame, evidence: pd.DataFrame
) -> Summary:
    """From one cohort's rows of `cohorts`, `cohort_references` and `consensus_evidence`."""

    def fact(column: str) -> Any:
        return cohort[column].array[0]

    name, cancer_type, taught = fact("cohort"), fact("cancer_type"), None
    if len(evidence):
        square = (len(TERMS), len(TERMS))
        score, information = (evidence[c].to_numpy().reshape(square) for c in _DERIVATIVES)
        # Cohorts of several or unknown types have no type in common.
        group = f"{cancer_type}: {name}" if cancer_type in UNTYPED else cancer_type
        taught = Evidence(name, group, int(evidence["n"][0]), Likelihood(score[:, 0], information))
    # Patients who wait to be scored must not move the reference that they are scored against.
    waiting = fact("checkpoint_inhibitor") and not fact("n_labelled") and fact("n_genes")
    statistics = pd.DataFrame(
        np.column_stack([reference[column] for column in STATISTICS]),
        reference["feature"].to_numpy(),
        STATISTICS,
    )
    return Summary(
        name,
        study,
        cancer_type,
        fact("expression_scale") in ("log2_tpm", "log2_cpm"),
        int(fact("n_patients")),
        statistics.iloc[:0] if waiting else statistics,
        taught,
    )


def stored_model(training: Training, cancer_type: str, whole: bool = False) -> Model:
    """With one cancer type's coefficients and, if `whole`, all that scoring a patient needs."""
    coefficients, design = training.model.coefficients(cancer_type), training.trials[0].design
    parameters = {
        "intercept": coefficients[INTERCEPT],
        "cancer_type": cancer_type,
        "shared_width": design.shared_width,
        "type_width": design.type_width,
    }
    return Model(
        NAME,
        "response",
        training.trained_on,
        sum(evidence.patients for evidence in training.evidence),
        parameters | (training.model.to_json() if whole else {}),
        coefficients.drop(INTERCEPT),
    )


def selection_rows(training: Training, model_id: str) -> pd.DataFrame:
    return pd.DataFrame(
        vars(trial.design) | {"gain": trial.gain, "slope": trial.slope, "chosen": place == 0}
        for place, trial in enumerate(training.trials)
    ).assign(model_id=model_id)


def coefficient_rows(model: Consensus, model_id: str) -> pd.DataFrame:
    return stacked(
        pd.DataFrame({"term": TERMS, "expected": EXPECTED, "value": belief.mean}).assign(
            sd=np.sqrt(belief.covariance.diagonal()), cancer_type=name, model_id=model_id
        )
        for name, belief in model.beliefs.items()
    )

"""The label and its classifiers as rows of `predictions`: held out, and against real outcomes."""

import numpy as np
import pandas as pd

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.dataset import Dataset
from ici_assets.evaluation.protocols import endpoints_to_predict, prediction_rows
from ici_assets.evaluation.tmb_tgfb.holdout import Holdout
from ici_assets.features.membership import GeneSets
from ici_assets.features.normalisation import MIN_SAMPLES_TO_STANDARDISE
from ici_assets.frames import stacked
from ici_assets.methods import tmb_tgfb
from ici_assets.methods.model import MIN_SHARE_KNOWN, Model
from ici_assets.settings import Settings

_MOST_TRAINING_COHORTS = 4


def training_cohorts(test: str, cohorts: pd.DataFrame, settings: Settings) -> list[list[str]]:
    """The largest of other studies that may have classifiers: at most a quarter is positive."""
    able = cohorts[
        (cohorts["study"] != cohorts["study"][test])
        & (cohorts["n_genes"] > 0)
        & (cohorts["n_patients"] >= 4 * settings.surrogate_min_positives)
    ]
    largest = able["n_patients"].sort_index().nlargest(_MOST_TRAINING_COHORTS)
    return [[name] for name in largest.index if cohorts["checkpoint_inhibitor"][test]]


def held_out(model: Model, data: Holdout, cohort: Dataset) -> pd.DataFrame:
    scores = data.test_scores(model)
    labels = data.patients["positive"]
    return prediction_rows(
        model.method, "holdout", model.endpoint, model.trained_on, cohort, scores, labels=labels
    ).assign(model_id=model.model_id)


def label_as_score(labelled: pd.DataFrame, cohort: Dataset, settings: Settings) -> pd.DataFrame:
    """Whether the surrogate itself stands for benefit."""
    scores = labelled["positive"].astype(float)
    return stacked(
        prediction_rows(tmb_tgfb.METHOD, "fixed", endpoint, "", cohort, scores)
        for endpoint in endpoints_to_predict(settings.endpoints, cohort)
    )


def transferred(
    model: Model, features: pd.DataFrame, cohort: Dataset, settings: Settings
) -> pd.DataFrame:
    """A classifier of the surrogate, unchanged, on the `own_features` of another study."""
    genes = model.features
    shared = genes.isin(features.columns).sum()
    if shared < MIN_SHARE_KNOWN * len(genes):
        raise NotApplicable(f"only {shared} of the classifier's {len(genes)} genes are measured")
    scores = model.score(features.reindex(columns=genes, fill_value=0.0))  # 0 is a gene's mean
    return stacked(
        prediction_rows(model.method, "cross_cohort", endpoint, model.trained_on, cohort, scores)
        for endpoint in endpoints_to_predict(settings.endpoints, cohort)
    ).assign(model_id=model.model_id)


def own_features(cohort: Dataset, signatures: GeneSets) -> pd.DataFrame:
    """The classifiers' genes, z-scored within the cohort's cancer types without any label."""
    levels = tmb_tgfb.signature_levels(cohort.profile, signatures)
    if len(levels) < MIN_SAMPLES_TO_STANDARDISE:
        raise NotApplicable(
            f"needs {MIN_SAMPLES_TO_STANDARDISE} pre-treatment samples to standardise the genes, "
            f"and has {len(levels)}"
        )
    types, _ = pd.factorize(tmb_tgfb.cancer_types(cohort.profile)[levels.index])
    return tmb_tgfb.scaled(levels, types, np.ones(len(levels), dtype=bool))

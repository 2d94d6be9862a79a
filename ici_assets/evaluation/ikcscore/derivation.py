"""A score derived from a cohort by IKCscore's recipe: what it seems to reach, and reaches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd

from ici_assets.evaluation import protocols
from ici_assets.evaluation.controls import shuffled_control
from ici_assets.evaluation.dataset import Dataset
from ici_assets.evaluation.metrics import roc_auc
from ici_assets.methods.estimators import fit
from ici_assets.methods.ikc_recipe import NAME, Recipe, pattern_enrichment
from ici_assets.methods.method import require_expression
from ici_assets.settings import Settings


@dataclass(frozen=True)
class Derivation:
    held_out: pd.DataFrame
    """Rows of `predictions`, from random splits that each have their own derivation."""
    summary: pd.DataFrame
    genes: pd.DataFrame
    enrichment: pd.DataFrame
    control: pd.DataFrame

    @classmethod
    def of(cls, cohort: Dataset, protein_coding: Sequence[str], settings: Settings) -> Self:
        """For the first endpoint that the cohort has labels for."""
        cohort.check_treated()
        require_expression(cohort.profile)
        recipe = Recipe.of(cohort.profile, cohort.holds, protein_coding)
        method = recipe.method()
        labelled = (endpoint for endpoint in settings.endpoints if len(cohort.labels(endpoint)))
        endpoint = next(labelled, settings.endpoints[0])
        data = protocols.within_cohort_data(method, cohort, endpoint, settings)
        held_out = protocols.monte_carlo(
            method, cohort, endpoint, settings, settings.derivation_repeats, settings.seed
        )
        aucs = [
            roc_auc(split["score"].to_numpy(), split["observed"].to_numpy(int))
            for _, split in held_out.groupby("repeat")
        ]
        whole = fit(method.new_estimator(settings), data.features, data.labels, data.patients)
        summary = {
            "method": NAME,
            "endpoint": endpoint,
            "differential_test": "welch" if recipe.counts is None else "deseq2",
            "apparent_roc_auc": roc_auc(whole.decision_function(data.features), data.labels),
            "held_out_roc_auc": sum(aucs) / len(aucs),
            "n": len(data.labels),
        }
        return cls(
            held_out,
            pd.DataFrame([summary]),
            whole.genes_.reset_index().assign(method=NAME),
            pattern_enrichment(whole.genes_, cohort.profile.pathways, data.features.columns),
            pd.DataFrame([shuffled_control(method, cohort, endpoint, settings)]),
        )

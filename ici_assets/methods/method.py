"""What a method is, and what it may look at."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import pandas as pd
from sklearn.base import BaseEstimator

from ici_assets.errors import NotApplicable
from ici_assets.methods.ridge_logistic import RidgeLogistic
from ici_assets.settings import Settings

Need = Literal["expression", "absolute_levels", "mutations"]


class Profile(Protocol):
    """What a method may read of a cohort. The outcome fields are not part of it."""

    @property
    def name(self) -> str: ...

    @property
    def targets(self) -> Sequence[str]: ...

    @property
    def scale(self) -> str | None:
        """The scale of `expression`, or None for a cohort that has none."""

    @property
    def expression(self) -> pd.DataFrame:
        """Genes x samples."""

    @property
    def pathway_scores(self) -> pd.DataFrame:
        """Pathways x samples."""

    @property
    def selected_pathways(self) -> pd.DataFrame:
        """With the columns `method` and `pathway`."""

    @property
    def signature_scores(self) -> pd.DataFrame:
        """Signatures x samples."""

    @property
    def signature_coverage(self) -> pd.DataFrame:
        """With the columns `signature` and `reason`, which says why one has no scores."""

    @property
    def pathnetgene_scores(self) -> pd.DataFrame:
        """Genes x samples, over the pathways that PathNetDRP selected for this cohort."""

    @property
    def counts(self) -> pd.DataFrame | None:
        """Approved symbols x samples, for a cohort that landed as read counts."""

    @property
    def covariates(self) -> pd.DataFrame:
        """Samples x `tmb` and the other clinical columns, as text, under lower-case names.

        Take them by name: a column that intake did not recognise may restate the outcome.
        """

    @property
    def sample_facts(self) -> pd.DataFrame:
        """Samples x the columns of `samples` that are not outcomes."""

    @property
    def tmb_unit(self) -> str | None:
        """count or per_mb."""

    @property
    def mutation_status(self) -> pd.DataFrame:
        """Genes x sequenced samples: 1 mutated, 0 wild type, NaN not covered."""

    @property
    def mutation_burden(self) -> pd.DataFrame:
        """Sequenced samples x the columns of `mutation_burden`. Empty without mutations."""

    @property
    def mutation_pathway_scores(self) -> pd.DataFrame:
        """Pathways x sequenced samples."""

    @property
    def pathways(self) -> Mapping[str, Sequence[str]]:
        """The genes of every Reactome pathway."""

    @property
    def network(self) -> pd.DataFrame:
        """The edges of STRING: gene_a, gene_b, score."""


def ridge_logistic(settings: Settings) -> BaseEstimator:
    return RidgeLogistic(settings.c_grid, settings.inner_folds)


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    features: Callable[[Profile, Sequence[Profile]], pd.DataFrame]
    """Samples x features of a cohort, for a model trained on the given cohorts."""
    estimator: Callable[[Settings], BaseEstimator] | None = ridge_logistic
    """A new scikit-learn classifier. All that sees a label belongs in it, to stay in the fold.
    With None nothing is trained, and the one feature is the score."""
    needs: tuple[Need, ...] = ("expression",)
    standardised: bool = True
    """Whether a trained method's features are z-scored within each cohort."""
    plain_protocols: tuple[str, ...] = ("leave_one_out", "cross_cohort", "leave_cohort_out")
    """What a plain run does with a trained method. `--full` does the rest."""
    slow: bool = False
    """A slow method is run for the first endpoint alone, and is left out of resampling."""
    derived_from: tuple[str, ...] = ()
    """Studies whose patients shaped the method, on which it is not evaluated."""
    only_from: Callable[[Settings], Sequence[str]] | None = None
    """The only cohorts that train it in a plain run. Each stores its model, even a slow one."""
    endpoint: str | None = None
    """The one outcome that it is trained for, whatever the settings."""
    youden: bool = False
    """Whether its cut-off is Youden's, on out-of-fold scores of the training patients, not 0.5."""

    def new_estimator(self, settings: Settings) -> BaseEstimator:
        if self.estimator is None:
            raise NotApplicable("it is a fixed score, and is not trained")
        return self.estimator(settings)

    def endpoints(self, settings: Settings) -> list[str]:
        if self.endpoint:
            return [self.endpoint]
        return settings.endpoints[:1] if self.slow else settings.endpoints

    def stores_model_of(self, cohort: str, settings: Settings) -> bool:
        if self.only_from:
            return cohort in self.only_from(settings)
        return bool(self.plain_protocols) and not self.slow

    def check_needs(self, cohort: Profile) -> None:
        if "expression" in self.needs:
            require_expression(cohort)
        if "absolute_levels" in self.needs and cohort.scale == "zscore":
            raise NotApplicable("z-scores do not let genes be compared within a sample")
        if "mutations" in self.needs and cohort.mutation_burden.empty:
            raise NotApplicable("the cohort has no mutation data")


def require_expression(cohort: Profile) -> None:
    if cohort.scale is None:
        raise NotApplicable("the cohort has no expression data")


def measured(matrix: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """Samples x those of the named rows that a features x samples matrix has."""
    rows = matrix.index.get_indexer(sorted(set(names)))
    rows = rows[rows >= 0]
    return pd.DataFrame(matrix.to_numpy()[rows].T, matrix.columns, matrix.index[rows])


def pathways_selected_for(method: str, cohorts: Sequence[Profile]) -> list[str]:
    """The pathways that the method selected in any of the cohorts."""
    if not any(cohort.targets for cohort in cohorts):
        raise NotApplicable("no drug target is known: add `targets: [PDCD1]` to cohort.yaml")
    selections = (cohort.selected_pathways for cohort in cohorts)
    own = (rows["pathway"].to_numpy()[rows["method"].to_numpy() == method] for rows in selections)
    pathways = sorted(set().union(*own))
    if not pathways:
        raise NotApplicable("no pathway is enriched among the genes near the drugs' targets")
    return pathways

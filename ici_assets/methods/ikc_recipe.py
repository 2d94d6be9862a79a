"""The recipe behind IKCscore (Wu 2024, "The establishment of IKCscore"), for any cohort.

1. Of the 15 gene sets that differ most in each direction, take the genes that differ.
2. Add the 35 most differentially expressed genes in each direction.
3. Keep the 30 that differ most in each direction.
4. Cluster them into five patterns by k-means, and take one pattern for each direction.
5. Score by ssGSEA: the pattern of benefit, plus the checkpoints, minus the pattern of resistance.

"Differ" is a Wilcoxon test with p < 0.05. All five steps see labels, so all are in `fit`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import mannwhitneyu
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.cluster import KMeans

from ici_assets.features.enrichment import enrichment
from ici_assets.features.membership import GeneSets
from ici_assets.features.signatures.catalogue import CATALOGUE
from ici_assets.features.ssgsea import ssgsea
from ici_assets.frames import stacked
from ici_assets.methods.differential_expression import deseq2, welch
from ici_assets.methods.estimators import of_both_classes
from ici_assets.methods.method import Method, Profile, measured
from ici_assets.settings import Settings

NAME = "ikc_derived"
_SETS, _DIFFERENTIAL, _KEPT, _PATTERNS, _MAX_P = 15, 35, 30, 5, 0.05
# The paper's 30 sets held 280 genes. Reactome's largest would bring in thousands.
_LARGEST_SET = 50
_SIGNS = {"benefit": 1, "checkpoint": 1, "resistance": -1}


@dataclass(frozen=True)
class Recipe:
    """What the recipe may use of a cohort. None of it depends on an outcome."""

    genes: pd.Index
    gene_sets: Mapping[str, Sequence[str]]
    set_scores: pd.DataFrame
    """Samples x gene sets."""
    counts: pd.DataFrame | None
    """Samples x genes."""

    @classmethod
    def of(
        cls, cohort: Profile, holds: Callable[[str], bool], protein_coding: Sequence[str]
    ) -> Self:
        # A signature that came from these patients would bring their labels with it.
        fair = {
            s.name: s.own_genes for s in CATALOGUE.values() if not any(map(holds, s.derived_from))
        }
        sets = {n: g for n, g in {**cohort.pathways, **fair}.items() if len(g) <= _LARGEST_SET}
        scores = measured(pd.concat([cohort.pathway_scores, cohort.signature_scores]), sets)
        genes = cohort.expression.index.intersection(protein_coding)
        counts = None if cohort.counts is None else measured(cohort.counts, genes)
        return cls(genes, sets, scores, counts)

    def method(self) -> Method:
        return Method(
            NAME,
            "A score derived as IKCscore was, on the cohort's training patients.",
            lambda cohort, _: measured(cohort.expression, self.genes),
            # A function, since scikit-learn copies any other parameter for each fold.
            lambda settings: DerivedScore(lambda X, y: self.derive(X, y, settings)),
            slow=True,
        )

    def derive(self, z: pd.DataFrame, labels: np.ndarray, settings: Settings) -> pd.DataFrame:
        """Rows of `derived_genes`, by gene, from the given standardised samples x genes alone."""
        screened = _most_different(self.set_scores.loc[z.index], labels, _SETS).index
        in_sets = z.columns.intersection([g for name in screened for g in self.gene_sets[name]])
        if self.counts is None:
            statistics = welch(z, labels)
        else:
            statistics = deseq2(
                self.counts.loc[z.index, z.columns], labels, settings.deseq2_shortlist
            )
        up, down = statistics[statistics > 0], statistics[statistics < 0]
        differential = up.nlargest(_DIFFERENTIAL).index.union(down.nsmallest(_DIFFERENTIAL).index)
        genes = _most_different(z[in_sets.union(differential)], labels, _KEPT)
        genes["from_signatures"] = genes.index.isin(in_sets)
        genes["differential"] = genes.index.isin(differential)
        genes["pattern"] = _patterns(z[genes.index], settings.seed)
        return genes.assign(part=_parts(genes)).rename_axis("gene")


class DerivedScore(ClassifierMixin, BaseEstimator):
    """Its probability is 0.5 at the training patients' median score."""

    def __init__(self, derive: Callable[[pd.DataFrame, np.ndarray], pd.DataFrame]) -> None:
        self.derive = derive

    def fit(self, X: pd.DataFrame, y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        self.genes_ = self.derive(X, np.asarray(y))
        scores = self.decision_function(X)
        self.centre_, self.spread_ = np.median(scores), scores.std() or 1.0
        return self

    def decision_function(self, X: pd.DataFrame) -> np.ndarray:
        sets = {"checkpoint": CATALOGUE["ikcscore"].parts["checkpoint"]}
        parts = ssgsea(X.T, sets | self.genes_.groupby("part").groups)
        return parts.mul(pd.Series(_SIGNS), axis=0).sum().to_numpy()

    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        return of_both_classes(expit((self.decision_function(X) - self.centre_) / self.spread_))


def pattern_enrichment(genes: pd.DataFrame, pathways: GeneSets, universe: pd.Index) -> pd.DataFrame:
    """The ten pathways that best describe each pattern. The paper named its patterns so."""
    return stacked(
        enrichment(members, pathways, universe).query("overlap > 0").head(10).assign(pattern=number)
        for number, members in genes.groupby("pattern").groups.items()
    )


def _most_different(values: pd.DataFrame, labels: np.ndarray, each_way: int) -> pd.DataFrame:
    one, other = (values.to_numpy(float)[labels == label] for label in (1, 0))
    test = mannwhitneyu(one, other, method="asymptotic")
    higher = test.statistic > len(one) * len(other) / 2
    tests = pd.DataFrame({"p_value": test.pvalue, "higher_with_benefit": higher}, values.columns)
    tests = tests[tests["p_value"] < _MAX_P].sort_values("p_value", kind="stable")
    return tests.groupby("higher_with_benefit").head(each_way).copy()


def _patterns(z: pd.DataFrame, seed: int) -> np.ndarray:
    """Each gene's cluster, numbered from 1 by falling size."""
    profiles = z.to_numpy().T
    if not len(profiles):
        return np.zeros(0, dtype=int)
    clusters = min(_PATTERNS, len(np.unique(profiles, axis=0)))
    found = KMeans(clusters, n_init=10, random_state=seed).fit_predict(profiles)
    return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found] + 1


def _parts(genes: pd.DataFrame) -> pd.Series:
    """The authors chose their two patterns by eye. Here each is the largest of its direction."""
    upward = genes.groupby("pattern")["higher_with_benefit"].mean() > 0.5
    first = upward.drop_duplicates().map({True: "benefit", False: "resistance"})
    return genes["pattern"].map(first).astype(object)

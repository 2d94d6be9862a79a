"""Scoring patients one by one against frozen references, or saying why not."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ici_assets.methods.consensus.alone import Patients, place_alone
from ici_assets.methods.consensus.references import Reference, reference_for
from ici_assets.methods.consensus.trained import Consensus

RESULT_COLUMNS = [
    *("sample_id", "probability", "ci_low", "ci_high", "percentile", "typical_probability"),
    *("gene_coverage", "drivers", "abstention", "cancer_type", "timepoint", "reference"),
]
_DRIVERS = 4


@dataclass(frozen=True)
class Scorer:
    model: Consensus
    references: Mapping[str, Reference]
    """By cancer type. `PAN_CANCER` serves any other."""
    peers: Callable[[Reference], pd.DataFrame] | None = None
    """The features of a reference's own patients, for percentiles."""
    own_laboratory: bool = False
    """Whether the reference was measured as the samples were, so that no batch lies between."""
    standardised: bool = False

    def score(self, patients: Patients) -> pd.DataFrame:
        """`RESULT_COLUMNS`, then each feature's log odds, as `log_odds_` and its name."""
        groups = patients.samples.groupby(patients.samples["cancer_type"].astype(object)).groups
        rows = pd.concat([self._of_type(patients, ids, name) for name, ids in groups.items()])
        rows = rows.loc[patients.samples.index].assign(timepoint=patients.samples["timepoint"])
        rows = rows.rename_axis("sample_id").reset_index()
        return rows[[*RESULT_COLUMNS, *rows.columns.difference(RESULT_COLUMNS, sort=False)]]

    def _of_type(self, patients: Patients, ids: pd.Index, cancer_type: str) -> pd.DataFrame:
        reference = reference_for(self.references, cancer_type)
        placed = place_alone(patients, ids, reference, self.standardised)
        features = placed.features[placed.abstention.isna()]
        frozen = not self.own_laboratory
        rows = self.model.probabilities(features, cancer_type, frozen)
        added = self.model.contributions(features, cancer_type, frozen).where(features.notna())
        rows = rows.assign(
            percentile=np.nan,
            typical_probability=self.model.typical_probability(cancer_type),
            drivers=drivers(added),
        )
        if self.peers and len(rows):
            peers = self.model.probabilities(self.peers(reference), cancer_type, frozen)
            rows["percentile"] = percentiles(rows["probability"], peers["probability"])
            rows["reference_n"] = peers["probability"].count()
        return (
            rows.join(added.add_prefix("log_odds_"))
            .reindex(ids)
            .assign(gene_coverage=placed.coverage, abstention=placed.abstention)
            .assign(cancer_type=cancer_type, reference=reference.name)
        )


def drivers(contributions: pd.DataFrame) -> pd.Series:
    """Each sample's largest contributions in words, such as `tmb +0.52; fibroblasts -0.31`."""
    values, names = np.nan_to_num(contributions.to_numpy(float)), contributions.columns.to_numpy()
    largest = np.argsort(-np.abs(values).round(9), axis=1, kind="stable")[:, :_DRIVERS]
    words = [
        "; ".join(f"{names[n]} {row[n]:+.2f}" for n in order if row[n])
        for row, order in zip(values, largest, strict=True)
    ]
    return pd.Series(words, contributions.index, dtype=object)


def percentiles(scores: pd.Series, peers: pd.Series) -> pd.Series:
    """The percentage of peers that score lower, with half of those that tie."""
    ordered, values = np.sort(peers.dropna().to_numpy().round(9)), scores.to_numpy().round(9)
    below = ordered.searchsorted(values) + ordered.searchsorted(values, "right")
    return pd.Series(50 * below / (len(ordered) or np.nan), scores.index).where(scores.notna())

"""A method's features for new patients, and for the peers that they are compared with.

The peers are the pre-treatment samples of one landed cohort. Their features are computed afresh, on
the genes that the cohort shares with the file, and they alone set the norms.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np
import pandas as pd

from ici_assets.cohorts.cohort import SAMPLE_COLUMNS, Cohort
from ici_assets.errors import NotApplicable
from ici_assets.methods.consensus import placing
from ici_assets.methods.consensus.covariates import comparable_burden
from ici_assets.methods.consensus.programmes import ANCHORS
from ici_assets.methods.method import Method
from ici_assets.pipeline.inputs import StoredCohort
from ici_assets.prediction.unlanded import UnlandedCohort
from ici_assets.reference.gene_panels import WHOLE_EXOME, panel_key
from ici_assets.settings import Settings
from ici_assets.store.store import Store

_MOST_PEERS = 200
_PEER = "\t"  # starts a peer's id; a file's ids are stripped of it


@dataclass(frozen=True)
class NewFeatures:
    method: Method
    trained_on: Sequence[StoredCohort]
    new: Cohort
    coding_lengths: pd.Series
    store: Store
    settings: Settings

    def beside(self, ids: pd.Index, landed: StoredCohort) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Samples x features: of these new samples, and of their peers in the landed cohort."""
        own = _per_megabase(self.new.samples.set_index("sample_id").loc[ids], self.new.tmb_unit)
        peers = _per_megabase(landed.dataset.baseline, landed.tmb_unit)
        if "expression" in self.method.needs:
            return self._as_one_cohort(own, peers[peers["has_expression"].astype(bool)], landed)
        return self._as_two_cohorts(own, peers, landed)

    def _as_one_cohort(
        self, own: pd.DataFrame, peers: pd.DataFrame, landed: StoredCohort
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        peers = peers.iloc[:: len(peers) // _MOST_PEERS + 1]
        expression = self._shared_levels(own.index, peers.index, landed)
        # Only pre-treatment samples set a cohort's norms, so the new ones are marked as later.
        samples = pd.concat([own.assign(timepoint="on"), peers.add_prefix(_PEER, axis="index")])
        features = self._features(samples, landed, self.new.clinical, expression=expression)
        is_peer = features.index.str.startswith(_PEER)
        return features[~is_peer], features[is_peer]

    def _shared_levels(self, ids: pd.Index, peers: pd.Index, landed: StoredCohort) -> pd.DataFrame:
        """The coding genes that both have x the new samples and the peers."""
        ours, theirs, lengths = self.new.expression, landed.raw_expression, self.coding_lengths
        assert ours is not None  # or every sample has been abstained on
        shared = lengths.index.intersection(ours.symbols.dropna())
        genes = list(shared.intersection(theirs.symbols.dropna()))
        anchored = len(set(ANCHORS) & set(genes)) >= placing.MIN_ANCHORS
        scaled_by = genes if anchored else sorted({*genes, *ANCHORS})
        ours = replace(ours, values=ours.values[ids])
        theirs = replace(theirs, values=theirs.values[peers])
        return pd.concat(
            [
                placing.sample_levels(ours, lengths, genes),
                placing.sample_levels(theirs, lengths, scaled_by).loc[genes].add_prefix(_PEER),
            ],
            axis="columns",
        )

    def _as_two_cohorts(
        self, own: pd.DataFrame, peers: pd.DataFrame, landed: StoredCohort
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        against_peers = self.method.estimator is None or self.method.standardised
        if against_peers and "mutations" in self.method.needs:
            peers = peers[panels(peers).isin(panels(own))]
            if peers.empty:
                raise NotApplicable("no landed cohort was sequenced with the same panel")
        return (
            self._features(own, landed, self.new.clinical, mutations=self.new.mutations),
            self._features(
                peers, landed, landed.read("clinical"), mutations=landed.read("mutations")
            ),
        )

    def _features(
        self,
        samples: pd.DataFrame,
        landed: StoredCohort,
        clinical: pd.DataFrame,
        expression: pd.DataFrame | None = None,
        mutations: pd.DataFrame | None = None,
    ) -> pd.DataFrame:
        given = {"samples": samples.rename_axis("sample_id").reset_index(), "clinical": clinical}
        scale = None
        if expression is not None:
            given["expression"] = expression
            standardised = self.new.expression and self.new.expression.unit == "zscore"
            scale = "zscore" if standardised else "log2_tpm"
        if mutations is not None:
            given["mutations"] = mutations[mutations["sample_id"].isin(samples.index)]
        # PathNetDRP's genes depend on the drug: take the one that most of its cohorts had.
        targets = mode(["+".join(each.targets) for each in self.trained_on] or [""])
        given["cohorts"] = landed.read("cohorts").assign(
            targets=targets, tmb_unit="per_mb", expression_unit=None, expression_scale=scale
        )
        profile = UnlandedCohort.of(given, landed, self.store, self.settings)
        self.method.check_needs(profile)
        return self.method.features(profile, self.trained_on).astype(float).dropna(how="all")


def panels(samples: pd.DataFrame) -> pd.Series:
    return samples["gene_panel"].astype(object).fillna(WHOLE_EXOME).map(panel_key)


def _per_megabase(samples: pd.DataFrame, unit: str | None) -> pd.DataFrame:
    types = {name: kind for name, kind in SAMPLE_COLUMNS.items() if name in samples}
    return samples.assign(tmb=np.expm1(comparable_burden(samples, unit))).astype(types)

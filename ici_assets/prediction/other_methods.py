"""Scoring new patients with a signature, or with any stored model but the consensus.

These methods standardise within a cohort. Here one landed cohort stands in for the batch.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import pandas as pd

from ici_assets.cohorts.cohort import Cohort
from ici_assets.errors import NotApplicable
from ici_assets.features.normalisation import MIN_SAMPLES_TO_STANDARDISE
from ici_assets.methods.consensus.alone import TOO_FEW_GENES, Patients, place_alone
from ici_assets.methods.consensus.references import Reference, reference_for
from ici_assets.methods.consensus.scorer import RESULT_COLUMNS, drivers, percentiles
from ici_assets.methods.method import Method
from ici_assets.methods.model import MIN_SHARE_KNOWN, Model
from ici_assets.pipeline.inputs import StoredCohort
from ici_assets.prediction.by_percentile import left_out_predictions, probability_by_percentile
from ici_assets.prediction.choice import choose
from ici_assets.prediction.landed import landed
from ici_assets.prediction.learnt import Learnt
from ici_assets.prediction.peers import NewFeatures, panels
from ici_assets.settings import Settings
from ici_assets.store.store import Store

_MOST_COHORTS_TRIED = 5


def score_with(
    name: str, learnt: Learnt, cohort: Cohort, patients: Patients, against: str | None
) -> pd.DataFrame:
    settings, store = Settings.of_warehouse(learnt.warehouse), Store(learnt.warehouse)
    method, model = choose(name, learnt, settings)
    load = cache(partial(landed, store))
    joined = f"+{model.trained_on}+" if model else ""  # not split, as a name may hold a plus
    trained_on = [load(each) for each in learnt.cohorts.index if f"+{each}+" in joined]
    features = NewFeatures(method, trained_on, cohort, learnt.coding_lengths, store, settings)
    scoring = _Scoring(method, model, features, load, learnt, patients, against)

    # Counts of variants mean something only within a panel.
    samples = patients.samples
    groups = samples.groupby([samples["cancer_type"].astype(object), panels(samples)]).groups
    rows = pd.concat([scoring.of_type(ids, kind) for (kind, _), ids in groups.items()])
    rows = rows.loc[samples.index].join(samples[["cancer_type", "timepoint"]])
    left_out = left_out_predictions(learnt, method.name)
    return (
        rows.join(probability_by_percentile(left_out, rows["percentile"]))
        .rename_axis("sample_id")
        .reset_index()
        .reindex(columns=[*RESULT_COLUMNS, "score", "reference_n"])
        .assign(method=method.name, model_id=model and model.model_id)
    )


@dataclass(frozen=True)
class _Scoring:
    method: Method
    model: Model | None
    features: NewFeatures
    load: Callable[[str], StoredCohort]
    learnt: Learnt
    patients: Patients
    against: str | None

    def of_type(self, ids: pd.Index, cancer_type: str) -> pd.DataFrame:
        reference = reference_for(self.learnt.references(self.against), cancer_type)
        reasons = self._abstentions(ids, reference)
        rows, failures = pd.DataFrame(columns=["score", "percentile"], dtype=float), []
        wanted = ids[reasons.isna()]
        for name in self._candidates(reference, cancer_type) if len(wanted) else ():
            try:
                rows = self._scored(wanted, self.load(name)).assign(reference=name)
            except NotApplicable as reason:
                failures.append(str(reason))
            else:
                failures = ["the sample has too few of the method's genes or features"]
                break
        failure = failures[0] if failures else "no landed cohort can serve as its reference"
        rows = rows.reindex(ids)
        return rows.assign(abstention=reasons.mask(reasons.isna() & rows["score"].isna(), failure))

    def _abstentions(self, ids: pd.Index, reference: Reference) -> pd.Series:
        if "expression" not in self.method.needs:
            return pd.Series(None, ids, dtype=object)
        standardised = self.learnt.is_standardised(self.against)
        reasons = place_alone(self.patients, ids, reference, standardised).abstention
        # It is this method's genes that count, not those of the consensus.
        return reasons.mask(reasons.fillna("").str.startswith(TOO_FEW_GENES))

    def _candidates(self, reference: Reference, cancer_type: str) -> list[str]:
        """Cohorts to try as the batch: those of the cancer type first, and large ones."""
        cohorts = self.learnt.cohorts
        if self.against or "expression" in self.method.needs:
            cohorts = cohorts.loc[list(reference.cohorts)]
        else:
            cohorts = cohorts[cohorts["tmb_unit"].notna()]
        ranked = cohorts.assign(same=cohorts["cancer_type"] == cancer_type)
        ranked = ranked.sort_values(["same", "n_patients"], ascending=False)
        return list(ranked.index[:_MOST_COHORTS_TRIED])

    def _scored(self, ids: pd.Index, batch: StoredCohort) -> pd.DataFrame:
        own, peers = self.features.beside(ids, batch)
        if len(peers) < MIN_SAMPLES_TO_STANDARDISE:
            raise NotApplicable(f"{batch.name} has too few samples to serve as the reference")
        if self.model is None:
            return _ranked(own.iloc[:, 0], peers.iloc[:, 0])
        if self.method.standardised:
            mean, spread = peers.mean(), peers.std(ddof=0).where(peers.max() > peers.min())
            own, peers = (own - mean) / spread, (peers - mean) / spread
        return _by_model(self.model, own, peers)


def _by_model(model: Model, own: pd.DataFrame, peers: pd.DataFrame) -> pd.DataFrame:
    def scores(features: pd.DataFrame) -> pd.Series:
        return model.score(features if model.stand_ins else features.fillna(0.0))

    own, peers = own.reindex(columns=model.features), peers.reindex(columns=model.features)
    coverage = own.notna().mean(axis=1).rename("gene_coverage")
    own = own[coverage >= MIN_SHARE_KNOWN]
    rows = coverage.to_frame().join(_ranked(scores(own), scores(peers)))
    return rows if model.weights else rows.assign(drivers=drivers(own * model.coefficients))


def _ranked(scores: pd.Series, peers: pd.Series) -> pd.DataFrame:
    return pd.DataFrame(
        {"score": scores, "percentile": percentiles(scores, peers), "reference_n": peers.count()}
    )

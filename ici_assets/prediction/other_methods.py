"""Scoring new patients with a signature, or with any stored model but the consensus.

These methods standardise within a cohort. Here one landed cohort stands in for the batch: its
features are computed afresh on the genes that it shares with the file, and it alone sets the norms.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

import numpy as np
import pandas as pd

from ici_assets.cohorts.cohort import SAMPLE_COLUMNS, Cohort
from ici_assets.cohorts.wording import examples
from ici_assets.errors import IciError, NotApplicable
from ici_assets.evaluation.calibration import probability_by_percentile
from ici_assets.features.normalisation import MIN_SAMPLES_TO_STANDARDISE
from ici_assets.methods import signatures
from ici_assets.methods.clinical_scores import PDL1
from ici_assets.methods.consensus import placing
from ici_assets.methods.consensus.covariates import comparable_burden
from ici_assets.methods.consensus.programmes import ANCHORS
from ici_assets.methods.consensus.references import Reference, reference_for
from ici_assets.methods.consensus.scorer import (
    RESULT_COLUMNS,
    TOO_FEW_GENES,
    Patients,
    drivers,
    percentiles,
    place_alone,
)
from ici_assets.methods.method import Method, measured
from ici_assets.methods.model import Model
from ici_assets.methods.registry import all_methods
from ici_assets.methods.tmb_tgfb_classifiers import CLASSIFIERS
from ici_assets.pipeline.inputs import StoredCohort
from ici_assets.prediction.learnt import Learnt
from ici_assets.prediction.unlanded import landed, unlanded
from ici_assets.reference.gene_panels import WHOLE_EXOME, panel_key
from ici_assets.settings import Settings
from ici_assets.store.store import Store

_MOST_PEERS = 200
_MIN_SHARE_OF_FEATURES = 0.5
_PEER = "\t"  # starts a reference sample's id; a file's ids are stripped of it

_UNSEEN_PREDICTIONS = """
WITH unseen AS (
    FROM predictions JOIN cohorts USING (cohort)
    WHERE method = ? AND observed IS NOT NULL AND endpoint IN ('response', 'durable_benefit')
        AND protocol IN ('fixed', 'leave_cohort_out', 'cross_cohort')
    QUALIFY dense_rank() OVER (ORDER BY endpoint <> 'response', protocol = 'cross_cohort') = 1
)
SELECT cohort, sample_id, score, observed FROM unseen
QUALIFY dense_rank() OVER (PARTITION BY study ORDER BY n_labelled DESC, cohort, trained_on) = 1
ORDER BY ALL
"""


def score_with(
    name: str, learnt: Learnt, cohort: Cohort, patients: Patients, against: str | None
) -> pd.DataFrame:
    settings = Settings.of_warehouse(learnt.warehouse)
    method, model = _find(name, learnt, settings)
    scoring = _Scoring(method, model, learnt, settings, cohort, patients, against)
    # Counts of variants mean something only within a panel.
    kinds = [patients.samples["cancer_type"].astype(object), _panels(patients.samples)]
    groups = patients.samples.groupby(kinds).groups
    rows = pd.concat([scoring.of_type(ids, kind) for (kind, _), ids in groups.items()])
    rows = rows.loc[patients.samples.index].join(patients.samples[["cancer_type", "timepoint"]])
    outcomes = learnt.rows(_UNSEEN_PREDICTIONS, method.name)
    rows = rows.join(probability_by_percentile(outcomes, rows["percentile"]))
    rows = (
        rows.rename_axis("sample_id")
        .reset_index()
        .reindex(columns=[*RESULT_COLUMNS, "score", "reference_n"])
    )
    return rows.assign(method=method.name, model_id=model and model.model_id)


def _find(name: str, learnt: Learnt, settings: Settings) -> tuple[Method, Model | None]:
    """A method's name stands for its model of the most patients, for response if there is one."""
    if name == PDL1.name:
        raise IciError(
            "--method: pdl1 ranks staining within a cohort, since assays differ, and cannot score "
            "a patient alone. consensus reads the staining."
        )
    own = signatures.own_methods(learnt.rows("FROM signatures"))
    methods = all_methods(settings) | {method.name: method for method in own}
    if name in methods and methods[name].estimator is None:
        return methods[name], None
    found = learnt.rows(
        "FROM models WHERE ? IN (method, model_id) AND list_contains(?, method) "
        "ORDER BY endpoint <> 'response', n DESC, model_id LIMIT 1",
        *(name, [*methods, *(classifier.name for classifier in CLASSIFIERS)]),
    )
    if found.empty:
        stored = learnt.rows("SELECT DISTINCT method FROM models")["method"]
        fixed = [method.name for method in methods.values() if not method.estimator]
        fixed.remove(PDL1.name)
        raise IciError(
            f"--method: {name!r} is not a signature or a model that can score new patients. "
            f"There are {examples([*stored, *fixed], 200)}."
        )
    values = learnt.rows("FROM model_coefficients WHERE model_id = ?", found["model_id"][0])
    [model] = Model.from_tables(found, values)
    of_genes = Method(model.method, "", lambda new, _: measured(new.expression, model.features))
    return methods.get(model.method, of_genes), model


@dataclass(frozen=True)
class _Scoring:
    method: Method
    model: Model | None
    learnt: Learnt
    settings: Settings
    cohort: Cohort
    patients: Patients
    against: str | None

    @cached_property
    def _store(self) -> Store:
        return Store(self.learnt.warehouse)

    @cached_property
    def _training(self) -> list[StoredCohort]:
        joined = f"+{self.model.trained_on}+" if self.model else ""
        return [landed(self._store, n) for n in self.learnt.cohorts.index if f"+{n}+" in joined]

    def of_type(self, ids: pd.Index, cancer_type: str) -> pd.DataFrame:
        reference = reference_for(self.learnt.references(self.against), cancer_type)
        reasons = pd.Series(None, ids, dtype=object)
        if "expression" in self.method.needs:
            standardised = self.learnt.is_standardised(self.against)
            reasons = place_alone(self.patients, ids, reference, standardised).abstention
            # It is this method's genes that count, not those of the consensus.
            reasons = reasons.mask(reasons.fillna("").str.startswith(TOO_FEW_GENES))
        rows, failures = pd.DataFrame(columns=["score", "percentile"], dtype=float), []
        wanted = ids[reasons.isna()]
        for name in self._stand_ins(reference, cancer_type) if len(wanted) else ():
            try:
                rows = self._scored(wanted, landed(self._store, name)).assign(reference=name)
            except NotApplicable as reason:
                failures.append(str(reason))
            else:
                failures = ["the sample has too few of the method's genes or features"]
                break
        failure = failures[0] if failures else "no landed cohort can serve as its reference"
        rows = rows.reindex(ids)
        return rows.assign(abstention=reasons.mask(reasons.isna() & rows["score"].isna(), failure))

    def _stand_ins(self, reference: Reference, cancer_type: str) -> Iterator[str]:
        """Cohorts to try as the batch: those of the cancer type first, and large ones."""
        cohorts = self.learnt.cohorts
        if self.against or "expression" in self.method.needs:
            cohorts = cohorts.loc[list(reference.cohorts)]
        else:
            cohorts = cohorts[cohorts["tmb_unit"].notna()]
        ranked = cohorts.assign(same=cohorts["cancer_type"] == cancer_type)
        yield from ranked.sort_values(["same", "n_patients"], ascending=False).index[:5]

    def _scored(self, ids: pd.Index, batch: StoredCohort) -> pd.DataFrame:
        by_expression = "expression" in self.method.needs
        own, peers = (self._together if by_expression else self._apart)(ids, batch)
        if len(peers) < MIN_SAMPLES_TO_STANDARDISE:
            raise NotApplicable(f"{batch.name} has too few samples to serve as the reference")
        rows = pd.DataFrame(index=own.index)
        if self.model is None:
            scores, peer_scores = own.iloc[:, 0], peers.iloc[:, 0]
        else:
            if self.method.standardised:
                mean, spread = peers.mean(), peers.std(ddof=0).where(peers.max() > peers.min())
                own, peers = (own - mean) / spread, (peers - mean) / spread
            own = own.reindex(columns=self.model.features)
            rows["gene_coverage"] = own.notna().mean(axis=1)
            own = own[rows["gene_coverage"] >= _MIN_SHARE_OF_FEATURES]
            scores, peer_scores = _model_scores(self.model, own), _model_scores(self.model, peers)
            if not self.model.weights:
                rows["drivers"] = drivers(own * self.model.coefficients)
        return rows.assign(
            score=scores,
            percentile=percentiles(scores, peer_scores),
            reference_n=peer_scores.count(),
        )

    def _together(self, ids: pd.Index, batch: StoredCohort) -> tuple[pd.DataFrame, pd.DataFrame]:
        raw, lengths = self.cohort.expression, self.learnt.coding_lengths
        assert raw is not None  # or every sample has been abstained on
        shared = lengths.index.intersection(raw.symbols.dropna())
        genes = list(shared.intersection(batch.raw_expression.symbols.dropna()))
        peers = batch.dataset.baseline[batch.dataset.baseline["has_expression"].astype(bool)]
        peers = peers.iloc[:: len(peers) // _MOST_PEERS + 1]
        theirs = replace(batch.raw_expression, values=batch.raw_expression.values[peers.index])
        anchored = len(set(ANCHORS) & set(genes)) >= placing.MIN_ANCHORS
        scaled_by = genes if anchored else sorted({*genes, *ANCHORS})
        expression = pd.concat(
            [
                placing.sample_levels(replace(raw, values=raw.values[ids]), lengths, genes),
                placing.sample_levels(theirs, lengths, scaled_by).loc[genes].add_prefix(_PEER),
            ],
            axis="columns",
        )
        # Only pre-treatment samples set a cohort's norms, so the new ones are marked as later.
        samples = pd.concat(
            [
                _per_megabase(self.patients.samples.loc[ids], self.cohort.tmb_unit),
                _per_megabase(peers, batch.tmb_unit).add_prefix(_PEER, axis="index"),
            ]
        ).assign(timepoint=["on"] * len(ids) + ["pre"] * len(peers))
        features = self._features(samples, batch, self.cohort.clinical, expression=expression)
        is_peer = features.index.str.startswith(_PEER)
        return features[~is_peer], features[is_peer]

    def _apart(self, ids: pd.Index, batch: StoredCohort) -> tuple[pd.DataFrame, pd.DataFrame]:
        own = _per_megabase(self.patients.samples.loc[ids], self.cohort.tmb_unit)
        peers = _per_megabase(batch.dataset.baseline, batch.tmb_unit)
        against_peers = self.model is None or self.method.standardised
        if against_peers and "mutations" in self.method.needs:
            peers = peers[_panels(peers).isin(_panels(own))]
            if peers.empty:
                raise NotApplicable("no landed cohort was sequenced with the same panel")
        variants = {} if self.cohort.mutations is None else {"mutations": self.cohort.mutations}
        features = self._features(own, batch, self.cohort.clinical, **variants)
        theirs = {"mutations": batch.read("mutations")}
        return features, self._features(peers, batch, batch.read("clinical"), **theirs)

    def _features(
        self,
        samples: pd.DataFrame,
        batch: StoredCohort,
        clinical: pd.DataFrame,
        **data: pd.DataFrame,
    ) -> pd.DataFrame:
        # PathNetDRP's genes depend on the drug: take the one that most of its cohorts had.
        targets = mode(["+".join(each.targets) for each in self._training] or [""])
        scale = "zscore" if self.patients.standardised else "log2_tpm"
        facts = batch.read("cohorts").assign(
            targets=targets,
            tmb_unit="per_mb",
            expression_unit=None,
            expression_scale=scale if "expression" in data else None,
        )
        listed = samples.rename_axis("sample_id").reset_index()
        given = {"cohorts": facts, "samples": listed, "clinical": clinical} | data
        if "mutations" in given:
            given["mutations"] = data["mutations"][
                data["mutations"]["sample_id"].isin(samples.index)
            ]
        profile = unlanded(given, batch, self.settings)
        self.method.check_needs(profile)
        return self.method.features(profile, self._training).astype(float).dropna(how="all")


def _per_megabase(samples: pd.DataFrame, unit: str | None) -> pd.DataFrame:
    types = {name: kind for name, kind in SAMPLE_COLUMNS.items() if name in samples}
    return samples.assign(tmb=np.expm1(comparable_burden(samples, unit))).astype(types)


def _panels(samples: pd.DataFrame) -> pd.Series:
    return samples["gene_panel"].astype(object).fillna(WHOLE_EXOME).map(panel_key)


def _model_scores(model: Model, features: pd.DataFrame) -> pd.Series:
    features = features.reindex(columns=model.features)
    if features.empty:
        return pd.Series(dtype=float)
    return model.score(features if model.stand_ins else features.fillna(0.0))

"""Training on the surrogate label: the 80/20 split, the grid search and the random control."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from ici_assets.errors import IciError, NotApplicable
from ici_assets.evaluation.metrics import confusion, cut_off_metrics
from ici_assets.evaluation.splits import random_subsets
from ici_assets.evaluation.studentised import Estimate, mean_with_interval, metric_with_interval
from ici_assets.features.membership import GeneSets
from ici_assets.frames import stacked
from ici_assets.methods import tmb_tgfb
from ici_assets.methods.method import Profile
from ici_assets.methods.model import BALANCED_CUT_OFF, Model
from ici_assets.methods.storing import as_model
from ici_assets.methods.tmb_tgfb_classifiers import Classifier, Point
from ici_assets.settings import Settings

FOLDS = 5
REPEATS = {"small": 1, "whole": 10}
METRICS = ("accuracy", "mcc")


@dataclass(frozen=True)
class Holdout:
    """One sample per patient, split in two. The test patients shape no cut-off and no scale."""

    cohort: str
    patients: pd.DataFrame
    levels: pd.DataFrame
    training: np.ndarray
    types: np.ndarray

    @classmethod
    def of(cls, cohort: Profile, signatures: GeneSets, settings: Settings) -> Self:
        """The split is balanced by cancer type, as there is no label before it."""
        patients = tmb_tgfb.measurements(cohort, signatures)
        levels = tmb_tgfb.signature_levels(cohort, signatures)
        patients = patients[patients.index.isin(levels.index)]
        positives = int(tmb_tgfb.labelled(patients)["positive"].sum()) if len(patients) else 0
        if positives < settings.surrogate_min_positives:
            raise NotApplicable(
                f"needs {settings.surrogate_min_positives} positive patients with expression data "
                f"(surrogate_min_positives), and has {positives}"
            )
        types, _ = pd.factorize(patients["cancer_type"])
        [training] = random_subsets(patients["patient_id"].to_numpy(), types, 1, settings.seed)
        patients = tmb_tgfb.labelled(patients, cut_offs_from=training)
        if patients["positive"][training].sum() < FOLDS:
            raise NotApplicable(f"fewer than {FOLDS} of the training patients are positive")
        return cls(cohort.name, patients, levels.loc[patients.index], training, types)

    @property
    def labels(self) -> np.ndarray:
        return self.patients["positive"].to_numpy(int)

    @cached_property
    def features(self) -> pd.DataFrame:
        return tmb_tgfb.scaled(self.levels, self.types, self.training)

    def as_in_paper(self) -> Self:
        """Labelled before the split, and scaled over all cancer types together."""
        patients = tmb_tgfb.labelled(self.patients)
        return replace(self, patients=patients, types=np.zeros_like(self.types))

    def shuffled(self, seed: list[int]) -> Self:
        """The labels dealt out at random, within the training and within the test patients."""
        random, labels = np.random.default_rng(seed), self.labels
        for part in (self.training, ~self.training):
            labels[part] = random.permutation(labels[part])
        return replace(self, patients=self.patients.assign(positive=labels.astype(bool)))

    def model(self, classifier: Classifier, point: Point, seed: int) -> Model:
        features = self.features[self.training]
        fitted = classifier(**point, seed=seed).fit(features, self.labels[self.training])
        blank = Model(classifier.name, tmb_tgfb.ENDPOINT, self.cohort, len(features), point)
        if (model := as_model(fitted, features, blank)) is None:
            raise IciError(f"{classifier.name} learnt a model that cannot be stored")
        return model

    def test_scores(self, model: Model) -> pd.Series:
        return model.score(self.features[~self.training])

    def test_metrics(self, predicted: np.ndarray, settings: Settings) -> pd.DataFrame:
        counts = _counts(predicted, self.labels[~self.training])
        estimates = [
            metric_with_interval(metric, counts, settings.bootstrap_resamples, settings.seed)
            for metric in METRICS
        ]
        return _metric_rows("holdout", estimates, len(predicted))


def cross_validate(
    classifier: Classifier,
    data: Holdout,
    grid: list[Point],
    repeats: int,
    seed: int,
    shuffle: bool = False,
) -> pd.DataFrame:
    """Accuracy and MCC for each fold of the training patients and each point of the grid."""
    rows = []
    levels, types = data.levels[data.training], data.types[data.training]
    for repeat in range(repeats):
        labels = (data.shuffled([seed, repeat]) if shuffle else data).labels[data.training]
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=(seed + repeat) % 2**32)
        for fitting, _ in folds.split(levels, labels):
            seen = np.isin(np.arange(len(labels)), fitting)
            features = tmb_tgfb.scaled(levels, types, seen).to_numpy()
            scores = classifier.grid_scores(
                features[seen], labels[seen], features[~seen], grid, seed
            )
            for point, score in zip(grid, scores, strict=True):
                values = cut_off_metrics(_counts(score > BALANCED_CUT_OFF, labels[~seen]))
                rows.append((json.dumps(point), *(float(values[metric]) for metric in METRICS)))
    return pd.DataFrame(rows, columns=["parameters", *METRICS])


@dataclass(frozen=True)
class Validation:
    metrics: pd.DataFrame
    """Rows of `surrogate_validation`."""
    grid: pd.DataFrame
    """Rows of `surrogate_grid`."""
    point: Point
    """The one with the highest mean MCC."""
    model: Model
    """Of all the training patients, at that point."""


def validate(
    classifier: Classifier, data: Holdout, search: str, settings: Settings, shuffle: bool = False
) -> Validation:
    """Search the grid and test its best point. With `shuffle`, it is the random control."""
    seed, grid = settings.seed, classifier.grids[search]
    folds = cross_validate(classifier, data, grid, REPEATS[search], seed, shuffle)
    means = folds.groupby("parameters", sort=False).mean()
    best = means["mcc"].idxmax()
    at_best = folds[folds["parameters"] == best]
    estimates = [
        mean_with_interval(at_best[metric].to_numpy(), settings.bootstrap_resamples, seed)
        for metric in METRICS
    ]
    final = data.shuffled([seed, 0]) if shuffle else data
    point = json.loads(best)
    model = final.model(classifier, point, seed)
    metrics = [
        _metric_rows("cross_validation", estimates, model.n),
        held_out_metrics(model, final, settings),
    ]
    key = {"method": classifier.name, "search": search, "labels": "random" if shuffle else "true"}
    searched = means.assign(chosen=means.index == best, **key).reset_index()
    return Validation(stacked(metrics).assign(**key), searched, point, model)


def held_out_metrics(model: Model, data: Holdout, settings: Settings) -> pd.DataFrame:
    return data.test_metrics(data.test_scores(model).to_numpy() > model.cut_off, settings)


def baselines(data: Holdout, settings: Settings) -> pd.DataFrame:
    """Two rules that learn nothing, on the same test patients."""
    unseen = data.patients[~data.training]
    rules = {
        "always_negative": np.zeros(len(unseen), dtype=bool),
        "low_tgfb": (unseen["tgfb_score"] < unseen["tgfb_cut_off"]).to_numpy(),
    }
    return stacked(
        data.test_metrics(predicted, settings).assign(method=name, search="none", labels="true")
        for name, predicted in rules.items()
    )


def _counts(predicted: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return confusion(predicted.astype(int), labels, np.ones(len(labels)))


def _metric_rows(protocol: str, estimates: list[Estimate], n: int) -> pd.DataFrame:
    rows = pd.DataFrame(estimates, columns=["value", "ci_low", "ci_high"])
    return rows.assign(metric=METRICS, protocol=protocol, n=n)

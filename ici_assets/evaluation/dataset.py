"""A cohort with its outcomes: the only place where features and labels meet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import pandas as pd

from ici_assets.cohorts.spelling import mentions
from ici_assets.errors import NotApplicable
from ici_assets.features.normalisation import MIN_SAMPLES_TO_STANDARDISE, standardise
from ici_assets.methods.method import Method, Profile

OUTCOME_COLUMNS = {
    "response": "responder",
    "durable_benefit": "durable_benefit",
    "disease_control": "disease_control",
}


@dataclass(frozen=True)
class Dataset:
    profile: Profile
    study: str
    treated: bool
    samples: pd.DataFrame
    """The cohort's rows of the `samples` table, indexed by sample_id."""
    public_studies: Sequence[str] = ()
    """Those that it holds a sample of, whatever it is called."""
    _labels: dict[str, pd.Series] = field(default_factory=dict, init=False)
    _last_features: list[tuple[object, pd.DataFrame]] = field(default_factory=list, init=False)
    """Each endpoint asks for the same features in turn. Only one is kept, as they can be large."""

    @property
    def name(self) -> str:
        return self.profile.name

    @cached_property
    def baseline(self) -> pd.DataFrame:
        """The pre-treatment samples. Later ones already show the drug's effect."""
        return self.samples[self.samples["timepoint"] == "pre"]

    @cached_property
    def patients(self) -> pd.Series:
        """Each pre-treatment sample's patient, under a name that no other study uses."""
        return self.study + "\t" + self.baseline["patient_id"]

    def holds(self, study: str) -> bool:
        """Whether it may hold the study's patients, going by its names and its samples."""
        return any(mentions(name, study) for name in (self.name, self.study, *self.public_studies))

    def check_treated(self) -> None:
        if not self.treated:
            raise NotApplicable("the patients had no checkpoint inhibitor")

    def labels(self, endpoint: str) -> pd.Series:
        """0 or 1 for each treated pre-treatment sample whose outcome is known."""
        if endpoint not in self._labels:
            known = self.baseline[OUTCOME_COLUMNS[endpoint]].dropna().astype(int)
            usable = self.treated and not self._is_selected(endpoint)
            self._labels[endpoint] = known if usable else known.iloc[:0]
        return self._labels[endpoint].copy()

    def _is_selected(self, endpoint: str) -> bool:
        """Without PFS no stable disease is classed, and the others are too easy to tell apart."""
        if endpoint != "durable_benefit":
            return False
        stable = self.baseline.loc[self.baseline["recist"] == "SD", "durable_benefit"]
        return (
            bool(len(stable))
            and bool(stable.isna().all())
            and self.baseline["pfs_days"].isna().all()
        )

    def class_sizes(self, labels: pd.Series) -> tuple[int, int]:
        """Patients with benefit, and patients without."""
        by_patient = labels.to_numpy()[~self.patients[labels.index].duplicated().to_numpy()]
        return int(by_patient.sum()), int((1 - by_patient).sum())

    def features(self, method: Method, trained_on: Sequence[Self]) -> pd.DataFrame:
        """The pre-treatment samples' features, z-scored within this cohort without its labels."""
        asked, last = (method, [cohort.name for cohort in trained_on]), self._last_features
        if not last or last[0][0] != asked:
            last.clear()
            last.append((asked, self._features(method, trained_on)))
        return last[0][1]

    def _features(self, method: Method, trained_on: Sequence[Self]) -> pd.DataFrame:
        method.check_needs(self.profile)
        if study := next(filter(self.holds, method.derived_from), None):
            raise NotApplicable(f"it was derived from the patients of {study}")
        features = method.features(self.profile, [cohort.profile for cohort in trained_on])
        z_scored = method.estimator is not None and method.standardised
        if features.shape[1] or not z_scored:
            measured = features.index[pd.notna(features.to_numpy()).any(axis=1)]
        else:
            measured = features.index
        features = features.loc[self.baseline.index.intersection(measured)]
        if not z_scored:
            return features
        if len(features) < MIN_SAMPLES_TO_STANDARDISE:
            raise NotApplicable(
                f"features are standardised within the cohort, which needs at least "
                f"{MIN_SAMPLES_TO_STANDARDISE} pre-treatment samples and has {len(features)}"
            )
        features = standardise(features)
        if features.empty:
            raise NotApplicable("none of the method's features is measured and varies")
        return features

    def with_samples(self, samples: pd.DataFrame) -> Self:
        return replace(self, samples=samples)

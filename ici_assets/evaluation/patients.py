"""One sample for each patient, and the survival times that go with them."""

from collections.abc import Iterator

import pandas as pd

from ici_assets.errors import NotApplicable
from ici_assets.evaluation.dataset import Dataset

SURVIVAL_ENDPOINTS = ("os", "pfs", "dss")


def first_samples(cohort: Dataset, among: pd.Index) -> pd.DataFrame:
    """The row of `samples` of each patient's first pre-treatment sample among the given ones."""
    return cohort.baseline[cohort.baseline.index.isin(among)].drop_duplicates("patient_id")


def one_per_patient(cohort: Dataset, matrix: pd.DataFrame) -> pd.DataFrame:
    """The columns of features x samples that are a patient's first before treatment."""
    return matrix[first_samples(cohort, matrix.columns).index]


def follow_ups(samples: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each survival time that has an event, with the followed samples x `days` and `event`."""
    for name in SURVIVAL_ENDPOINTS:
        times = samples[[f"{name}_days", f"{name}_event"]].astype(float).dropna()
        if times[f"{name}_event"].any():
            yield name, times.set_axis(["days", "event"], axis=1)


def first_follow_up(samples: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    for found in follow_ups(samples):
        return found
    raise NotApplicable("the patients concerned have no survival time that ends in an event")

"""Fixed scores that are read from the clinical table: PD-L1 staining, and other tools' results."""

import re
from collections.abc import Sequence

import pandas as pd

from ici_assets.cohorts.spelling import key
from ici_assets.errors import NotApplicable
from ici_assets.features.staining import lowest_staining
from ici_assets.frames import finite_numbers
from ici_assets.methods.method import Method, Profile
from ici_assets.settings import Settings

_QUALIFIER = "(ihc|score|level|status|category|percent|pct|staining)*"
# In order of preference. NetBio's authors compared with the share of stained tumour cells.
_STAINING_COLUMNS = (
    re.compile(f"(pdl1{_QUALIFIER})?tps{_QUALIFIER}|pdl1{_QUALIFIER}tc{_QUALIFIER}"),
    re.compile(rf"(pdl1{_QUALIFIER})?cps{_QUALIFIER}|pdl1{_QUALIFIER}(tc\dic\d)?"),
    re.compile(f"pdl1{_QUALIFIER}ic{_QUALIFIER}"),
)


def pdl1_staining(cohort: Profile, _: Sequence[Profile]) -> pd.DataFrame:
    """The percentile within the cohort, averaged where several columns give cut-offs."""
    covariates = cohort.covariates
    for pattern in _STAINING_COLUMNS:
        columns = covariates[[name for name in covariates if pattern.fullmatch(key(name))]]
        levels = columns.map(lowest_staining, na_action="ignore").astype(float)
        percentiles = levels.rank(pct=True).mean(axis=1).dropna()
        if percentiles.nunique() > 1:
            return percentiles.to_frame("pdl1")
    raise NotApplicable("no clinical column, such as `pdl1`, holds PD-L1 staining that varies")


def outside_score(setting: str) -> Method:
    """The method for one entry of `outside_scores`."""
    column, sign = setting.removeprefix("-").lower(), -1 if setting.startswith("-") else 1

    def score(cohort: Profile, _: Sequence[Profile]) -> pd.DataFrame:
        if column not in cohort.covariates:
            raise NotApplicable(f"the clinical table has no column `{column}`")
        numbers = finite_numbers(cohort.covariates[column])
        if numbers.empty:
            raise NotApplicable(f"the clinical column `{column}` holds no numbers")
        return (sign * numbers).to_frame(column)

    description = f"The clinical column `{column}`{', negated' if sign < 0 else ''}."
    return Method(f"outside_{column}", description, score, estimator=None, needs=())


PDL1 = Method("pdl1", "PD-L1 staining.", pdl1_staining, estimator=None, needs=())


def clinical_scores(settings: Settings) -> tuple[Method, ...]:
    return (PDL1, *map(outside_score, settings.outside_scores))

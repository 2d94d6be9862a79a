"""Mutational burden and clinical values as features.

A clinical value is coded as its distance from a typical patient's, so an unknown one adds nothing.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ici_assets.cohorts.spelling import key
from ici_assets.features.staining import staining_grade
from ici_assets.frames import each_distinct
from ici_assets.reference.gene_panels import WHOLE_EXOME

TMB = "tmb"
_EXOME_MEGABASES = 38
_YES, _NO = ("1", "y", "yes", "true"), ("0", "n", "no", "false")
_NUMBER_OR_ANSWER = "|".join((r"[\d.,]+", *_YES, *_NO))


def _one_of(yes: tuple[str, ...], no: tuple[str, ...]) -> Callable[[str], float | None]:
    def read(text: str) -> float | None:
        word = key(re.sub(r"\.0$", "", text))
        return 1 if word in yes else 0 if word in no else None

    return read


def _ecog(text: str) -> float | None:
    grade = re.fullmatch(r"(?:ecog|ps)?\s*([0-4])(?:\.0|\+)?", text.strip().lower())
    return min(int(grade[1]), 2) if grade else None


@dataclass(frozen=True)
class ClinicalValue:
    name: str
    expected: float
    """Prior mean, in log odds of response per unit."""
    typical: float
    columns: str
    """Its column names, in any case and punctuation. Several in one cohort are averaged."""
    read: Callable[[str], float | None]
    ambiguous: str = ""
    """Columns in which a number or yes could mean something else, so that only words count."""


CLINICAL_VALUES = (
    ClinicalValue("ecog", -0.4, 0.6, "ecog ecog_ps ecog_score performance_status", _ecog),
    ClinicalValue(
        "liver_metastasis",
        -0.6,
        0.25,
        "liver_metastasis liver_metastases liver_met liver_mets",
        _one_of((*_YES, "liver"), (*_NO, "visceral", "lnonly")),
        "met_status",
    ),
    ClinicalValue(
        "ldh_elevated",
        -0.5,
        0.4,
        "ldh_elevated elevated_ldh",
        _one_of((*_YES, "elevated", "high"), (*_NO, "normal")),
        "ldh",
    ),
    ClinicalValue(
        "pd_l1_staining",
        0.3,
        0.8,
        "pdl1 pdl1_tps pdl1_cps pdl1_category pdl1_status pdl1_ic_level pdl1_tc_level",
        staining_grade,
    ),
    ClinicalValue(
        "microsatellite_instability",
        1.5,
        0.03,
        "msi msi_status msi_type mmr_status",
        _one_of((*_YES, "msi", "msih", "msihigh", "dmmr"), (*_NO, "mss", "msil", "pmmr", "stable")),
    ),
    ClinicalValue("combination", 0.5, 0, "regimen", _one_of(("combination",), ("alone",))),
)
CLINICAL_NAMES = [value.name for value in CLINICAL_VALUES]
_EVERY_COLUMN = {
    key(name) for value in CLINICAL_VALUES for name in f"{value.columns} {value.ambiguous}".split()
}


def clinical_features(samples: pd.DataFrame, clinical: pd.DataFrame) -> pd.DataFrame:
    """Samples x clinical values, from the rows of `samples` (by sample_id) and of `clinical`."""
    regimens = samples["regimen"].dropna().rename("text").rename_axis("sample_id").reset_index()
    written = pd.concat([clinical[["sample_id", "variable", "text"]], regimens]).astype(object)
    written["column"] = each_distinct(written["variable"].fillna("regimen"), key)
    written = written[written["column"].isin(_EVERY_COLUMN)].dropna(subset="text")
    in_words = ~written["text"].astype(str).str.fullmatch(_NUMBER_OR_ANSWER, case=False)
    features = {}
    for value in CLINICAL_VALUES:
        named = written["column"].isin([key(name) for name in value.columns.split()])
        rows = written[named | (written["column"] == key(value.ambiguous)) & in_words]
        if len(rows):
            numbers = each_distinct(rows["text"], value.read).astype(float)
            by_sample = numbers.groupby(rows["sample_id"].to_numpy()).mean()
            features[value.name] = by_sample - value.typical
    return pd.DataFrame(features, samples.index, CLINICAL_NAMES, dtype=float)


def log_burden(samples: pd.DataFrame, unit: str | None) -> pd.Series:
    """log(1 + mutations per megabase). A count on a panel of unknown size stays a count."""
    megabases = np.where(_is_exome(samples) & (unit == "count"), _EXOME_MEGABASES, 1)
    return np.log1p(samples["tmb"].astype(float) / megabases)


def comparable_burden(samples: pd.DataFrame, unit: str | None) -> pd.Series:
    """`log_burden` where it is per megabase, and so means the same in another cohort."""
    return log_burden(samples, unit).where(_is_exome(samples) | (unit == "per_mb"))


def _is_exome(samples: pd.DataFrame) -> pd.Series:
    return samples["gene_panel"].astype(object).fillna(WHOLE_EXOME) == WHOLE_EXOME

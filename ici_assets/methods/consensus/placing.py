"""Placing samples against a reference: a cohort's own values, or ones that were frozen earlier.

A reference has a row for each gene and for `tmb`, with its `mean`, its `sd`, and a gene's mean
`correlation` with the others of its programme.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ici_assets.cohorts.cohort import RawExpression
from ici_assets.features.normalisation import MIN_SAMPLES_TO_STANDARDISE, one_row_per_symbol
from ici_assets.methods.consensus.covariates import TMB
from ici_assets.methods.consensus.programmes import ANCHORS, PROGRAMME_GENES, PROGRAMMES

GENES = [*PROGRAMME_GENES, *ANCHORS]
MIN_ANCHORS = 3
_ANCHOR_TPM = 40
_LARGEST_Z = 4
_PROGRAMME_OF = np.array([programme.name for programme in PROGRAMMES for _ in programme.genes])
"""For each of `PROGRAMME_GENES`."""


def sample_levels(
    raw: RawExpression, coding_lengths: pd.Series, genes: Sequence[str] = GENES
) -> pd.DataFrame:
    """Genes x samples near log2(TPM + 1), each sample scaled by its own housekeeping genes.

    Z-scores stay as they are. A sample whose scale cannot be told is all missing.
    """
    wanted = raw.symbols.where(raw.symbols.isin(genes))
    values = one_row_per_symbol(RawExpression(raw.values, wanted, raw.unit, raw.log_offset))
    values = values.reindex(genes).astype(float)
    if raw.unit == "zscore":
        return values
    if raw.unit == "log2":
        values = np.exp2(values)
    # Reads grow with a gene's length. A panel counts probes, which do not.
    if raw.unit == "counts" and coding_lengths.index.isin(raw.symbols.dropna()).mean() > 0.5:
        lengths = coding_lengths.reindex(genes)
        values = values.div(lengths.fillna(lengths.median()).fillna(1), axis=0)
    anchors = np.log(values.reindex(ANCHORS).where(lambda found: found > 0))
    sizes = np.exp(anchors.mean()) / _ANCHOR_TPM
    unanchored = np.nan if raw.unit in ("counts", "log2") else 1
    sizes = sizes.where(anchors.count() >= MIN_ANCHORS, unanchored)
    levels = values.to_numpy().clip(min=0)
    levels /= sizes.to_numpy()  # in place, as a large file's genome takes gigabytes
    levels += 1
    return pd.DataFrame(np.log2(levels, out=levels), values.index, values.columns)


def reference_of(levels: pd.DataFrame, burden: pd.Series) -> pd.DataFrame:
    """The reference that some samples make, without the rows that are flat or seldom measured."""
    values = levels.reindex(GENES).T.astype(float).reindex(burden.index).assign(**{TMB: burden})
    enough = values.count() >= MIN_SAMPLES_TO_STANDARDISE
    values = values.loc[:, enough & (values.max() > values.min())]
    reference = pd.DataFrame({"mean": values.mean(), "sd": values.std(), "correlation": np.nan})
    for programme in PROGRAMMES:
        genes = values.columns.intersection(programme.genes)
        if len(genes) > 1:
            others = (values[genes].corr().sum() - 1) / (len(genes) - 1)
            reference.loc[genes, "correlation"] = others
    return reference


def anchored(levels: pd.DataFrame, reference: pd.DataFrame) -> pd.DataFrame:
    """Shift each sample until the housekeeping genes that it has agree with the reference's."""
    gaps = levels.reindex(ANCHORS).where(lambda found: found > 0).sub(reference["mean"], axis=0)
    return levels - gaps.mean().where(gaps.count() >= MIN_ANCHORS, 0)


def gene_scores(levels: pd.DataFrame, reference: pd.DataFrame) -> pd.DataFrame:
    """The programmes' genes x samples, in standard deviations from the reference."""
    known = reference.reindex(PROGRAMME_GENES)
    return levels.reindex(PROGRAMME_GENES).sub(known["mean"], axis=0).div(known["sd"], axis=0)


def place(levels: pd.DataFrame, burden: pd.Series, reference: pd.DataFrame) -> pd.DataFrame:
    """Samples x the programmes and `tmb`, with unit variance over whatever genes a sample has."""
    scores = gene_scores(levels, reference).reindex(columns=burden.index)
    clipped = scores.to_numpy(float).clip(-_LARGEST_Z, _LARGEST_Z)
    correlations = reference["correlation"].reindex(PROGRAMME_GENES).groupby(_PROGRAMME_OF).mean()
    features = {}
    for programme in PROGRAMMES:
        genes = clipped[programme.name == _PROGRAMME_OF]
        measured = (~np.isnan(genes)).sum(axis=0)
        correlation = np.nan_to_num(correlations[programme.name])
        variance = measured + measured * (measured - 1) * max(correlation, 0)
        spread = np.sqrt(np.where(measured > 0, variance, np.nan))
        features[programme.name] = np.nansum(genes, axis=0) / spread
    usual = reference.reindex([TMB]).iloc[0]
    features[TMB] = ((burden - usual["mean"]) / usual["sd"]).clip(-_LARGEST_Z, _LARGEST_Z)
    return pd.DataFrame(features, burden.index)

"""From a list of variants to a gene x sample matrix, and to each sample's burden.

`variants` has the columns sample_id, gene and classification. `panels` names the panel of every
sequenced sample, or is NaN for the whole exome.
"""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from ici_assets.cohorts.variant_classes import PROTEIN_CHANGING
from ici_assets.reference.gene_panels import TERRITORY_MB, WHOLE_EXOME, panel_key

Definitions = Mapping[str, Collection[str]]

_TRUNCATING = (
    *("Nonsense_Mutation", "Splice_Site"),
    *("Frame_Shift_Del", "Frame_Shift_Ins", "Frame_Shift"),
)
_NOT_TRUNCATING = ("Missense_Mutation", "In_Frame_Del", "In_Frame_Ins", "Nonstop_Mutation")
# Kong 2022, equation 1.
_WEIGHTS = dict.fromkeys(_TRUNCATING, 2) | dict.fromkeys(_NOT_TRUNCATING, 1)


def mutation_status(
    variants: pd.DataFrame, panels: pd.Series, definitions: Definitions
) -> pd.DataFrame:
    """1 for a protein-changing variant, 0 for none, NaN where the panel does not cover the gene.

    A panel without a definition covers the genes in which any of its samples has any variant.
    """
    keys, defined = _keys(panels), _by_key(definitions)
    variants = variants[variants["sample_id"].isin(panels.index)]
    seen = variants.groupby(variants["sample_id"].map(keys))["gene"].unique()
    covered = {
        key: set(defined.get(key, seen.get(key, ()))) for key in set(keys) if key != WHOLE_EXOME
    }
    changing = _protein_changing(variants)
    genes = pd.Index(sorted(set(changing["gene"]).union(*covered.values())), dtype=object)
    status = np.zeros((len(genes), len(panels)), dtype=np.float32)
    for key, members in covered.items():
        status[np.ix_(~genes.isin(members), keys == key)] = np.nan
    status[genes.get_indexer(changing["gene"]), panels.index.get_indexer(changing["sample_id"])] = 1
    return pd.DataFrame(status, genes, panels.index, copy=False)


def mutation_burden(
    variants: pd.DataFrame, panels: pd.Series, definitions: Definitions
) -> pd.DataFrame:
    """Samples x the columns of the table `mutation_burden`."""
    keys, changing = _keys(panels), _protein_changing(variants)
    weights = changing["classification"].map(_WEIGHTS).groupby(changing["sample_id"])
    counts = weights.size().reindex(panels.index, fill_value=0)
    coverage = dict.fromkeys(_by_key(definitions), "defined") | {WHOLE_EXOME: "exome"}
    territory = keys.map(TERRITORY_MB).astype(float)
    return pd.DataFrame(
        {
            "panel": keys,
            "coverage": keys.map(lambda key: coverage.get(key, "observed")),
            "territory_mb": territory,
            "n_mutations": counts,
            "per_mb": counts / territory,
            "weighted": weights.sum().reindex(panels.index, fill_value=0).astype(int),
        }
    )


def status_of(genes: pd.Index, status: pd.DataFrame, burden: pd.DataFrame) -> pd.DataFrame:
    """Samples x any genes. One that is not in `status` is wild type in an exome, else unknown."""
    values = status.reindex(index=genes, columns=burden.index).to_numpy(float).T
    exome = (burden["coverage"] == "exome").to_numpy()
    return pd.DataFrame(
        np.where(exome[:, None], np.nan_to_num(values), values), burden.index, genes
    )


def _keys(panels: pd.Series) -> pd.Series:
    return panels.astype(object).fillna(WHOLE_EXOME).map(panel_key)


def _by_key(definitions: Definitions) -> Definitions:
    return {panel_key(name): genes for name, genes in definitions.items()}


def _protein_changing(variants: pd.DataFrame) -> pd.DataFrame:
    return variants[variants["classification"].isin(list(PROTEIN_CHANGING))]

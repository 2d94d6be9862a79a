"""Steps that prepare the reference data."""

import pandas as pd

from ici_assets.errors import IciError
from ici_assets.features import membership
from ici_assets.features.propagation import largest_component
from ici_assets.features.signatures import tabular
from ici_assets.features.signatures.catalogue import CATALOGUE
from ici_assets.features.signatures.own import read_signatures
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.step import Check, Rows, Scope, step
from ici_assets.reference.gene_lengths import read_gene_lengths
from ici_assets.reference.gene_panels import read_gene_panels
from ici_assets.reference.gene_sets import read_gmt
from ici_assets.reference.genes import read_gene_names
from ici_assets.reference.network import read_edges
from ici_assets.store.tables.consensus import CODING_GENES, GENE_NAMES
from ici_assets.store.tables.inputs import NETWORK_EDGES, PATHWAY_GENES
from ici_assets.store.tables.mutations import PANEL_GENES
from ici_assets.store.tables.signatures import REFUSED_SIGNATURE_FILES, SIGNATURE_GENES, SIGNATURES
from ici_assets.store.tables.tmb_tgfb import THORSSON_GENES

_OWN_SIGNATURES = "signatures/*.[gG][mM][tT]"


def _missing_checkpoints(edges: pd.DataFrame) -> str | None:
    missing = {"CD274", "CTLA4", "PDCD1"} - set(edges["gene_a"]) - set(edges["gene_b"])
    return f"the network lacks {', '.join(sorted(missing))}" if missing else None


def _refusals(refused: pd.DataFrame) -> str:
    return "\n".join(refused["file"] + ": " + refused["reason"])


@step(
    scope=Scope.REFERENCE,
    group="reference",
    makes=(NETWORK_EDGES,),
    reference_files=("string_edges", "hgnc"),
    settings=("string_min_score",),
    checks=(
        Check(
            NETWORK_EDGES,
            "holds_checkpoints",
            "PD-1, PD-L1 and CTLA-4 are in the network.",
            _missing_checkpoints,
        ),
    ),
)
def network_edges(inputs: Inputs) -> Rows:
    edges = read_edges(inputs.reference.string_edges, read_gene_names(inputs.reference.hgnc))
    network = largest_component(edges, inputs.settings.string_min_score)
    if network.empty:
        raise IciError(f"no STRING edge reaches a score of {inputs.settings.string_min_score}")
    return {NETWORK_EDGES: network}


@step(
    scope=Scope.REFERENCE,
    group="reference",
    makes=(PATHWAY_GENES,),
    reference_files=("reactome", "hgnc"),
)
def pathway_genes(inputs: Inputs) -> Rows:
    pathways = read_gmt(inputs.reference.reactome, read_gene_names(inputs.reference.hgnc))
    return {PATHWAY_GENES: membership.as_rows(pathways, "pathway")}


@step(
    scope=Scope.REFERENCE,
    group="reference",
    makes=(SIGNATURES, SIGNATURE_GENES, REFUSED_SIGNATURE_FILES),
    reference_files=("hgnc",),
    optional_files=(_OWN_SIGNATURES,),
    checks=(Check(REFUSED_SIGNATURE_FILES, "all_read", "No file was refused.", _refusals),),
)
def signatures(inputs: Inputs) -> Rows:
    files = sorted(inputs.reference.directory.glob(_OWN_SIGNATURES))
    own, refused = read_signatures(files, read_gene_names(inputs.reference.hgnc))
    listed = [*CATALOGUE.values(), *own]
    reasons = [(path.name, reason) for path, reason in refused.items()]
    return {
        SIGNATURES: tabular.described(listed),
        SIGNATURE_GENES: tabular.members(listed),
        REFUSED_SIGNATURE_FILES: pd.DataFrame(reasons, columns=["file", "reason"]),
    }


@step(
    scope=Scope.REFERENCE,
    group="reference",
    makes=(PANEL_GENES,),
    reference_files=("hgnc",),
    optional_files=("gene_panels.tsv",),
)
def panel_genes(inputs: Inputs) -> Rows:
    files = inputs.reference
    if not files.gene_panels.is_file():
        return {}
    panels = read_gene_panels(files.gene_panels, read_gene_names(files.hgnc))
    return {PANEL_GENES: membership.as_rows(panels, "panel")}


@step(
    scope=Scope.REFERENCE,
    group="reference",
    makes=(THORSSON_GENES,),
    reference_files=("hgnc",),
    optional_files=("thorsson.gmt",),
)
def thorsson_genes(inputs: Inputs) -> Rows:
    if not inputs.reference.thorsson.is_file():
        return {}
    gene_sets = read_gmt(inputs.reference.thorsson, read_gene_names(inputs.reference.hgnc))
    return {THORSSON_GENES: membership.as_rows(gene_sets, "signature")}


@step(
    scope=Scope.REFERENCE,
    group="reference",
    makes=(GENE_NAMES, CODING_GENES),
    reference_files=("hgnc",),
    optional_files=("gene_lengths.tsv.gz",),
)
def gene_names(inputs: Inputs) -> Rows:
    names, path = read_gene_names(inputs.reference.hgnc), inputs.reference.gene_lengths
    lengths = read_gene_lengths(path, names) if path.exists() else pd.Series(dtype=float)
    coding = sorted(names.protein_coding)
    return {
        GENE_NAMES: pd.DataFrame(sorted(names.symbol_of.items()), columns=["identifier", "gene"]),
        CODING_GENES: pd.DataFrame({"gene": coding, "length": lengths.reindex(coding).to_numpy()}),
    }

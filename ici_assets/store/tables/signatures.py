"""Tables of the expression signatures."""

from ici_assets.store.table import (
    COHORT,
    GENE,
    METHOD,
    Column,
    Table,
    count,
    flag,
    fraction,
    matrix,
    number,
    text,
)
from ici_assets.store.tables.columns import RANK_TEST, adjusted_p, enriched_pathway
from ici_assets.store.tables.comparisons import METHOD_COMPARISONS
from ici_assets.store.tables.results import BENCHMARKS

SIGNATURE = text("signature", "The signature. It is also the name of its method.")

SIGNATURES = Table(
    "signatures",
    "One row per expression signature: the published ones, and those of your own GMT files.",
    (
        SIGNATURE,
        text("description", "What it measures."),
        text("citation", "Its paper, or your file."),
        text("read_in", "The repository that the gene list was taken from."),
        text("formula", "How its genes become a score."),
        Column("direction", "INTEGER", "1 if a high score speaks for benefit, else -1.", (-1, 1)),
        count("n_genes", "Its genes."),
        flag("needs_absolute_levels", "It compares genes within a sample, so z-scores won't do."),
        flag("needs_norms", "Its genes are standardised on the cohort's pre-treatment samples."),
        text("derived_from", "Studies that shaped it, joined by +. It is not evaluated on them."),
        flag("built_in", "False for one of your own."),
    ),
    key=("signature",),
)

REFUSED_SIGNATURE_FILES = Table(
    "refused_signature_files",
    "One row per GMT file of your own that was refused. None of its signatures is scored.",
    (
        text("file", "Its name in the reference folder's signatures."),
        text("reason", "What is wrong."),
    ),
    key=("file",),
)

SIGNATURE_GENES = Table(
    "signature_genes",
    "One row per signature, part and gene in it.",
    (
        SIGNATURE,
        text("part", "The gene set within the signature."),
        GENE,
        number("weight", "The gene's own weight where it has one, or else its part's."),
    ),
    key=("signature", "part", "gene"),
)

SIGNATURE_SCORES = matrix(
    "signature_scores",
    "One row per sample and signature that the cohort's genes allow.",
    SIGNATURE,
    number("score", "The score. Times signatures.direction, higher means likelier benefit."),
)

SIGNATURE_COVERAGE = Table(
    "signature_coverage",
    "One row per signature and cohort with expression: how many of its genes were measured.",
    (
        COHORT,
        SIGNATURE,
        count("n_measured", "The signature's genes that the cohort has."),
        fraction("coverage", "Their share of its genes."),
        text("missing", "The other genes, separated by spaces."),
        text("reason", "Why it has no scores, or NULL if it has."),
    ),
    key=("cohort", "signature"),
)

SIGNATURE_ASSOCIATIONS = Table(
    "signature_associations",
    "One row per signature and clinical column or mutated gene, on one early sample per patient.",
    (
        COHORT,
        SIGNATURE,
        text("variable", "The column in lower case, or 'mutation:' and a gene."),
        *RANK_TEST,
        fraction("p_value", "Two-sided."),
        adjusted_p("the cohort's rows"),
    ),
    key=("cohort", "signature", "variable"),
)

_REGIMEN = text("regimen", "alone or combination.")

REGIMEN_BENCHMARKS = Table(
    "regimen_benchmarks",
    "One row per regimen of a cohort that has both, and row of benchmarks for a fixed score.",
    (_REGIMEN, *BENCHMARKS.columns),
    key=("regimen", *BENCHMARKS.key),
)

REGIMEN_COMPARISONS = Table(
    "regimen_comparisons",
    "One row per regimen and row of method_comparisons of a fixed score with PD-L1 or TMB.",
    (_REGIMEN, *METHOD_COMPARISONS.columns),
    key=("regimen", *METHOD_COMPARISONS.key),
)

_PATTERN = count("pattern", "The k-means cluster of genes, numbered from the largest.")

DERIVED_GENES = Table(
    "derived_genes",
    "One row per gene that IKCscore's recipe selects on all of a cohort's labelled patients.",
    (
        COHORT,
        METHOD,
        GENE,
        flag("from_signatures", "It is in a gene set that passed the screen."),
        flag("differential", "It is among the most differentially expressed."),
        flag("higher_with_benefit", "False if it is higher without."),
        fraction("p_value", "Wilcoxon test, on the patients that selected it: not evidence."),
        _PATTERN,
        text("part", "benefit or resistance for the two patterns in the score, else NULL."),
    ),
    key=("cohort", "gene"),
)

DERIVED_ENRICHMENT = Table(
    "derived_enrichment",
    "One row per pattern of derived_genes and Reactome pathway, for its ten most enriched.",
    (
        COHORT,
        _PATTERN,
        *enriched_pathway("the measured genes", "in the pattern"),
    ),
    key=("cohort", "pattern", "pathway"),
)

DERIVED_SCORES = Table(
    "derived_scores",
    "One row per cohort on which IKCscore's recipe was run: what it seems to reach, and reaches.",
    (
        COHORT,
        METHOD,
        text("endpoint", "The first of the endpoints that the cohort has labels for."),
        text("differential_test", "deseq2 for read counts, otherwise welch."),
        fraction("apparent_roc_auc", "On the patients that it was derived from. Far too high."),
        fraction("held_out_roc_auc", "Mean over random splits, each with its own derivation."),
        count("n", "Labelled samples."),
    ),
    key=("cohort",),
)

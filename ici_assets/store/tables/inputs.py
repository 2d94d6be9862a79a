"""Tables of what landed and of the reference data."""

from ici_assets.store.table import (
    COHORT,
    GENE,
    PATHWAY,
    PATIENT_ID,
    SAMPLE_ID,
    Column,
    Table,
    amount,
    count,
    flag,
    matrix,
    number,
    text,
)
from ici_assets.store.tables.columns import GENE_PAIR, SIMULATED

COHORTS = Table(
    "cohorts",
    "One row per cohort that has been built.",
    (
        COHORT,
        text(
            "study",
            "Cohorts of one study may share patients, and never train for each other. "
            "Studies that share a sample, or are spelt alike, take the name that sorts first.",
        ),
        text("public_studies", "Public trials that it holds a sample of, joined by +."),
        text("cancer_type", "The cohort's cancer type."),
        count("n_samples", "Samples at any timepoint."),
        count("n_patients", "Patients."),
        count("n_labelled", "Treated patients with a pre-treatment sample and a known outcome."),
        count("n_responders", "Those of them with a response."),
        count("n_non_responders", "Those of them known to have none."),
        count("n_genes", "Approved symbols with expression."),
        flag("checkpoint_inhibitor", "Whether the patients had a checkpoint inhibitor."),
        text("targets", "The drugs' target genes, sorted and joined by +."),
        text("expression_unit", "Unit of raw_expression."),
        amount("log_offset", "What was added before taking the log of TPM or FPKM."),
        text("expression_scale", "Scale of expression: log2_tpm, log2_cpm, log2 or zscore."),
        text("tmb_unit", "Unit of samples.tmb: count or per_mb."),
        SIMULATED,
        flag("stale", "True when newer input is refused or not fully built: see cohort_status."),
    ),
    key=("cohort",),
)

SAMPLES = Table(
    "samples",
    "One row per sample, with its outcomes. NULL is unknown.",
    (
        COHORT,
        SAMPLE_ID,
        PATIENT_ID,
        text("timepoint", "pre, on or post treatment. Only pre-treatment samples are evaluated."),
        text("drug", "The treatment."),
        text("regimen", "alone or combination."),
        text("cancer_type", "The sample's cancer type."),
        text("recist", "Best response: CR, PR, CRPR, SD, PD, SDPD, MR or NE."),
        flag("responder", "Complete or partial response."),
        flag("durable_benefit", "Response, or stable disease for at least six months."),
        flag("disease_control", "Response or stable disease."),
        amount("os_days", "Overall survival."),
        flag("os_event", "Died; false is censored."),
        amount("pfs_days", "Progression-free survival."),
        flag("pfs_event", "Progressed or died; false is censored."),
        amount("dss_days", "Disease-specific survival."),
        flag("dss_event", "Died of the disease; false is censored."),
        amount("tmb", "Tumour mutational burden as stated, in cohorts.tmb_unit."),
        text("gene_panel", "The sequencing panel. WES covers every gene."),
        flag("sequenced", "Whether mutations were called."),
        flag("has_expression", "Whether the sample is in the expression matrix."),
    ),
    key=("cohort", "sample_id"),
)

CLINICAL = Table(
    "clinical",
    "One row per sample and clinical column that samples does not hold.",
    (
        COHORT,
        SAMPLE_ID,
        text("variable", "The column's name."),
        text("text", "The value as written."),
        number("number", "The value, where it is a number."),
    ),
    key=("cohort", "sample_id", "variable"),
)

RAW_EXPRESSION = matrix(
    "raw_expression",
    "One row per gene and sample, as landed.",
    text("gene", "The identifier in the file. It may repeat."),
    Column("value", "FLOAT", "Expression in cohorts.expression_unit."),
)

GENE_MAPPINGS = Table(
    "gene_mappings",
    "One row per gene identifier of raw_expression, with the symbol it stands for.",
    (
        COHORT,
        text("identifier", "The identifier in the file."),
        text("gene", "Approved HGNC symbol, or NULL where there is none or several."),
        flag("protein_coding", "Whether the gene codes for a protein."),
    ),
    key=("cohort", "identifier"),
    view=True,
)

MUTATIONS = Table(
    "mutations",
    "One row per variant.",
    (
        COHORT,
        SAMPLE_ID,
        GENE,
        text("classification", "MAF variant classification."),
        text("chromosome", "Chromosome."),
        Column("position", "BIGINT", "Start position, in the file's genome build."),
        text("protein_change", "HGVS protein change."),
    ),
    view=True,
)

SAMPLE_FINGERPRINTS = Table(
    "sample_fingerprints",
    "One row per hash by which a sample is known again in any cohort that holds it.",
    (
        COHORT,
        SAMPLE_ID,
        text("kind", "expression, mutations or accession."),
        text(
            "fingerprint",
            "Of the 40 highest genes in order, of 8 or more protein changes, or of an accession.",
        ),
    ),
    key=("cohort", "sample_id", "fingerprint"),
)

COHORT_OVERLAPS = Table(
    "cohort_overlaps",
    "One row per two cohorts with samples in common. They are treated as one study.",
    (
        COHORT,
        text("other", "The cohort that sorts later."),
        count("n", "Samples of the cohort that the other has too."),
        flag("declared", "Whether their cohort.yaml files name the same study."),
    ),
    key=("cohort", "other"),
)

INPUT_FINDINGS = Table(
    "input_findings",
    "One row per thing noticed, repaired or refused in a cohort's files.",
    (COHORT, text("severity", "note, repair or refusal."), text("message", "What and where.")),
)

NETWORK_EDGES = Table(
    "network_edges",
    "One row per STRING interaction that reaches the threshold and is in the largest component.",
    (
        *GENE_PAIR,
        Column("score", "INTEGER", "STRING combined score.", (0, 1000)),
    ),
    key=("gene_a", "gene_b"),
    view=True,
)

PATHWAY_GENES = Table(
    "pathway_genes",
    "One row per Reactome pathway and gene in it.",
    (PATHWAY, GENE),
    key=("pathway", "gene"),
    view=True,
)

"""The step that reads a landed cohort."""

from collections.abc import Set

import pandas as pd

from ici_assets.cohorts.cohort import Cohort, RawExpression
from ici_assets.cohorts.reader import read_cohort
from ici_assets.errors import Refusal
from ici_assets.evaluation.dataset import OUTCOME_COLUMNS
from ici_assets.features.fingerprints import fingerprints
from ici_assets.features.normalisation import SCALES
from ici_assets.features.public_studies import public_studies
from ici_assets.pipeline.inputs import Inputs
from ici_assets.pipeline.step import Check, Rows, Scope, step
from ici_assets.reference.genes import read_gene_names
from ici_assets.store.tables.inputs import (
    CLINICAL,
    COHORTS,
    GENE_MAPPINGS,
    INPUT_FINDINGS,
    MUTATIONS,
    RAW_EXPRESSION,
    SAMPLE_FINGERPRINTS,
    SAMPLES,
)


def _repairs(findings: pd.DataFrame) -> str | None:
    return "\n".join(findings.loc[findings["severity"] == "repair", "message"]) or None


def _mostly_unmapped(mappings: pd.DataFrame) -> str | None:
    share = mappings["gene"].notna().mean()
    return f"only {share:.0%} of the identifiers have an approved symbol" if share < 0.5 else None


@step(
    scope=Scope.COHORT,
    group="intake",
    makes=(
        *(COHORTS, SAMPLES, CLINICAL, RAW_EXPRESSION, GENE_MAPPINGS, MUTATIONS),
        *(SAMPLE_FINGERPRINTS, INPUT_FINDINGS),
    ),
    reads_landing=True,
    reference_files=("hgnc",),
    checks=(
        Check(INPUT_FINDINGS, "needed_no_repair", "The files were read as they are.", _repairs),
        Check(GENE_MAPPINGS, "genes_known", "Most identifiers are known genes.", _mostly_unmapped),
    ),
)
def raw_cohort(inputs: Inputs) -> Rows:
    genes = read_gene_names(inputs.reference.hgnc)
    cohort = read_cohort(inputs.folder, genes)
    if cohort.simulated != inputs.simulated:
        held, given = ("simulated", "real") if inputs.simulated else ("real", "simulated")
        raise Refusal(
            f"cohort.yaml: the cohort is {given}, and this warehouse and its reference data are "
            f"{held}. The two never mix: use another --warehouse and --reference."
        )
    prints = fingerprints(cohort, genes.protein_coding)
    rows = {
        COHORTS: pd.DataFrame([_describe(cohort, prints)]),
        SAMPLES: cohort.samples,
        CLINICAL: cohort.clinical,
        SAMPLE_FINGERPRINTS: prints,
        INPUT_FINDINGS: pd.DataFrame(map(vars, cohort.findings)),
    }
    if cohort.expression:
        rows[RAW_EXPRESSION] = cohort.expression.values
        rows[GENE_MAPPINGS] = _mappings(cohort.expression, genes.protein_coding)
    if cohort.mutations is not None:
        rows[MUTATIONS] = cohort.mutations
    return rows


def _describe(cohort: Cohort, prints: pd.DataFrame) -> dict[str, object]:
    samples, expression = cohort.samples, cohort.expression
    labelled = samples[
        (samples["timepoint"] == "pre")
        & samples[list(OUTCOME_COLUMNS.values())].notna().any(axis="columns")
        & cohort.checkpoint_inhibitor
    ].drop_duplicates("patient_id")
    return {
        "study": cohort.study,
        "public_studies": "+".join(public_studies(prints["fingerprint"])),
        "cancer_type": cohort.cancer_type,
        "n_samples": len(samples),
        "n_patients": samples["patient_id"].nunique(),
        "n_labelled": len(labelled),
        "n_responders": labelled["responder"].sum(),
        "n_non_responders": (~labelled["responder"]).sum(),
        "n_genes": expression.symbols.nunique() if expression else 0,
        "checkpoint_inhibitor": cohort.checkpoint_inhibitor,
        "targets": "+".join(cohort.targets),
        "expression_unit": expression and expression.unit,
        "log_offset": expression and expression.log_offset,
        "expression_scale": expression and SCALES[expression.unit],
        "tmb_unit": cohort.tmb_unit,
        "simulated": cohort.simulated,
        "stale": False,
    }


def _mappings(expression: RawExpression, protein_coding: Set[str]) -> pd.DataFrame:
    symbols = expression.symbols
    return pd.DataFrame(
        {
            "identifier": symbols.index,
            "gene": symbols,
            "protein_coding": symbols.isin(protein_coding),
        }
    )

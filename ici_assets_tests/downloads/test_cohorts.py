"""Every cohort's mapping, on made-up files with the columns that its source is known to have."""

import numpy as np
import pandas as pd
import pytest

from ici_assets.cohorts.config import CohortConfig
from ici_assets.cohorts.reader import read_cohort
from ici_assets.downloads.catalogue import read_catalogue
from ici_assets.reference.files import ReferenceFiles
from ici_assets.reference.genes import read_gene_names
from ici_assets_tests.cohorts.toy_files import column
from ici_assets_tests.downloads import published
from ici_assets_tests.downloads.published import GENES, gz, matrix, series_matrix, study, table

COHORTS = read_catalogue().cohorts
IATLAS = [name for name, entry in COHORTS.items() if entry.format == "iatlas"]


@pytest.fixture
def land(get, mirror, places):
    def read(name, *contents):
        mirror.offer("hgnc", published.hgnc())
        mirror.offer(name, *contents)
        get("hgnc", name)
        genes = read_gene_names(ReferenceFiles(places.reference).hgnc)
        return read_cohort(places.landing / name, genes)

    return read


def test_cohorts_that_share_patients_share_a_study():
    studies = {}
    for name, entry in COHORTS.items():
        studies.setdefault(CohortConfig(**entry.settings).study or name, []).append(name)
    assert {study: len(names) for study, names in studies.items() if len(names) > 1} == {
        "riaz_2017": 2,
        "hugo_2016": 2,
        "mskcc": 4,
        "tcga": 5,
    }


def iatlas_study(drugs, file="data_mrna_seq_tpm", unit="tpm"):
    patients = {
        "RESPONSE": ["Partial Response", "Progressive Disease", ""],
        "RESPONDER": ["TRUE", "FALSE", "FALSE"],
        "ICI_RX": drugs,
        "PFS_MONTHS": [12, 2, 1],
        "PFS_STATUS": ["0:CENSORED", "1:PROGRESSED", "1:PROGRESSED"],
    }
    samples = {"SAMPLE_TREATMENT": ["Pre", "On", "Pre"], "TMB_NONSYNONYMOUS": [1.5, 3, 0.2]}
    return study(patients, samples, **{file: matrix("Hugo_Symbol", ["S1", "S2", "S3"], unit)})


@pytest.mark.parametrize("name", IATLAS)
def test_iatlas(land, name):
    drug = "Atezolizumab" if name == "immotion150" else "Nivolumab"
    cohort = land(name, iatlas_study([drug, drug, "None"]))
    has_control_arm = name in ("immotion150", "prince_2022")
    assert column(cohort, "responder") == [True, False, None][: 2 if has_control_arm else 3]
    assert column(cohort, "timepoint")[:2] == ["pre", "on"]
    assert column(cohort, "pfs_event")[1] == (None if name == "gide_2019" else True)
    assert (cohort.expression.unit, cohort.tmb_unit) == ("tpm", "per_mb")


@pytest.mark.parametrize("file", ["data_mrna_seq_tpm", "data_mrna_seq_expression"])
def test_iatlas_logarithms(land, file):
    drugs = ["Pembro", "Ipilimumab + Nivolumab", "Nivolumab"]
    cohort = land("gide_2019", iatlas_study(drugs, file, "log2"))
    assert (cohort.expression.unit, cohort.targets) == ("log2", ("CTLA4", "PDCD1"))


def test_rizvi_2015(land):
    benefit = ["Durable clinical benefit beyond 6 months", "No durable benefit"]
    patients = {
        "PFS_MONTHS": [9, 2, 4],
        "EVENT_TYPE": ["Censored", "Progression-free Survival", "Censored"],
        "TREATMENT_BEST_RESPONSE": ["PR", "POD", "SD"],
        "DURABLE_CLINICAL_BENEFIT": [*benefit, "Not reached 6 months follow-up"],
        "NONSYNONYMOUS_MUTATION_BURDEN": [300, 20, 100],
    }
    archive = study(patients, {}, ids=["A1", "B2", "R7495"], mutated=["A1", "B2", "R7495_2"])
    cohort = land("rizvi_2015", archive)
    assert column(cohort, "durable_benefit") == [True, False, None]
    assert column(cohort, "pfs_event") == [False, True, False]
    assert list(cohort.mutations["sample_id"]) == ["A1", "B2", "R7495"]


@pytest.mark.parametrize(
    ("name", "benefit", "regimen"),
    [
        ("rizvi_2018", ["YES", "NO", "NE"], "alone"),
        ("hellmann_2018", ["Durable Clinical Benefit", "No Durable Benefit", ""], "combination"),
    ],
)
def test_lung_studies(land, name, benefit, regimen):
    patients = {
        "DURABLE_CLINICAL_BENEFIT": benefit,
        "TREATMENT_TYPE": ["Monotherapy", "Combination", "Monotherapy"],
        "PFS_MONTHS": [9, 2, 4],
        "PFS_STATUS": ["0:Not Progressed", "1:Progressed", "0:Not Progressed"],
    }
    cohort = land(name, study(patients, {}))
    assert column(cohort, "durable_benefit") == [True, False, None]
    assert column(cohort, "regimen")[:2] == [regimen, "combination"]


def test_hugo(land):
    workbook = published.fpkm_workbook(["Pt16.OnTx", "Pt27A.baseline"])
    described = {
        "patient id": ["Pt16", "Pt27"],
        "anti-pd-1 response": ["Progressive Disease", "Complete Response"],
        "biopsy time": ["on-treatment", "pre-treatment"],
    }
    cohort = land("hugo_2016", workbook, series_matrix(["Pt16", "Pt27A"], described))
    assert list(cohort.expression.values) == ["Pt16", "Pt27A"]
    assert column(cohort, "responder") == [False, True]


def test_auslander(land):
    header = ["Geneid", "Chr", "Start", "End", "Strand", "Length", "1-2.bam", "MGH1_3.bam"]
    rows = zip(GENES, published.levels("counts", 2), strict=True)
    counts = table(
        header, *([g, "chr1;chr1", "1;9", "5;20", "+;+", 17, *v] for g, v in rows), sep=","
    )

    def platform(title, state):
        state = f"{state} Immune Checkpoint Blockade Therapy"
        described = {"patient id": "1", "treatment state": state, "timepoint": "-7"}
        described |= {"response": "NR", "antibody": "anti-PD-1"}
        return series_matrix([title], {name: [value] for name, value in described.items()})

    cohort = land(
        "auslander_2018", gz(counts), platform("1-2.bam", "PRE"), platform("MGH1_3", "ON")
    )
    assert list(cohort.expression.values) == ["1-2", "MGH1_3"]
    assert (column(cohort, "timepoint"), column(cohort, "patient_id")) == (
        ["pre", "on"],
        ["1", "1"],
    )


@pytest.mark.parametrize(
    ("name", "responders"),
    [("prat_2017", {"1": True}), ("prat_2017_nsclc", {"2": False, "3": True})],
)
def test_prat(land, name, responders):
    samples = ["SAMPLE 1", "SAMPLE 2", "SAMPLE 3"]
    counts = b'# Raw counts\n"# One column, one sample"\n' + matrix("ID_REF", samples, "counts")
    described = {
        "drug": ["NIVOLUMAB"] * 3,
        "biopsy": ["ARCHIVAL", "BASELINE", "ARCHIVAL"],
        "best.resp": ["CR", "PD", "PR"],
        "response": ["RC_RP_SD"] * 3,
        "pfse": [0, 1, 1],
        "pfs": [20.5, 1.5, 9],
    }
    sources = ["MELANOMA", "SQUAMOUS LUNG CANCER", "LUNG NON-SQUAMOUS CANCER"]
    series = series_matrix(["Patient1", "Patient2", "Patient3"], described, sources)
    cohort = land(name, gz(counts.replace(b"\n", b"\t\t\n")), series)
    assert cohort.samples.set_index("sample_id")["responder"].to_dict() == responders
    assert list(cohort.expression.values) == list(responders)


def test_jung(land):
    genes = [f"{published.ensembl(gene)}.3" for gene in GENES]
    tpm = matrix("gene_id", ["NSCLC378", "NSCLC990"], "tpm", genes)
    described = {"progression-free survival (pfs)": [1, 0], "pfs.time": [30, 400]}
    cohort = land("jung_2019", gz(tpm), series_matrix(["NSCLC 990", "NSCLC 378"], described))
    assert column(cohort, "durable_benefit") == [True, False]
    assert column(cohort, "has_expression") == [True, True]


def test_cho(land):
    cohort = land("cho_2020", *published.cho())
    assert (column(cohort, "responder"), cohort.targets) == ([True, False], ("PDCD1",))


TCGA = {
    "TCGA-AA-0001-01": "LUAD",
    "TCGA-AA-0001-11": "LUAD",
    "TCGA-BB-0002-06": "SKCM",
    "TCGA-CC-0003-01": "BLCA",
    "TCGA-DD-0004-01": "STAD",
}


def xena():
    header = ["sample", "_PATIENT", "cancer type abbreviation", "vital_status"]
    header += ["OS", "OS.time", "DSS", "DSS.time", "PFI", "PFI.time"]
    survival = [[s, s[:12], kind, "Dead", 1, 900, "", 900, 0, 400] for s, kind in TCGA.items()]
    variants = [[sample, 17, 75, 75, "C", "T", "TP53", "Missense_Mutation"] for sample in TCGA]
    columns = ["sample", "chr", "start", "end", "reference", "alt", "gene", "effect"]
    expression = matrix("sample", [*TCGA, "TCGA-BB-0002-06"], "log2")
    subtypes = table(
        ["sample", "Subtype_Immune_Model_Based"], ["TCGA-CC-0003-01", "Inflammatory (Immune C3)"]
    )
    return gz(expression), table(header, *survival), gz(table(columns, *variants)), gz(subtypes)


@pytest.mark.parametrize(
    ("name", "positions", "cancer_type"),
    [
        ("tcga_pancan", [0, 2, 3, 4], "mixed"),
        ("tcga_luad", [0], "nsclc"),
        ("tcga_skcm", [2], "melanoma"),
    ],
)
def test_tcga_keeps_the_tumours_of_its_project(land, name, positions, cancer_type):
    cohort = land(name, *xena())
    ids = [list(TCGA)[n] for n in positions]
    assert column(cohort, "sample_id") == list(cohort.mutations["sample_id"]) == ids
    assert (cohort.cancer_type, cohort.checkpoint_inhibitor) == (cancer_type, False)
    first = cohort.samples.iloc[0][["patient_id", "os_days", "os_event", "pfs_days", "pfs_event"]]
    assert list(first) == [ids[0][:12], 900, True, 400, False]
    expected = published.levels("log2", 6)[:, positions]
    np.testing.assert_allclose(cohort.expression.values.loc[GENES], expected, rtol=1e-6)


def test_cohorts_of_one_source_fetch_it_once(get, mirror, places):
    mirror.offer("tcga_blca", *xena())
    get("tcga_blca", "tcga_stad")
    assert len(mirror.requests) == 4
    bladder = pd.read_csv(places.landing / "tcga_blca" / "clinical.tsv", sep="\t")
    assert list(bladder["immune_subtype"]) == ["C3"]
    assert "TCGA-DD-0004-01" in (places.landing / "tcga_stad" / "clinical.tsv").read_text()

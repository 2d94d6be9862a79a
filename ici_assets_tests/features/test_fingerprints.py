from types import SimpleNamespace

import pandas as pd
import pytest

from ici_assets.features.fingerprints import fingerprints


def of_id(sample, patient="someone", note="none"):
    samples = pd.DataFrame({"sample_id": [sample], "patient_id": patient})
    clinical = pd.DataFrame({"sample_id": [sample], "text": note, "number": None})
    cohort = SimpleNamespace(samples=samples, clinical=clinical, expression=None, mutations=None)
    return list(fingerprints(cohort, set())["fingerprint"])


@pytest.mark.parametrize(
    ("one", "same", "other"),
    [
        ("SRR3184279", "srr3184279_1.fastq", "SRR31842790"),
        ("GSM2069823", "Pt1_GSM2069823", "GSM2069824"),
        ("SAMEA2399445", "SAMEA2399445.bam", "SAMN2399445"),
        ("EGAN00001234567", "rna-EGAN00001234567", "EGAF00001234567"),
        ("SAM00b9e5c52da9", "SAM00B9E5C52DA9", "SAM00b9e5c52dab"),
        ("TCGA-02-0047", "TCGA.02.0047.01A", "TCGA-02-0048"),
        ("P-0000012-T03-IM3", "P-0000012-T04-IM6", "P-0000013-T03-IM3"),
    ],
)
def test_an_accession_is_known_however_it_is_written(one, same, other):
    assert len(of_id(one)) == 1
    assert (
        of_id(one)
        == of_id(same)
        == of_id("S1", patient=one)
        == of_id("S1", note=one)
        != of_id(other)
    )


@pytest.mark.parametrize("name", ["Pt1", "P-0000012", "SAMPLE000001", "SAM001", "FERR1234567"])
def test_an_id_that_two_studies_could_both_choose_links_nothing(name):
    assert of_id(name) == []


def test_a_sample_with_two_accessions_is_known_by_either():
    assert of_id("GSM2069823_SRR3184279") == of_id("GSM2069823") + of_id("SRR3184279")

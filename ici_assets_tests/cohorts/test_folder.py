"""Finding a cohort's files, cohort.yaml, and what `ici check` prints."""

import gzip

import pytest

from ici_assets.cli.check import print_check
from ici_assets.cohorts.folder import cohort_files, landed_cohorts
from ici_assets.errors import Refusal
from ici_assets_tests.cohorts.toy_files import (
    CLINICAL,
    CONFIG,
    COUNTS,
    TPM,
    assert_holds,
    column,
    text,
)
from ici_assets_tests.reference.toy_hgnc import write_hgnc


def test_litter_is_not_part_of_a_cohort(tmp_path):
    real = ["a/clinical.tsv", "a/expression/S1.txt"]
    for name in [*real, "a/.DS_Store", "a/~$x.xlsx", "a/x.gz.part", "a/.git/x", ".b/x", "notes"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert landed_cohorts(tmp_path) == {"a": tmp_path / "a"}
    assert landed_cohorts(tmp_path / "absent") == {}
    assert cohort_files(tmp_path / "a") == [tmp_path / name for name in real]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("time_units: days", "unknown key `time_units`. Did you mean `time_unit`"),
        ("expression: {shet: a}", "expression: unknown key `shet`. Did you mean `sheet`"),
        ("clinical: {columns: {os_evnt: a}}", "Did you mean `os_event`"),
        ("expression_unit: rpm", "'rpm' is not understood.*'counts'"),
        ("study: a\nstudy: b", "line 2.*repeated"),
        ("clinical:\n\tfile: a", "line 2.*Indent with spaces"),
        ("study: [a", "not valid YAML"),
        ("time_unit:days", "a space after each colon"),
        ("expression: {sample_id_pattern: '('}", "valid regular expression"),
        ("expression: ../elsewhere.tsv", "not in the cohort's folder"),
        ("mutations: {where: {FILTER: PASS}}", "the folder has no mutations"),
        ("targets: [NOTHING]", "'NOTHING' is not a gene"),
    ],
)
def test_a_faulty_config_is_refused(read_table, config, message):
    with pytest.raises(Refusal, match=f"^cohort.yaml: .*{message}"):
        read_table("sample_id,recist\nS3,PR\n", config)


def test_config_as_people_type_it(read):
    config = (
        "\ufeffStudy: MSKCC\nExpression-Unit: TPM\nCancer type: SKCM\nsimulated: yes\ntargets:\n"
    )
    cohort = read({"Expression.TSV": text(TPM)}, config)
    assert (cohort.study, cohort.cancer_type, cohort.simulated) == ("mskcc", "melanoma", True)


def test_two_candidates_or_none(read):
    with pytest.raises(Refusal, match="each could be the expression file"):
        read({"expression.tsv": text(TPM), "expression.csv": text(COUNTS, ",")})
    with pytest.raises(Refusal, match=r"It holds 'counts.tsv'.*`expression: FILE`"):
        read({"counts.tsv": text(COUNTS)})


def test_a_cbioportal_study_with_expression(read):
    meta = "genetic_alteration_type: MRNA_EXPRESSION\ndatatype: {}\ndata_filename: {}"
    files = {
        "meta_tpm.txt": meta.format("CONTINUOUS", "tpm.txt"),
        "meta_z.txt": meta.format("Z-SCORE", "z.txt"),
        "tpm.txt": text(TPM.rename_axis("Hugo_Symbol")),
        "data_clinical_sample.txt": "#Sample\tPatient\tWhen\nSAMPLE_ID\tPATIENT_ID\t"
        "SAMPLE_TREATMENT\nS3\ta\tPre\nS4\ta\tOn\nS5\tb\tPre\n",
        "data_clinical_patient.txt": "PATIENT_ID\tICI_RX\tRESPONSE\tRESPONDER\tOS_MONTHS\n"
        "a\tPembro\tPartial Response\tTRUE\t12\nb\tSunitinib\tStable Disease\tFALSE\t3\n",
    }
    study = {f"study/{name}": content for name, content in files.items()}
    cohort = read(study, "clinical: {where: {drug: Pembro}}")
    assert_holds(cohort, TPM[["S3", "S4"]])
    assert column(cohort, "timepoint") == ["pre", "on"]
    assert (column(cohort, "recist"), column(cohort, "os_days")) == (["PR"] * 2, [365.25] * 2)


def test_check_prints_text_as_it_is_and_writes_nothing(tmp_path, capsys):
    hgnc = write_hgnc(tmp_path / "hgnc.tsv")
    (tmp_path / "hgnc.tsv.gz").write_bytes(gzip.compress(hgnc.read_bytes()))
    (folder := tmp_path / "[bold]trial").mkdir()
    (folder / "expression.tsv").write_text(text(COUNTS, index_label=False))
    (folder / "clinical.tsv").write_text(text(CLINICAL), encoding="utf-8")
    assert not print_check(folder, tmp_path)
    assert "Refused: clinical.tsv: the times in 'pfs_time'" in capsys.readouterr().out
    (folder / "cohort.yaml").write_text(CONFIG)
    assert print_check(folder, tmp_path)
    printed = capsys.readouterr().out
    for part in (
        "[bold]trial",
        "x 6 samples, counts",
        "no 4, yes 2",
        "Repaired",
        "one field short",
    ):
        assert part in printed
    assert len(list(folder.iterdir())) == 3

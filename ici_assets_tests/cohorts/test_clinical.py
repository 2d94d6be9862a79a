import pandas as pd
import pytest

from ici_assets.errors import Refusal
from ici_assets_tests.cohorts.toy_files import (
    CLINICAL,
    CONFIG,
    COUNTS,
    SAMPLES,
    VARIANTS,
    column,
    said,
    text,
)


def table(**columns):
    rows = len(next(iter(columns.values())))
    return text(pd.DataFrame(columns, pd.Index(SAMPLES[:rows], name="sample_id")), ",")


def test_endpoints_follow_recist_and_six_months(read_table):
    cohort = read_table(text(CLINICAL, ","))
    assert column(cohort, "responder") == [True, True, False, False, False, False]
    assert column(cohort, "disease_control") == [True] * 5 + [False]
    assert column(cohort, "durable_benefit") == [True, True, True, False, None, False]
    assert column(cohort, "pfs_days")[2] == 182.625
    assert cohort.clinical.iloc[0].tolist() == ["1A2", "purity", "0.5", 0.5]


def test_stated_outcomes_win(read_table):
    cohort = read_table(
        table(recist=["SD", "PR", "PD"], response=["R", "", ""], dcb=["", "no", ""])
    )
    assert column(cohort, "responder")[:3] == [True, True, False]
    assert column(cohort, "durable_benefit")[:3] == [None, False, False]


@pytest.mark.parametrize(
    ("heading", "cells", "name", "expected"),
    [
        ("Best Response", ["Partial Response (PR)", "POD", "prcr"], "recist", ["PR", "PD", "CRPR"]),
        ("RESPONSE", ["Stable Disease", "complete response"], "recist", ["SD", "CR"]),
        (
            "response",
            ["Non-responder", "YES", "1.0", "unknown"],
            "responder",
            [False, True, True, None],
        ),
        ("OS_STATUS", ["1:DECEASED", "0:LIVING", "Dead"], "os_event", [True, False, True]),
        ("pfs_censored", ["1", "no"], "pfs_event", [False, True]),
        ("Visit", ["Pre-treatment", "ON", "post"], "timepoint", ["pre", "on", "post"]),
        (
            "cancer_type",
            ["BLCA", "Non-Small Cell Lung Cancer"],
            "cancer_type",
            ["bladder", "nsclc"],
        ),
        (
            "drug",
            ["Keytruda", "Ipi/Nivo", "aPD-L1", "\uff30\uff24\uff0d\uff11"],
            "drug",
            ["pembrolizumab", "ipilimumab + nivolumab", "anti-PD-L1", "anti-PD-1"],
        ),
        (
            "drug",
            ["PD-1/PD-L1", "nivo + chemo", "nivolumab (anti-PD-1)"],
            "regimen",
            ["alone", "combination", "alone"],
        ),
    ],
)
def test_values_as_people_write_them(read_table, heading, cells, name, expected):
    assert column(read_table(table(**{heading: cells})), name)[: len(cells)] == expected


def test_targets(read_table):
    drugs = table(drug=["Opdivo", "anti-CTLA-4"])
    assert read_table(drugs).targets == ("CTLA4", "PDCD1")
    assert read_table(drugs, "targets: PD-L1, vista").targets == ("CD274", "VSIR")


def test_tcga_survival_columns(read_table):
    cohort = read_table(table(**{"OS": [1, 0], "OS.time": [400, 900]}), "time_unit: days")
    assert (column(cohort, "os_event")[:2], column(cohort, "os_days")[:2]) == (
        [True, False],
        [400, 900],
    )


@pytest.mark.parametrize(
    ("columns", "message", "line", "name", "expected"),
    [
        ({"os_time": [2], "os_event": [1]}, "have no unit", "time_unit: weeks", "os_days", 14),
        (
            {"os_days": [9], "OS.CNSR": [1]},
            "event or censoring",
            'clinical: {columns: {os_censored: "OS.CNSR"}}',
            "os_event",
            False,
        ),
        (
            {"vital_status": [1]},
            "event or censoring",
            'clinical: {columns: {os_event: "vital_status"}}',
            "os_event",
            True,
        ),
        ({"tmb": [12]}, "count of mutations or a rate", "tmb_unit: count", "tmb", 12),
        (
            {"when": ["on", "pre"]},
            "before treatment",
            'clinical: {columns: {timepoint: "when"}}',
            "timepoint",
            "on",
        ),
        (
            {"drug": ["Docetaxel"]},
            "no checkpoint inhibitor",
            "checkpoint_inhibitor: false",
            "drug",
            "docetaxel",
        ),
    ],
)
def test_the_line_that_a_refusal_offers_settles_it(
    read_table, columns, message, line, name, expected
):
    with pytest.raises(Refusal, match=f"^clinical.csv: .*{message}") as refusal:
        read_table(table(**columns), "")
    assert f"`{line}`" in str(refusal.value)
    assert column(read_table(table(**columns), line), name)[0] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table(recist=["PR", "good"]), r"holds 'good' \(line 3\)"),
        (table(os_time=[-1]), "a number, 0 or more"),
        (table(os_time=[900], os_event=[1]), "read as months"),
        (table(os_days=[900]), "contradicts `time_unit: months`"),
        (table(os_event=[1, 2]), "holds '2'"),
        ("sample_id,recist\nS3,PR\nS3,PD\n", "disagree on recist"),
        ("sample_id,recist,recist\nS3,PR,PD\n", "could each be recist"),
        ("sample_id,recist\nP1,PR\n", "none of its ids"),
        ("who,recist\nS3,PR\n", 'sample_id: "who"'),
        ('sample_id,note\nS3,"open\nS4,x\nS5,y\n', "line 2 opens a quote"),
        ("sample_id,site\nS3,a\nS4,lung, left\n", "line 3 has 3 fields"),
    ],
)
def test_refusals(read_table, content, message):
    with pytest.raises(Refusal, match=f"^clinical.csv: .*{message}"):
        read_table(content)


def test_mangled_ids_match_only_one_to_one(read):
    mangled = COUNTS.set_axis(["X1A2", "D10.D", "bams/S3.sorted.bam", "s4", "S.5", "S6"], axis=1)
    clinical = text(CLINICAL.rename(index={"S5": "S-5", "S6": "S 5"}))
    cohort = read({"expression.tsv": text(mangled), "clinical.tsv": clinical})
    assert list(cohort.expression.values) == ["1A2", "D10-D", "S.5", "S3", "S4", "S6"]
    assert cohort.expression.values.loc["TP53", "1A2"] == COUNTS.loc["TP53", "1A2"]
    assert "2 samples with no clinical row: 'S.5', 'S6'" in said(cohort)


def test_ids_that_carry_the_timepoint(read):
    files = {
        "expression.tsv": text(COUNTS.iloc[:, :3].set_axis(["P1_on", "P1_pre", "P2_pre"], axis=1)),
        "clinical.csv": "patient,response\nP1,R\nP2,NR\n",
    }
    with pytest.raises(Refusal, match="seem to say which") as refusal:
        read({"expression.tsv": files["expression.tsv"]})
    cohort = read(files, str(refusal.value).split("`")[1])
    assert column(cohort, "timepoint") == ["on", "pre", "pre"]
    assert column(cohort, "responder") == [True, True, False]


def test_a_filter_on_patients_applies_to_all_their_data(read_table):
    cohort = read_table(
        table(patient_id=["a", "a", "b"]),
        "clinical: [clinical.csv, {file: patients.csv, where: {arm: NO}}]",
        patients="patient_id,arm,response\na,no,R\nb,yes,NR\n",
    )
    assert list(cohort.expression.values) == column(cohort, "sample_id") == SAMPLES[:2]
    assert column(cohort, "responder") == [True, True]


def test_samples_named_after_their_patients(read_table):
    cohort = read_table("geo_accession,patient,response\nGSM1,1A2,R\nGSM2,D10-D,NR\n")
    assert column(cohort, "responder") == [True, False, None, None, None, None]


def test_series_matrices_of_two_platforms(read):
    def series(titles, *characteristics):
        rows = [("title", titles), *(("characteristics_ch1", row) for row in characteristics)]
        lines = ["\t".join([f"!Sample_{name}", *(f'"{c}"' for c in row)]) for name, row in rows]
        return "\n".join(['!Series_title\t"A study"', "", *lines])

    files = {
        "GSE1-GPL1_series_matrix.txt": series(
            SAMPLES[:2], ["braf: V600E", "response: NR"], ["response: R", ""]
        ),
        "GSE1-GPL2_series_matrix.txt": series(["S3"], ["response: R"]),
        "expression.tsv": text(COUNTS),
    }
    assert column(read(files), "responder")[:4] == [True, False, True, None]


def test_unsequenced_is_not_zero(read_table):
    maf = text(VARIANTS, ",")
    sequenced = table(sequenced=[1, 0, 1, 1])
    cohort = read_table(sequenced, "", mutations=maf)
    assert (column(cohort, "tmb"), cohort.tmb_unit) == ([0, None, 2, 0, None, None], "count")
    assert column(cohort, "sequenced") == [True, False, True, True, False, False]


def test_mixed_panels_need_their_sizes(read_table):
    panels, maf = table(gene_panel=["A", "A", "B", "A"]), text(VARIANTS, ",")
    assert set(column(read_table(panels, "", mutations=maf), "tmb")) == {None}
    cohort = read_table(panels, CONFIG + "territory_mb: {A: 1, B: 0.5}", mutations=maf)
    assert (column(cohort, "tmb")[2:4], cohort.tmb_unit) == ([4, 0], "per_mb")


def test_the_sizes_of_impact_panels_need_not_be_stated(read_table):
    panels = table(gene_panel=["IMPACT341", "IMPACT341", "MSK-IMPACT468", "IMPACT341"])
    cohort = read_table(panels, "", mutations=text(VARIANTS, ","))
    assert (column(cohort, "tmb")[2:4], cohort.tmb_unit) == ([2 / 1.22, 0], "per_mb")

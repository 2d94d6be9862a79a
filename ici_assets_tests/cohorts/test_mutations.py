import pandas as pd
import pytest

from ici_assets.cohorts import records, tables
from ici_assets.errors import Refusal
from ici_assets_tests.cohorts.toy_files import VARIANTS, text

MAF = text(VARIANTS)


def test_variants_under_other_headings(read):
    row = "TCGA-01-06A\tchr17\t1e+05\tMLL2\tstop_gained\tp.R1*\n"
    header = "sample\tchr\tstart\tgene\teffect\tAmino_Acid_Change\n"
    cohort = read(
        {"mutations.tsv": header + row * 2}, r"mutations: {sample_id_pattern: 'TCGA-\d+'}"
    )
    expected = ["TCGA-01", "KMT2D", "Nonsense_Mutation", "17", 100_000, "p.R1*"]
    assert cohort.mutations.to_numpy().tolist() == [expected]


def test_a_plain_maf_is_read_in_blocks_with_its_line_numbers(read, monkeypatch):
    monkeypatch.setattr(tables, "BLOCK_CHARACTERS", 40)
    monkeypatch.delattr(records, "_row_by_row")
    assert read({"mutations.maf": MAF}).mutations["position"].tolist() == [300, 200, 100, 400]
    with pytest.raises(Refusal, match=r"holds 'odd' \(line 7\)"):
        read({"mutations.maf": f"#version 2.4\n{MAF}TP53\tS4\todd\t17\t5\n\n"})


@pytest.mark.parametrize(
    "content",
    [
        MAF + MAF,
        MAF + "# TP53\tS9\tSilent\t17\t5\n",
        MAF + "\t\t\t\t\n",
        MAF.replace("\tS4", '\t "S4"'),
        MAF.replace("\t17\t", "\t17.0\t"),
    ],
    ids=[
        "two files joined",
        "a row commented out",
        "an empty row",
        "a quote after a space",
        "17.0",
    ],
)
def test_untidy_lines_change_nothing(read, content):
    found, clean = (read({"mutations.maf": maf}).mutations for maf in (content, MAF))
    pd.testing.assert_frame_equal(found, clean)

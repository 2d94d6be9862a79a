import gzip

import numpy as np
import pandas as pd
import pytest

from ici_assets.cohorts import tables
from ici_assets.cohorts.reader import read_cohort
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets_tests.cohorts.toy_files import (
    COUNTS,
    SAMPLES,
    TPM,
    assert_holds,
    column,
    said,
    text,
)
from ici_assets_tests.reference.toy_hgnc import ENSEMBL

BY_ID = COUNTS.rename(index=ENSEMBL)


def annotated(frame, **columns):
    return pd.concat([pd.DataFrame(columns, frame.index), frame], axis=1)


GCT = f"#1.2\n{len(COUNTS)}\t6\n" + text(annotated(COUNTS, Description="na").rename_axis("Name"))
GCT_HEADER, GCT_ROWS = text(annotated(COUNTS, weight=7).rename_axis("id")).split("\n", 1)
LAYOUTS = {
    "gct 1.2": GCT,
    "gct 1.3": f"#1.3\n{len(COUNTS)}\t6\t1\t1\n{GCT_HEADER}\nage\tna"
    + "\t60" * 6
    + f"\n{GCT_ROWS}",
    "featureCounts": "# Program:featureCounts v2.0.1\n"
    + text(
        annotated(BY_ID, Chr="1;1", Start="5;9", End=20, Strand="+", Length=15).rename_axis(
            "Geneid"
        )
    ),
    "R": text(COUNTS, index_label=False),
    "numbered rows": text(COUNTS.reset_index(), ","),
    "cBioPortal": text(annotated(COUNTS, Entrez_Gene_Id=5).rename_axis("Hugo_Symbol")),
    "probes first": text(COUNTS.reset_index().set_axis([f"{n}_at" for n in range(len(COUNTS))])),
    "remarks last": text(COUNTS.assign(Remarks="checked")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout):
    cohort = read({"expression.txt": LAYOUTS[layout]})
    assert_holds(cohort, COUNTS)
    assert cohort.expression.unit == "counts"


def htseq(sample):
    return {f"{sample}.htseq.counts": text(BY_ID[sample], header=False) + "__no_feature\t999\n"}


def star(sample):
    counts = BY_ID[[sample] * 3] * [1, 0, 2]
    files = {"ReadsPerGene.out.tab": "N_unmapped\t9\t9\t9\n" + text(counts, header=False)}
    return {f"{sample}_{name}": rows for name, rows in (files | {"Log.out": "log"}).items()}


def gdc(sample):
    frame = annotated(BY_ID[[]], gene_name=COUNTS.index, gene_type="protein_coding")
    frame = frame.assign(unstranded=BY_ID[sample], stranded_first=1, tpm_unstranded=0.5)
    rows = text(frame.rename_axis("gene_id")).replace("\n", "\nN_unmapped\t\t\t9\t9\t\n", 1)
    return {f"{sample}.rna_seq.augmented_star_gene_counts.tsv": f"# gene-model: GENCODE\n{rows}"}


def salmon(sample):
    frame = annotated(
        COUNTS[[]], Length=9, EffectiveLength=8.5, TPM=TPM[sample], NumReads=COUNTS[sample]
    )
    rows = text(frame.rename_axis("Name").sample(frac=1, random_state=SAMPLES.index(sample)))
    return {f"{sample}/quant.genes.sf": rows, f"{sample}/quant.sf": "transcripts"}


@pytest.mark.parametrize(
    ("program", "config", "expected"),
    [
        (htseq, "", COUNTS),
        (star, "", COUNTS),
        (star, "expression: {value_column: stranded_second}", COUNTS * 2),
        (gdc, "", COUNTS),
        (salmon, "", TPM),
        (salmon, "expression_unit: counts", COUNTS),
    ],
)
def test_a_file_per_sample(read, program, config, expected):
    files = {f"expression/{n}": rows for sample in SAMPLES for n, rows in program(sample).items()}
    assert_holds(read(files, config), expected)


@pytest.mark.parametrize(
    "names", [["S3"], ["007"], ["001", "002", "1e5"], ["NA", "x'; DROP--", "[b]"]]
)
def test_sample_ids_stay_text(read, names):
    frame = COUNTS.iloc[:, : len(names)].set_axis(names, axis=1)
    for options in ({}, {"index_label": False}):
        assert_holds(read({"expression.tsv": text(frame, **options)}), frame[sorted(names)])


def test_a_lone_file(tmp_path, genes):
    (path := tmp_path / "tumour.csv").write_text(text(TPM[["S3"]], ","))
    assert_holds(read_cohort(path, genes), TPM[["S3"]])


def test_blocks_are_joined(read, monkeypatch):
    monkeypatch.setattr(tables, "BLOCK_CHARACTERS", 500)
    assert_holds(read({"expression.tsv": text(TPM).replace("\nTOY50", "\n# note\nTOY50")}), TPM)
    with pytest.raises(Refusal, match=r"line 132 \('TP53'\), column 'S4': 'low' is not a number"):
        read({"expression.tsv": text(TPM) + "TP53\t1\t1\t1\tlow\t1\t1\n"})


def test_damaged_and_colliding_symbols_are_reported(read):
    renamed = COUNTS.rename(index={"SEPTIN2": "2-Sep", "MARCHF1": "1-Mar", "TOY1": "C10orf54"})
    cohort = read({"expression.tsv": text(renamed)})
    symbols = cohort.expression.symbols
    assert symbols[["2-Sep", "C10orf54"]].tolist() == ["SEPTIN2", "VSIR"]
    assert pd.isna(symbols["1-Mar"])
    assert "VSIR (C10orf54, VSIR)" in said(cohort)
    assert "'1-Mar' may each be" in said(cohort)


def test_missing_is_not_zero_and_an_empty_sample_is_left_out(read):
    frame = COUNTS.astype(object).assign(S6=0)
    frame.loc["TP53", "S3"] = "n/a"
    cohort = read({"expression.tsv": text(frame)})
    assert np.isnan(cohort.expression.values.loc["TP53", "S3"])
    assert column(cohort, "sample_id") == SAMPLES[:5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("gene\tS1\n", "a header and no values"),
        (text(COUNTS, header=False), "no header above it"),
        (text(COUNTS, index=False), "no column names the genes"),
        (text(COUNTS)[:-12], "line 131 .* fields"),
        (gzip.compress(text(COUNTS).encode())[:-200], "damaged or cut short"),
        (gzip.compress(b"")[:10] + b"\xff" * 99, "damaged or cut short"),
        (GCT.rsplit("\n", 3)[0], "promises 130 genes"),
        (bytes(range(256)) * 9, "not (readable )?text"),
        (text(COUNTS.rename(columns={"S4": "S3"})), "more than one sample has the id 'S3'"),
        (text(COUNTS) + "TP53\t1\t1\t-inf\t1\t1\t1\n", "'TP53' is infinite in 'S3'"),
        ('gene,S1\nTP53,"1,234"\nCD8A,7\n', "decimals or for thousands"),
        ("gene;S1\nTP53;1.234\nCD8A;7\n", "decimals or for thousands"),
        ("gene\tS1\nCd8a\t100\nGzmb\t200\nH2-K1\t300\n", "genes of the mouse"),
        ("gene\tS1\nENSMUSG00000053977\t100\n", "genes of the mouse"),
        ("gene\tS1\nCd8a\t100\nGzmb\t200\n", "`species: human`"),
        ("gene\tS1\nENST00000001\t100\n", "transcripts"),
        (text(TPM / 7), "does not tell their unit.*`expression_unit: fpkm`"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_refusals_name_the_file_and_the_cause(read, content, message):
    with pytest.raises(Refusal, match=f"^expression.txt: .*{message}"):
        read({"expression.txt": content})


@pytest.mark.parametrize(
    ("values", "unit", "message"),
    [
        (np.log2(TPM + 1), "tpm", "look like logarithms"),
        (TPM, "log2_tpm", "cannot exceed 20"),
        (TPM, "counts", "sums to a million"),
        (COUNTS, "fpkm", "whole numbers"),
        (np.log2(TPM.where(TPM > 200, 0) + 0.001), "log2_tpm", "`log_offset: 0.001`"),
        (np.log2(TPM + 1), "zscore", "none is negative"),
    ],
)
def test_a_contradicted_unit_is_refused(read, values, unit, message):
    with pytest.raises(Refusal, match=f"contradicts the unit {unit}.*{message}"):
        read({"expression.tsv": text(values)}, f"expression_unit: {unit}")


@pytest.mark.parametrize("filling", [b"\n", b"0", b"TP53\t1\n"])
def test_a_compressed_bomb_is_refused(read, filling):
    bomb = gzip.compress(b"gene\tS1\n") + gzip.compress(filling * (2**22 // len(filling))) * 2000
    with pytest.raises(Refusal, match="past the limit"):
        read({"expression.tsv.gz": bomb})


def test_limits(read, monkeypatch):
    assert limits.MATRIX_CELLS > 60_000 * 12_000
    wide = pd.DataFrame(1, ["TP53"], [f"S{n}" for n in range(limits.SAMPLES + 1)])
    with pytest.raises(Refusal, match="limit of 20,000 samples"):
        read({"expression.tsv": text(wide)})
    monkeypatch.setattr(limits, "MATRIX_CELLS", 500)
    with pytest.raises(Refusal, match="limit of 500 cells"):
        read({"expression.tsv": text(COUNTS)})

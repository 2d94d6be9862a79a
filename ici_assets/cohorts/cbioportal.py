"""A cBioPortal study folder, whose meta files say what each data file holds."""

from pathlib import PurePosixPath

import pandas as pd

from ici_assets.cohorts.config import ClinicalSource, Source
from ici_assets.cohorts.records import Records, read_records
from ici_assets.cohorts.sources import Files
from ici_assets.cohorts.wording import Findings
from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.files.text import open_text, reading

# Each kind of data file: how its meta file marks it, and the names that it usually has.
KINDS = {
    "patients": ("PATIENT_ATTRIBUTES", ["data_clinical_patient.txt"]),
    "samples": ("SAMPLE_ATTRIBUTES", ["data_clinical_sample.txt"]),
    "panels": ("GENE_PANEL_MATRIX", ["data_gene_panel_matrix.txt"]),
    "mutations": ("MUTATION_EXTENDED", ["data_mutations.txt", "data_mutations_extended.txt"]),
    "expression": ("MRNA_EXPRESSION", ["data_mrna_seq_tpm.txt", "data_mrna_seq_expression.txt"]),
}


class Study:
    """Empty for a folder that is not a cBioPortal study."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._meta = {name: self._pairs(name) for name in self._anywhere("meta_*.txt")}

    @property
    def cancer_type(self) -> str | None:
        return next(filter(None, (m.get("type_of_cancer") for m in self._meta.values())), None)

    def data_files(self, kind: str, settings: Source) -> list[str]:
        mark, usual = KINDS[kind]
        metas = {
            name: meta
            for name, meta in self._meta.items()
            if mark in (meta.get("genetic_alteration_type"), meta.get("datatype"))
        }
        unscaled = {name: meta for name, meta in metas.items() if meta.get("datatype") != "Z-SCORE"}
        names = []
        for name, meta in (unscaled or metas).items():
            data = PurePosixPath(name).parent / meta.get("data_filename", "")
            if not (
                present := self._files.matching(f"{data}") or self._files.matching(f"{data}.gz")
            ):
                raise Refusal(
                    f"{name}: it names {data.name!r}, which is missing. Copy that file in, or "
                    "remove this one."
                )
            names += present
        names = names or [name for pattern in usual for name in self._anywhere(pattern)]
        return self._files.only_one(names, settings)

    def clinical(self, settings: ClinicalSource, found: Findings) -> list[Records]:
        """The sample table, with each sample's patient, panel and sequencing beside it."""
        patients, samples, panels = (
            self._table(kind, settings, found) for kind in ("patients", "samples", "panels")
        )
        if samples is None:
            return [patients] if patients else []
        frame, source = samples.frame, samples.source
        if patients:
            frame = _beside(frame, patients, "PATIENT_ID")
            source = f"{source} with {patients.source}"
        if panels and "MUTATIONS" in panels.frame:
            covering = panels.frame[["SAMPLE_ID", "MUTATIONS"]].set_axis(
                ["SAMPLE_ID", "GENE_PANEL"], axis=1
            )
            frame = _beside(frame, Records(panels.source, covering), "SAMPLE_ID")
        for name in self._anywhere("case_lists/cases_sequenced.txt"):
            listed = self._pairs(name).get("case_list_ids", "").split("\t")
            sequenced = frame["SAMPLE_ID"].isin([sample.strip() for sample in listed])
            frame = frame.assign(SEQUENCED=sequenced.map(str))
        return [Records(source, frame, samples.separator)]

    def _table(self, kind: str, settings: ClinicalSource, found: Findings) -> Records | None:
        needed = "PATIENT_ID" if kind == "patients" else "SAMPLE_ID"
        for name in self.data_files(kind, settings):
            table = self._files.tables(name, settings)[0]
            records = read_records(table, {"patientid", "sampleid"}, found)
            frame = records.frame.rename(columns=str.upper)
            if needed not in frame or (kind == "samples" and "PATIENT_ID" not in frame):
                raise Refusal(f"{name}: it lacks the column PATIENT_ID or SAMPLE_ID.")
            return Records(name, frame, records.separator)
        return None

    def _anywhere(self, pattern: str) -> list[str]:
        """A study's archive unpacks into a folder of its own."""
        return self._files.matching(pattern) or self._files.matching(f"*/{pattern}")

    def _pairs(self, name: str) -> dict[str, str]:
        with reading(name), open_text(self._files.paths[name], name) as stream:
            lines = stream.read(limits.LINE_CHARACTERS).splitlines()
        self._files.opened.add(name)
        pairs = (line.partition(":") for line in lines)
        return {field.strip(): value.strip() for field, _, value in pairs}


def _beside(frame: pd.DataFrame, other: Records, on: str) -> pd.DataFrame:
    rows = other.frame.drop_duplicates().set_index(on)
    if rows.index.has_duplicates:
        repeated = rows.index[rows.index.duplicated()][0]
        raise Refusal(f"{other.source}: {repeated!r} is on several rows, which differ.")
    return frame.join(rows.drop(columns=frame.columns, errors="ignore"), on=on).fillna("")

"""cohort.yaml: what the files do not say themselves."""

import codecs
import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from ici_assets.cohorts.cohort import TmbUnit, Unit
from ici_assets.cohorts.spelling import key
from ici_assets.cohorts.wording import nearest
from ici_assets.errors import Refusal
from ici_assets.files.yaml_text import read_yaml


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _word(value: object) -> object:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def _plural(value: object) -> object:
    return f"{_word(value)}".removesuffix("s") + "s"


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise ValueError(error) from None


Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Word = BeforeValidator(_word)
Megabases = Annotated[float, Field(gt=0, le=4000)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if "file" in cls.model_fields and isinstance(given, str | list):
            return {"file": given}
        if not isinstance(given, dict):
            raise ValueError("it should be `key: value` lines, with a space after each colon")
        fields = {key(name): name for name in cls.model_fields}
        for name in map(str, given):
            if key(name) not in fields:
                raise ValueError(f"unknown key `{name}`. {nearest(name, list(fields.values()))}")
        named = {fields[key(str(name))]: value for name, value in given.items()}
        if len(named) < len(given):
            raise ValueError("a key is given twice, in two spellings")
        # A blank value leaves the default, except that a blank section switches that input off.
        return {k: v for k, v in named.items() if v is not None or k in SECTIONS}


class Source(Section):
    """Where a table is and how it is written."""

    section: ClassVar[str]

    file: Texts = ()
    sheet: Texts = ()
    skip_rows: int = Field(default=0, ge=0)
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None
    decimal: Literal[".", ","] | None = None
    sample_id_pattern: re.Pattern[str] | None = None

    def line(self, setting: str) -> str:
        """`setting` as a line of cohort.yaml."""
        return f"{self.section}: {{{setting}}}"


class ExpressionSource(Source):
    section = "expression"

    samples_in: Annotated[Literal["rows", "columns"], BeforeValidator(_plural)] | None = None
    gene_column: str | None = None
    value_column: str | None = None
    ignore_columns: Texts = ()
    sample_sheet: str | None = None


class RecordSource(Source):
    """A table with a row per sample, patient or variant."""

    columns: dict[str, str | None] = {}
    values: dict[str, dict[str, str | None]] = {}
    constants: dict[str, str] = {}
    where: dict[str, Texts] = {}


class ClinicalSource(RecordSource):
    section = "clinical"


class MutationSource(RecordSource):
    section = "mutations"


SECTIONS = ("expression", "clinical", "mutations")


def _clinical_sources(value: object) -> object:
    return [] if value is None else _listed(value)


def _symbols(value: object) -> object:
    return re.findall(r"[^\s,;+]+", value) if isinstance(value, str) else value


class CohortConfig(Section):
    study: str | None = Field(default=None, min_length=1)
    cancer_type: str | None = None
    checkpoint_inhibitor: bool = True
    simulated: bool = False
    targets: Annotated[tuple[str, ...], BeforeValidator(_symbols)] = ()
    expression_unit: Annotated[Unit, Word] | None = None
    log_offset: float = Field(default=1.0, ge=0, allow_inf_nan=False)
    species: Annotated[Literal["human"], Word] | None = None
    time_unit: (
        Annotated[Literal["days", "weeks", "months", "years"], BeforeValidator(_plural)] | None
    ) = None
    tmb_unit: Annotated[TmbUnit, Word] | None = None
    territory_mb: dict[str, Megabases] | Megabases | None = None
    expression: ExpressionSource | None = ExpressionSource()
    clinical: Annotated[tuple[ClinicalSource, ...], BeforeValidator(_clinical_sources)] = (
        ClinicalSource(),
    )
    mutations: MutationSource | None = MutationSource()


def read_config(path: Path) -> CohortConfig:
    try:
        return CohortConfig.model_validate(read_yaml(path, path.name) or {})
    except ValidationError as error:
        raise Refusal(f"{path.name}: {_problem(error)}") from error


def _problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(part for part in problem["loc"] if isinstance(part, str) and "[" not in part)
    message = problem["msg"].removeprefix("Value error, ")
    if isinstance(problem["input"], str) and place:
        message = f"{problem['input'][:60]!r} is not understood. {message}"
    return f"{place}: {message}" if place else message

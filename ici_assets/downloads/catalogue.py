"""catalogue.yaml as objects, and the entries that a list of names stands for."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from pydantic import BaseModel, ConfigDict, model_validator

from ici_assets.cohorts.wording import nearest
from ici_assets.errors import IciError
from ici_assets.places import Places
from ici_assets.reference.files import ReferenceFiles

DEFAULT_REFERENCE = "reference"


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RemoteFile(Strict):
    addresses: tuple[str, ...]
    """Tried in order."""
    known_hash: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_address(cls, given: Any) -> Any:
        return {"addresses": [given]} if isinstance(given, str) else given


class Entry(Strict):
    about: str
    licence: str
    citation: str
    files: tuple[RemoteFile, ...]
    caution: str | None = None


class ReferenceEntry(Entry):
    makes: str
    """A property of `ReferenceFiles`."""
    format: str
    default: bool = False

    def destination(self, name: str, places: Places) -> Path:
        path: Path = getattr(ReferenceFiles(places.reference), self.makes)
        return path


class CohortEntry(Entry):
    settings: dict[str, Any]
    """What goes into cohort.yaml."""
    format: str = "as_published"
    tcga_project: str | None = None

    def destination(self, name: str, places: Places) -> Path:
        return places.landing / name


class Catalogue(Strict):
    reference: dict[str, ReferenceEntry]
    cohorts: dict[str, CohortEntry]

    def entry(self, name: str) -> ReferenceEntry | CohortEntry:
        entries = self.reference | self.cohorts
        if name not in entries:
            hint = nearest(name, [DEFAULT_REFERENCE, *entries])
            raise IciError(f"There is no download called {name!r}. {hint}")
        return entries[name]

    def expand(self, names: list[str]) -> list[str]:
        """Reference data first, as cohorts are checked with it. A named release beats a default."""
        named = {name: self.entry(name) for name in names if name != DEFAULT_REFERENCE}
        makers: dict[str, str] = {}
        for name, entry in named.items():
            if isinstance(entry, ReferenceEntry) and makers.setdefault(entry.makes, name) != name:
                raise IciError(f"{makers[entry.makes]} and {name} make the same file. Choose one.")
        if DEFAULT_REFERENCE in names:
            makers = {e.makes: name for name, e in self.reference.items() if e.default} | makers
        return [*makers.values(), *(name for name in named if name in self.cohorts)]


def file_name(address: str) -> str:
    return unquote(address.rpartition("/")[2])


@cache
def read_catalogue() -> Catalogue:
    text = files("ici_assets.downloads").joinpath("catalogue.yaml").read_text(encoding="utf-8")
    return Catalogue.model_validate(yaml.safe_load(text))

"""Where things are in a warehouse folder, and the version of that format."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from ici_assets.errors import IciError
from ici_assets.store.atomic import replace_file

SCHEMA_VERSION = 1
_ADDRESS_SYNTAX = re.compile(r"\?|%[0-9A-Fa-f]{2}")


@dataclass(frozen=True)
class Layout:
    root: Path

    def __post_init__(self) -> None:
        if found := _ADDRESS_SYNTAX.search(str(self.root)):
            raise IciError(
                f"the databases would read the {found[0]} in {self.root} as part of an address. "
                "Rename that folder, or choose another with --warehouse."
            )

    @property
    def database(self) -> Path:
        """A symlink to the newest generation's database."""
        return self.root / "ici.duckdb"

    @property
    def generations(self) -> Path:
        return self.root / "generations"

    @property
    def store(self) -> Path:
        return self.root / "store"

    @property
    def locks(self) -> Path:
        return self.store / "locks"

    def is_simulated(self) -> bool | None:
        """None for a folder that holds no warehouse. A newer format is refused."""
        path = self.store / "format.json"
        if not path.exists():
            return None
        try:
            found = json.loads(path.read_bytes())
            if found["schema_version"] <= SCHEMA_VERSION:
                return bool(found["simulated"])
        except (ValueError, KeyError):
            raise IciError(
                f"{path} is damaged. Delete it, and `ici run` writes it again."
            ) from None
        raise IciError(
            f"{self.root} has format {found['schema_version']}, and this ici-assets reads up "
            f"to {SCHEMA_VERSION}. Upgrade ici-assets; nothing was changed."
        )

    def claim(self, simulated: bool) -> None:
        """Make the folder a warehouse of real or of simulated data, for good."""
        found = self.is_simulated()
        if found is None:
            content = {"schema_version": SCHEMA_VERSION, "simulated": simulated}
            replace_file(self.store / "format.json", json.dumps(content))
        elif found != simulated:
            held, given = ("simulated", "real") if found else ("real", "simulated")
            raise IciError(
                f"{self.root} holds {held} data, which never mixes with {given} data. "
                "Choose another folder with --warehouse."
            )

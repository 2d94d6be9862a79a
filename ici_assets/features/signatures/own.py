"""The user's own signatures, from GMT files.

Each set is a signature, scored as the mean of its standardised genes. A name that ends in _DN or
_DOWN speaks against benefit, and is subtracted from the _UP set of the same name if there is one.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from ici_assets.errors import Refusal
from ici_assets.features.signatures.catalogue import Signature
from ici_assets.reference.gene_sets import GmtLine, read_signature_lines
from ici_assets.reference.genes import GeneNames

# Every two methods are compared with each other, so a whole collection would swamp the benchmark.
MAX_SIGNATURES = 200
_NAME = re.compile(r"(.*?)(?:_(up|dn|down))?")
_STUDIES = re.compile(r"derived[_ ]from\s*[=:]\s*([\w.-]+(?:\s*[+,]\s*[\w.-]+)*)", re.I)

Sides = dict[str, dict[str, GmtLine]]
"""By name without its suffix: the `up` set, the `down` set, or both."""


def read_signatures(
    paths: Sequence[Path], names: GeneNames
) -> tuple[list[Signature], dict[Path, str]]:
    """The signatures, and why each refused file gives none. Such a file stops no other.

    Each is named `user_` and its name in lower case, which no built-in method is.
    """
    sides: Sides = {}
    refused = {}
    # macOS leaves a hidden ._ twin beside each file that it copies.
    for path in (path for path in paths if not path.name.startswith(".")):
        try:
            sides = _with_file(sides, path, names)
        except Refusal as refusal:
            refused[path] = str(refusal).removeprefix(f"{path}: ")
    return [_signature(f"user_{name}", lines) for name, lines in sorted(sides.items())], refused


def _with_file(before: Sides, path: Path, names: GeneNames) -> Sides:
    sides = {name: dict(lines) for name, lines in before.items()}
    for line in read_signature_lines(path, names):
        parsed = _NAME.fullmatch(re.sub(r"\W+", "_", line.name.lower()).strip("_"))
        if not parsed or not parsed[1]:
            raise Refusal(f"{path}: the set {line.name!r} needs a name with a letter or digit.")
        side = "down" if parsed[2] in ("dn", "down") else "up"
        if (earlier := sides.setdefault(parsed[1], {}).setdefault(side, line)) is not line:
            raise Refusal(
                f"{path}: {line.name!r} and {earlier.name!r} of {earlier.path.name} would "
                f"both be user_{parsed[1]}. Rename one."
            )
    if len(sides) > MAX_SIGNATURES:
        raise Refusal(
            f"{path}: with it there are {len(sides)} signatures. Keep at most {MAX_SIGNATURES}."
        )
    return sides


def _signature(name: str, lines: dict[str, GmtLine]) -> Signature:
    description = " ".join(dict.fromkeys(line.description for line in lines.values()))
    studies = re.split(r"[\s+,]+", "+".join(_STUDIES.findall(description)).lower())
    return Signature(
        name,
        description,
        citation=", ".join(sorted({line.path.name for line in lines.values()})),
        formula="mean_z",
        parts={side: line.genes for side, line in lines.items()},
        weights={"down": -1.0} if len(lines) > 1 else {},
        direction=1 if "up" in lines else -1,
        derived_from=tuple(sorted({study.rstrip(".") for study in studies if study})),
    )

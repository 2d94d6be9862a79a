"""Knowing the public trials, which signatures are derived from, under whatever name they land."""

from collections.abc import Iterable
from pathlib import Path

import yaml

_FINGERPRINTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


def public_studies(fingerprints: Iterable[str]) -> list[str]:
    """Those that a cohort with these fingerprints holds a sample of."""
    held = set(fingerprints)
    return sorted(s for s, known in _FINGERPRINTS.items() if not held.isdisjoint(known.split()))

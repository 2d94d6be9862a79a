"""Operations on pandas objects that several layers need."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd


def stacked(frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """One below the other, though some or all are empty."""
    filled = [frame for frame in frames if len(frame)]
    with warnings.catch_warnings():
        # A column that is all NULL in one frame should take the others' type, as pandas 2 has it.
        warnings.filterwarnings("ignore", "The behavior of DataFrame concatenation", FutureWarning)
        return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame()


def finite_numbers(texts: pd.Series) -> pd.Series:
    """The cells that hold a finite number, without the others."""
    numbers = pd.to_numeric(texts, errors="coerce").astype(float)
    return numbers[np.isfinite(numbers)]


def each_distinct(cells: pd.Series, meaning: Callable[[str], Any]) -> pd.Series:
    """Like `cells.map`, with one call for each distinct cell, and None kept as None."""
    codes, distinct = pd.factorize(cells.to_numpy())
    meant = np.array([*map(meaning, distinct), None], dtype=object)  # None has the code -1
    return pd.Series(meant[codes], cells.index, dtype=object)

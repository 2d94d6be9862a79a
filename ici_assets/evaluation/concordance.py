"""Harrell's concordance (1982, JAMA 247:2543), in n log n steps. Tests hold it to lifelines."""

import numpy as np


def concordance(days: np.ndarray, event: np.ndarray, scores: np.ndarray) -> float:
    """Of the pairs whose order is known, the share in which the higher score outlasts the lower.

    Equal scores count half. NaN if no two patients can be ordered.
    """
    # One who is censored on the day of another's event has outlasted them.
    turn, level = _dense_ranks(2 * _dense_ranks(days) + (event == 0)), _dense_ranks(-scores)
    after, own = turn[event != 0] + 1, level[event != 0]
    pairs, higher, not_lower = _count(
        level, turn, np.array([np.full_like(own, len(level)), own, own + 1]), after
    ).sum(axis=1)
    return float((higher + not_lower) / (2 * pairs)) if pairs else np.nan


def _dense_ranks(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


def _count(level: np.ndarray, turn: np.ndarray, below: np.ndarray, first: np.ndarray) -> np.ndarray:
    """How many patients have a level under `below`, and a turn of `first` or later.

    The levels under a number fall into one block for each of its binary digits.
    """
    size, counts = len(level), np.zeros_like(below)
    for digit in range(size.bit_length()):
        keys, end = np.sort((level >> digit) * size + turn), (below >> digit) * size
        in_block = keys.searchsorted(end) - keys.searchsorted(end - size + first)
        counts += in_block * (below >> digit & 1)
    return counts

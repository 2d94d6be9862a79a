"""The garbage collector's setting, for the processes that are this program's own."""

import gc


def collect_seldom() -> None:
    """By default it takes an eighth of start-up, walking the libraries' objects again and again."""
    gc.set_threshold(50_000)

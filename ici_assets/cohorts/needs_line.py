"""A refusal whose remedy is kept apart, since a lone file has no cohort.yaml to add to."""

from ici_assets.cohorts.wording import add_line
from ici_assets.errors import Refusal


class NeedsLine(Refusal):
    """Any one of the `lines` in cohort.yaml would put the `problem` right."""

    def __init__(self, problem: str, *lines: str) -> None:
        super().__init__(problem, *lines)
        self.problem, self.lines = problem, lines

    def __str__(self) -> str:
        return f"{self.problem} {add_line(*self.lines)}"

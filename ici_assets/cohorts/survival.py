"""Survival columns: the unit of their times, and whether a flag marks events or censoring."""

import re

import pandas as pd

from ici_assets.cohorts.clinical_words import ENDPOINT_NAMES, event_in_words, yes_or_no
from ici_assets.cohorts.fields import Fields
from ici_assets.cohorts.outcomes import DAYS_IN
from ici_assets.cohorts.spelling import key
from ici_assets.cohorts.wording import Findings, add_line, examples
from ici_assets.errors import Refusal

UNIT_IN_HEADING = {
    "days": r"days?$",
    "weeks": r"(weeks?|wk)$",
    "months": r"(months?|mos?)$",
    "years": r"years?$",
}
# Follow-up this long, or a whole cohort's this short, is a wrong unit.
LONGEST_DAYS = 50 * DAYS_IN["years"]
SHORTEST_DAYS = 90
ENOUGH_TIMES = 10


def read_survival(fields: Fields, time_unit: str | None, found: Findings) -> dict[str, pd.Series]:
    """`os_days`, `os_event` and so on, for the endpoints that the table has."""
    columns, units = {}, {}
    for endpoint in ENDPOINT_NAMES:
        _recognise_bare_flag(fields, endpoint)
    for endpoint in ENDPOINT_NAMES:
        field = f"{endpoint}_time"
        has_time = field in fields.heading and fields.text(field).notna().any()
        if (events := _events(fields, endpoint, has_time, found)) is not None:
            columns[f"{endpoint}_event"] = events
        if has_time:
            times, heading = fields.numbers(field), fields.heading[field]
            units[heading] = _unit_in(heading)
            if not (unit := units[heading] or time_unit):
                raise Refusal(
                    f"{fields.source}: the times in {heading!r} (up to {times.max():g}) have no "
                    f"unit. {add_line(*(f'time_unit: {name}' for name in DAYS_IN))}"
                )
            columns[f"{endpoint}_days"] = times * DAYS_IN[unit]
    if time_unit and units:
        _check_unit(fields, time_unit, units, columns)
    return columns


def _unit_in(heading: str) -> str | None:
    return next((u for u, form in UNIT_IN_HEADING.items() if re.search(form, key(heading))), None)


def _check_unit(
    fields: Fields, declared: str, units: dict[str, str | None], columns: dict[str, pd.Series]
) -> None:
    others = add_line(*(f"time_unit: {name}" for name in DAYS_IN if name != declared))
    if all(units.values()):
        if declared not in units.values():
            raise Refusal(
                f"{fields.source}: the heading {examples(units)} contradicts `time_unit: "
                f"{declared}`. Remove that line from cohort.yaml."
            )
        return
    days = pd.DataFrame({name: times for name, times in columns.items() if name.endswith("_days")})
    longest = days.max().max()
    if longest > LONGEST_DAYS or (
        longest < SHORTEST_DAYS and len(days.dropna(how="all")) >= ENOUGH_TIMES
    ):
        raise Refusal(
            f"{fields.source}: read as {declared}, the longest follow-up is {longest:,.0f} days. "
            f"If that is right, put the unit in the heading, as in os_{declared}. Otherwise "
            f"correct the unit. {others}"
        )


def _recognise_bare_flag(fields: Fields, endpoint: str) -> None:
    """In TCGA's tables `OS` is the event and `OS.time` is the time."""
    time = fields.heading.get(f"{endpoint}_time")
    settled = {f"{endpoint}_event", f"{endpoint}_censored"} & {
        *fields.heading,
        *fields.settings.columns,
    }
    if time and not settled and key(time).endswith("time"):
        for heading in fields.others():
            if key(heading) == key(time).removesuffix("time") and _is_flag(
                fields, heading, endpoint
            ):
                fields.heading[f"{endpoint}_event"] = heading


def _is_flag(fields: Fields, heading: str, endpoint: str) -> bool:
    cells = fields.text(heading).dropna().unique()
    known = [
        c for c in cells if yes_or_no(c) is not None or event_in_words(c, endpoint) is not None
    ]
    return bool(known) and len(cells) - len(known) <= 1 and len(cells) <= 6


def _events(fields: Fields, endpoint: str, has_time: bool, found: Findings) -> pd.Series | None:
    event, censored = f"{endpoint}_event", f"{endpoint}_censored"
    stated = fields.settings.columns
    if censored in fields.heading and (event not in fields.heading or stated.get(censored)):
        return _flags(fields, censored, endpoint, one_is_event=False)
    if event in fields.heading:
        heading = fields.heading[event]
        bare_digits = any(yes_or_no(cell) is not None for cell in fields.text(event).dropna())
        if bare_digits and event not in stated and key(heading).endswith("status"):
            if key(heading) == "vitalstatus":
                raise _either_way(fields, endpoint, heading)
            found.note(f"{fields.source}: 1 in {heading!r} is read as an event, 0 as censored.")
        return _flags(fields, event, endpoint, one_is_event=True)
    if not has_time or event in stated:
        return None
    for heading in _possible_flags(fields, endpoint):
        if any(yes_or_no(cell) is not None for cell in fields.text(heading).dropna()):
            raise _either_way(fields, endpoint, heading)
        fields.heading[event] = heading
        return _flags(fields, event, endpoint, one_is_event=True)
    found.note(
        f"{fields.source}: {fields.heading[f'{endpoint}_time']!r} has no column of events, so it "
        f"cannot be analysed as survival. {add_line(fields.line(event, 'COLUMN'))}"
    )
    return None


def _possible_flags(fields: Fields, endpoint: str) -> list[str]:
    """Two-valued columns named after the endpoint, then those named only as a flag."""
    own = re.compile(rf"(cens(or(ed)?)?|cnsr|event|status)?{endpoint}(e|sor|ind|flag|c[en]\w*)?")
    named = [name for name in fields.others() if own.fullmatch(key(name))]
    named += [
        name
        for name in fields.others()
        if re.fullmatch(r"(is)?(cens\w*|cnsr|status|event)", key(name))
    ]
    return [name for name in named if _is_flag(fields, name, endpoint)]


def _either_way(fields: Fields, endpoint: str, heading: str) -> Refusal:
    event, censored = (fields.line(f"{endpoint}_{kind}", heading) for kind in ("event", "censored"))
    return Refusal(
        f"{fields.source}: 1 in the column {heading!r} may mark an event or censoring. "
        f"{add_line(event)} if it marks an event, or `{censored}` if it marks censoring."
    )


def _flags(fields: Fields, field: str, endpoint: str, one_is_event: bool) -> pd.Series:
    def is_event(cell: str) -> bool | None:
        flag = yes_or_no(cell)
        return event_in_words(cell, endpoint) if flag is None else flag == one_is_event

    return fields.decoded(field, is_event, "1 or 0, yes or no, dead or alive, event or censored")

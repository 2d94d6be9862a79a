"""Clinical headings and values as people write them."""

import re

from ici_assets.cohorts.outcomes import RESPONDS
from ici_assets.cohorts.spelling import key, meanings
from ici_assets.reference.gene_panels import WHOLE_EXOME

# Each field's other headings, the likeliest first.
HEADINGS = {
    "sample_id": "sample, sample name, sample identifier, tumor sample barcode, sample barcode, "
    "title, geo accession, run, id, row names, x, unnamed 0",
    "patient_id": "patient, patient identifier, subject id, subject, usubjid, case id, pt id, "
    "participant id, bcr patient barcode, anonpt id",
    "timepoint": "sample treatment, biopsy time, biopsy timepoint, biopsy timing, visit, "
    "visit (pre or on treatment), treatment state",
    "drug": "drugs, ici rx, drug type, drug name, treatment, therapy, tx, trt01p, agent",
    "cancer_type": "tumor type, tumour type, cancer, cancer type abbreviation, primary disease",
    "recist": "bor, bcor, br, best response, best overall response, best resp, irrecist, "
    "best confirmed overall response, treatment best response, recist response, recist 1.1",
    "response": "responder, binary response, objective response, clinical response, "
    "anti-pd-1 response",
    "dcb": "durable clinical benefit, durable benefit",
    "tmb": "tmb nonsynonymous, tmb per mb, tumor mutational burden, tumor mutation burden, btmb, "
    "tumour mutational burden, fmone mutation burden per mb, nonsyn muts, mutation load",
    "gene_panel": "panel",
    "sequenced": "is sequenced",
}

ENDPOINT_NAMES = {
    "os": ("os", "overall survival"),
    "pfs": ("pfs", "progression free survival", "pfi"),
    "dss": ("dss", "disease specific survival"),
}
TIME_ENDINGS = (
    *("time", "days", "months", "weeks", "years", "time days", "time months", "in days"),
    *("in months", "day", "month", "mo", "mos", "", "wk"),
)
OTHER_EVENT_HEADINGS = {"os": ["dead", "death", "vital status"], "pfs": ["progressed"], "dss": []}
for _endpoint, _names in ENDPOINT_NAMES.items():
    _events = [f"{name} {end}" for end in ("event", "status") for name in _names]
    HEADINGS[f"{_endpoint}_time"] = ",".join(f"{n} {end}" for end in TIME_ENDINGS for n in _names)
    HEADINGS[f"{_endpoint}_event"] = ",".join(_events + OTHER_EVENT_HEADINGS[_endpoint])
    HEADINGS[f"{_endpoint}_censored"] = f"{_endpoint} is censored"

RECIST = meanings(
    {
        "CR": "CR, irCR, iCR, complete response, complete remission, complete responder",
        "PR": "PR, irPR, iPR, partial response, partial remission, partial responder",
        "CRPR": "CR/PR, PR/CR, CR or PR, complete or partial response",
        "SD": "SD, irSD, iSD, stable disease, stable, non-CR/non-PD",
        "PD": "PD, irPD, iCPD, POD, progressive disease, progression, progressive, "
        "disease progression, clinical progressive disease, progression of disease",
        "SDPD": "SD/PD, PD/SD, SD or PD",
        "MR": "MR, mixed response, mixed",
        "NE": "NE, not evaluable, non-evaluable, inevaluable, unevaluable, not evaluated",
    }
)
YES_NO = meanings({True: "1, yes, y, true, t", False: "0, no, n, false, f"})
RESPONSE = meanings(
    {
        True: "R, responder, responders, response, responded, responsive",
        False: "NR, non-responder, non-responders, non-response, no response, not responder, "
        "non-responsive",
    }
)
BENEFIT = meanings(
    {
        True: "DCB, benefit, durable benefit, durable clinical benefit, clinical benefit, "
        "durable clinical benefit beyond 6 months",
        False: "NDB, NCB, no DCB, non-DCB, no benefit, no durable benefit, no clinical benefit, "
        "no durable clinical benefit, non-durable benefit",
    }
)
EXOME = ("wes", "wxs", "wgs", "exome", "wholeexome", "wholeexomesequencing")
# The meaning of a cell that is understood, and says neither yes nor no.
NO_ANSWER = object()
TOO_EARLY = key("not reached 6 months follow-up")
DEATH = meanings(
    {
        True: "event, dead, deceased, death, died",
        False: "censored, censor, no event, alive, living",
    }
)
PROGRESSION = meanings(
    {
        True: "event, progressed, progression, recurred, recurred/progressed, relapsed, dead, "
        "deceased, death, died",
        False: "censored, censor, no event, not progressed, no progression, progression free, "
        "disease free",
    }
)
TIMEPOINTS = meanings(
    {
        "pre": "pre, before, baseline, screening, prior, naive",
        "on": "on, during, early on, early during, EDT",
        "post": "post, after, progression, at progression",
    }
)


def recist(cell: str) -> str | None:
    """Also reads "Partial Response (PR)"."""
    return RECIST.get(key(cell)) or RECIST.get(key(re.sub(r"\(\w+\)$", "", cell)))


def yes_or_no(cell: str) -> bool | None:
    if number := re.fullmatch(r"([01])([.,]0+)?", cell):
        return number[1] == "1"
    return YES_NO.get(key(cell)) if cell.isalpha() else None


def panel(cell: str) -> str:
    return WHOLE_EXOME if key(cell) in EXOME else cell


def response(cell: str) -> object:
    if category := recist(cell):
        return RESPONDS.get(category, NO_ANSWER)
    return RESPONSE.get(key(cell), yes_or_no(cell))


def benefit(cell: str) -> object:
    if key(cell) == TOO_EARLY:
        return NO_ANSWER
    return BENEFIT.get(key(cell), yes_or_no(cell))


def timepoint(cell: str) -> str | None:
    return TIMEPOINTS.get(re.sub(r"treatment|therapy|biopsy|tx$|rx$", "", key(cell)))


def event_in_words(cell: str, endpoint: str) -> bool | None:
    """An event that needs no heading to be understood: "Dead", or cBioPortal's "1:DECEASED"."""
    words = PROGRESSION if endpoint == "pfs" else DEATH
    if coded := re.fullmatch(r"([01]) ?:(.+)", cell):
        return words.get(key(coded[2]), coded[1] == "1")
    return words.get(key(cell))

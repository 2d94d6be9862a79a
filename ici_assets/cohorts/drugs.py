"""What a patient was given: generic names, brands, trial codes, classes and combinations."""

import re
import unicodedata
from dataclasses import dataclass

# Name: (targets, a pattern for its other names).
INHIBITORS = {
    "pembrolizumab": ("PDCD1", r"pembro|keytruda|lambrolizumab|mk.?3475"),
    "nivolumab": ("PDCD1", r"nivo|opdivo|opdualag|bms.?936558"),
    "cemiplimab": ("PDCD1", r"libtayo|regn.?2810"),
    "dostarlimab": ("PDCD1", r"jemperli"),
    "retifanlimab": ("PDCD1", r"zynyz"),
    "tislelizumab": ("PDCD1", r"tevimbra"),
    "toripalimab": ("PDCD1", r"loqtorzi"),
    "sintilimab": ("PDCD1", r"tyvyt"),
    "camrelizumab": ("PDCD1", r"shr.?1210"),
    "atezolizumab": ("CD274", r"atezo|tecentriq|mpdl.?3280a?"),
    "durvalumab": ("CD274", r"durva|imfinzi|medi.?4736"),
    "avelumab": ("CD274", r"bavencio"),
    "ipilimumab": ("CTLA4", r"ipi|yervoy"),
    "tremelimumab": ("CTLA4", r"treme|imjudo"),
    "relatlimab": ("LAG3", r"rela|opdualag"),
    "tiragolumab": ("TIGIT", r"mtig7192a"),
}
CLASSES = {
    "anti-PD-(L)1": ("PDCD1 CD274", r"pd.?\(l\).?1|pd.?1 ?(/|or) ?(anti.?)?(pd.?)?l.?1"),
    "anti-PD-1": ("PDCD1", r"pd.?1|pdcd1"),
    "anti-PD-L1": ("CD274", r"pd.?l.?1|cd274"),
    "anti-CTLA-4": ("CTLA4", r"ctla.?4"),
    "anti-LAG-3": ("LAG3", r"lag.?3"),
    "anti-TIGIT": ("TIGIT", r"tigit"),
}
OTHER_TREATMENT = re.compile(
    r"\b(\w+(taxel|platin|tinib|fenib|rubicin)|chemo(therapy)?|placebo|pemetrexed|gemcitabine"
    r"|dacarbazine|temozolomide|etoposide|vinflunine|everolimus|axitinib|pazopanib|bevacizumab)\b"
)
JOINED = re.compile(r"\+|&|\b(plus|and|with|combo|combination)\b")


@dataclass(frozen=True)
class Treatment:
    drug: str
    """Generic names, sorted and joined by " + ". Text that names no known drug is kept."""
    targets: frozenset[str]
    regimen: str | None
    is_control: bool
    """Only drugs known not to be checkpoint inhibitors."""


def treatment(text: str) -> Treatment:
    lower = " ".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())
    agents = {
        name: targets
        for name, (targets, others) in INHIBITORS.items()
        if re.search(rf"\b({name}|{others})\b", lower)
    }
    rest = lower
    for name, (targets, pattern) in CLASSES.items():
        rest, times = re.subn(rf"\b(anti.?|a|\u03b1)?({pattern})\b", " ", rest)
        # In "nivolumab (anti-PD-1)" the class only describes the drug.
        if times and not set(targets.split()) & set(agents.values()):
            agents[name] = targets
    all_targets = frozenset(" ".join(agents.values()).split())
    others = {match[0] for match in OTHER_TREATMENT.finditer(lower)}
    names = sorted({*agents, *others})
    joined = bool(JOINED.search(lower))
    alternatives = bool(re.search(r"\bor\b", lower)) or (
        not others and len(set(agents.values())) == 1  # nobody is given two drugs of one class
    )
    regimen = None
    if joined or (len(names) > 1 and not alternatives):
        regimen = "combination"
    elif names:
        regimen = "alone"
    partly_known = joined and len(names) < 2
    drug = (" + " if regimen == "combination" else " or ").join(names)
    return Treatment(
        drug=lower if partly_known or not names else drug,
        targets=all_targets,
        regimen=regimen,
        is_control=bool(others) and not agents and not partly_known,
    )

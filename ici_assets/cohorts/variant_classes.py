"""The MAF's classes of variant, with the Sequence Ontology's terms and plain words for them."""

import re

from ici_assets.cohorts.spelling import key, meanings

PROTEIN_CHANGING = {
    "Missense_Mutation": "missense, missense variant, nonsynonymous, nonsynonymous SNV",
    "Nonsense_Mutation": "nonsense, stop gained, stopgain",
    "Nonstop_Mutation": "nonstop, stop lost, stoploss",
    "Frame_Shift_Del": "frameshift deletion",
    "Frame_Shift_Ins": "frameshift insertion",
    "Frame_Shift": "frameshift variant",
    "In_Frame_Del": "inframe deletion, nonframeshift deletion",
    "In_Frame_Ins": "inframe insertion, nonframeshift insertion",
    "Splice_Site": "splice, splicing, splice acceptor variant, splice donor variant",
    "Translation_Start_Site": "start lost, startloss, start codon SNP",
}
OTHER_CLASSES = {
    "Silent": "synonymous, synonymous variant, synonymous SNV, stop retained variant",
    "Splice_Region": "splice region variant",
    "Intron": "intronic, intron variant",
    "3'UTR": "3 prime UTR variant, UTR3",
    "5'UTR": "5 prime UTR variant, UTR5",
    "3'Flank": "downstream, downstream gene variant",
    "5'Flank": "upstream, upstream gene variant, promoter",
    "IGR": "intergenic, intergenic variant",
    "RNA": "non coding transcript exon variant",
} | {
    name: name
    for name in (
        *("lincRNA", "Targeted_Region", "Fusion", "Unknown", "large_deletion"),
        *("De_novo_Start_InFrame", "De_novo_Start_OutOfFrame"),
        *("Start_Codon_Del", "Start_Codon_Ins", "Stop_Codon_Del", "Stop_Codon_Ins"),
    )
}
CLASSES = meanings({c: f"{c}, {words}" for c, words in (PROTEIN_CHANGING | OTHER_CLASSES).items()})


def classification(cell: str) -> str | None:
    """Of several consequences, the first is the most severe."""
    return CLASSES.get(key(cell)) or CLASSES.get(key(re.split("[,&;]", cell)[0]))

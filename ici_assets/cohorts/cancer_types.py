"""One vocabulary of cancer types, with TCGA codes and common names as synonyms."""

import re

from ici_assets.cohorts.spelling import key, meanings

SYNONYMS = {
    "adrenocortical": "ACC",
    "bladder": "BLCA, urothelial, bladder urothelial, mUC, urinary bladder",
    "breast": "BRCA, breast invasive, invasive breast, TNBC",
    "cervical": "CESC, cervix, cervical & endocervical",
    "cholangiocarcinoma": "CHOL, bile duct, biliary tract",
    "colorectal": "COAD, READ, COADREAD, CRC, colon, rectum, rectal",
    "endometrial": "UCEC, uterine corpus endometrioid, uterine corpus endometrial",
    "esophageal": "ESCA, oesophageal, esophagus, oesophagus",
    "esophagogastric": "gastroesophageal, oesophagogastric, GEJ",
    "gastric": "STAD, stomach",
    "glioma": "GBM, LGG, glioblastoma, glioblastoma multiforme, brain lower grade glioma",
    "head_and_neck": "HNSC, HNSCC, head neck, head & neck squamous cell",
    "leukemia": "LAML, AML, acute myeloid leukemia, leukaemia",
    "liver": "LIHC, HCC, hepatocellular, liver hepatocellular",
    "lymphoma": "DLBC, DLBCL, diffuse large B-cell lymphoma",
    "melanoma": "SKCM, MEL, cutaneous melanoma, skin cutaneous melanoma",
    "mesothelioma": "MESO",
    "mixed": "pan-cancer, pancan",
    "non_melanoma_skin": "skin non-melanoma",
    "nsclc": "LUAD, LUSC, non-small cell lung, lung adenocarcinoma, lung squamous cell, "
    "squamous lung, non-squamous lung",
    "ovarian": "OV, ovary, ovarian serous cystadenocarcinoma",
    "pancreatic": "PAAD, PDAC, pancreas",
    "pheochromocytoma": "PCPG, pheochromocytoma & paraganglioma",
    "prostate": "PRAD",
    "renal": "KIRC, KIRP, KICH, RCC, ccRCC, kidney, renal cell, renal clear cell, clear cell "
    "renal cell, kidney clear cell, kidney papillary cell, kidney chromophobe",
    "sarcoma": "SARC, soft tissue sarcoma",
    "sclc": "small cell lung",
    "testicular": "TGCT, testicular germ cell",
    "thymoma": "THYM",
    "thyroid": "THCA",
    "unknown_primary": "CUP, of unknown primary",
    "uterine_carcinosarcoma": "UCS",
    "uveal_melanoma": "UVM, ocular melanoma",
}
CANCER_TYPES = meanings({name: f"{name}, {words}" for name, words in SYNONYMS.items()})
FILLER = re.compile(r"\b(metastatic|advanced|cancer|(adeno)?carcinoma|tumou?r)s?\b", re.IGNORECASE)


def cancer_type(text: str) -> str:
    """The vocabulary's name for `text`. A type that it lacks is kept, in lower case."""
    known = CANCER_TYPES.get(key(text)) or CANCER_TYPES.get(key(FILLER.sub("", text)))
    return known or " ".join(text.lower().split())

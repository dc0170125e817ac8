"""Which rows of a network are physical interactions between two proteins."""

import pandas as pd

from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings

_KEEPS = "(--interactions all keeps them)"
NOT_PHYSICAL = f"not a physical protein interaction {_KEEPS}"
NOT_PROTEINS = f"a partner is RNA, DNA, a chemical or a complex {_KEEPS}"

_NUCLEIC_ACID = r"(?:^|[^a-z])(?:[a-z]{1,2}|lnc|linc|sno)?[rd]na(?:[^a-z]|$)|nucleic"
_OTHER_KINDS = (
    # Cytoscape's codes for protein–DNA, reactions, genetic lethality and metabolites
    r"^(?:pd|pr|rc|cr|gl|gi|pm|mp)$|genetic|dosage|phenotyp|synthetic|suppress|epista|predicted|"
    r"functional association|causal|co-?expression|transcriptional|regulat(?:es|ion)|"
    r"tf.target|"
    # Pathway Commons
    r"^controls-|^catalysis-|^chemical-|-controlled-by$|^used-to-produce|^reacts-with|^neighbor-of"
)
_OTHER_PARTNERS = rf"{_NUCLEIC_ACID}|small.?molecule|\bchemical|compound|drug|metabolite"
_OTHER_METHODS = r"-[rd]na\b|(?:chromatin|rna) immunoprec|\bone.hybrid|electrophoretic mobility"
_OTHER_NAMES = (
    r"(?i)^(?:chebi[:_]|chembl|pubchem|drugbank:|cid[ms:]?\d{4}|db\d{5}$|complex:|cpx-\d\d|signor-"
    r"|urs[0-9a-f]{10}|mimat\d|[a-z]{3}-(?:mir|let)-)"
)
_RULES = (
    ("kind", _OTHER_KINDS, NOT_PHYSICAL),
    ("kind", _OTHER_PARTNERS, NOT_PROTEINS),
    ("method", _OTHER_METHODS, NOT_PROTEINS),
    *(
        (f"kind_{end}", rf"{_OTHER_PARTNERS}|complex$|phenotype|stimulus|saccharide", NOT_PROTEINS)
        for end in "ab"
    ),
    *((end, _OTHER_NAMES, NOT_PROTEINS) for end in "ab"),
)


def physical_only(rows: pd.DataFrame, settings: ReadSettings, report: FileReport) -> pd.DataFrame:
    """Drop the rows that are known to be something else. What is not stated passes.

    It goes by those of these columns that are there: the interaction's `kind` and `method`, each
    partner's `kind_a` and `kind_b`, and their names `a` and `b`.
    """
    for column, pattern, reason in _RULES if settings.interactions == "physical" else ():
        if column in rows and not rows[column].str.isdigit().all():
            stated = pd.Series(rows[column].unique())
            if len(other := stated[stated.str.lower().str.contains(pattern)]):
                shown = dict.fromkeys(["a", "b", column])
                rows = report.without(rows, rows[column].isin(other), reason, *shown)
    return rows.drop(columns=["kind", "method", "kind_a", "kind_b"], errors="ignore")

"""Which of a result table's columns hold the genes, the conditions and the statistics."""

import re
from collections import Counter, defaultdict

from bioaxes.data.experiments.columns import Columns
from bioaxes.data.genes import UNKNOWN, GeneIndex
from bioaxes.data.table_rows import plain

Roles = dict[str, int]
"""The column of each role that one comparison has."""

_PERSEUS = "(studentsttest|welchsttest|ttest)?"
ROLES = {
    "statistic": rf"stat|t|tstat(istic)?|z|zscore|normz|scores?|{_PERSEUS}(test)?statistic",
    "fold": rf"(avg|mean)?log2?(fc|foldchanges?|ratio)|lfc|avgdiff|beta|{_PERSEUS}difference",
    "ratio": r"foldchange|fc|ratio[hm][ml]normalized",
    "p": rf"{_PERSEUS}p(vals?|values?)?",
    "log p": rf"(neg|minus)?log(10)?{_PERSEUS}p(val|value)?",
    "q": rf"p(vals?|value)?adj(ust|usted)?|adj(usted)?p(val|value)?|b?fdr|{_PERSEUS}q(val|value)?",
    "genes": r"names|genes?",
}
"""By their `plain` titles in the tables of the `TOOLS`, and of Perseus."""
FLAGS = r"reverse|decoy|(potential)?contaminant|onlyidentifiedbysite"
CONDITIONS = r"cluster|group|bait|condition|contrast|comparison|celltype|list|set"
TOOLS = {
    "MaxQuant": r"(majority)?proteinids",
    "SAINT": r"bfdr|saintscore",
    "MAGeCK": r"negscore|sgrna",
    "DESeq2": r"basemean",
    "limma": r"aveexpr",
    "edgeR": r"logcpm",
    "Seurat": r"pct1",
    "scanpy": r"pvalsadj",
}
"""A title that tells each tool's tables from the others'."""
SYMBOLS = r".*symbol|(prey|external)?gene(name)?s?|names"
IDS = r".*(entrez|ensembl|uniprot|accession).*|(majority)?(gene|protein|orf|locus)s?(ids?)?|ids?"
FURTHER_GENES = r"\s*(?:;|///).*"
"""In a group of proteins or a probe's targets, what follows the leading one."""


def tool_of(columns: Columns) -> str:
    return next((tool for tool, title in TOOLS.items() if columns.titled(title)), "")


def role_of(title: str) -> tuple[str, str]:
    """Return a title's role and the comparison that it names: ('fold', 'KO') for logFC_KO."""
    cuts = list(re.finditer(r"[_.|: ]+", title))
    splits = [(title, "")] + [(title[: cut.start()], title[cut.end() :]) for cut in cuts]
    splits += [(own, rest) for rest, own in splits[1:]]
    for own, rest in sorted(splits, key=lambda split: -len(plain(split[0]))):
        for role, pattern in ROLES.items():
            if re.fullmatch(pattern, plain(own)):
                return role, rest
    return "", ""


def comparisons(columns: Columns) -> dict[str, Roles]:
    """Return the roles of the table's one comparison under '', or those of several by name."""
    found: dict[str, Roles] = defaultdict(dict)
    # MaxQuant's own score and q say whether a protein is there, not whether it changed.
    ignored = columns.titled("score|qvalue") if tool_of(columns) == "MaxQuant" else []
    for at, title in enumerate(columns.titles):
        role, name = role_of(title)
        is_number = at in columns.numeric
        if (
            role
            and at not in ignored
            and (not is_number and name if role == "genes" else is_number)
        ):
            found[name].setdefault(role, at)
    if found.get("", {}).keys() == {"statistic"} and columns.titles[found[""]["statistic"]] == "T":
        del found[""]  # A column for T cells.
    if "" in found:
        return {"": found[""]}
    # One title alone may only look like a role, as T_cells does.
    counts = Counter(role for roles in found.values() for role in roles if role != "genes")
    return {
        name: roles
        for name, roles in found.items()
        if len(roles) > 1 or any(counts[role] > 1 for role in roles)
    }


def gene_share(cells: list[str], index: GeneIndex) -> float:
    names = (re.sub(FURTHER_GENES, "", cell).removesuffix(".0") for cell in cells)
    return sum(index.find(name)[0] != UNKNOWN for name in names) / max(len(cells), 1)


def gene_column(columns: Columns, index: GeneIndex) -> int | None:
    """Choose by the title if its column holds genes, and else by the cells alone."""
    symbols, ids = columns.titled(SYMBOLS), columns.titled(IDS)
    others = columns.titled(f"{CONDITIONS}|{FLAGS}")
    texts = [at for at, cells in enumerate(columns.samples) if cells and at not in columns.numeric]
    varied = [at for at in texts if 4 * len(set(columns.samples[at])) > len(columns.samples[at])]
    # Counts and row numbers pass for Entrez IDs, so numbers need a title or the first place.
    firsts = [at for at in columns.numeric[:2] if _could_be_entrez(columns.samples[at])]
    for choices in symbols + ids, [at for at in varied if at not in others], firsts:
        shares = {at: round(gene_share(columns.samples[at], index), 1) for at in choices}
        if shares and max(shares.values()) > 0.2:
            return max(shares, key=shares.__getitem__)
    return next(iter(symbols + ids + varied), None)  # Perhaps they are of another species.


def _could_be_entrez(cells: list[str]) -> bool:
    counts_up = any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))
    return not counts_up and all(cell.removesuffix(".0").isdigit() for cell in cells)

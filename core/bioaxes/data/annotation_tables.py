"""Finding the columns of a free-form table of genes and terms."""

import re
from collections.abc import Callable

import pandas as pd

from bioaxes.data.ontology import GO_ID
from bioaxes.data.settings import EVIDENCE_CODES
from bioaxes.data.table_rows import Row, plain
from bioaxes.data.tables import Table

NEGATED = r"(?i)(?:^|[| ])NOT(?:$|[|_ ])"
MAX_COLUMNS, SAMPLED = 40, 500

BETWEEN_GENES = r"\s*[,;]\s*"
WEIGHT = r",\d*\.\d+\b"
"""As in Enrichr's TP53,1.0."""
_REMEDY = "Give one gene and one set in each row, or a GMT file."
_GENE = r"gene|symbol|prot|entrez|orf"
_TERM = r"^go|term|pathway|set|module|complex|categor|annotation"
_OTHER_TERMS = r"with|extension|parent|ancestor"
_MEASURE = r"length|score|start|end$|count|size|mass|pmid|pubmed|date|year"
_NAME = r"name|descr|defin"


def table_columns(
    table: Table, header: Row | None, start: int, is_gene: Callable[[str], bool]
) -> tuple[dict[str, int], list[int]]:
    """Return the gene and term columns, and those of name, evidence and qualifier if there are any.
    Also return every column of GO terms: UniProt has one for each aspect.

    Content decides where it can, so that an unusual header cannot switch a filter off.
    """
    sample = table.sample(start)
    if not len(sample.lines):
        return {"gene": 0, "term": 1}, []
    cells = {n: sample.column(n) for n in range(min(sample.widths.max(), MAX_COLUMNS))}
    values = {n: [v for v in column.unique()[:SAMPLED] if v] for n, column in cells.items()}
    values = {n: own for n, own in values.items() if own}
    titles = dict(enumerate(map(plain, header.cells))) if header else {}

    def titled(pattern: str) -> list[int]:
        return [n for n in values if re.search(pattern, titles.get(n, ""))]

    def mostly(fits: Callable[[str], object]) -> list[int]:
        return [n for n, own in values.items() if 2 * sum(bool(fits(v)) for v in own) > len(own)]

    go = list(dict.fromkeys(mostly(GO_ID.match) + mostly(GO_ID.search)))
    go.sort(key=lambda n: n in titled(_OTHER_TERMS))
    found = {
        "evidence": mostly(lambda value: value.upper() in EVIDENCE_CODES)
        + mostly(lambda value: value.startswith("ECO:"))
        if go
        else [],
        "qualifier": titled("qualifier")
        or [n for n, own in values.items() if any(re.match(r"NOT(\||$)", v) for v in own)],
        "taxon": titled("^tax(id|on|onid)$"),
    }
    free = [n for n in values if n not in go and not any(n in taken for taken in found.values())]
    named_genes = [n for n in titled(_GENE) if n not in titled(_TERM)]
    firsts = {n: [re.split(BETWEEN_GENES, value)[0] for value in values[n]] for n in free}
    known = {n: sum(map(is_gene, firsts[n])) for n in free}
    # Lengths and scores pass for Entrez IDs, so numbers count for less, or by their title nothing.
    numbers = [n for n in free if n not in named_genes and all(map(str.isdigit, firsts[n]))]
    trust = dict.fromkeys(free, 1.0) | {n: 0 if n in titled(_MEASURE) else 0.25 for n in numbers}
    gene = max(free, key=lambda n: (known[n] * trust[n], n in named_genes), default=None)
    if gene is not None and go and are_lists(cells[gene]) and are_lists(cells[go[0]]):
        raise table.error(f"its cells list several genes and several terms. {_REMEDY}", start)
    others = [n for n in free if n != gene]
    named = [n for n in titled(_TERM) if n in others]
    named.sort(key=lambda n: (n not in titled("id$|accession"), n in titled(f"{_NAME}|categor")))
    terms = go or named or others * (len(others) == 1)
    if gene is None or not terms:
        raise table.error(
            "cannot tell which columns hold the genes and the terms. Give a gene2go, GAF or GMT "
            "file, or head the two columns 'gene' and 'term'.",
            start,
        )
    own = cells[terms[0]][cells[terms[0]] != ""]
    is_named = not own.str.isdigit().any() and not are_lists(cells[gene])
    if (
        is_named
        and own.nunique() > max(0.9 * len(own), 3)
        and 2 * known.get(terms[0], 0) > len(values[terms[0]])
    ):
        raise table.error(f"it seems to have a column of genes for each set. {_REMEDY}", start)
    names = [n for n in titled(_NAME) if n in others and n != terms[0] and n not in named_genes]
    found["name"] = [n for n in names if _is_constant_within(cells[n], cells[terms[0]])]
    columns = {"gene": gene, "term": terms[0]} | {role: at[0] for role, at in found.items() if at}
    # An evidence code belongs to one term, so other GO IDs in its row say something else.
    further = [] if "evidence" in columns else [n for n in go[1:] if n not in titled(_OTHER_TERMS)]
    return columns, go[:1] + further


def are_lists(cells: "pd.Series[str]") -> bool:
    """Tell whether cells list several names each. A formatted number such as 7,157 is no list."""
    some = cells[:SAMPLED].str.replace(WEIGHT, "", regex=True)
    has_several = some.str.contains(BETWEEN_GENES) & ~some.str.fullmatch(r"\d{1,3}(,\d{3})+")
    return bool(has_several.mean() > 0.3)


def _is_constant_within(column: "pd.Series[str]", groups: "pd.Series[str]") -> bool:
    return bool(column.groupby(groups.to_numpy()).nunique().max() == 1)

"""Finding the columns of a free-form table of genes and terms."""

import re
from collections.abc import Callable

import pandas as pd

from bioaxes.data.ontology import GO_ID
from bioaxes.data.rows import Row, plain
from bioaxes.data.settings import EVIDENCE_CODES
from bioaxes.data.tables import Table

NEGATED = r"(?i)(?:^|[| ])NOT(?:$|[|_ ])"
MAX_COLUMNS, SAMPLED = 40, 500

_GENE = r"gene|symbol|prot|entrez|orf"
_TERM = r"^go|term|pathway|set|module|complex|categor|annotation"
_NAME = r"name|descr|defin"


def table_columns(
    table: Table, header: Row | None, start: int, is_gene: Callable[[str], bool]
) -> dict[str, int]:
    """Return the gene and term columns, and those of name, evidence and qualifier if there are any.

    Content decides where it can, so that an unusual header cannot switch a filter off.
    """
    sample = table.sample(start)
    if not len(sample.lines):
        return {"gene": 0, "term": 1}
    cells = {n: sample.column(n) for n in range(min(sample.widths.max(), MAX_COLUMNS))}
    values = {n: [v for v in column.unique()[:SAMPLED] if v] for n, column in cells.items()}
    values = {n: own for n, own in values.items() if own}
    titles = dict(enumerate(map(plain, header.cells))) if header else {}

    def titled(pattern: str) -> list[int]:
        return [n for n in values if re.search(pattern, titles.get(n, ""))]

    def mostly(fits: Callable[[str], object]) -> list[int]:
        return [n for n, own in values.items() if 2 * sum(bool(fits(v)) for v in own) > len(own)]

    go = mostly(GO_ID.match) or mostly(GO_ID.search)
    found = {
        "evidence": mostly(lambda value: value.upper() in EVIDENCE_CODES) if go else [],
        "qualifier": titled("qualifier")
        or [n for n, own in values.items() if any(re.match(r"NOT(\||$)", v) for v in own)],
        "taxon": titled("^tax(id|on|onid)$"),
    }
    if not found["evidence"] and mostly(lambda value: value.startswith("ECO:")):
        raise table.error("its evidence is in ECO codes, as in GPAD. Give the GAF instead.", start)
    free = [n for n in values if n not in go and not any(n in taken for taken in found.values())]
    named_genes = [n for n in titled(_GENE) if n not in titled(_TERM)]
    gene = max(free, key=lambda n: (sum(map(is_gene, values[n])), n in named_genes), default=None)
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
    names = [n for n in titled(_NAME) if n in others and n != terms[0] and n not in named_genes]
    found["name"] = [n for n in names if _is_constant_within(cells[n], cells[terms[0]])]
    return {"gene": gene, "term": terms[0]} | {role: own[0] for role, own in found.items() if own}


def _is_constant_within(column: "pd.Series[str]", groups: "pd.Series[str]") -> bool:
    return bool(column.groupby(groups.to_numpy()).nunique().max() == 1)

"""Finding a gene that was named, and saying why one cannot be found."""

from functools import cache, lru_cache

import numpy as np

from bioaxes.arrays import Array
from bioaxes.data.gene_tables import shipped_table
from bioaxes.data.genes import AMBIGUOUS, BY_SYNONYM, OUTSIDE, UNKNOWN
from bioaxes.data.report import FileReport
from bioaxes.data.taxa import SPECIES
from bioaxes.similarity.corpus import Corpus

MOST_NAMESAKES = 8


def find_rows(corpus: Corpus, names: list[str], report: FileReport | None = None) -> Array:
    """Return each name's row; or UNKNOWN, AMBIGUOUS, or OUTSIDE for a real gene that has none."""
    index, rows = corpus.index, np.full(len(names), AMBIGUOUS)
    clear = np.flatnonzero([not _differs_only_in_case(corpus, name) for name in names])
    account = report or FileReport(role="", file="")
    rows[clear] = index.resolve([names[at] for at in clear.tolist()], account)
    if corpus.taxon == SPECIES["human"]:
        for at in np.flatnonzero(rows == UNKNOWN).tolist():
            rows[at] = OUTSIDE if names[at] in _mouse_genes_in_capitals() else UNKNOWN
    return rows


def _differs_only_in_case(corpus: Corpus, name: str) -> bool:
    """TCEAL1 is p21 and CDKN1A is P21, but nobody means the difference."""
    index = corpus.index
    if index.is_official(name) or index.find(name)[1] != BY_SYNONYM or index.minds_case:
        return False
    return len(namesakes(corpus, name)) > 1


@cache
def _mouse_genes_in_capitals() -> frozenset[str]:
    """The built-in human genes all code for proteins. Mouse's show that MALAT1 is a gene too."""
    return frozenset(gene.symbol.upper() for gene in shipped_table().read(SPECIES["mouse"]))


def namesakes(corpus: Corpus, name: str) -> list[int]:
    """Return the rows of the genes that have this name, in any letter case."""
    return _by_name(corpus).get(name.lower(), [])[:MOST_NAMESAKES]


@lru_cache(maxsize=4)
def _by_name(corpus: Corpus) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    for row, gene in enumerate(corpus.index.genes):
        for name in {name.lower() for name in (gene.symbol, *gene.synonyms) if name}:
            rows.setdefault(name, []).append(row)
    return rows


def with_namesakes(corpus: Corpus, name: str) -> str:
    """Return 'PD1 (PDCD1, SNCA or SPATA2)'."""
    symbols = corpus.symbols[namesakes(corpus, name)].tolist()
    return f"{name} ({either(symbols)})" if len(symbols) > 1 else name


def either(options: list[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"


def why_not_found(corpus: Corpus, name: str, code: int) -> str:
    """Explain a negative code of `find_rows`, with what to do."""
    name, is_human = name[:40], corpus.taxon == SPECIES["human"]
    if code == OUTSIDE:
        problem = f"{name} is a real gene, but has no annotation in this run, and so no score."
        return problem + " The built-in human annotations cover only genes for proteins." * is_human
    if code == AMBIGUOUS:
        genes = corpus.genes[["symbol", "name"]].iloc[namesakes(corpus, name)].to_numpy()
        options = [f"{symbol} ({title})" if title else symbol for symbol, title in genes]
        choice = either(options) if len(options) > 1 else "its current symbol, or an ID"
        return f"Several genes are called '{name}'. Give {choice}."
    example = corpus.symbols[corpus.annotated[0]]
    problem = f"This run has no gene '{name}'. Give a symbol or an ID, such as {example}."
    return problem + " Most non-coding RNAs are not among the built-in genes." * is_human

"""From a gene, term, keyword or number to the axes that it belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.geometry import FAR_OUT
from bioaxes.semantics.keywords import mentions

LONGEST_QUERY = 200


@dataclass(frozen=True)
class Hit:
    kind: Literal["axis", "gene", "term"]
    title: str
    detail: str
    axis: int | None
    """None for a gene or term that is on no axis."""
    highlight: str = ""


def search(atlas: Atlas, query: str) -> list[Hit]:
    """Return the best hits: exact names first, then whatever contains the words."""
    query = " ".join(query[:LONGEST_QUERY].split())
    if not query:
        return []
    exact, loose = _genes(atlas, query)
    terms = atlas.terms[_contains(atlas.terms["name"] + " " + atlas.terms["term"], query)]
    hits = [
        *_numbered(atlas, query),
        *_gene_hits(exact.head(3)),
        *_further_axes(atlas, exact.head(1)),
        *_term_hits(terms[terms["term"].str.lower() == query.lower()]),
        *islice(_axes(atlas, terms, query), 5),
        *_term_hits(terms.sort_values(["support_q", "overlap_p"]).head(4)),
        *_gene_hits(loose.head(4)),
    ]
    return list(dict.fromkeys(hits))


def lit_terms(atlas: Atlas, axis: int, highlight: str) -> list[str]:
    """Return those of an axis's terms that are behind a keyword, or that a term ID names."""
    if not highlight:
        return []
    terms = atlas.terms_of(axis)[["term", "name"]].to_numpy()
    return [term for term, name in terms if term == highlight or mentions(name, highlight)]


def lit_genes(atlas: Atlas, axis: int, highlight: str) -> list[str]:
    """Return the gene that is named, or else those that are behind a keyword or term."""
    genes = atlas.genes_of(axis)
    named = genes["gene"][(genes["gene"] == highlight) | (genes["symbol"] == highlight)]
    if len(named) or not highlight:
        return named.tolist()
    terms = atlas.terms.index[atlas.terms["term"].isin(lit_terms(atlas, axis, highlight))]
    annotated = genes.index.isin(atlas.dataset.term_genes[terms].indices)
    described = [mentions(text, highlight) for text in atlas.dataset.gene_texts[genes.index]]
    return genes["gene"][annotated | described].tolist() if len(genes) else []


def _contains(texts: "pd.Series[str]", query: str) -> "pd.Series[bool]":
    """Tell which texts have a word that starts like each word of the query."""
    found = pd.Series(True, texts.index)
    for word in query.split():
        found &= texts.str.contains(rf"(?:^|\W){re.escape(word)}", case=False)
    return found


def _numbered(atlas: Atlas, query: str) -> Iterator[Hit]:
    number = re.fullmatch(r"(?i)(?:axis ?|#)?([0-9]{1,6})", query)
    if number and (axis := int(number[1])) in atlas.axes.index:
        yield Hit("axis", atlas.axis(axis)["label"], "", axis)


def _genes(atlas: Atlas, query: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the genes with exactly this name, and those that only resemble it."""
    genes, symbols = atlas.genes, atlas.genes["symbol"].str.lower()
    tiers = (
        (genes["symbol"] == query) | (genes["gene"] == query) | (genes["entrez"] == query),
        symbols == query.lower(),
    )
    resembling = (
        genes["synonyms"].str.contains(rf"(?:^|\|){re.escape(query)}(?:\||$)", case=False),
        symbols.str.startswith(query.lower()),
        _contains(genes["name"], query),
    )
    exact, loose = (pd.concat([genes[tier] for tier in group]) for group in (tiers, resembling))
    return exact, loose


def _axes(atlas: Atlas, terms: pd.DataFrame, query: str) -> Iterator[Hit]:
    """Rank axes: supported ones first, then by how much of them is about the query."""
    axes = atlas.axes.assign(matching=terms["axis"].value_counts().reindex(atlas.axes.index))
    axes["matching"] = axes["matching"].fillna(0).astype(int)
    labelled = _contains(axes["label"], query)
    axes["weight"] = (axes["matching"] + labelled) * (1 + labelled)
    axes["weak"] = axes["support"] != support.SUPPORTED
    ranked = axes[axes["weight"] > 0].sort_values(["weak", "weight"], ascending=[True, False])
    for axis, label, matching, count in ranked[["axis", "label", "matching", "terms"]].to_numpy():
        detail = f"{matching} of {count} terms match" if matching else ""
        yield Hit("axis", label, detail, axis, query if lit_terms(atlas, axis, query) else "")


def _gene_hits(genes: pd.DataFrame) -> Iterator[Hit]:
    for gene, symbol, name, axis in genes[["gene", "symbol", "name", "axis"]].to_numpy():
        yield Hit("gene", symbol, name, None if pd.isna(axis) else int(axis), gene)


def _further_axes(atlas: Atlas, genes: pd.DataFrame) -> Iterator[Hit]:
    """Find the supported axes, besides its own, on which a gene lies far out."""
    supported = atlas.axes[atlas.axes["support"] == support.SUPPORTED]
    for row, symbol, own in zip(genes.index, genes["symbol"], genes["loading"], strict=True):
        coordinates = pd.Series(
            atlas.coordinates[[row]].toarray()[0, supported.index], supported.index
        )
        further = coordinates[(coordinates < own) & (coordinates >= FAR_OUT * own)].nlargest(3)
        for axis, value in zip(further.index.tolist(), further, strict=True):
            detail = f"{symbol} also loads here: {value:.1f}, against {own:.1f} on its own axis"
            yield Hit("axis", supported["label"][axis], detail, axis)


def _term_hits(terms: pd.DataFrame) -> Iterator[Hit]:
    for term, name, axis in terms[["term", "name", "axis"]].to_numpy():
        yield Hit(
            "term", name, "" if term == name else term, None if pd.isna(axis) else int(axis), term
        )

"""From a gene, term, keyword or number to the axes that it belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np
import pandas as pd

from bioaxes.arrays import row_sizes
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.common_ground import common_ground, has_own_terms
from bioaxes.axes.geometry import FAR_OUT
from bioaxes.axes.neighbourhood import axes_with, genes_around, has_whole_name, ranked_axes
from bioaxes.semantics.keywords import mentions

LONGEST_QUERY = 200
GOOD_FIT = 0.4
"""The F1 from which a set, though it names no axis, leads to one."""


@dataclass(frozen=True)
class Hit:
    kind: Literal["axis", "gene", "term"]
    title: str
    detail: str
    axis: int | None
    """None for a gene or term that is on no axis."""
    highlight: str = ""
    is_member: bool = False
    """Whether a gene is a member of the axis, and not only near it."""


def search(atlas: Atlas, query: str) -> list[Hit]:
    """Return the best hits: exact names first, then whatever contains the words."""
    query = " ".join(query[:LONGEST_QUERY].split())
    if not query:
        return []
    exact, loose = _genes(atlas, query)
    terms = atlas.terms[_contains(atlas.terms["name"] + " " + atlas.terms["term"], query)]
    hits = [
        *_numbered(atlas, query),
        *_gene_hits(atlas, exact.head(3)),
        *islice(_further_axes(atlas, exact.head(1)), 4),
        *_term_hits(terms[terms["term"].str.lower() == query.lower()]),
        *islice(_axes(atlas, terms, query), 5),
        *_term_hits(terms.sort_values(["support_q", "overlap_p"]).head(4)),
        *_gene_hits(atlas, loose.head(4)),
    ]
    return list(dict.fromkeys(hits))


def lit_terms(atlas: Atlas, axis: int, highlight: str) -> list[str]:
    """Return the terms behind a keyword, or with an ID, of those that an axis shows."""
    if not highlight:
        return []
    terms = atlas.terms_of(axis)[["term", "name"]]
    if not has_own_terms(atlas.axis(axis)):
        shared = common_ground(atlas, axis)
        if shared.kind != "partners":
            terms = pd.concat([terms, shared.rows[["term", "name"]]]).drop_duplicates("term")
    pairs = terms.to_numpy()
    return [term for term, name in pairs if term == highlight or mentions(name, highlight)]


def lit_genes(atlas: Atlas, axis: int, highlight: str) -> list[str]:
    """Return the gene that is named, or else those that are behind a keyword or term."""
    if not highlight:
        return []
    genes = genes_around(atlas, axis)
    named = genes["gene"][(genes["gene"] == highlight) | (genes["symbol"] == highlight)]
    if len(named):
        return named.tolist()
    terms = atlas.terms.index[atlas.terms["term"].isin(lit_terms(atlas, axis, highlight))]
    annotated = genes.index.isin(atlas.dataset.term_genes[terms].indices)
    described = [mentions(text, highlight) for text in atlas.dataset.gene_texts[genes.index]]
    return genes["gene"][annotated | described].tolist()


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
    """Rank axes: supported ones first, then by their label, by sets that fit them, and by terms."""
    axes, fits = ranked_axes(atlas), _fitting_sets(atlas, query)
    matching = terms["axis"].value_counts().reindex(axes.index, fill_value=0).astype(int)
    is_labelled, is_fit = _contains(axes["label"], query), axes.index.isin(fits.index)
    is_whole = is_labelled & has_whole_name(axes)
    keys = {
        "is_supported": axes["support"] == support.SUPPORTED,
        "is_exact": axes["label"].str.lower() == query.lower(),
        "is_whole": is_whole,
        "is_labelled": is_labelled,
        "fit": fits["merit"].reindex(axes.index, fill_value=0) * ~is_labelled,
        "weight": (matching + is_labelled) * (1 + is_labelled) * ~is_whole,
    }
    ranked = axes.assign(**keys)[is_labelled | is_fit | (matching > 0)]
    ranked = ranked.sort_values(list(keys), ascending=False, kind="stable")
    for axis, label, members, count in ranked[["axis", "label", "members", "terms"]].to_numpy():
        detail = f"{members} members"
        if axis in fits.index and not is_labelled[axis]:
            detail = f"{fits['shared'][axis]} of {detail} are in “{fits['name'][axis]}”"
        elif matching[axis]:
            detail += f"; {matching[axis]} of {count} terms match"
        is_lit = matching[axis] and not is_whole[axis] and lit_terms(atlas, axis, query)
        yield Hit("axis", label, detail, axis, query if is_lit else "")


def _fitting_sets(atlas: Atlas, query: str) -> pd.DataFrame:
    """Return, by axis, the set with the query in its name that fits the members best."""
    naming, membership = atlas.dataset.naming_sets, atlas.membership
    rows = np.flatnonzero(_contains(naming.sets["name"], query))
    genes = naming.genes[rows]
    shared = (genes.astype(np.int32) @ membership.astype(bool).T).tocoo()
    f1 = 2 * shared.data / (row_sizes(genes)[shared.row] + row_sizes(membership)[shared.col])
    good = np.flatnonzero((f1 >= GOOD_FIT) & (shared.data > 2))
    sets, counts = naming.sets.take(rows[shared.row[good]]), shared.data[good]
    # A complex or a place says what a machine is; a process may only be something that it serves.
    merit = f1[good] * np.sqrt(counts) * np.where(sets["source"] == "GO CC", 2, 1)
    fits = sets.assign(shared=counts, merit=merit).set_axis(shared.col[good])
    fits = fits.sort_values(["merit", "term"], ascending=[False, True], kind="stable")
    return fits[~fits.index.duplicated()]


def _gene_hits(atlas: Atlas, genes: pd.DataFrame) -> Iterator[Hit]:
    columns = genes[["gene", "symbol", "name", "axis"]].to_numpy()
    for row, (gene, symbol, name, nearest) in zip(genes.index, columns, strict=True):
        own = axes_with(atlas, row).index
        axis = own[0] if len(own) else nearest
        yield Hit("gene", symbol, name, None if pd.isna(axis) else int(axis), gene, len(own) > 0)


def _further_axes(atlas: Atlas, genes: pd.DataFrame) -> Iterator[Hit]:
    """Find a gene's other memberships, and then the supported axes on which it lies far out."""
    for row, gene in zip(genes.index, genes.to_dict("records"), strict=True):
        own, symbol = axes_with(atlas, row), gene["symbol"]
        for axis, label in own[["axis", "label"]].to_numpy()[1:]:
            yield Hit("axis", label, f"{symbol} is a member here too", axis, gene["gene"], True)
        others = atlas.axes[atlas.axes["support"] == support.SUPPORTED].index.difference(own.index)
        others = others if len(own) else others.difference([gene["axis"]])
        coordinates = pd.Series(atlas.coordinates[[row]].toarray()[0, others], others)
        far_out = coordinates[(coordinates > 0) & (coordinates >= FAR_OUT * gene["loading"])]
        for axis in far_out.nlargest(3).index.tolist():
            yield Hit("axis", atlas.axes["label"][axis], f"{symbol} is near, not a member", axis)


def _term_hits(terms: pd.DataFrame) -> Iterator[Hit]:
    for term, name, axis in terms[["term", "name", "axis"]].to_numpy():
        yield Hit(
            "term", name, "" if term == name else term, None if pd.isna(axis) else int(axis), term
        )

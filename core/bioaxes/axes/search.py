"""From a gene, term, keyword or number to the axes that it belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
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
from bioaxes.semantics.keywords import mentions, stem, words

LONGEST_QUERY = 400
SHORTEST_START = 5
"""The letters from which the start of a word lights it up."""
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
    pattern = Pattern.of(atlas, query)
    exact, aliased, loose = _genes(atlas, query, pattern)
    terms = atlas.terms[pattern.finds(atlas.terms["name"] + " " + atlas.terms["term"])]
    named = terms[(terms["term"].str.lower() == query.lower()) | _is_named(terms["name"], query)]
    axes = list(islice(_axes(atlas, terms, query, pattern), 5))
    has_label = pattern.finds(atlas.axes["label"]).any()
    hits = [
        *_numbered(atlas, query),
        *_gene_hits(atlas, exact.head(3)),
        # A term that is attached to no axis has only a profile, so an axis of that name leads.
        *_term_hits(named.dropna(subset="axis")),
        *(hit for hit in axes if hit.title.lower() == query.lower()),
        *_term_hits(named),
        *islice(_further_axes(atlas, exact.head(1)), 4),
        # A synonym such as BAF is more often meant as the complex, if one is called so.
        *_gene_hits(atlas, aliased.head(0 if has_label else 3)),
        *axes,
        *_term_hits(terms.sort_values(["support_q", "overlap_p"]).head(4)),
        *_gene_hits(atlas, pd.concat([aliased, loose]).head(4)),
    ]
    return list(dict.fromkeys(hits))


@lru_cache(maxsize=4)
def word_forms(atlas: Atlas) -> dict[str, set[str]]:
    """Return the words of an atlas's names, in lower case, by their stem."""
    names = atlas.terms["name"], atlas.dataset.naming_sets.sets["name"], atlas.genes["name"]
    forms: dict[str, set[str]] = {}
    for word in set(words(" ".join(pd.concat([*names, atlas.axes["label"]]).tolist()))):
        forms.setdefault(stem(word), set()).add(word.lower())
    return forms


@dataclass(frozen=True)
class Pattern:
    """Finds texts with, for each word of a query, a form of it or a word that it starts."""

    parts: list[str]

    @classmethod
    def of(cls, atlas: Atlas, query: str) -> "Pattern":
        def part(word: str) -> str:
            forms = sorted(word_forms(atlas).get(stem(word), ()))
            either = "|".join([re.escape(word), *(rf"{form}\b" for form in forms)])
            return rf"(?:^|\W)(?:{either})"

        return cls([part(word) for word in query.lower().split()])

    def finds(self, texts: "pd.Series[str]") -> "pd.Series[bool]":
        found = texts
        for part in self.parts:
            found = found[found.str.contains(part, case=False)]
        return pd.Series(texts.index.isin(found.index), texts.index)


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
    whole = [term for term, name in pairs if term == highlight or mentions(name, highlight)]
    if whole or len(highlight) < SHORTEST_START:
        return whole
    return [term for term, name in pairs if re.search(rf"(?i)\b{re.escape(highlight)}", name)]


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


def _is_named(names: "pd.Series[str]", query: str) -> "pd.Series[bool]":
    """Tell which names are the query or, if none is, differ from it only in their words' forms."""
    is_same = names.str.lower().str.split().str.join(" ") == query.lower()
    if is_same.any() or names.empty:
        return is_same
    wanted = [stem(word) for word in query.lower().split()]
    return names.map(lambda name: [stem(word) for word in name.lower().split()] == wanted)


def _numbered(atlas: Atlas, query: str) -> Iterator[Hit]:
    number = re.fullmatch(r"(?i)(?:axis ?|#)?([0-9]{1,6})", query)
    if number and (axis := int(number[1])) in atlas.axes.index:
        yield Hit("axis", atlas.axis(axis)["label"], "", axis)


def _genes(atlas: Atlas, query: str, pattern: Pattern) -> list[pd.DataFrame]:
    """Return the genes with exactly this name, with this synonym, and with a name like it."""
    genes, symbols = atlas.genes, atlas.genes["symbol"].str.lower()
    exact = [
        (genes["symbol"] == query) | (genes["gene"] == query) | (genes["entrez"] == query),
        symbols == query.lower(),
        genes["name"].str.lower() == query.lower(),
    ]
    aliased = [genes["synonyms"].str.contains(rf"(?:^|\|){re.escape(query)}(?:\||$)", case=False)]
    loose = [symbols.str.startswith(query.lower()), pattern.finds(genes["name"])]
    return [pd.concat([genes[tier] for tier in tiers]) for tiers in (exact, aliased, loose)]


def _axes(atlas: Atlas, terms: pd.DataFrame, query: str, pattern: Pattern) -> Iterator[Hit]:
    """Rank axes: by an exact label, support, a whole name, sets that fit, labels and terms."""
    axes, fits = ranked_axes(atlas), _fitting_sets(atlas, pattern)
    matching = terms["axis"].value_counts().reindex(axes.index, fill_value=0).astype(int)
    is_labelled, is_fit = pattern.finds(axes["label"]), axes.index.isin(fits.index)
    is_whole = is_labelled & has_whole_name(axes)
    keys = {
        "is_exact": axes["label"].str.lower() == query.lower(),
        "is_supported": axes["support"] == support.SUPPORTED,
        "is_whole": is_whole,
        # A label such as "Telomeric region: RPA1, …" says less than a set that fits as a whole.
        "fit": fits["merit"].reindex(axes.index, fill_value=0) * ~is_whole,
        "is_labelled": is_labelled,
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
        yield Hit("axis", label, detail, axis, query)


def _fitting_sets(atlas: Atlas, pattern: Pattern) -> pd.DataFrame:
    """Return, by axis, the set with the query in its name that fits the members best."""
    naming, membership = atlas.dataset.naming_sets, atlas.membership
    rows = np.flatnonzero(pattern.finds(naming.sets["name"]))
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

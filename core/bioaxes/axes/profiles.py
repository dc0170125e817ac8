"""One gene's axes and suggested functions, and one term's profile over the axes."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_members
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.geometry import inverse_gram
from bioaxes.axes.neighbourhood import axes_with
from bioaxes.axes.suggestions import METHODS, SHOWN, Voters
from bioaxes.errors import SettingError

_ABOUT = ["axis", "label", "support", "support_q", "stability"]


@dataclass(frozen=True)
class GeneProfile:
    gene: "pd.Series[Any]"
    axes: pd.DataFrame
    """The axes that it is a `member` of, then those that it is only near, each by coordinate."""
    terms: pd.DataFrame
    """Its own terms, the most specific first."""
    suggestions: pd.DataFrame
    """Terms that it lacks, with the precision measured at such a score."""
    method: str


@dataclass(frozen=True)
class TermProfile:
    term: "pd.Series[Any]"
    axes: pd.DataFrame
    """Every axis by the term's coordinate, with how many of its genes are `members` and on it."""
    genes: pd.DataFrame
    """Members first, by the first of those axes that each is a `member_of`; then the others."""
    is_two_sided: bool


def best_method(atlas: Atlas) -> str:
    """Return the method of suggesting that did best on this run's hidden genes."""
    measured = atlas.suggestion_test["methods"]
    return str(max(measured, key=lambda name: measured[name]["precision"], default="axes"))


def precision_table(atlas: Atlas) -> pd.DataFrame:
    """Return how often each method's first suggestion, and its first ten, were right."""
    found = atlas.suggestion_test["methods"]
    rows = [(name, found[name]["first_precision"], found[name]["precision"]) for name in found]
    return pd.DataFrame(rows, columns=["method", "first_precision", "precision"])


def gene_profile(atlas: Atlas, gene: str, *, method: str | None = None) -> GeneProfile:
    """Describe a gene. Suggestions are ranked by `method`, and by default by the best one."""
    row, _ = atlas.dataset.gene_index.find(gene.strip())
    if row < 0:
        problem = f"'{gene[:40]}' names no single gene of this network. Try its symbol or ID."
        raise SettingError(problem, field="gene")
    if method not in (None, *METHODS):
        raise SettingError(f"Choose the method from {', '.join(METHODS)}.", field="method")
    coordinates = pd.Series(atlas.coordinates[[row]].toarray()[0], name="coordinate")
    weights = axes_with(atlas, row)["weight"]
    is_member = atlas.axes.index.isin(weights.index)
    axes = atlas.axes[_ABOUT].assign(member=is_member, weight=weights, coordinate=coordinates)
    axes = axes[is_member | (axes["coordinate"] != 0)]
    own = atlas.dataset.term_genes[:, [row]].nonzero()[0]
    method = method or best_method(atlas)
    return GeneProfile(
        atlas.genes.iloc[row],
        axes.sort_values(["member", "coordinate"], ascending=False, kind="stable"),
        atlas.terms.iloc[own].sort_values("genes", kind="stable"),
        _suggestions(atlas, row, own, method),
        method,
    )


@lru_cache(maxsize=2)
def _voters(atlas: Atlas) -> Voters:
    return Voters(atlas.dataset.term_genes, atlas.dataset.adjacency, atlas.coordinates)


def _suggestions(atlas: Atlas, row: int, own: Array, method: str) -> pd.DataFrame:
    voters = _voters(atlas)
    scores = {name: found[:, 0] for name, found in voters.scores(np.array([row])).items()}
    ranked = np.argsort(-scores[method], kind="stable")
    ranked = ranked[(scores[method][ranked] > 0) & ~np.isin(voters.terms[ranked], own)][:SHOWN]
    measured, precision = atlas.suggestion_test["methods"].get(method), np.nan
    if measured:
        curve = measured["scores"], measured["precision_by_score"]
        precision = np.interp(scores[method][ranked], *curve)
    axis = (voters.axis_shares[ranked] * voters.weights[[row]].toarray()).argmax(axis=1)
    partners = voters.members[ranked][:, row_members(atlas.dataset.adjacency, row)].sum(axis=1)
    table = atlas.terms.iloc[voters.terms[ranked]][["term", "name"]].assign(
        score=scores[method][ranked], precision=precision, partners=partners.astype(int), axis=axis
    )
    return table.join(atlas.axes[["label", "support", "support_q"]], on="axis")


def term_profile(atlas: Atlas, term: str) -> TermProfile:
    """Describe a term, given by its ID or its name."""
    terms, wanted = atlas.terms, term.strip().lower()
    rows = np.flatnonzero(
        (terms["term"].str.lower() == wanted) | (terms["name"].str.lower() == wanted)
    )
    if not len(rows):
        problem = f"'{term[:60]}' is not among this run's terms, which are {atlas.annotation_type} "
        problem += "with enough genes in the network. Check its ID or its whole name."
        raise SettingError(problem, field="term")
    members = row_members(atlas.dataset.term_genes, rows[0])
    genes = atlas.genes.iloc[members].sort_values("loading", ascending=False, kind="stable")
    coordinates = atlas.stored_basis[members].sum(axis=0, dtype=np.float64) @ _inverse_gram(atlas)
    holds = atlas.membership[:, genes.index].astype(bool)
    axes = atlas.axes[_ABOUT].assign(
        coordinate=pd.Series(coordinates),
        members=pd.Series(holds.sum(axis=1)),
        genes=pd.Series(atlas.own_genes[:, members].sum(axis=1)),
    )
    is_two_sided = atlas.settings.sides == "two"
    ranked = axes.sort_values(
        "coordinate", ascending=False, key=abs if is_two_sided else None, kind="stable"
    )
    ranks = pd.Series(range(len(ranked)), ranked.index, dtype=float)
    first = pd.Series(ranked.index[holds[ranked.index].argmax(axis=0)], genes.index, "Int64")
    genes = genes.assign(member_of=first.where(holds.sum(axis=0) > 0))
    by_axis = ranks.reindex(genes["member_of"].fillna(genes["axis"])).to_numpy()
    genes = genes.iloc[np.lexsort((by_axis, genes["member_of"].isna()))]
    return TermProfile(terms.iloc[rows[0]], ranked, genes, is_two_sided)


@lru_cache(maxsize=2)
def _inverse_gram(atlas: Atlas) -> Array:
    """Return pinv(BᵀB), which turns a term's summed loadings into the test's coordinates."""
    return inverse_gram(atlas.stored_basis)

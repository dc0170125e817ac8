"""Matching the axes of two runs: by genes within a species, by terms across species."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, incidence
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.errors import SettingError

By = Literal["genes", "terms"]
MATCH, SPLIT, MERGE, ONLY_FIRST, ONLY_SECOND = RELATIONS = (
    "match",
    "split",
    "merge",
    "only in first",
    "only in second",
)
SHUFFLES = 19
"""Beating all of them has a chance of 1 in 20."""
WEAKEST = {"genes": 0.4, "terms": 0.25}
AXES_PER_GENE = 5
EXAMPLES = 12


@dataclass(frozen=True)
class Comparison:
    first: Atlas
    second: Atlas
    by: By
    common: int
    """The number of genes or terms that both runs have."""
    pairs: pd.DataFrame
    """One row for each link between two axes, and for each axis that has none."""
    best: Array
    """The similarity of each compared axis of the first run to its nearest in the second."""
    chance: Array
    """The same for shuffles × axes, with the second run's genes shuffled."""

    @property
    def counts(self) -> dict[str, int]:
        """The number of each relation. A split or a merge counts once, not once a link."""
        ends = {MERGE: "other_axis", ONLY_SECOND: "other_axis"}
        return {name: self.chosen(name)[ends.get(name, "axis")].nunique() for name in RELATIONS}

    def chosen(self, relation: str) -> pd.DataFrame:
        return self.pairs if relation == "all" else self.pairs[self.pairs["relation"] == relation]


@dataclass(frozen=True)
class _Vectors:
    """The two runs' axes over what the runs have in common, as items × axes."""

    names: Array
    first: Sparse
    second: Sparse
    shuffled: Callable[[np.random.Generator], Sparse]
    compared: tuple[Array, Array]


@lru_cache(maxsize=4)
def compare(first: Atlas, second: Atlas, *, by: By | None = None) -> Comparison:
    """Link each axis to its nearest in the other run, if they are more alike than by chance.

    By terms, only supported axes are compared: the terms of the others could be chance.
    """
    taxa = {first.dataset.report.taxon, second.dataset.report.taxon} - {None}
    if by not in (None, "genes", "terms"):
        raise SettingError("Compare by genes or by terms.", field="by")
    if by == "genes" and len(taxa) > 1:
        raise SettingError("Runs of two species share no genes. Compare by terms.", field="by")
    by = by or ("genes" if len(taxa) < 2 and len(_common_genes(first, second)[0]) else "terms")
    vectors = (_by_genes if by == "genes" else _by_terms)(first, second)
    if not len(vectors.names):
        raise SettingError(f"The runs have no {by} in common. Choose another run.", field="other")
    (own, other), rng = vectors.compared, np.random.default_rng(0)
    if not len(own) or not len(other):
        raise SettingError("One run has no supported axis, so terms cannot match.", field="other")
    unit = _unit(vectors.first)[:, own].T.tocsr()

    def cosines(against: Sparse) -> Array:
        return np.asarray((unit @ _unit(against)).toarray()[:, other].round(4))

    real = cosines(vectors.second)
    chance = np.array([cosines(vectors.shuffled(rng)).max(axis=1) for _ in range(SHUFFLES)])
    pairs = _links(real, chance.max(axis=0), WEAKEST[by], own, other)
    pairs = pairs.join(_shared(vectors, pairs.dropna(subset=["axis", "other_axis"])))
    about = ["label", "support", "support_q"]
    pairs = pairs.join(first.axes[about], on="axis")
    pairs = pairs.join(second.axes[about].add_prefix("other_"), on="other_axis")
    return Comparison(first, second, by, len(vectors.names), pairs, real.max(axis=1), chance)


def _unit(vectors: Sparse) -> Sparse:
    lengths = np.sqrt(vectors.power(2).sum(axis=0))
    return (vectors @ sparse.diags_array(1 / np.maximum(lengths, 1e-30))).tocsr()


def _common(first: "pd.Series[str]", second: "pd.Series[str]") -> tuple[Array, Array]:
    """Return the rows in each of two columns of the names that both have."""
    own, other = (column[column != ""].drop_duplicates() for column in (first, second))
    places = pd.Index(other).get_indexer(pd.Index(own))
    return own.index.to_numpy()[places >= 0], other.index.to_numpy()[places[places >= 0]]


def _common_genes(first: Atlas, second: Atlas) -> tuple[Array, Array]:
    names = "entrez", "symbol", "gene"
    found = (_common(first.dataset.genes[name], second.dataset.genes[name]) for name in names)
    return max(found, key=lambda rows: len(rows[0]))


def _by_genes(first: Atlas, second: Atlas) -> _Vectors:
    rows, other_rows = _common_genes(first, second)
    own, other = _leading(first)[rows], _leading(second)[other_rows]
    return _Vectors(
        first.dataset.genes["symbol"].to_numpy()[rows],
        own,
        other,
        lambda rng: other[rng.permutation(len(rows))],
        (np.arange(own.shape[1]), np.arange(other.shape[1])),
    )


@lru_cache(maxsize=4)
def _leading(atlas: Atlas) -> Sparse:
    """Keep of the basis each gene's largest entries, and each axis's largest."""
    sizes = np.abs(atlas.basis)
    least = np.partition(sizes, -min(AXES_PER_GENE, sizes.shape[1]), axis=1)
    kept = sizes >= least[:, [-min(AXES_PER_GENE, sizes.shape[1])]]
    return sparse.csr_array(atlas.basis * (kept | (sizes == sizes.max(axis=0))))


def _by_terms(first: Atlas, second: Atlas) -> _Vectors:
    rows, other_rows = _common(first.terms["term"], second.terms["term"])
    own, other = _supported_terms(first)[rows], _supported_terms(second)[other_rows]
    placed = other.nonzero()[0]
    members = second.dataset.members[other_rows[placed]].astype(np.float32)
    genes = second.genes.dropna(subset="axis")
    loadings = sparse.csr_array(
        (genes["loading"], (genes.index, genes["axis"].to_numpy(int))),
        shape=(len(second.genes), len(second.axes)),
    )

    def shuffled(rng: np.random.Generator) -> Sparse:
        # Shuffling genes, not terms, keeps nested terms together, as they are on any axis.
        axes = (members @ loadings[rng.permutation(loadings.shape[0])]).toarray().argmax(axis=1)
        return incidence(placed, axes, other.shape).astype(float)

    compared = [np.sort(run.axes.index[_is_supported(run.axes)]) for run in (first, second)]
    names = first.terms["name"].to_numpy()[rows]
    return _Vectors(names, own, other, shuffled, (compared[0], compared[1]))


def _is_supported(table: pd.DataFrame) -> Array:
    return (table["support"] == support.SUPPORTED).to_numpy()


def _supported_terms(atlas: Atlas) -> Sparse:
    terms = atlas.terms[_is_supported(atlas.terms)]
    shape = len(atlas.terms), len(atlas.axes)
    return incidence(terms.index, terms["axis"].to_numpy(int), shape).astype(float)


def _links(cosines: Array, chance: Array, weakest: float, own: Array, other: Array) -> pd.DataFrame:
    """Keep the links from each axis to its nearest, and say what they amount to."""
    nearest, other_nearest = np.zeros((2, *cosines.shape), bool)
    nearest[np.arange(len(own)), cosines.argmax(axis=1)] = True
    other_nearest[cosines.argmax(axis=0), np.arange(len(other))] = True
    is_close = (cosines >= weakest) & ((cosines > chance[:, None]) | (cosines == 1))
    linked = (nearest | other_nearest) & is_close
    rows, columns = np.nonzero(linked)
    # An axis splits if others, besides its own nearest, have it as their nearest.
    splits = (linked & ~nearest).any(axis=1)[rows] & other_nearest[rows, columns]
    merges = (linked & ~other_nearest).any(axis=0)[columns] & nearest[rows, columns]
    found = {"axis": own[rows], "other_axis": other[columns], "similarity": cosines[rows, columns]}
    alone, other_alone = ~linked.any(axis=1), ~linked.any(axis=0)
    parts: list[dict[str, Any]] = [
        found
        | {"chance": chance[rows], "relation": np.select([splits, merges], [SPLIT, MERGE], MATCH)},
        {"axis": own[alone], "similarity": cosines.max(axis=1)[alone], "chance": chance[alone]}
        | {"relation": ONLY_FIRST},
        {"other_axis": other[other_alone], "similarity": cosines.max(axis=0)[other_alone]}
        | {"relation": ONLY_SECOND},
    ]
    ranked = (pd.DataFrame(part).sort_values("similarity", ascending=False) for part in parts)
    pairs = pd.concat(ranked, ignore_index=True).astype({"axis": "Int64", "other_axis": "Int64"})
    return pairs[["axis", "other_axis", "relation", "similarity", "chance"]]


def _shared(vectors: _Vectors, links: pd.DataFrame) -> pd.DataFrame:
    """Count and name the genes or terms that make each link."""
    own, other = vectors.first.tocsc(), vectors.second.tocsc()
    both = own[:, links["axis"].to_numpy(int)] * other[:, links["other_axis"].to_numpy(int)]
    both, found = both.tocsc(), []
    for start, end in zip(both.indptr[:-1], both.indptr[1:], strict=True):
        weights, items = both.data[start:end], both.indices[start:end]
        # Genes with a trace on both axes do not count as shared.
        order = np.argsort(-weights, kind="stable")[: (weights >= weights.max() / 20).sum()]
        found.append((len(order), "; ".join(vectors.names[items[order[:EXAMPLES]]])))
    table = pd.DataFrame(found, links.index, ["shared", "examples"])
    return table.astype({"shared": "Int64", "examples": "str"})

"""Two runs' axes as vectors over the genes or the terms that both have."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas

SHUFFLES = 19
"""With this many, an axis beats every shuffle by chance once in 20."""
AXES_PER_GENE = 5
EXAMPLES = 12
SHORTEST_PROFILE = 0.75


@dataclass(frozen=True)
class Vectors:
    """The two runs' axes over what the runs have in common, as items × axes."""

    names: Array
    first: Sparse
    second: Sparse
    shuffled: Callable[[np.random.Generator], Sparse]
    compared: tuple[Array, Array]

    @cached_property
    def _own(self) -> Sparse:
        return _unit(self.first)[:, self.compared[0]].T.tocsr()

    @property
    def common(self) -> int:
        return len(self.names)

    def similarities(self) -> Array:
        return self._cosines(self.second)

    def _cosines(self, against: Sparse) -> Array:
        return np.asarray((self._own @ _unit(against)).toarray()[:, self.compared[1]].round(4))

    def chance(self) -> Array:
        """Return each axis's best cosine when the other run's genes are shuffled."""
        rng = np.random.default_rng(0)
        return np.array([self._cosines(self.shuffled(rng)).max(axis=1) for _ in range(SHUFFLES)])

    def shared(self, links: pd.DataFrame) -> pd.DataFrame:
        """Count and name the genes or terms that make each link."""
        own, other = self.first.tocsc(), self.second.tocsc()
        both = own[:, links["axis"].to_numpy(int)] * other[:, links["other_axis"].to_numpy(int)]
        both, found = both.tocsc(), []
        for start, end in zip(both.indptr[:-1], both.indptr[1:], strict=True):
            weights, items = both.data[start:end], both.indices[start:end]
            # Genes with a trace on both axes do not count as shared.
            order = np.argsort(-weights, kind="stable")[: (weights >= weights.max() / 20).sum()]
            found.append((len(order), "; ".join(self.names[items[order[:EXAMPLES]]])))
        table = pd.DataFrame(found, links.index, ["shared", "examples"])
        return table.astype({"shared": "Int64", "examples": "str"})


def _unit(vectors: Sparse) -> Sparse:
    lengths = np.sqrt(vectors.power(2).sum(axis=0))
    return (vectors @ sparse.diags_array(1 / np.maximum(lengths, 1e-30))).tocsr()


def _common(first: "pd.Series[str]", second: "pd.Series[str]") -> tuple[Array, Array]:
    """Return the rows in each of two columns of the names that both have."""
    own, other = (column[column != ""].drop_duplicates() for column in (first, second))
    places = pd.Index(other).get_indexer(pd.Index(own))
    return own.index.to_numpy()[places >= 0], other.index.to_numpy()[places[places >= 0]]


def common_genes(first: Atlas, second: Atlas) -> tuple[Array, Array]:
    names = "entrez", "symbol", "gene"
    found = (_common(first.dataset.genes[name], second.dataset.genes[name]) for name in names)
    return max(found, key=lambda rows: len(rows[0]))


def by_basis(first: Atlas, second: Atlas) -> Vectors:
    """The axes of the paper's methods reach far beyond their members."""
    rows, other_rows = common_genes(first, second)
    own, other = _leading(first)[rows], _leading(second)[other_rows]
    return Vectors(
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


def by_member_terms(first: Atlas, second: Atlas) -> Vectors:
    """Few terms are attached to a local axis, so weigh every term by its fit to the members."""
    named = first.dataset.naming_sets, second.dataset.naming_sets
    rows, other_rows = _common(named[0].sets["term"], named[1].sets["term"])
    own_sets, other_sets = named[0].genes[rows], named[1].genes[other_rows]
    own, other = _fits(own_sets, first.membership), _fits(other_sets, second.membership)

    def shuffled(rng: np.random.Generator) -> Sparse:
        fits = _fits(other_sets, second.membership[:, rng.permutation(other_sets.shape[1])])
        return fits.multiply(_is_telling(fits))

    own_axes, other_axes = (
        np.flatnonzero(_is_telling(fits) & _is_supported(run.axes.sort_index()))
        for run, fits in ((first, own), (second, other))
    )
    names = named[0].sets["name"].to_numpy()[rows]
    return Vectors(names, own, other, shuffled, (own_axes, other_axes))


def _fits(sets: Sparse, membership: Sparse) -> Sparse:
    """Return terms × axes: the F1 score of a term and an axis that share two genes or more."""
    shared = (sets @ membership.T.astype(bool).astype(np.float32)).tocoo()
    sizes = row_sizes(sets)[shared.row] + row_sizes(membership)[shared.col]
    shared.data = 2 * shared.data * (shared.data > 1) / sizes
    shared.eliminate_zeros()
    return shared.tocsr()


def _is_telling(fits: Sparse) -> Array:
    """A cosine is blind to length, and would make much of two axes that fit no term well."""
    return np.asarray(fits.power(2).sum(axis=0) >= SHORTEST_PROFILE**2)


def by_attached_terms(first: Atlas, second: Atlas) -> Vectors:
    rows, other_rows = _common(first.terms["term"], second.terms["term"])
    own, other = _supported_terms(first)[rows], _supported_terms(second)[other_rows]
    placed = other.nonzero()[0]
    members = second.dataset.term_genes[other_rows[placed]].astype(np.float32)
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
    return Vectors(names, own, other, shuffled, (compared[0], compared[1]))


def _is_supported(table: pd.DataFrame) -> Array:
    return (table["support"] == support.SUPPORTED).to_numpy()


def _supported_terms(atlas: Atlas) -> Sparse:
    terms = atlas.terms[_is_supported(atlas.terms)]
    shape = len(atlas.terms), len(atlas.axes)
    return incidence(terms.index, terms["axis"].to_numpy(int), shape).astype(float)

"""The classic measures of how alike two terms are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse, row_members, row_sizes
from bioaxes.data.hierarchy import each_term, with_ancestors
from bioaxes.errors import SettingError
from bioaxes.row_operations import column_sizes, spans
from bioaxes.semantics.lin import Measure, lin_ratio, shared_information
from bioaxes.semantics.shared_ancestors import distinct, shared_by_pairs

BY_BEST_ANCESTOR = "resnik", "lin", "jiang"
LARGEST_OPTIMAL_ORDER = 300
_GRASM_CELLS = 200_000


class Hierarchy:
    """A part of an ontology, in which every term's parents are present too."""

    def __init__(self, parents: Sparse) -> None:
        self.parents = parents

    @cached_property
    def ancestors(self) -> Sparse:
        """terms × ancestors. A term is its own."""
        ancestors = with_ancestors(each_term(self.parents), self.parents).sorted_indices()
        if self.parents.multiply(ancestors.T).count_nonzero():
            problem = "The ontology's terms form a cycle. Give go-basic.obo."
            raise SettingError(problem, field="ontology")
        return ancestors

    @cached_property
    def paths(self) -> Sparse:
        """terms × ancestors: the number of ways up, for GraSM. A term has one way to itself."""
        paths = longer = sparse.eye_array(self.ancestors.shape[0], dtype=np.int64, format="csr")
        while (longer := longer @ self.parents).nnz:  # It ends, as `ancestors` refuses cycles.
            paths = paths + longer
        return paths.sorted_indices()


@dataclass(frozen=True)
class TermMeasures:
    hierarchy: Hierarchy
    information: Array
    """Of each term, as float32."""
    most_information: Array
    """For each term, the largest information in its aspect."""
    others: Mapping[str, Measure] = field(default_factory=dict)
    """wang and simdef, which need more than the hierarchy."""

    def matrix(self, measure: str, rows: Array, columns: Array) -> Array:
        """Return rows × columns of resnik, lin, jiang, grasm, aic or one of the `others`."""
        if measure in BY_BEST_ANCESTOR:
            shared = shared_information(self.hierarchy.ancestors, self.information, rows, columns)
            return self._from_shared(measure, shared, rows[:, None], columns)
        return {"grasm": self._grasm, "aic": self._aic, **self.others}[measure](rows, columns)

    def listed(self, measure: str, among: Array) -> Callable[[Array, Array], Array]:
        """Return a function that scores long lists of pairs, which have few first terms.

        Their second terms are all `among` these.
        """

        def from_matrix(first: Array, second: Array) -> Array:
            (rows, at_row), (columns, at_column) = distinct(first), distinct(second)
            return np.asarray(self.matrix(measure, rows, columns)[at_row, at_column])

        if measure not in BY_BEST_ANCESTOR:
            return from_matrix
        graph = self.hierarchy
        shared = shared_by_pairs(graph.parents, graph.ancestors, self.information, among)
        return lambda first, second: self._from_shared(
            measure, shared(first, second), first, second
        )

    def best_ancestor(self, first: int, second: int) -> int | None:
        """Return two terms' most informative common ancestor; of equals, the deepest."""
        above = self.hierarchy.ancestors
        common = np.intersect1d(row_members(above, first), row_members(above, second))
        order = np.lexsort((np.diff(above.indptr)[common], self.information[common]))
        return int(common[order[-1]]) if len(common) else None

    def _from_shared(self, measure: str, shared: Array, first: Array, second: Array) -> Array:
        if measure == "resnik":
            return shared
        own, other = self.information[first], self.information[second]
        if measure == "lin":
            return lin_ratio(shared, own, other)
        scale = np.maximum(self.most_information[first], np.float32(1e-30))
        return np.asarray(1 + (shared - (own + other) / 2) / scale)

    def _aic(self, rows: Array, columns: Array) -> Array:
        weights = 1 / (1 + np.exp(-1 / np.maximum(self.information, np.float32(0.02))))
        above_rows, above_columns = (self.hierarchy.ancestors[terms] for terms in (rows, columns))
        used = np.flatnonzero(column_sizes(above_rows))
        shared = above_columns[:, used] @ (above_rows[:, used].T.toarray() * weights[used, None])
        similarity = lin_ratio(shared.T, (above_rows @ weights)[:, None], above_columns @ weights)
        return np.asarray(np.minimum(similarity, 1))

    def _grasm(self, rows: Array, columns: Array) -> Array:
        """Group the common ancestors by their difference in paths; average the groups' best."""
        falling = np.argsort(-self.information, kind="stable")
        above = self.hierarchy.paths[rows][:, falling]
        below = self.hierarchy.paths[columns][:, falling].tocsc()
        information, sizes = self.information[falling], np.diff(below.indptr)
        rank_bits = len(falling).bit_length()
        low_bits = rank_bits + int(self.hierarchy.paths.data.max()).bit_length()
        means, step = [], max(_GRASM_CELLS // max(len(columns), 1), 1)
        for start in range(0, len(rows), step):
            block = above[start : start + step]
            row = np.repeat(np.arange(block.shape[0]), row_sizes(block))
            reach = sizes[block.indices]
            at = spans(below.indptr[block.indices], reach)
            # One number for each cell, difference and ancestor, so that one sort groups them.
            keys = (np.repeat(row * len(columns), reach) + below.indices[at]) << low_bits
            keys |= np.abs(np.repeat(block.data, reach) - below.data[at]) << rank_bits
            keys |= np.repeat(block.indices, reach)
            keys.sort()
            keys = keys[np.diff(keys >> rank_bits, prepend=-1) != 0]
            cell, cells = keys >> low_bits, block.shape[0] * len(columns)
            total = np.bincount(cell, information[keys & (2**rank_bits - 1)], cells)
            means.append(total / np.maximum(np.bincount(cell, minlength=cells), 1))
        return np.concatenate([[], *means], dtype=np.float32).reshape(len(rows), len(columns))


def clustered(similarity: Array) -> Array:
    """Return the order that puts alike rows of a symmetric matrix side by side."""
    from scipy.cluster import hierarchy  # Scoring a list of pairs need not wait for it.

    size = len(similarity)
    if size < 3:
        return np.arange(size)
    values = np.nan_to_num(similarity[np.triu_indices(size, 1)])
    distances = np.maximum((values.max() if values.max() > 1.001 else 1) - values, 0)
    tree = hierarchy.linkage(distances, "average", optimal_ordering=size <= LARGEST_OPTIMAL_ORDER)
    return np.asarray(hierarchy.leaves_list(tree))

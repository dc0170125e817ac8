"""The classic measures of how alike two genes are."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from bioaxes.arrays import Array, Arrays, Sparse, row_sizes
from bioaxes.data.hierarchy import annotation_information
from bioaxes.progress import Progress, silent
from bioaxes.row_operations import column_sizes, in_both, max_by_row, spans, with_entries
from bioaxes.semantics.lin import Measure
from bioaxes.semantics.term_measures import Hierarchy, TermMeasures
from bioaxes.similarity.settings import ASPECT_NAMES, MEASURES

OVERLAPS = "simgic", "containment", "best_shared", "jaccard", "simui"
_PAIRS_AT_ONCE = 20_000
_CELLS_AT_ONCE, _TERMS_AT_ONCE = 250_000, 512


@dataclass(frozen=True)
class GeneTerms:
    """Genes' annotations. A score in an aspect is NaN if either gene has no term in it."""

    direct: Sparse
    """genes × terms, without the terms' ancestors."""
    aspects: Array
    """Of each term: BP, MF or CC."""
    measures: TermMeasures

    @classmethod
    def counted(
        cls, direct: Sparse, aspects: Array, hierarchy: Hierarchy, simdef: Measure
    ) -> "GeneTerms":
        """Take each term's information from these annotations: −ln(its share of the genes)."""
        information = annotation_information(direct, hierarchy.ancestors, aspects).astype("f4")
        most = np.zeros_like(information)
        for own in (aspects == aspect for aspect in ASPECT_NAMES):
            most[own] = information[own].max(initial=0)
        return cls(direct, aspects, TermMeasures(hierarchy, information, most, simdef))

    def with_rows(self, direct: Sparse) -> "GeneTerms":
        """Return other genes, whose terms keep the information that they have here."""
        return replace(self, direct=direct)

    @cached_property
    def by_aspect(self) -> dict[str, Sparse]:
        """`direct`, for each aspect."""
        own = {aspect: self.aspects == aspect for aspect in ASPECT_NAMES}
        return {name: with_entries(self.direct, own[name][self.direct.indices]) for name in own}

    @cached_property
    def propagated(self) -> dict[str, Sparse]:
        above = self.measures.hierarchy.ancestors
        return {aspect: (own @ above).sorted_indices() for aspect, own in self.by_aspect.items()}

    def overlaps(self, aspect: str, first: Array, second: Array) -> Arrays:
        """Compare each pair's sets of terms, in each of the ways of `OVERLAPS`."""
        direct, above = self.by_aspect[aspect], self.propagated[aspect]
        information = self.measures.information
        totals, sizes, own = above @ information, row_sizes(above), row_sizes(direct)
        found = np.zeros((len(OVERLAPS), len(first)), np.float32)
        for start in range(0, len(first), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            a, b = first[part], second[part]
            common, same = in_both(above, a, b), row_sizes(in_both(direct, a, b))
            shared, count = common @ information, row_sizes(common)
            found[:, part] = (
                _ratio(shared, totals[a] + totals[b] - shared),
                _ratio(shared, np.minimum(totals[a], totals[b])),
                _ratio(max_by_row(common, information), self.measures.most_information.max()),
                _ratio(same, own[a] + own[b] - same),
                _ratio(count, sizes[a] + sizes[b] - count),
            )
        found[:, (own[first] == 0) | (own[second] == 0)] = np.nan
        return dict(zip(OVERLAPS, found, strict=True))

    def of_pairs(
        self, measure: str, aspect: str, first: Array, second: Array, progress: Progress = silent
    ) -> Arrays:
        """Score a list of pairs by a term measure, combined by max, avg and bma.

        Each term of a first gene meets each term of its second gene. The work is ordered by
        term, so that no two terms are compared twice in a matrix.
        """
        from bioaxes.parallel import thread_map  # Numba would slow the page.

        direct, score = self.by_aspect[aspect], self.measures.listed(measure)
        sizes = row_sizes(direct)
        scored = np.flatnonzero((sizes[first] > 0) & (sizes[second] > 0))
        left, right = direct[first[scored]], direct[second[scored]]
        order = np.argsort(left.indices, kind="stable")
        pair = np.repeat(np.arange(len(scored)), row_sizes(left))[order]
        terms, starts, reach = left.indices[order], right.indptr[pair], row_sizes(right)[pair]

        def compare(part: slice) -> tuple[Array, ...]:
            at, edges = spans(starts[part], reach[part]), np.cumsum(reach[part]) - reach[part]
            values = score(np.repeat(terms[part], reach[part]), right.indices[at])
            return at, values, np.maximum.reduceat(values, edges), np.add.reduceat(values, edges)

        parts = _parts(terms, reach)
        (best_left, sums), best_right = np.zeros((2, left.nnz)), np.zeros(right.nnz, np.float32)
        for number, (at, values, *reduced) in enumerate(thread_map(compare, parts)):
            np.maximum.at(best_right, at, values)
            best_left[order[parts[number]]], sums[order[parts[number]]] = reduced
            progress(f"{MEASURES[measure]}, {aspect}", (number + 1) / len(parts))

        combined = np.full((3, len(first)), np.nan, np.float32)
        if len(scored):
            combined[:, scored] = (
                np.maximum.reduceat(best_left, left.indptr[:-1]),
                _row_means(left, sums) / row_sizes(right),
                (_row_means(left, best_left) + _row_means(right, best_right)) / 2,
            )
        return dict(zip(("max", "avg", "bma"), combined, strict=True))

    def of_grid(self, measure: str, aspect: str, rows: Array, columns: Array) -> Arrays:
        """Score all of rows × columns by a term measure, combined by max, avg and bma."""
        (left, own), (right, other) = (_used(self.by_aspect[aspect][g]) for g in (rows, columns))
        combined = np.full((3, len(rows), len(columns)), np.nan, np.float32)
        if len(own) and len(other):
            values = self.measures.matrix(measure, own, own if rows is columns else other)
            best_left = max_by_row(right, values.T).T
            best_right = max_by_row(left, values).T
            combined[:] = (
                max_by_row(left, best_left),
                _means(right, _means(left, values).T).T,
                (_means(left, best_left) + _means(right, best_right).T) / 2,
            )
            combined[:, row_sizes(left) == 0] = combined[:, :, row_sizes(right) == 0] = np.nan
        return dict(zip(("max", "avg", "bma"), combined, strict=True))


def over_aspects(scores: list[Array]) -> Array:
    """Average over the aspects in which both genes have terms."""
    known = np.isfinite(scores).sum(axis=0)
    return np.asarray(np.nansum(scores, axis=0) / np.where(known, known, np.nan), np.float32)


def _parts(terms: Array, reach: Array) -> list[slice]:
    """Cut sorted terms into slices, each with few enough terms and pairs to compute at once."""
    distinct = np.cumsum(np.diff(terms, prepend=-1) != 0)
    label = distinct // _TERMS_AT_ONCE + np.cumsum(reach) // _CELLS_AT_ONCE
    edges = [*np.flatnonzero(np.diff(label, prepend=-1)).tolist(), len(terms)]
    return [slice(*ends) for ends in pairwise(edges)]


def _used(matrix: Sparse) -> tuple[Sparse, Array]:
    columns = np.flatnonzero(column_sizes(matrix))
    return matrix[:, columns], columns


def _ratio(part: Array, whole: Array) -> Array:
    return np.asarray(np.minimum(part / np.maximum(whole, 1e-9), 1))


def _row_means(matrix: Sparse, entries: Array) -> Array:
    return np.asarray(np.add.reduceat(entries, matrix.indptr[:-1]) / row_sizes(matrix))


def _means(members: Sparse, values: Array) -> Array:
    return np.asarray(members @ values / np.maximum(row_sizes(members), 1)[:, None])

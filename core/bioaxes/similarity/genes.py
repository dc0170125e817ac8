"""The classic measures of how alike two genes are."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from bioaxes.arrays import Array, Arrays, Sparse, entry_rows, row_sizes
from bioaxes.data.hierarchy import annotation_information
from bioaxes.progress import Progress, silent
from bioaxes.row_operations import column_sizes, in_both, max_by_row, spans, with_entries
from bioaxes.semantics.lin import Measure
from bioaxes.semantics.term_measures import Hierarchy, TermMeasures
from bioaxes.similarity.settings import ASPECT_NAMES, MEASURES

OVERLAPS = "simgic", "containment", "best_shared", "jaccard", "simui"
_PAIRS_AT_ONCE = 20_000
_CELLS_AT_ONCE, _TERMS_AT_ONCE = 250_000, 512
_THREADS = min(os.cpu_count() or 1, 8)
_LEAST_WEIGHT = 1e-6
"""A term that every gene has holds no information, and may be a gene's only one."""

_Totals = tuple[Array, Array, Array, Array]
"""Each of two genes' weighted sum of best matches, and then each one's sum of weights."""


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
        cls, direct: Sparse, aspects: Array, hierarchy: Hierarchy, others: Mapping[str, Measure]
    ) -> "GeneTerms":
        """Take each term's information from these annotations: −ln(its share of the genes)."""
        information = annotation_information(direct, hierarchy.ancestors, aspects).astype("f4")
        most = np.zeros_like(information)
        for own in (aspects == aspect for aspect in ASPECT_NAMES):
            most[own] = information[own].max(initial=0)
        return cls(direct, aspects, TermMeasures(hierarchy, information, most, others))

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
        self,
        measure: str,
        aspect: str,
        first: Array,
        second: Array,
        combines: Iterable[str],
        progress: Progress = silent,
    ) -> Arrays:
        """Score a list of pairs by a term measure, under each of some `COMBINATIONS`.

        Each term of a first gene meets each term of its second gene. The work is ordered by
        term, so that no two terms are compared twice in a matrix.
        """
        direct = self.by_aspect[aspect]
        sizes, found = row_sizes(direct), {c: np.full(len(first), np.nan, "f4") for c in combines}
        scored = np.flatnonzero((sizes[first] > 0) & (sizes[second] > 0))
        if not len(scored):
            return found
        left, right = direct[first[scored]], direct[second[scored]]
        score = self.measures.listed(measure, np.flatnonzero(column_sizes(right)))
        # A stable sort is far quicker for small integers.
        order = np.argsort(left.indices.astype(np.min_scalar_type(left.shape[1])), kind="stable")
        pair = entry_rows(left)[order]
        terms, starts, reach = left.indices[order], right.indptr[pair], row_sizes(right)[pair]

        def compare(part: slice) -> tuple[Array, ...]:
            at, edges = spans(starts[part], reach[part]), np.cumsum(reach[part]) - reach[part]
            values = score(np.repeat(terms[part], reach[part]), right.indices[at])
            return at, values, np.maximum.reduceat(values, edges), np.add.reduceat(values, edges)

        parts = _parts(terms, reach)
        (best_left, sums), best_right = np.zeros((2, left.nnz)), np.zeros(right.nnz, np.float32)
        with ThreadPoolExecutor(_THREADS) as pool:
            for number, (at, values, *reduced) in enumerate(pool.map(compare, parts)):
                np.maximum.at(best_right, at, values)
                best_left[order[parts[number]]], sums[order[parts[number]]] = reduced
                progress(f"{MEASURES[measure]}, {aspect}", (number + 1) / len(parts))

        def totals(weights: Array) -> _Totals:
            own, other = weights[left.indices], weights[right.indices]
            return (
                _row_sums(left, own * best_left),
                _row_sums(right, other * best_right),
                _row_sums(left, own),
                _row_sums(right, other),
            )

        for combine, scores in found.items():
            if combine == "max":
                scores[scored] = np.maximum.reduceat(best_left, left.indptr[:-1])
            elif combine == "avg":
                scores[scored] = _row_sums(left, sums) / (row_sizes(left) * row_sizes(right))
            else:
                scores[scored] = self._mean_best_match(combine, totals)
        return found

    def of_grid(
        self, measure: str, aspect: str, rows: Array, columns: Array, combines: Iterable[str]
    ) -> Arrays:
        """Score all of rows × columns by a term measure, under each of some `COMBINATIONS`."""
        (left, own), (right, other) = (_used(self.by_aspect[aspect][g]) for g in (rows, columns))
        found = {c: np.full((len(rows), len(columns)), np.nan, np.float32) for c in combines}
        if not len(own) or not len(other):
            return found
        values = self.measures.matrix(measure, own, own if rows is columns else other)
        best_left, best_right = max_by_row(right, values.T).T, max_by_row(left, values).T

        def totals(weights: Array) -> _Totals:
            first, second = left * weights[own], right * weights[other]
            return (
                first @ best_left,
                (second @ best_right).T,
                np.maximum(first.sum(axis=1), _LEAST_WEIGHT)[:, None],
                np.maximum(second.sum(axis=1), _LEAST_WEIGHT),
            )

        for combine, scores in found.items():
            if combine == "max":
                scores[:] = max_by_row(left, best_left)
            elif combine == "avg":
                scores[:] = _means(right, _means(left, values).T).T
            else:
                scores[:] = self._mean_best_match(combine, totals)
            scores[row_sizes(left) == 0] = scores[:, row_sizes(right) == 0] = np.nan
        return found

    def _mean_best_match(self, combine: str, totals: Callable[[Array], _Totals]) -> Array:
        """Average the terms' best matches in the other gene.

        In `bma` each gene has half of the say, so one with a single common term does well with any
        gene that has it. In `pooled` and `weighted` each term has a say.
        """
        information = np.maximum(self.measures.information.astype(float), _LEAST_WEIGHT)
        weights = information if combine == "weighted" else np.ones_like(information)
        first, second, first_weight, second_weight = totals(weights)
        if combine == "bma":
            return np.asarray((first / first_weight + second / second_weight) / 2)
        return np.asarray((first + second) / (first_weight + second_weight))


def over_aspects(scores: list[Array]) -> Array:
    """Average over the aspects. One that a gene lacks counts as 0, so it never raises a score."""
    mean = np.nansum(scores, axis=0) / len(scores)
    return np.asarray(np.where(np.isnan(scores).all(axis=0), np.nan, mean), np.float32)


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


def _row_sums(matrix: Sparse, entries: Array) -> Array:
    return np.asarray(np.add.reduceat(entries, matrix.indptr[:-1]))


def _means(members: Sparse, values: Array) -> Array:
    return np.asarray(members @ values / np.maximum(row_sizes(members), 1)[:, None])

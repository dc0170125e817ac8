"""Measures on pairs of terms: how alike those of one axis are, and those of different axes."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, dense, incidence, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.contrasts import Sample
from bioaxes.axes.evaluation.graphs import UNREACHED, hops
from bioaxes.axes.evaluation_result import Correlation, Degree, Grouping
from bioaxes.axes.geometry import inverse_gram
from bioaxes.axes.interpretation import measure
from bioaxes.semantics.lin import Measure

SAMPLED_TERMS, TERMS_AT_ONCE = 1500, 512
SPECIFIC_SHARE, GENERIC_SHARE = 4 / 20, 17 / 20
"""The paper's bounds, as shares of its panel."""
ANY_TWO = "any two terms"


def axis_means(between: Measure, term_axis: Array) -> tuple[Array, Array]:
    """Return each axis's mean over pairs of its terms, and over its terms with other axes' terms.

    Only axes with terms are listed. Terms with the axis -1, and values that are NaN, do not count.
    """
    terms = np.flatnonzero(term_axis >= 0)
    axes, axis = np.unique(term_axis[terms], return_inverse=True)
    sums, counts = np.zeros((2, 2, len(axes)))
    for first in range(0, len(terms), TERMS_AT_ONCE):
        some = slice(first, first + TERMS_AT_ONCE)
        values, is_same = between(terms[some], terms), axis[some, None] == axis
        is_pair = ~np.isnan(values) & (terms[some, None] != terms)
        for row, chosen in enumerate((is_pair & is_same, is_pair & ~is_same)):
            np.add.at(sums[row], axis[some], values.sum(axis=1, dtype=float, where=chosen))
            np.add.at(counts[row], axis[some], chosen.sum(axis=1))
    within, across = sums / np.where(counts > 0, counts, np.nan)
    return within, across


class TermPairs:
    def __init__(self, atlas: Atlas, rng: np.random.Generator) -> None:
        self.atlas, self.dataset = atlas, atlas.dataset
        self.similarity = measure(self.dataset, atlas.settings.information)
        self.inverse_gram = inverse_gram(atlas.stored_basis).astype(np.float32)
        self.any_terms = rng.permutation(len(atlas.terms))[:SAMPLED_TERMS]
        at_random = atlas.summary[f"{atlas.similarity_column}_random"]
        name = "Lin similarity" if self.dataset.report.in_ontology else "Gene overlap"
        self.measures = {name: (self.similarity, True, np.nan if at_random is None else at_random)}
        """Each one's function, whether it rises with likeness, and its mean for any two terms."""
        if self.dataset.report.in_ontology:
            as_one_axis = np.where(np.isin(np.arange(len(atlas.terms)), self.any_terms), 0, -1)
            self.measures["Path in GO"] = self._path, False, axis_means(self._path, as_one_axis)[0]

    def grouping(self, name: str, groups: Sparse) -> Grouping:
        """`groups` is groups × terms."""
        terms = np.unique(groups.indices)
        holds, sizes = groups[:, terms].astype(float), row_sizes(groups)
        sums = -sizes.astype(float)  # Each term's similarity of 1 with itself does not count.
        for first in range(0, len(terms), TERMS_AT_ONCE):
            some = slice(first, first + TERMS_AT_ONCE)
            sums += holds[:, some].multiply(holds @ self.similarity(terms, terms[some])).sum(axis=1)
        means = sums[sizes > 1] / (sizes * (sizes - 1))[sizes > 1]
        return Grouping(
            name=name,
            groups=groups.shape[0],
            terms_pct=100 * len(terms) / groups.shape[1],
            groups_pct=100 * np.count_nonzero(sizes) / groups.shape[0],
            coherence=means.mean() if len(means) else None,
        )

    def by_axis(self, name: str, term_axis: Array) -> Grouping:
        terms, shape = np.flatnonzero(term_axis >= 0), (len(self.atlas.axes), len(term_axis))
        return self.grouping(name, incidence(term_axis[terms], terms, shape))

    def samples(self, term_axis: Array, term_genes: Sparse) -> dict[str, Sample]:
        """An axis's terms should be alike, and unlike those of the other axes."""
        found = {}
        for name, (between, rises, at_random) in self.measures.items():
            within, across = axis_means(between, term_axis)
            found[f"{name}, terms of one axis"] = Sample(ANY_TWO, rises, within, at_random)
            found[f"{name}, terms of different axes"] = Sample(
                ANY_TWO, not rises, across, at_random
            )
        attached = term_axis >= 0
        vectors = self._vectors(term_genes[attached])
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
        apart = axis_means(lambda a, b: 1 - vectors[a] @ vectors[b].T, term_axis[attached])
        found["Cosine distance (FMM), terms of one axis"] = Sample("different axes", False, *apart)
        return found

    def conservation(self) -> tuple[list[Correlation], list[Degree]]:
        dataset, vectors = self.dataset, self._vectors(self.dataset.term_genes)
        others, squares = vectors[self.any_terms], np.square(vectors).sum(axis=1)
        apart = squares[:, None] + squares[self.any_terms] - 2 * vectors @ others.T
        terms = pd.DataFrame(
            {
                "degree": dataset.term_taxa.sum(axis=1),
                "genes": row_sizes(dataset.term_genes),
                "level": dataset.term_levels,
                "distance": np.sqrt(np.maximum(apart, 0)).mean(axis=1, dtype=float),
            }
        )
        varied = terms.loc[:, terms.nunique() > 1]

        def with_degree(name: str, ranked: bool) -> float | None:
            columns = varied.rank() if ranked else varied
            return columns["degree"].corr(columns[name]) if {"degree", name} <= {*varied} else None

        correlations = [
            Correlation(
                name=name, pearson=with_degree(name, False), spearman=with_degree(name, True)
            )
            for name in ("genes", "level", "distance")
        ]
        medians = terms.groupby("degree").median().assign(terms=terms["degree"].value_counts())
        share = medians.index / len(dataset.taxa)
        kinds = [share <= SPECIFIC_SHARE, share >= GENERIC_SHARE]
        medians["group"] = np.select(kinds, ["specific", "generic"], "background")
        return correlations, [
            Degree.model_validate(row) for row in medians.reset_index().to_dict("records")
        ]

    def _vectors(self, term_genes: Sparse) -> Array:
        """Return the terms' coordinates, A·pinv(Bᵀ), without forming that dense inverse."""
        sums = dense(term_genes.astype(np.float32) @ self.atlas.stored_basis)
        return np.asarray(sums @ self.inverse_gram)

    def _path(self, terms: Array, others: Array) -> Array:
        rows = self.dataset.ontology_rows
        steps = hops(self.dataset.ontology_links, rows[terms], rows[others])
        return np.where(steps == UNREACHED, np.float32(np.nan), steps)

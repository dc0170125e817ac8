"""The paper's evaluations of one run, each repeated with the genes shuffled."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.axes.association import associate, gene_weights
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.clusters import cosine_clusters, enriched_terms
from bioaxes.axes.evaluation.graphs import UNREACHED, densities, hops, set_distances
from bioaxes.axes.evaluation_result import (
    Contrast,
    Correlation,
    Degree,
    Evaluation,
    Grouping,
    Measure,
)
from bioaxes.axes.interpretation import measure
from bioaxes.progress import EVALUATING, Progress, silent

SAMPLED_TERMS, SAMPLED_GENES, SAMPLED_PAIRS = 1500, 1024, 50_000
DENSITY_SHUFFLES = 10
SPECIFIC_SHARE, GENERIC_SHARE = 4 / 20, 17 / 20
"""The paper's bounds, as shares of its panel."""

Contrasts = dict[tuple[str, str], Contrast | None]
"""By what is measured, and what it is compared with."""


def evaluate(
    atlas: Atlas, siblings: Sequence[Atlas] = (), progress: Progress = silent
) -> Evaluation:
    """Evaluate a run. Its `siblings` hold other annotation types on the same embedding."""
    settings, members = atlas.settings, atlas.dataset.term_genes
    rng = np.random.default_rng([settings.seed, 2])
    genes, axes = atlas.stored_basis.shape
    shuffle = rng.permutation(genes)
    shuffled = members[:, shuffle].tocsr()
    tested = associate(
        shuffled,
        atlas.stored_basis,
        draws=settings.draws,
        seed=settings.seed,
        sides=settings.sides,
        progress=lambda _, done: progress(EVALUATING, 0.4 * done),
    )
    real_axis = atlas.terms["axis"].fillna(-1).to_numpy(int)
    chance_axis = np.where(tested["q"] <= settings.threshold, tested["axis"], -1)

    terms = _Terms(atlas, rng)
    groupings = [terms.grouping("Axes", [np.flatnonzero(real_axis == a) for a in range(axes)])]
    for clusters in sorted({max(round(np.sqrt(genes / 2)), 2), axes}):
        labels = cosine_clusters(atlas.embedding, clusters, rng)
        enriched = enriched_terms(members, labels, clusters, settings.threshold)
        groupings.append(terms.grouping(f"{clusters} gene clusters", enriched))
    by_chance = [np.flatnonzero(chance_axis == axis) for axis in range(axes)]
    groupings.append(terms.grouping("Axes, genes shuffled", by_chance))
    progress(EVALUATING, 0.7)

    network = _Network(atlas, siblings, rng)
    real = terms.contrasts(real_axis, members) | network.contrasts(np.arange(genes))
    chance = terms.contrasts(chance_axis, shuffled) | network.contrasts(shuffle)
    measures = [
        Measure(name=name, against=against, real=found, shuffled=chance[name, against])
        for (name, against), found in real.items()
    ]
    correlations, degrees = terms.conservation() if atlas.dataset.report.in_ontology else ([], [])
    progress(EVALUATING, 1)
    return Evaluation(
        groupings=groupings, measures=measures, correlations=correlations, degrees=degrees
    )


def _sample(values: Array, most: int, rng: np.random.Generator) -> Array:
    return values if len(values) <= most else rng.choice(values, most, replace=False)


def _contrast(
    values: Array, reference: Array, expected: str, rng: np.random.Generator
) -> Contrast | None:
    """Test whether the values are 'greater' or 'less' than the reference."""
    values, reference = (sample[~np.isnan(sample)] for sample in (values, reference))
    if not len(values) or not len(reference):
        return None
    samples = (_sample(sample, SAMPLED_PAIRS, rng) for sample in (values, reference))
    p = np.nan_to_num(stats.mannwhitneyu(*samples, alternative=expected).pvalue, nan=1)
    return Contrast(value=values.mean(dtype=float), reference=reference.mean(dtype=float), p=p)


class _Terms:
    """Measures on pairs of terms."""

    def __init__(self, atlas: Atlas, rng: np.random.Generator) -> None:
        self.dataset, self.rng = atlas.dataset, rng
        self.similarity = measure(self.dataset, atlas.settings.information)
        self.weights = gene_weights(atlas.stored_basis).astype(np.float32)
        self.any_terms = _sample(np.arange(len(atlas.terms)), SAMPLED_TERMS, rng)
        self.at_random = self._between(self.any_terms)

    def grouping(self, name: str, groups: list[Array]) -> Grouping:
        means = [
            (self.similarity(own, own).sum(dtype=float) - len(own)) / len(own) / (len(own) - 1)
            for own in (_sample(group, SAMPLED_TERMS, self.rng) for group in groups)
            if len(own) > 1
        ]
        return Grouping(
            name=name,
            groups=len(groups),
            terms_pct=100 * len(np.unique(np.concatenate(groups))) / len(self.dataset.terms),
            groups_pct=100 * sum(len(group) > 0 for group in groups) / len(groups),
            coherence=float(np.mean(means)) if means else None,
        )

    def contrasts(self, term_axis: Array, members: Sparse) -> Contrasts:
        terms = _sample(np.flatnonzero(term_axis >= 0), SAMPLED_TERMS, self.rng)
        pairs = np.triu_indices(len(terms), 1)
        same = term_axis[terms[pairs[0]]] == term_axis[terms[pairs[1]]]
        found: Contrasts = {}
        for name, values in self._between(terms).items():
            closer = "less" if name.startswith("Path") else "greater"
            for which, chosen in ("one axis", same), ("different axes", ~same):
                contrast = _contrast(values[chosen], self.at_random[name], closer, self.rng)
                found[f"{name}, terms of {which}", "any two terms"] = contrast
        vectors = members[terms].astype(np.float32) @ self.weights
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
        distances = 1 - (vectors @ vectors.T)[pairs]
        contrast = _contrast(distances[same], distances[~same], "less", self.rng)
        return found | {("Cosine distance (FMM), terms of one axis", "different axes"): contrast}

    def conservation(self) -> tuple[list[Correlation], list[Degree]]:
        dataset = self.dataset
        vectors = dataset.term_genes.astype(float) @ self.weights
        others, squares = vectors[self.any_terms], np.square(vectors).sum(axis=1)
        apart = squares[:, None] + squares[self.any_terms] - 2 * vectors @ others.T
        terms = pd.DataFrame(
            {
                "degree": dataset.term_taxa.sum(axis=1),
                "genes": row_sizes(dataset.term_genes),
                "level": dataset.term_levels,
                "distance": np.sqrt(np.maximum(apart, 0)).mean(axis=1),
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

    def _between(self, terms: Array) -> dict[str, Array]:
        """Return each measure for all pairs of the terms."""
        pairs = np.triu_indices(len(terms), 1)
        similar = self.similarity(terms, terms)[pairs] if len(terms) else np.zeros(0)
        if not self.dataset.report.in_ontology:
            return {"Gene overlap": similar}
        rows = self.dataset.ontology_rows[terms]
        steps = hops(self.dataset.ontology_links, rows, rows)[pairs]
        return {
            "Lin similarity": similar,
            "Path in GO": np.where(steps == UNREACHED, np.nan, steps),
        }


class _Network:
    """Measures on the axes' genes."""

    def __init__(self, atlas: Atlas, siblings: Sequence[Atlas], rng: np.random.Generator) -> None:
        self.atlas, self.rng = atlas, rng
        self.sets = {run.annotation_type: _genes_of_terms(run) for run in siblings}
        genes = np.arange(len(atlas.genes))
        self.sources = _sample(genes, SAMPLED_GENES if len(self.sets) > 1 else 0, rng)
        self.distances = hops(atlas.dataset.adjacency, self.sources, genes)

    def contrasts(self, order: Array) -> Contrasts:
        """Measure with the genes relabelled in this order."""
        adjacency, axes = self.atlas.dataset.adjacency, len(self.atlas.axes)
        gene_axis, rng = self.atlas.geometry["axis"][order], self.rng
        chance = [
            densities(adjacency, rng.permutation(gene_axis), axes) for _ in range(DENSITY_SHUFFLES)
        ]
        dense = _contrast(
            densities(adjacency, gene_axis, axes), np.concatenate(chance), "greater", rng
        )
        found: Contrasts = {("Network density, genes of one axis", "random genes"): dense}
        same = np.eye(axes, dtype=bool)
        for first, second in combinations(self.sets, 2):
            sets = (self.sets[kind][:, order] for kind in (first, second))
            means = set_distances(self.distances, self.sources, *sets)
            name = f"Network distance, {first} to {second} genes of one axis"
            found[name, "different axes"] = _contrast(means[same], means[~same], "less", rng)
        return found


def _genes_of_terms(atlas: Atlas) -> Sparse:
    """Return axes × genes: the genes that each axis's terms annotate."""
    axis = atlas.terms["axis"].dropna()
    return (
        incidence(axis, axis.index, (len(atlas.axes), len(atlas.terms))) @ atlas.dataset.term_genes
    )

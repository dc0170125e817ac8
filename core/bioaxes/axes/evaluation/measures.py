"""The evaluation of one run: each measure with the real genes, and again with them shuffled."""

from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.axes import support
from bioaxes.axes.association import associate
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.clusters import cosine_clusters, enriched_terms
from bioaxes.axes.evaluation.contrasts import Sample, compared
from bioaxes.axes.evaluation.graphs import SetDistances, densities
from bioaxes.axes.evaluation.recovery import Known, go_components, recovery
from bioaxes.axes.evaluation.term_pairs import TermPairs
from bioaxes.axes.evaluation_result import VERSION, Evaluation, Grouping
from bioaxes.progress import EVALUATING, Progress, silent

SAMPLED_GENES, DENSITY_SHUFFLES = 1024, 10


def evaluate(
    atlas: Atlas,
    siblings: Sequence[Atlas] = (),
    progress: Progress = silent,
    known: Known | None = None,
) -> Evaluation:
    """Evaluate a run. Its `siblings` hold other annotation types on the same embedding.

    The `known` complexes are by default those of GO CC.
    """
    progress(EVALUATING, 0)
    settings, dataset = atlas.settings, atlas.dataset
    rng = np.random.default_rng([settings.seed, 2])
    orders = support.shuffles_by_degree(row_sizes(dataset.adjacency), rng)
    shuffle, *other_shuffles = islice(orders, 1 + DENSITY_SHUFFLES)
    shuffled = dataset.term_genes[:, shuffle].tocsr()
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

    terms = TermPairs(atlas, rng)
    groupings = [
        terms.by_axis("Axes", real_axis),
        *_gene_clusters(atlas, terms, rng),
        terms.by_axis("Axes, genes shuffled", chance_axis),
    ]
    progress(EVALUATING, 0.5)
    real = terms.samples(real_axis, dataset.term_genes)
    chance = terms.samples(chance_axis, shuffled)
    correlations, degrees = terms.conservation() if dataset.report.in_ontology else ([], [])
    progress(EVALUATING, 0.6)

    network = _Network(atlas, siblings, other_shuffles, rng)
    real |= network.samples(np.arange(len(shuffle)))
    chance |= network.samples(shuffle)
    del network  # Its distances would otherwise stay in memory beside Leiden's graph.
    progress(EVALUATING, 0.7)
    known = known or go_components(atlas)
    result = Evaluation(
        version=VERSION,
        groupings=groupings,
        measures=[compared(name, sample, chance[name]) for name, sample in real.items()],
        correlations=correlations,
        degrees=degrees,
        supported_when_shuffled=_supported(atlas, shuffle),
        recovery=recovery(atlas, known, shuffle) if known else None,
    )
    progress(EVALUATING, 1)
    return result


def _gene_clusters(atlas: Atlas, terms: TermPairs, rng: np.random.Generator) -> list[Grouping]:
    """Make the paper's number of clusters, and then as many as there are axes."""
    embedding = atlas.coordinates if atlas.settings.method == "local" else atlas.embedding
    (genes, axes), groupings = embedding.shape, []
    for clusters in dict.fromkeys([max(round(np.sqrt(genes / 2)), 2), axes]):
        labels = cosine_clusters(embedding, clusters, rng)
        found = enriched_terms(atlas.dataset.term_genes, labels, clusters, atlas.settings.threshold)
        groupings.append(terms.grouping(f"{clusters:,} gene clusters", found))
    return groupings


def _supported(atlas: Atlas, shuffle: Array) -> int | None:
    if atlas.record.format_version == 1:  # Its own axes were judged by another rule.
        return None
    sets, degrees = atlas.dataset.naming_sets.genes[:, shuffle], row_sizes(atlas.dataset.adjacency)
    judged = support.measure_support(atlas.membership, sets, degrees, seed=atlas.settings.seed)
    return int(np.count_nonzero(judged["q"] <= support.SUPPORTED_Q))


class _Network:
    """Measures on the axes' genes."""

    def __init__(
        self,
        atlas: Atlas,
        siblings: Sequence[Atlas],
        shuffles: list[Array],
        rng: np.random.Generator,
    ) -> None:
        self.adjacency, self.own = atlas.dataset.adjacency, atlas.own_genes
        chance = [densities(self.adjacency, self.own[:, order]) for order in shuffles]
        self.random_density = np.mean(chance, axis=0)
        self.sets = {run.annotation_type: _genes_of_terms(run) for run in siblings}
        sources = rng.permutation(len(atlas.genes))[: SAMPLED_GENES if len(self.sets) > 1 else 0]
        self.distances = SetDistances(self.adjacency, sources)

    def samples(self, order: Array) -> dict[str, Sample]:
        """Measure with the genes relabelled in this order."""
        dense = densities(self.adjacency, self.own[:, order])
        name = "Network density, genes of one axis"
        found = {name: Sample("random genes", True, dense, self.random_density)}
        for first, second in combinations(self.sets, 2):
            means = self.distances.between(*(self.sets[kind][:, order] for kind in (first, second)))
            within = means.diagonal().copy()
            np.fill_diagonal(means, np.nan)
            across = np.nansum(means, axis=1) / np.maximum((~np.isnan(means)).sum(axis=1), 1)
            name = f"Network distance, {first} to {second} genes of one axis"
            found[name] = Sample("different axes", False, within, np.where(across, across, np.nan))
        return found


def _genes_of_terms(atlas: Atlas) -> Sparse:
    """Return axes × genes: the genes that each axis's terms annotate."""
    axis = atlas.terms["axis"].dropna()
    return (
        incidence(axis, axis.index, (len(atlas.axes), len(atlas.terms))) @ atlas.dataset.term_genes
    )

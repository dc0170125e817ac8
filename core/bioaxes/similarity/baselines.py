"""What deepSimDEF is compared with: every classic measure, and two simple controls."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from bioaxes.arrays import Array, Arrays, Sparse, row_sizes
from bioaxes.progress import Progress
from bioaxes.row_operations import in_both
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.similarity.genes import GeneTerms, over_aspects
from bioaxes.similarity.pairs import Pairs, pair_keys
from bioaxes.similarity.settings import COMBINATIONS, JACCARD, SET_MEASURES

RIDGE_PENALTY = 100
CLASSIC = "Classic measures"


def classic_scores(
    genes: GeneTerms, aspects: list[str], pairs: Pairs, progress: Progress
) -> Arrays:
    """Score pairs by every measure that needs no training, under the measure's name.

    A single aspect is listed too if it can score every pair, as all methods must have the same.
    """
    _, once, back = np.unique(pair_keys(pairs.first, pairs.second), True, True)
    first, second = pairs.first[once], pairs.second[once]
    found: dict[str, dict[str, Array]] = {}
    for number, (measure, title) in enumerate(TERM_MEASURES.items()):
        for aspect in aspects:
            progress(CLASSIC, (number + aspects.index(aspect) / len(aspects)) / len(TERM_MEASURES))
            combined = genes.of_pairs(measure, aspect, first, second, COMBINATIONS)
            for combine, scores in combined.items():
                found.setdefault(f"{title} {COMBINATIONS[combine]}", {})[aspect] = scores
    for aspect in aspects:
        overlaps = genes.overlaps(aspect, first, second)
        for measure, title in SET_MEASURES.items():
            found.setdefault(title, {})[aspect] = overlaps[measure]

    direct = terms_in(genes, aspects)
    same, sizes = row_sizes(in_both(direct, first, second)), row_sizes(direct)
    methods = {JACCARD: same / (sizes[first] + sizes[second] - same)}
    for title, by_aspect in found.items():
        methods[title] = over_aspects(list(by_aspect.values()))
        for aspect, scores in by_aspect.items():
            if len(aspects) > 1 and np.isfinite(scores).all():
                methods[f"{title} ({aspect})"] = scores
    progress(CLASSIC, 1)
    return {name: scores[back] for name, scores in methods.items()}


def terms_in(genes: GeneTerms, aspects: list[str]) -> Sparse:
    first, *others = (genes.by_aspect[aspect] for aspect in aspects)
    return sum(others, first)


def ridge_effects(direct: Sparse, pairs: Pairs) -> Array:
    """Fit a ridge regression on the sum of two genes' term vectors; return each gene's share.

    A pair's prediction is the sum of its genes' shares, so this knows nothing about pairs.
    """
    count, terms = len(pairs), direct.astype(float)
    positions = np.tile(np.arange(count), 2), np.r_[pairs.first, pairs.second]
    ends = sparse.csr_array((np.ones(2 * count), positions), (count, direct.shape[0]))
    together, means = ends.T @ ends, ends.mean(axis=0) @ terms

    def normal(weights: Array) -> Array:
        centred = terms.T @ (together @ (terms @ weights)) - count * means * (means @ weights)
        return np.asarray(centred + RIDGE_PENALTY * weights)

    goal = terms.T @ (ends.T @ (pairs.values - pairs.values.mean()))
    weights = cg(LinearOperator((len(means),) * 2, normal, dtype=float), goal, rtol=1e-6)[0]
    return np.asarray(terms @ weights + (pairs.values.mean() - means @ weights) / 2)

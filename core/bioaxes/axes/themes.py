"""The map of the cell: supported axes grouped into themes, and themes into branches."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy

from bioaxes.arrays import Array, incidence, row_sizes
from bioaxes.bundle import Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.semantics.lin import Measure
from bioaxes.statistics import tail_log_p
from bioaxes.wording import sentence_case

NEIGHBOURS = 6
TERMS_PER_AXIS = 8
ENRICHED = np.log(1e-3)
CLOSE = 2
"""Another axis joins a theme to which it has this many times the edges that chance would give."""
FEWEST_EDGES = 10


def find_themes(
    dataset: Dataset,
    similarity: Measure,
    supported: Array,
    labels: Sequence[str],
    terms_of: list[Array],
    genes_of: list[Array],
) -> tuple[Array, Files]:
    """Return each axis's theme (-1 for none), and the files of the themes and their links.

    `supported` lists the supported axes, best first. Only they shape and name the themes.
    """
    owners = np.repeat(np.arange(len(genes_of)), [len(genes) for genes in genes_of])
    holds = incidence(owners, np.concatenate(genes_of), (len(genes_of), len(dataset.genes)))
    holds = holds.astype(np.float32)
    edges = (holds @ dataset.adjacency @ holds.T).toarray()
    np.fill_diagonal(edges, 0)
    expected = np.outer(edges.sum(axis=1), edges.sum(axis=1)) / max(edges.sum(), 1)
    pairs = np.ix_(supported, supported)
    alike = _term_similarity(similarity, [terms_of[axis][:TERMS_PER_AXIS] for axis in supported])
    # The constant keeps a single edge between two small axes from counting as a strong tie.
    theme, branch = _group((edges[pairs] + 2) / (expected[pairs] + 2), alike)

    inside = np.equal.outer(theme, np.arange(len(branch))).astype(float)
    to_theme, by_chance = edges[:, supported] @ inside, expected[:, supported] @ inside
    axis_theme = np.full(len(edges), -1)
    if len(branch):
        ratio = np.where(to_theme >= FEWEST_EDGES, to_theme / np.maximum(by_chance, 1e-9), 0)
        axis_theme = np.where(ratio.max(axis=1) >= CLOSE, ratio.argmax(axis=1), -1)
    axis_theme[supported] = theme

    namer = _Namer(dataset, holds[supported], [labels[axis] for axis in supported])
    branch_names = namer.names(branch[theme])
    themes = pd.DataFrame({"theme": range(len(branch)), "label": namer.names(theme)})
    themes = themes.assign(branch=branch, branch_label=[branch_names[number] for number in branch])
    first, second = np.triu_indices(len(branch), 1)
    sizes = inside.sum(axis=0)
    between = {
        "edges": inside.T @ to_theme[supported],
        "expected_edges": inside.T @ by_chance[supported],
        "term_similarity": inside.T @ alike @ inside / np.outer(sizes, sizes),
    }
    links = pd.DataFrame({"theme": first, "other": second})
    links = links.assign(**{name: matrix[first, second] for name, matrix in between.items()})
    tables = {
        "themes.parquet": themes.astype({"label": "str", "branch_label": "str"}),
        "theme_links.parquet": links.astype({"edges": int}),
    }
    return axis_theme, encode(tables)


def _term_similarity(similarity: Measure, terms_of: list[Array]) -> Array:
    """Compare axes by the mean similarity of each one's terms to the other's closest."""
    if not terms_of:
        return np.zeros((0, 0))
    terms, counts = np.concatenate(terms_of), np.array([len(terms) for terms in terms_of])
    starts = np.cumsum(counts) - counts
    closest = np.maximum.reduceat(similarity(terms, terms), starts, axis=1)
    means = np.add.reduceat(closest, starts, axis=0) / counts[:, None]
    return np.asarray((means + means.T) / 2)


def _group(*relations: Array) -> tuple[Array, Array]:
    """Return each axis's theme and each theme's branch, numbered along the tree's leaves."""
    axes = len(relations[0])
    if axes < 3:
        return np.arange(axes), np.zeros(axes, int)
    # Each relation counts by the ranks of an axis's neighbours, so its scale does not matter.
    ties = np.zeros((axes, axes))
    for relation in relations:
        nearest_first = np.argsort(-relation + np.diag([np.inf] * axes), kind="stable")
        ranks = np.argsort(nearest_first, kind="stable")
        ties += np.maximum(min(NEIGHBOURS, axes // 3) - ranks, 0)
    step = ties + ties.T
    step = (np.eye(axes) + step / step.sum(axis=1, keepdims=True)) / 2
    tree = hierarchy.ward(np.sqrt(np.linalg.matrix_power(step, 4)))
    count = max(2, round(1.7 * np.sqrt(axes)))
    leaves = hierarchy.leaves_list(tree)
    theme, branch = np.empty((2, axes), int)
    for groups, wanted in (theme, count), (branch, round(1.3 * np.sqrt(count))):
        groups[leaves] = pd.factorize(hierarchy.fcluster(tree, wanted, "maxclust")[leaves])[0]
    return theme, branch[np.unique(theme, return_index=True)[1]]


class _Namer:
    """Names a group after the terms that its axes are rich in, and that other axes are not."""

    def __init__(self, dataset: Dataset, holds: Array, labels: list[str]) -> None:
        shared = (dataset.term_genes @ holds.T).toarray()
        sizes, drawn = row_sizes(dataset.term_genes)[:, None], np.maximum(holds.sum(axis=1), 1)
        log_p = tail_log_p(shared, sizes, drawn, holds.shape[1])
        self.strength = np.where(log_p < ENRICHED, np.sqrt(-np.minimum(log_p, 0)), 0)
        self.terms, self.labels = dataset.terms["name"].tolist(), labels
        lengths = np.maximum([len(name) for name in self.terms], 24) / 24
        self.cost = np.sqrt(lengths) * np.maximum(sizes[:, 0] / holds.shape[1] * 40, 1) ** 0.5

    def names(self, group: Array) -> list[str]:
        used: list[int] = []
        return [self._name(group == number, used) for number in range(len(set(group.tolist())))]

    def _name(self, inside: Array, used: list[int]) -> str:
        strength, words = self.strength[:, inside], list[str]()
        own = strength.sum(axis=1) / np.maximum(self.strength.sum(axis=1), 1e-9)
        left, first = np.ones(inside.sum()), 0.0
        for _ in range(2):
            merit = (strength @ left) * np.sqrt(own) / self.cost
            # A term of a single axis says little about a group.
            merit[(strength > 0) @ left < 2] *= 0 if words else 0.3
            merit[used] = 0
            best = int(merit.argmax())
            if merit[best] <= first / 2.5:
                break
            used.append(best)
            words.append(self.terms[best])
            left, first = left * (strength[best] == 0), merit[best]
        return sentence_case("; ".join(words)) if words else self.labels[inside.argmax()]

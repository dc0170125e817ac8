"""PIE as its description reads, on dense samples × genes, with no care for speed."""

import numpy as np
from scipy import stats


def peaks(values, width=0.25):
    grid = np.linspace(values.min() - 3 * width, values.max() + 3 * width, 512)
    y = np.exp(-0.5 * ((grid[:, None] - values) / width) ** 2).sum(axis=1)
    return int(np.sum((y[1:-1] >= y[:-2]) & (y[1:-1] > y[2:])))


def markers(x, neighbours=300):
    x = x[(x != 0).sum(axis=1) > 10].astype(float)
    on = (x >= 2).astype(int)
    genes = [
        g
        for g in range(x.shape[1])
        if 10 < on[:, g].sum() < 0.8 * len(x) and peaks(x[x[:, g] != 0, g]) >= 2
    ]
    on = on[:, genes]
    together, apart = on.T @ on, (1 - on).T @ on
    np.fill_diagonal(together, 0)
    is_marker = np.zeros(len(genes), bool)
    for counts in together, apart:
        near = (counts > 10) & (stats.rankdata(-counts, axis=1) <= neighbours)
        is_marker |= (near & near.T).any(axis=1)
    return np.array(genes)[is_marker]


def direction(values, points):
    values, points = values - values.mean(), points - points.mean(axis=0)
    slopes = np.linalg.lstsq(points, values)[0]
    return slopes / np.linalg.norm(slopes), np.corrcoef(values, points @ slopes)[0, 1]


def eigengene(x):
    u = np.linalg.svd(x, full_matrices=False)[0][:, 0]
    return u if np.corrcoef(u, x.mean(axis=1))[0, 1] > 0 else -u


def running_sum_score(ranks, members):
    """GSEA's walk down the ranking, with the ranks as weights."""
    order = np.argsort(-ranks)
    is_member = np.isin(order, members)
    hits = np.where(is_member, ranks[order], 0) / ranks[members].sum()
    return np.cumsum(hits - ~is_member / (~is_member).sum()).max()


def score(x, points, directions, members):
    aim = direction(eigengene(x[:, members]), points)[0]
    ranks = stats.rankdata((directions * aim).sum(axis=1), method="ordinal")
    return aim, running_sum_score(ranks, members)

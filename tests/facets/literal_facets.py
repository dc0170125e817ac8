"""The method written out with sets and loops, to check the fast version against."""

from dataclasses import dataclass
from itertools import combinations

import networkx as nx


@dataclass(frozen=True)
class Candidate:
    term: int
    genes: frozenset
    edges: frozenset
    specificity: float

    @property
    def density(self):
        return len(self.edges) / len(self.genes)


def candidates(graph, term_genes):
    return [
        Candidate(
            term,
            frozenset(part),
            frozenset(map(frozenset, graph.subgraph(part).edges)),
            len(part) / len(genes),
        )
        for term, genes in enumerate(term_genes)
        for part in sorted(nx.connected_components(graph.subgraph(genes)), key=min)
        if len(part) >= 3
    ]


def functional_distance(upward, first, second):
    a, b = (nx.single_source_shortest_path_length(upward, term) for term in (first, second))
    return min(a[ancestor] + b[ancestor] for ancestor in a.keys() & b.keys())


def structural_distance(a, b):
    return 1 - len(a.edges & b.edges) / len(a.edges | b.edges)


def distance(upward, a, b, settings):
    gamma = settings.function_weight
    functional = functional_distance(upward, a.term, b.term)
    return gamma * functional + (1 - gamma) * structural_distance(a, b)


def decompose(found, bundle_of, count, settings):
    facets, budgets = [[] for _ in range(count)], [{} for _ in range(count)]

    def profit(candidate, facet):
        size, left = len(candidate.genes), budgets[facet]
        revenue = sum(min(left.get(v, settings.budget), candidate.density) for v in candidate.genes)
        cost = settings.module_cost + max(0, size - settings.module_size) ** 2
        others = [module for n in range(count) if n != facet for module in facets[n]]
        likeness = max((1 - structural_distance(candidate, m) for m in others), default=0)
        return round(revenue - cost - settings.penalty * size * candidate.density * likeness, 9)

    chose = True
    while chose:
        chose = False
        for facet in range(count):
            open_ = [c for c in found if bundle_of[c.term] == facet and c not in facets[facet]]
            ranks = [(-profit(c, facet), -c.specificity, c.term, min(c.genes)) for c in open_]
            if ranks and min(ranks)[0] < 0:
                best, chose = open_[ranks.index(min(ranks))], True
                facets[facet].append(best)
                for v in best.genes:
                    left = budgets[facet].get(v, settings.budget)
                    budgets[facet][v] = max(0, left - best.density)
    return facets


def mean_distance(upward, first, second, settings):
    weighted = [
        (a.specificity * b.specificity, distance(upward, a, b, settings))
        for a in first
        for b in second
    ]
    return sum(w * d for w, d in weighted) / sum(w for w, _ in weighted)


def reassign(found, facets, upward, settings):
    def cost(term, facet):
        own = [c for c in found if c.term == term]
        return round(mean_distance(upward, own, facet, settings), 9) if facet else float("inf")

    terms = sorted({c.term for c in found})
    return {t: min(range(len(facets)), key=lambda n: cost(t, facets[n])) for t in terms}


def orthogonality(facets, upward, settings):
    modules = [module for facet in facets for module in facet]
    total = sum(module.specificity for module in modules)
    within = sum(
        sum(m.specificity for m in facet) / total * mean_distance(upward, facet, facet, settings)
        for facet in facets
        if facet
    )
    return mean_distance(upward, modules, modules, settings) - within


def jaccard(first, second):
    a, b = (
        {p for genes in sets for p in combinations(sorted(genes), 2)} for sets in (first, second)
    )
    return len(a & b) / len(a | b) if a | b else 0

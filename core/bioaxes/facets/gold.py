"""Scoring decompositions against known modules, such as complexes or pathways."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Sparse, row_sizes
from bioaxes.data.known_sets import read_known_sets
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError
from bioaxes.facets.candidates import SMALLEST_MODULE
from bioaxes.facets.iteration import Search
from bioaxes.facets.measures import MATCH, Pairs, match_scores

MOST_PAIRS = 100_000_000
FUSE, TERM_SETS, RANDOM_SPLIT = "FUSE alone", "Term sets", "Random split of the terms"


def read_gold(
    path: Path, network: pd.DataFrame, genes: pd.DataFrame, taxon: int | None, report: FileReport
) -> Sparse:
    """Read the gold standard as sets × `genes`, which are some of the `network`'s."""
    titles, sets = read_known_sets(path, network, genes, taxon, report, SMALLEST_MODULE)
    if min((row_sizes(sets) ** 2).sum(), len(np.unique(sets.indices)) ** 2) / 2 > MOST_PAIRS:
        raise InputError(
            report.file,
            f"its sets may hold more than {MOST_PAIRS:,} pairs of genes, the limit. Remove the "
            f"largest, such as {titles['term'][int(row_sizes(sets).argmax())]}.",
        )
    return sets


def baselines(search: Search, members: Sparse, rng: np.random.Generator) -> dict[str, list[Sparse]]:
    """Return the decompositions that lack one ingredient of the facets each."""
    sizes = row_sizes(members)
    modest = (sizes >= SMALLEST_MODULE) & (sizes <= search.module_size)
    at_random = rng.permutation(len(search.terms)) % search.settings.facets
    return {
        FUSE: [search.candidates.genes[search.fuse.modules]],
        RANDOM_SPLIT: search.facets_of(search.decompose(at_random)),
        TERM_SETS: [members[np.flatnonzero(modest)]],
    }


def score(modules: Sparse, gold: Sparse, gold_pairs: Pairs) -> dict[str, float]:
    pairs = Pairs(modules)
    shared = pairs.shared(gold_pairs)
    return {
        "modules": modules.shape[0],
        "jaccard": pairs.jaccard(gold_pairs),
        "precision": shared / max(pairs.count, 1),
        "recall": shared / gold_pairs.count,
        "sets_matched": np.count_nonzero(row_sizes(match_scores(gold, modules) >= MATCH)),
    }


def compare(facets: list[Sparse], others: Mapping[str, list[Sparse]], gold: Sparse) -> pd.DataFrame:
    """Score each facet, and the best decomposition of each other method."""
    pairs = Pairs(gold)
    rows = [
        {"method": f"Facet {number}", "facet": number, **score(modules, gold, pairs)}
        for number, modules in enumerate(facets, 1)
    ]
    for method, found in others.items():
        best = max((score(modules, gold, pairs) for modules in found), key=lambda s: s["jaccard"])
        rows.append({"method": method, **best})
    return pd.DataFrame(rows).astype({"facet": "Int64"})

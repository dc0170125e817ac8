"""Scoring decompositions against known modules, such as complexes or pathways."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Sparse, incidence, row_sizes
from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.report import FileReport
from bioaxes.data.run_genes import gene_index
from bioaxes.errors import InputError
from bioaxes.facets.candidates import SMALLEST_MODULE
from bioaxes.facets.iteration import Search
from bioaxes.facets.measures import MATCH, Pairs, match_scores

MOST_PAIRS = 100_000_000
FUSE, TERM_SETS, RANDOM_SPLIT = "FUSE alone", "Term sets", "Random split of the terms"


def read_gold(
    path: Path, network: pd.DataFrame, genes: pd.DataFrame, taxon: int | None, report: FileReport
) -> Sparse:
    """Read a GMT file, or a table of sets and genes, as sets × `genes`.

    Names are looked up in the whole `network`. Among `genes` alone, the symbol of a gene that was
    left out could be taken for another gene's synonym.
    """
    index = gene_index(network)
    positions = pd.Index(genes["gene"]).get_indexer(pd.Index(network["gene"]))
    rows = AnnotationFile(path, report).read(taxon, "all", lambda n: index.find(n)[0] >= 0).rows
    codes, names = pd.factorize(rows["gene"])
    found = index.resolve(names.tolist(), report)
    rows = rows.assign(position=np.where(found >= 0, positions[found], -1)[codes])
    set_of, titles = pd.factorize(rows["term"])
    rows = rows.assign(set=set_of)
    rows = report.without(rows, rows["position"] < 0, "the gene is not in the network", "gene")
    sets = incidence(rows["set"], rows["position"], (len(titles), len(genes)))
    small = row_sizes(sets) < SMALLEST_MODULE
    reason = f"fewer than {SMALLEST_MODULE} genes in the network"
    report.drop(reason, int(small.sum()), titles[small], "sets")
    if small.all():
        raise InputError(
            report.file,
            f"none of its sets has {SMALLEST_MODULE} genes in the network (it names "
            f"{', '.join(names[:3]) or 'no genes'}). Give a GMT file of the same organism.",
        )
    if min((row_sizes(sets) ** 2).sum(), len(np.unique(sets.indices)) ** 2) / 2 > MOST_PAIRS:
        raise InputError(
            report.file,
            f"its sets may hold more than {MOST_PAIRS:,} pairs of genes, the limit. Remove the "
            f"largest, such as {titles[int(row_sizes(sets).argmax())]}.",
        )
    return sets[np.flatnonzero(~small)]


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

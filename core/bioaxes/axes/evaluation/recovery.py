"""The axes' members beside Leiden's clusters, against the user's complexes or those of GO CC."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.complexes import (
    FEWEST_SHARED,
    SMALLEST_COMPLEX,
    best_matches,
    component_rows,
    distinct_rows,
    leiden,
    recovered,
)
from bioaxes.axes.evaluation_result import KnownComplex, Modules, Recovery
from bioaxes.data.inputs import InputFile
from bioaxes.data.known_sets import read_known_sets
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

MOST_OVERLAPS = 20_000_000


@dataclass(frozen=True)
class Known:
    """Distinct complexes, the largest first."""

    names: pd.DataFrame
    """Columns term and name."""
    genes: Sparse
    file: FileReport | None = None


def read_complexes(atlas: Atlas, file: InputFile) -> Known:
    report, dataset = (
        FileReport(role="complexes", file=file.name, sha256=file.sha256),
        atlas.dataset,
    )
    names, sets = read_known_sets(
        file.path, dataset.genes, dataset.genes, dataset.report.taxon, report, SMALLEST_COMPLEX
    )
    if min(np.square(np.bincount(sets.indices)).sum(), len(names) ** 2) / 2 > MOST_OVERLAPS:
        raise InputError(
            file.name,
            f"more than {MOST_OVERLAPS:,} pairs of its {len(names):,} sets may overlap, the limit. "
            "Give a file of complexes, not of all annotations.",
        )
    kept = distinct_rows(sets)
    twins = names["name"].drop(index=kept.tolist())
    report.drop("much the same as a larger complex", len(twins), twins, "sets")
    return Known(names.iloc[kept], sets[kept], report)


def go_components(atlas: Atlas) -> Known | None:
    """Return GO's cellular components that are small enough to be machines, if the run has any."""
    naming = atlas.dataset.naming_sets
    # A run of format 1 has only its tested terms, and calls their source GO.
    is_old = atlas.record.format_version == 1 and atlas.annotation_type == "GO CC"
    rows = component_rows(naming, "GO" if is_old else "GO CC")
    kept = rows[distinct_rows(naming.genes[rows])]
    return Known(naming.sets.iloc[kept], naming.genes[kept]) if len(kept) else None


def recovery(atlas: Atlas, known: Known, shuffle: Array) -> Recovery:
    """Leiden gets the resolution that does best on these very complexes."""
    methods = {"axes": _modules(atlas.membership, known)}
    every: list[Sparse] = []
    for name in "weighted", "plain":
        found = leiden(atlas.dataset.adjacency, weighted=name == "weighted")
        counts = {at: recovered(clusters, known.genes) for at, clusters in found.items()}
        best = max(counts, key=counts.__getitem__)
        methods[name] = _modules(found[best], known, best)
        every += found.values()
    methods["pooled"] = _modules(sparse.vstack(every, format="csr"), known)
    methods["shuffled"] = _modules(atlas.membership[:, shuffle], known)
    axes, shared, _ = best_matches(atlas.membership, known.genes)
    columns = known.names["term"], known.names["name"], row_sizes(known.genes), axes, shared
    complexes = [
        KnownComplex(complex=term, name=name, genes=size, axis=axis if both else None, shared=both)
        for term, name, size, axis, both in zip(*(c.tolist() for c in columns), strict=True)
    ]
    return Recovery(file=known.file, complexes=complexes, methods=methods)


def _modules(modules: Sparse, known: Known, resolution: float | None = None) -> Modules:
    large = modules[row_sizes(modules) >= FEWEST_SHARED].sorted_indices()
    different = {genes.tobytes() for genes in np.split(large.indices, large.indptr[1:-1])} - {b""}
    f1 = best_matches(large, known.genes)[2]
    return Modules(count=len(different), resolution=resolution, f1=f1.tolist())

"""Known modules, such as complexes or pathways, that a result is scored against."""

from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Sparse, row_sizes
from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.report import FileReport
from bioaxes.data.run_genes import gene_index
from bioaxes.data.terms import plain_sets
from bioaxes.errors import InputError


def read_known_sets(
    path: Path,
    network: pd.DataFrame,
    genes: pd.DataFrame,
    taxon: int | None,
    report: FileReport,
    smallest: int,
) -> tuple[pd.DataFrame, Sparse]:
    """Read any file of annotations as the sets' term and name, and sets × `genes`.

    Names are looked up in the whole `network`. Among `genes` alone, the symbol of a gene that was
    left out could be taken for another gene's synonym.
    """
    index = gene_index(network)
    positions = pd.Index(genes["gene"]).get_indexer(pd.Index(network["gene"]))
    rows = AnnotationFile(path, report).read(taxon, "all", lambda n: index.find(n)[0] >= 0).rows
    codes, names = pd.factorize(rows["gene"])
    found = index.resolve(names.tolist(), report)
    rows = rows.assign(position=np.where(found >= 0, positions[found], -1)[codes])
    every = pd.Index(rows["term"].unique())
    rows = report.without(rows, rows["position"] < 0, "the gene is not in the network", "gene")
    titles, sets = plain_sets(rows, len(genes))
    kept = np.flatnonzero(row_sizes(sets) >= smallest)
    small = every[~every.isin(titles["term"].iloc[kept])]
    report.drop(f"fewer than {smallest} genes in the network", len(small), small, "sets")
    if not len(kept):
        raise InputError(
            report.file,
            f"none of its sets has {smallest} genes in the network (it names "
            f"{', '.join(names[:3]) or 'no genes'}). Give a GMT file of the same organism.",
        )
    return titles.iloc[kept].reset_index(drop=True), sets[kept]

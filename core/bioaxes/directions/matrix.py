"""An expression matrix with its names, as any of the readers gives it."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

MOST_NAMES = 1_000_000
"""Samples, or genes."""
MOST_ENTRIES = 400_000_000
LARGEST_VALUE = 1e12


@dataclass(frozen=True)
class Matrix:
    values: Sparse
    """genes × samples, float32. A table's may be the other way round until it is oriented."""
    genes: "pd.Index[str]"
    samples: "pd.Index[str]"
    is_oriented: bool = True
    ids: "pd.Index[str] | None" = None
    """Another name for each gene, where the file has both symbols and IDs."""
    labels: pd.DataFrame = field(default_factory=pd.DataFrame)
    """What the file itself says of its samples, in their order."""
    embeddings: dict[str, Array] = field(default_factory=dict)

    def transposed(self) -> "Matrix":
        return replace(self, values=self.values.T, genes=self.samples, samples=self.genes)


def genes_only(matrix: Matrix, kinds: "pd.Index[str]", report: FileReport) -> Matrix:
    """Drop antibodies, guides and peaks, where 10x's feature types tell them from the genes."""
    is_gene = kinds.str.lower().isin(["gene expression", "gex", "rna", ""])
    if is_gene.all() or not (is_gene & (kinds != "")).any():
        return matrix
    others = (matrix.genes + " " + kinds)[~is_gene]
    report.drop("not gene expression", len(others), others, "features")
    ids = None if matrix.ids is None else matrix.ids[is_gene]
    return replace(matrix, values=matrix.values[is_gene], genes=matrix.genes[is_gene], ids=ids)


def refuse(file: str, problem: str, field: str = "expression") -> InputError:
    return InputError(file, problem, field=field)


def check_size(file: str, shape: tuple[int, ...], entries: int) -> None:
    if max(shape) > MOST_NAMES or entries > MOST_ENTRIES:
        raise refuse(
            file,
            f"it is {' × '.join(f'{n:,}' for n in shape)} with {entries:,} values, and the limits "
            f"are {MOST_NAMES:,} samples and {MOST_ENTRIES:,} values that are not zero. Give the "
            "filtered matrix, or a sample of it.",
        )


def check_values(file: str, matrix: Matrix) -> None:
    """Stop at missing and infinite values, naming the first."""
    data = matrix.values.data
    if not len(data):
        raise refuse(file, "all its values are zero. Check that the right file was saved.")
    if not (data.max() < LARGEST_VALUE and data.min() > -LARGEST_VALUE):
        wrong = np.flatnonzero(~(np.abs(data) < LARGEST_VALUE))
        gene = np.searchsorted(matrix.values.indptr, wrong[0], side="right") - 1
        raise refuse(
            file,
            f"it has missing or infinite values ({len(wrong):,}), the first for "
            f"{matrix.genes[gene]} in {matrix.samples[matrix.values.indices[wrong[0]]]}. "
            "Fill them in, or remove those genes or samples.",
        )


def some(names: "pd.Index[str]") -> str:
    return ", ".join(name[:40] for name in names[:3])

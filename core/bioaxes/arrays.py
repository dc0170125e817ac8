"""Array types and small sparse-matrix helpers shared by all lenses."""

import hashlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Array: TypeAlias = NDArray[Any]
Arrays: TypeAlias = dict[str, Array]
Sparse: TypeAlias = Any
"""A `scipy.sparse.csr_array`; SciPy ships no types."""
Matrix: TypeAlias = Any
"""An `Array` or a `Sparse`."""


def dense(matrix: Matrix) -> Array:
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix)


def incidence(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> Sparse:
    """Return the boolean matrix that is true at the given positions, repeated or not."""
    positions = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return sparse.csr_array((np.ones(len(positions[0]), bool), positions), shape=shape)


def row_members(matrix: Sparse, row: int) -> Array:
    """Return the columns at which one row of a CSR matrix has entries."""
    return np.asarray(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]])


def row_sizes(matrix: Sparse) -> Array:
    """Count the entries in each row of a CSR matrix."""
    return np.asarray(np.diff(matrix.indptr), np.int64)


def entry_rows(matrix: Sparse) -> Array:
    """Return the row of each entry of a CSR matrix."""
    return np.repeat(np.arange(matrix.shape[0]), row_sizes(matrix))


def pack(name: str, matrix: Sparse) -> Arrays:
    """Turn a sparse matrix into plain arrays for an npz file. A boolean one needs no values."""
    matrix = matrix.sorted_indices()
    values = {} if matrix.dtype == bool else {f"{name}_values": matrix.data}
    return values | {
        f"{name}_indptr": matrix.indptr.astype(np.int32),
        f"{name}_indices": matrix.indices.astype(np.int32),
        f"{name}_shape": np.array(matrix.shape),
    }


def unpack(name: str, arrays: Arrays) -> Sparse:
    """Rebuild the matrix that `pack` took apart."""
    indices = arrays[f"{name}_indices"]
    parts = (
        arrays.get(f"{name}_values", np.ones(len(indices), bool)),
        indices,
        arrays[f"{name}_indptr"],
    )
    matrix = sparse.csr_array(parts, shape=tuple(arrays[f"{name}_shape"]))
    matrix.check_format(full_check=True)
    return matrix


def matrix_digest(matrix: Sparse) -> str:
    """Identify a sparse matrix by its content."""
    parts = pack("matrix", matrix).values()
    fixed = (part.astype("<f4" if part.dtype.kind == "f" else "<i4") for part in parts)
    return hashlib.sha256(b"".join(part.tobytes() for part in fixed)).hexdigest()

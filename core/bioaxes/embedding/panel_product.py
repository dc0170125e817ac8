"""Multiply a sparse matrix by a panel: a dense float32 matrix of exactly `WIDTH` columns.

Nearly all of the embedding's time goes into this one product. A panel is narrow enough to
stay in the processor's cache, and one of its rows fits in a few vector registers.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray
from scipy import sparse

from bioaxes.parallel import kernel

Floats = NDArray[np.float32]
TINY = 1e-12
"""The embedding's floor for lengths and other divisors."""

WIDTH = 32  # Must be a power of two, or LLVM pads the vectors.
_CACHE_LINE_BYTES = 64


class SparseRows(NamedTuple):
    """Compressed sparse rows in fixed types, so that the product compiles only once."""

    starts: NDArray[np.int64]
    columns: NDArray[np.uint32]
    values: Floats


def sparse_rows(matrix: sparse.csr_array) -> SparseRows:
    """Convert a SciPy matrix for use in `multiply`."""
    return SparseRows(
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.uint32),
        matrix.data.astype(np.float32),
    )


def sparse_transpose(matrix: Floats) -> SparseRows:
    """Collect the non-zero entries of a dense matrix, column by column."""
    positions = np.flatnonzero(matrix != 0)
    rows, columns = np.divmod(positions, matrix.shape[1])
    entries = (matrix.ravel()[positions], (columns, rows))
    return sparse_rows(sparse.csr_array(entries, shape=matrix.shape[::-1]))


def zero_panel(rows: int) -> Floats:
    """Allocate a panel whose rows start on cache lines; otherwise each read touches one more."""
    buffer = np.zeros(rows * WIDTH + _CACHE_LINE_BYTES, np.float32)
    first = -buffer.ctypes.data % _CACHE_LINE_BYTES // buffer.itemsize
    return buffer[first : first + rows * WIDTH].reshape(rows, WIDTH)


def _emit_row_product(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """Write `_row_product` in LLVM's terms, with a whole panel row as one vector."""
    columns, values, panel, out = (
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(signature.args[:4], arguments[:4], strict=True)
    )
    row, start, stop = arguments[4:]
    vector = ir.VectorType(ir.FloatType(), WIDTH)
    first_lane_everywhere = ir.VectorType(ir.IntType(32), WIDTH)(None)

    def row_address(matrix: Any, index: Any) -> Any:
        return builder.gep(builder.bitcast(matrix, vector.as_pointer()), [index])

    total = cgutils.alloca_once_value(builder, vector(None))
    with cgutils.for_range(builder, stop, start) as entry:
        column = builder.zext(builder.load(builder.gep(columns, [entry.index])), row.type)
        value = builder.load(builder.gep(values, [entry.index]))
        weight = builder.insert_element(vector(None), value, row.type(0))
        weight = builder.shuffle_vector(weight, weight, first_lane_everywhere)
        term = builder.load(row_address(panel, column), align=4)
        term = builder.fmul(weight, term, flags=["contract"])
        builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
    builder.store(builder.load(total), row_address(out, row), align=4)


@intrinsic  # type: ignore[untyped-decorator, unused-ignore]
def _row_product(
    typing: Any, columns: Any, values: Any, panel: Any, out: Any, row: Any, start: Any, stop: Any
) -> Any:
    """out[row] = sum(values[e] * panel[columns[e]] for e in range(start, stop)).

    As a plain loop this is half as fast, because Numba keeps the running sum in memory.
    """
    return types.void(columns, values, panel, out, row, start, stop), _emit_row_product


@kernel
def multiply(matrix: SparseRows, panel: Floats, out: Floats) -> None:
    """Set out = matrix @ panel. Both arrays must be C-contiguous panels, and distinct."""
    starts, columns, values = matrix
    for row in range(len(starts) - 1):
        _row_product(columns, values, panel, out, row, starts[row], starts[row + 1])

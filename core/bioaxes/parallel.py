"""Compiled loops, and threads to run them on."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

THREADS: int = numba.config.NUMBA_NUM_THREADS


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a loop that releases the GIL.

    Numba's disk cache is left off because it unpickles, so keep kernels quick to compile.
    """
    compiler = numba.njit(nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})
    return cast(Callable[P, R], compiler(function))


def thread_map(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Apply a function on all cores, yielding results in the order of the items."""
    with ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(function, items)

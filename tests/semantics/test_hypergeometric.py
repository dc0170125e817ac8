from fractions import Fraction
from itertools import product
from math import comb, log

import numpy as np
import pytest
from scipy.stats import hypergeom

from bioaxes.semantics.hypergeometric import log_tail


def literal_tail(shared, size, drawn, total):
    ways = sum(comb(size, k) * comb(total - size, drawn - k) for k in range(shared, drawn + 1))
    return Fraction(ways, comb(total, drawn))


def test_every_small_case_is_exact_even_the_impossible_ones():
    cases = [*product(range(11), range(10), range(10), [9])]
    expected = [float(literal_tail(*case)) for case in cases]
    np.testing.assert_allclose(np.exp(log_tail(*np.transpose(cases))), expected, rtol=1e-12)


def test_large_cases_equal_scipy():
    rng = np.random.default_rng(0)
    size, drawn = np.exp(rng.uniform(0, 9.8, (2, 300))).astype(int)
    near_the_mean = rng.hypergeometric(size, 20_000 - size, drawn)
    for shared in near_the_mean, rng.integers(np.minimum(size, drawn) + 1):
        expected = hypergeom.logsf(shared - 1, 20_000, size, drawn)
        np.testing.assert_allclose(log_tail(shared, size, drawn, 20_000), expected, 1e-8, 1e-9)


def test_it_broadcasts_and_never_underflows():
    assert log_tail([[1], [2]], [3, 4, 5], 6, 20).shape == (2, 3)
    assert log_tail([], [], 6, 20).shape == (0,)
    assert log_tail(500, 500, 500, 20_000) == pytest.approx(-log(comb(20_000, 500)))

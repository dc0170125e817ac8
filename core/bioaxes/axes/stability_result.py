"""What the refits of one run showed."""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays
from bioaxes.axes.settings import REMOVED, STABLE

NOT_MEASURED = "This run's stability has not been measured yet."
STABILITY_FILE = "stability.npz"
REFITS_FILE = "refits.npz"
"""The `cosines` alone, for refits without a tenth of the edges. Every local run has it."""


@dataclass(frozen=True)
class Stability:
    """Every array has one row for each fit."""

    removed: Array
    """The share of the edges that the fit lacked: 0 for another start of the solver."""
    cosines: Array
    """The cosine between each of the run's axes and its match: the fit's nearest axis."""
    gene_stays: Array
    """Whether each gene is on the match of its own axis."""
    term_stays: Array
    captured: Array
    """Whether the fit attached each term to any axis."""

    def arrays(self) -> Arrays:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def refits(self) -> int:
        return int(np.count_nonzero(self.removed == REMOVED))

    def mean(self, values: Array) -> Array:
        """Average one of the arrays over the refits that lack a tenth of the edges."""
        return np.asarray(values[self.removed == REMOVED].mean(axis=0), float)

    def fits(self, attached: Array) -> pd.DataFrame:
        """Return one row for each fit, given which terms the run itself attached."""
        own = max(attached.sum(), 1)
        return pd.DataFrame(
            {
                "edges_removed_pct": (100 * self.removed).round(6),
                "terms_pct": 100 * self.captured.mean(axis=1),
                "own_terms_captured_pct": 100 * self.captured[:, attached].sum(axis=1) / own,
                "own_terms_staying_pct": 100 * self.term_stays.sum(axis=1) / own,
                "stable_axes_pct": 100 * (self.cosines > STABLE).mean(axis=1),
            }
        )

"""What PIE found in some samples: all of a run's, or a region's."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, pack, unpack
from bioaxes.bundle import Bundle
from bioaxes.semantics.folding import fold

AXES = ["x", "y", "z"]
SECTORS, PER_SECTOR = 12, 3


@dataclass(frozen=True)
class Findings:
    genes: pd.DataFrame
    """The informative genes, indexed by row of the expression: x, y, perhaps z, and r."""
    terms: pd.DataFrame
    """The tested sets, best first, indexed by row of the gene sets: x, y, perhaps z, size,
    score, nes, effect, p_published, p and q."""
    weights: Sparse
    """terms × genes, in their order here: each gene's weight in each eigengene."""
    steps: dict[str, int]
    """How many genes passed each filter."""

    def to_files(self) -> dict[str, Any]:
        return {
            "genes.parquet": self.genes.reset_index(names="row"),
            "terms.parquet": self.terms.reset_index(names="row"),
            "weights.npz": pack("genes", self.weights) | {"weights": self.weights.data},
        }

    @classmethod
    def of(cls, bundle: Bundle) -> "Findings":
        genes, terms = (bundle.table(f"{n}.parquet").set_index("row") for n in ("genes", "terms"))
        arrays = bundle.arrays("weights.npz")
        weights = unpack("genes", arrays)
        weights.data = arrays["weights"].astype(np.float32)
        return cls(genes, terms, weights, bundle.json("summary.json")["steps"])


def angles(table: pd.DataFrame, plane: str = "xy") -> Array:
    """Return directions in degrees, anticlockwise from the plane's first axis."""
    return np.asarray(np.degrees(np.arctan2(table[plane[1]], table[plane[0]])) % 360 % 360)


def leaders(members: Sparse, directions: Array) -> Array:
    """Return the row that each of some sets, best first, folds into.

    They share their genes, and point the same way to within a sector.
    """
    found, free = np.arange(len(directions)), np.arange(len(directions))
    while len(free):
        found[free] = free[fold(members[free])]
        cosines = (directions[free] * directions[found[free]]).sum(axis=1)
        free = free[(cosines < np.cos(2 * np.pi / SECTORS)) & (found[free] != free)]
    return found


def representatives(ranked: pd.DataFrame, plane: str = "xy") -> pd.DataFrame:
    """Keep the first three rows of each 30° sector, and add their angle and sector."""
    angle = angles(ranked, plane)
    placed = ranked.assign(angle=angle, sector=(angle // (360 / SECTORS)).astype(int) + 1)
    return placed.groupby("sector").head(PER_SECTOR)

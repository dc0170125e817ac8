"""How well factors fit X, and how far their axes are from orthogonal."""

import numpy as np

from bioaxes.embedding.panel_product import Floats
from bioaxes.embedding.ppmi import Ppmi


def relative_squared_error(x: Ppmi, embedding: Floats, basis: Floats) -> float:
    """Compute ‖X − EBᵀ‖² / ‖X‖² without forming EBᵀ. An X of zeros has no error."""
    total = x.squared_norm()
    if total == 0:
        return 0.0
    shared = (embedding * x.times(basis)).sum(dtype=np.float64)
    fitted = ((embedding.T @ embedding) * (basis.T @ basis)).sum(dtype=np.float64)
    return max(0.0, float(1 - (2 * shared - fitted) / total))


def overlap(cosines: Floats) -> float:
    """Compute ‖BᵀB − I‖ / √d from the cosines BᵀB between unit-length axes."""
    dimensions = len(cosines)
    return float(np.linalg.norm(cosines - np.eye(dimensions)) / np.sqrt(max(dimensions, 1)))

"""The settings of a stability measurement."""

from pydantic import Field

from bioaxes.settings import Settings

REMOVED = 0.1
"""The share of the edges that each refit for an axis's stability lacks."""
LARGER_LOSSES = 0.2, 0.35, 0.5
STABLE = 0.8


class StabilitySettings(Settings):
    refits: int = Field(
        5, ge=1, le=100, title="Refits", description="Fits without a tenth of the edges."
    )
    starts: int = Field(
        3, ge=0, le=100, title="Starts", description="Fits of the whole network from other seeds."
    )

"""What a run will take, known before it starts."""

import psutil

from bioaxes.axes.settings import AxesSettings
from bioaxes.data.report import Report
from bioaxes.errors import SettingError

PPMI_DENSITY = 0.25
"""The share of the PPMI matrix that is not zero: 0.15 for human, 0.23 for yeast."""


def memory_needed(report: Report, settings: AxesSettings) -> float:
    """Estimate the peak, in bytes, of the embedding or of the association test."""
    genes, axes = report.genes, settings.dimensions or 0
    embedding = 8 * PPMI_DENSITY * genes**2 + 36 * genes * max(axes, 400) + 100 * report.edges
    association = 70 * report.terms * axes + 40 * genes * axes
    return 0.5e9 + max(embedding, association)


def refuse_if_too_large(report: Report, settings: AxesSettings) -> None:
    needed, free = memory_needed(report, settings), psutil.virtual_memory().available
    if needed > free:
        raise SettingError(
            f"{report.genes:,} genes on {settings.dimensions} axes need about {needed / 1e9:.1f} "
            f"GB of memory, and {free / 1e9:.1f} GB is free. Close other programs, or use a "
            "smaller network or fewer --dimensions.",
            field="dimensions",
        )

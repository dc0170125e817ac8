"""What a run will take, known before it starts."""

import psutil

from bioaxes.axes.settings import AxesSettings
from bioaxes.data.report import Report
from bioaxes.embedding.local import MOST_LOCAL_AXES
from bioaxes.errors import SettingError
from bioaxes.progress import ASSOCIATION, DESCRIBING, EMBEDDING, REFITTING, SUPPORT, WALKS

PPMI_DENSITY = 0.25
"""The share of the PPMI matrix that is not zero: 0.15 for human, 0.23 for yeast."""
_FITTED_BASIS = "deepwalk", "outside"


def _axes(report: Report, settings: AxesSettings) -> int:
    """The local method finds at most about one axis for five genes."""
    return settings.dimensions or min(report.genes // 5, MOST_LOCAL_AXES)


def seconds_needed(report: Report, settings: AxesSettings) -> dict[str, float]:
    """Estimate each stage's time on two cores. The factors are fitted to measured runs."""
    genes, axes = report.genes, _axes(report, settings)
    later = {
        SUPPORT: 0.2 + 1e-3 * axes,
        ASSOCIATION: 1.2 + 2e-12 * settings.draws * axes * (genes + report.terms),
        DESCRIBING: 1.5 + 2e-8 * report.terms**2,
    }
    if settings.method == "local":
        fit = 3e-5 * genes + 5e-7 * report.edges
        return {EMBEDDING: 2.5 + 2 * fit, REFITTING: 3 * fit} | later
    rounds = 1 if settings.method in _FITTED_BASIS else min(max(120_000 / genes, 12), 40)
    training = genes * (1.6e-3 + 1.2e-5 * axes) if settings.method == "deepwalk" else 0
    return {
        WALKS: 1 + 7e-10 * genes * report.edges + 2.5e-9 * genes**2,
        EMBEDDING: 1.5 + training + rounds * (1.6e-9 * genes**2 + 1.2e-10 * genes * axes**2),
    } | later


def memory_needed(report: Report, settings: AxesSettings, *, embedding: bool = True) -> float:
    """Estimate the peak, in bytes, of the embedding or of the association test."""
    genes, axes = report.genes, _axes(report, settings)
    if settings.method == "local":
        return 0.6e9 + max(300 * report.edges * embedding, (30 * report.terms + 8 * genes) * axes)
    solver = 8 * PPMI_DENSITY * genes**2 + 36 * genes * max(axes, 400) + 100 * report.edges
    if settings.method in _FITTED_BASIS:
        # The pseudoinverse works on float64 copies; DeepWalk's walks and model are smaller.
        solver += 24 * genes * axes
    association = 30 * report.terms * axes + 24 * genes * axes
    return 0.5e9 + max(solver * embedding, association)


def refuse_if_too_large(report: Report, settings: AxesSettings) -> None:
    needed, free = memory_needed(report, settings), psutil.virtual_memory().available
    if needed > free:
        raise SettingError(
            f"{report.genes:,} genes on {_axes(report, settings):,} axes need about "
            f"{needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free. Close other "
            "programs, or use a smaller network or fewer --dimensions.",
            field="dimensions",
        )

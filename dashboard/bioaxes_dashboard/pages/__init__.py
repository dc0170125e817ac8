"""The pages by path, in the order of the side bar."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bioaxes_dashboard.components.figure import Chooser
from bioaxes_dashboard.pages import (
    axes,
    axis_panel,
    evaluation,
    evolution,
    interactions,
    overview,
    run_start,
    runs,
)
from bioaxes_dashboard.state import Place


class Page(NamedTuple):
    title: str
    layout: Callable[[Place], Any]


PAGES = {
    "": Page("Overview", overview.layout),
    "axes": Page("Axes", axes.layout),
    "evolution": Page("Evolution", evolution.layout),
    "interactions": Page("Interactions", interactions.layout),
    "evaluation": Page("Evaluation", evaluation.layout),
    "runs": Page("Runs", runs.layout),
}

FIGURES: dict[str, Chooser] = (
    overview.FIGURES
    | axis_panel.FIGURES
    | evolution.FIGURES
    | interactions.FIGURES
    | evaluation.FIGURES
)
CALLBACKS = (
    axes.register,
    axis_panel.register,
    evolution.register,
    interactions.register,
    evaluation.register,
    runs.register,
    run_start.register,
)

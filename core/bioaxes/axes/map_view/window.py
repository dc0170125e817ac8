"""The part of the map that a view shows."""

from typing import NamedTuple

import numpy as np

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.settings import AxesView
from bioaxes.errors import SettingError

MARGIN, HEADROOM = 0.008, 0.034
"""Around the circles, and above them for a name: shares of the window's longer side."""


class Window(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    across: float = 0
    """How many font sizes wide it was on the screen, if it is from there."""

    @classmethod
    def around(cls, circles: Array) -> "Window":
        centres, radii = circles[:, :2].astype(float), circles[:, 2:].astype(float)
        low, high = (centres - radii).min(axis=0), (centres + radii).max(axis=0)
        side = (high - low).max()
        high[1] += HEADROOM * side
        return cls(*((low + high) / 2).tolist(), *(high - low + 2 * MARGIN * side).tolist())


def whole_map(atlas: Atlas) -> Window:
    window = Window.around(atlas.map_layout["compartments"])
    below = 0.6 * HEADROOM * window.width  # A name may have to go there.
    return window._replace(y=window.y - below / 2, height=window.height + below)


def chosen_group(atlas: Atlas, view: AxesView) -> tuple[int | None, int | None]:
    """Return the numbers of the compartment and of the system that a view opens, if any."""
    groups, theme, compartment = atlas.grouping, view.theme_number, view.compartment
    for noun, field, number, count in (
        ("theme", "theme_number", theme, len(groups.systems)),
        ("compartment", "compartment", compartment, len(groups.compartments)),
    ):
        if number is not None and number >= count:
            problem = f"There is no {noun} {number}. This run has {count}, counted from 0."
            raise SettingError(problem, field=field)
    return compartment if theme is None else int(groups.systems["branch"][theme]), theme


def window_of(atlas: Atlas, view: AxesView) -> Window:
    compartment, theme = chosen_group(atlas, view)
    if view.zoom:
        window = Window(*map(float, view.zoom.split(",")))
        if not (np.isfinite(window).all() and min(window.width, window.height) >= 0.5):
            raise SettingError("--zoom needs a width and a height of 0.5 or more.", field="zoom")
        return window
    if compartment is None:
        return whole_map(atlas)
    level, number = ("compartments", compartment) if theme is None else ("systems", theme)
    return Window.around(atlas.map_layout[level][[number]])

"""Axes as dots on a map, coloured by age, class, support or stability."""

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.settings import STABLE
from bioaxes.axes.wording import axis_links
from bioaxes.figures.chart import Spec
from bioaxes.figures.style import AGE_COLOURS, Style
from bioaxes.wording import capitalised

SHAKY = 0.6
STABILITIES = f"stability above {STABLE}", f"{SHAKY} to {STABLE}", f"below {SHAKY}"
UNMEASURED = "stability not measured"
_NOVEL = {"light": "#086b72", "dark": "#6fd6dc"}
_CHANCE = support.CHANCE_LEVEL, support.NO_TERMS
_ORDER = *AGE_COLOURS, *support.VERDICTS, *STABILITIES, UNMEASURED


def kinds_of(axes: pd.DataFrame, colour: str) -> "pd.Series[str]":
    """Return each axis's entry in the legend."""
    if colour == "stability":
        values = axes["stability"]
        kinds = np.select([values > STABLE, values >= SHAKY, values >= 0], STABILITIES, UNMEASURED)
        return pd.Series(kinds, axes.index, "str")
    if colour == "age":
        return axes["age"].mask(axes["support"].isin(_CHANCE), axes["support"])
    is_classed = (axes["support"] == support.SUPPORTED) & (colour == "class")
    return axes["conservation_class"].where(is_classed).fillna(axes["support"])


def legend_of(kinds: "pd.Series[str]") -> list[str]:
    return [kind for kind in _ORDER if (kinds == kind).any()]


def fills_of(style: Style) -> dict[str, str]:
    """Return each kind's colour."""
    colours = style.colours
    fills = dict.fromkeys(_ORDER, colours.faint) | AGE_COLOURS
    fills[support.NO_TERMS] = colours.grid
    fills |= dict(zip(STABILITIES, colours.scale[3:0:-1], strict=True))
    return fills | {
        support.SUPPORTED: colours.scale[2],
        support.UNCHARACTERISED: _NOVEL[style.theme],
    }


def dots(axes: pd.DataFrame, style: Style) -> list[Spec]:
    """Draw axes by their columns x, y, size and kind. The first kinds and rows lie on top."""
    colours, fills = style.colours, fills_of(style)
    traces = []
    for rank, kind in reversed(list(enumerate(_ORDER))):
        if len(own := axes[axes["kind"] == kind][::-1]):
            marker: Spec = {"size": own["size"].round(1).tolist(), "color": fills[kind]}
            marker |= {"opacity": 1, "line": {"color": colours.paper, "width": 0.7}}
            traces.append(
                axis_links(own)
                | {"type": "scatter", "mode": "markers", "marker": marker, "cliponaxis": False}
                | {"name": capitalised(kind), "legendrank": rank}
                | {edge: own[edge].round(1).tolist() for edge in "xy"}
            )
    return traces

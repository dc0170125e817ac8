"""Axes as dots on a map, coloured by class, support or stability."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.settings import STABLE
from bioaxes.axes.wording import axis_links
from bioaxes.figures.chart import Spec
from bioaxes.figures.style import CLASS_COLOURS, Style
from bioaxes.wording import capitalised

SHAKY = 0.6
STABILITIES = f"stability above {STABLE}", f"{SHAKY} to {STABLE}", f"below {SHAKY}"
UNMEASURED, HIT, NO_HIT = "stability not measured", "the list loads on it", "other axes"
_ORDER = *CLASS_COLOURS, *support.VERDICTS, *STABILITIES, UNMEASURED, HIT, NO_HIT


def kinds_of(axes: pd.DataFrame, colour: str, hits: Collection[int] | None) -> "pd.Series[str]":
    """Return each axis's entry in the legend."""
    if hits is not None:
        return pd.Series(np.where(axes.index.isin(hits), HIT, NO_HIT), axes.index, "str")
    if colour == "stability":
        values = axes["stability"]
        kinds = np.select([values > STABLE, values >= SHAKY, values >= 0], STABILITIES, UNMEASURED)
        return pd.Series(kinds, axes.index, "str")
    is_classed = (axes["support"] == support.SUPPORTED) & (colour == "class")
    return axes["conservation_class"].where(is_classed).fillna(axes["support"])


def legend_of(kinds: "pd.Series[str]") -> list[str]:
    return [capitalised(kind) for kind in _ORDER if (kinds == kind).any()]


def dots(axes: pd.DataFrame, style: Style) -> list[Spec]:
    """Draw axes by their columns x, y, size and kind. The first kinds lie on top."""
    colours = style.colours
    fills = CLASS_COLOURS | dict(zip(STABILITIES, colours.scale[::-2], strict=True))
    fills |= {support.SUPPORTED: colours.accent, support.CHANCE_LEVEL: colours.paper}
    fills |= {HIT: colours.highlight}
    traces = []
    for rank, kind in reversed(list(enumerate(_ORDER))):
        if len(own := axes[axes["kind"] == kind]):
            outline = colours.muted if kind in (support.CHANCE_LEVEL, STABILITIES[2]) else None
            marker: Spec = {
                "size": own["size"].round(1).tolist(),
                "color": fills.get(kind, colours.faint),
            }
            marker |= {"opacity": 1, "line": {"color": outline or colours.paper, "width": 0.7}}
            traces.append(
                axis_links(own)
                | {"type": "scatter", "mode": "markers", "marker": marker, "cliponaxis": False}
                | {"name": capitalised(kind), "legendrank": rank}
                | {edge: own[edge].round(1).tolist() for edge in "xy"}
            )
    return traces

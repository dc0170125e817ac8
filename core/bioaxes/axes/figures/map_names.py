"""The names on the map of the cell, and the range of zoom over which each one shows.

Lengths are in font sizes, and a zoom is font sizes to a unit of the map. The ranges are worked out
here, once, so that the page and an exported figure name the same things, and no two names collide.
"""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from bioaxes.arrays import Array
from bioaxes.figures.text import LINE_HEIGHT, ems, shortened

DOTS_FROM, GENES_FROM = 0.95, 3.7
"""The zooms from which members are drawn, and named."""
GENE_FONT, NOTE_FONT = 0.8, 0.85
SYSTEMS_OPEN, OPEN_RADIUS = 0.62, 8.5
"""A name moves from a circle's middle to its rim, to make way for those inside: a system's at this
zoom, and any at this radius."""
MOST_URGENT = 40
_NEVER = 1e4


def place_names(circles: pd.DataFrame, urgent: "pd.Series[str]") -> pd.DataFrame:
    """Return a row for each name, which shows at the zooms from `start` to `end`.

    It has its `circle`, `lines`, a `note` that follows the last line, `size`, whether it is `bold`,
    and a `width` and `height`. Its middle lies `lift` above `x`, `y`. The `urgent` names of some
    axes, by their circles, show at any zoom that has room for them.
    """
    kind, radius, urgent = circles["kind"], circles["radius"], urgent.head(MOST_URGENT)
    is_system, is_outer = kind == "system", circles.index.isin(circles["parent"])
    opens = np.where(is_system, SYSTEMS_OPEN, GENES_FROM)
    opens = np.minimum(opens, np.where(is_outer, OPEN_RADIUS / radius, _NEVER))
    opens[kind == "compartment"] = 0
    parent, first = circles["parent"].to_numpy(), opens
    for _ in range(circles["depth"].max()):  # Nothing is named before what holds it has opened.
        opens = np.maximum(first, np.where(parent < 0, 0, opens[parent]))
    circles = circles.assign(opens=opens, due=np.where(parent < 0, 0, opens[parent]))
    circles = circles.sort_values(["is_named", "radius"], ascending=False, kind="stable")
    compartments, systems, axes = (
        circles[circles["kind"] == own] for own in ("compartment", "system", "axis")
    )
    early = axes.loc[urgent.index]
    early = early.assign(label=urgent.mask(urgent == early["label"], early["brief"]))
    axes = axes.drop(index=urgent.index)
    above = pd.concat([_on_rim(compartments, 9, 1.2), _on_rim(early, 14, 1).assign(start=0.0)])
    # While one of these has no room above its circle, it goes below.
    below = above.assign(y=above["y"] - 2 * radius[above.index], lift=-above["lift"] - 0.2)
    others = [_on_rim(systems, 20, 1.08), _in_middle(systems, 7, 0.19)]
    others += [
        _on_rim(axes.assign(label=axes["brief"]), 17, 0.95).assign(lift=0.1),
        _in_middle(axes, 7, 0.3),
    ]
    leading = [above, below.assign(end=_clear_from(above))]
    names = pd.concat([*leading, pd.concat(others).sort_values("start", kind="stable")])
    names = names.reset_index(drop=True)
    names = names[names["start"] < names["end"]]
    names = names.assign(start=_clear_from(names))
    return names[names["start"] < names["end"]]


def _on_rim(circles: pd.DataFrame, width: float, size: float) -> pd.DataFrame:
    names = _wrapped(circles, width, 2, size, bold=True)
    place = {"y": circles["y"] + circles["radius"], "lift": names["height"] / 2 - 0.05}
    return names.assign(**place, start=circles["opens"], end=_NEVER)


def _in_middle(circles: pd.DataFrame, width: float, fill: float) -> pd.DataFrame:
    """Name a circle once its radius is `fill` of the name's width."""
    # Two genes alone go one above the other.
    is_pair = circles["brief"].str.fullmatch(r"\S+, \S+") & (circles["kind"] == "axis")
    labels = circles["brief"].mask(is_pair, circles["brief"].str.replace(", ", "\n"))
    names = _wrapped(circles.assign(label=labels), width, 4, 0.95, bold=False)
    needed = np.maximum(fill * names["width"], names["height"] * 0.4) / circles["radius"]
    start = np.maximum(needed * np.where(circles["is_named"], 1, 1.5), circles["due"])
    return names.assign(y=circles["y"], lift=0.0, start=start, end=circles["opens"])


def _wrapped(
    circles: pd.DataFrame, width: float, most: int, size: float, *, bold: bool
) -> pd.DataFrame:
    texts, notes, widths = [], [], []
    for label, note in zip(circles["label"].tolist(), circles["share"].tolist(), strict=True):
        longest_word = max(map(ems, label.replace("-", " ").split()), default=0) + 0.4
        lines = shortened(label, min(max(longest_word, width), 1.5 * width), most)
        lines = label.split("\n") if "\n" in label else lines
        spans = [ems(line) * (1.08 if bold else 1) for line in lines]
        spans[-1] += NOTE_FONT * ems(f" {note}") if note else 0
        texts.append(lines)
        notes.append(note)
        widths.append(max(spans) * size + 0.3)
    heights = [len(lines) * LINE_HEIGHT * size for lines in texts]
    columns = {"lines": texts, "note": notes, "width": widths, "height": heights}
    names = pd.DataFrame(columns, circles.index).astype({"width": float, "height": float})
    return names.assign(circle=circles.index, x=circles["x"], size=size, bold=bold)


def _clear_from(names: pd.DataFrame) -> Array:
    """Put off each name until the zoom from which it never meets one that comes before it."""
    x, y, lift, width, height, start, end = (
        names[own].to_numpy(float) for own in ("x", "y", "lift", "width", "height", "start", "end")
    )
    # Only names that are near each other at the zoom at which the later of them starts can meet.
    points, reach = np.column_stack([x, y]), (width + width.max()) / 2 / np.maximum(start, 1e-3)
    near = KDTree(points).query_ball_point(points, reach, return_sorted=False)
    own, other = np.repeat(np.arange(len(x)), [len(found) for found in near]), np.concatenate(near)
    own, other = own[other < own], other[other < own]
    rise = y[own] - y[other]
    beside = (width[own] + width[other]) / 2 / np.maximum(np.abs(x[own] - x[other]), 1e-6)
    above = (height[own] + height[other]) / 2 + 0.2 - np.sign(rise) * (lift[own] - lift[other])
    until = np.minimum(np.minimum(beside, above / np.maximum(np.abs(rise), 1e-6)), end[other])
    meet = (until > np.maximum(start[own], start[other])) & (start[other] < end[own])
    starts, ends = start.tolist(), end.tolist()
    for late, early, clear in zip(
        *(part[meet].tolist() for part in (own, other, until)), strict=True
    ):
        if starts[early] < min(clear, ends[late]):
            starts[late] = max(starts[late], clear)
    return np.array(starts)

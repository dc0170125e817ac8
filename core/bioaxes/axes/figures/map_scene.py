"""All that the map of the cell shows. The page draws it on a canvas, `theme_map` with Plotly."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.cell_map.grouping import outer_axes
from bioaxes.axes.figures.map_names import place_names
from bioaxes.axes.figures.map_paint import Paint, mixed
from bioaxes.axes.theme_tree import claim, share
from bioaxes.axes.wording import verdict
from bioaxes.figures.style import Style

LONGEST_BEFORE_GENES = 28
FADED, TINT = 0.78, 0.8
"""How much paper is mixed into an axis that is not lit, and into one that shows its members."""


@dataclass(frozen=True)
class Scene:
    circles: pd.DataFrame
    """Each after the one that holds it, its `parent`. It has a `kind` (compartment, system or
    axis), `number`, `x`, `y`, `radius`, `label`, `brief`, `about`, `is_lit`,
    and the colours `fill`, `edge`, and `tint` for when its members show."""
    dots: pd.DataFrame
    """The members: `circle`, `x`, `y`, `symbol`, `is_lit`, and the colours `fill` and `pale`."""
    names: pd.DataFrame
    """See `place_names`. One that `is_quiet` is a group's that claims no term, or no hit's."""


def scene(atlas: Atlas, paint: Paint, style: Style) -> Scene:
    circles, dots, colours = _circles(atlas), _dots(atlas), style.colours
    is_axis, is_system = circles["kind"] == "axis", circles["kind"] == "system"
    numbers = circles["number"][is_axis]
    circle_of = pd.Series(numbers.index, numbers.to_numpy())
    lit = pd.Series(dtype="str") if paint.lit is None else paint.lit
    is_lit = circles.index.isin(circle_of[lit.index])

    def paler(fills: "pd.Series[str]", paper: float) -> "pd.Series[str]":
        return fills.map({own: mixed(own, colours.paper, paper) for own in fills.unique()})

    fill = numbers.map(paint.fills)
    if paint.lit is not None and paint.fades:
        fill = fill.where(is_lit[is_axis], paler(fill, FADED))
    own_fill = pd.Series(fill[dots["circle"]].to_numpy(), dots.index)
    dot_fill = own_fill if paint.gene_fills is None else dots["gene"].map(paint.gene_fills)
    dots = dots.assign(
        fill=dot_fill, pale=paler(dot_fill, 0.4), is_lit=dots["gene"].isin(paint.genes)
    )
    unnamed = mixed(colours.grid, colours.paper, 0.6)
    ground = np.select([is_system, circles["is_named"]], [colours.paper, colours.grid], unnamed)
    # The middle of a scale of values is as pale as the paper.
    outline = colours.paper if paint.values is None else colours.faint
    circles = circles.assign(
        fill=np.where(is_axis, fill.reindex(circles.index), ground),
        tint=np.where(is_axis, paler(fill, TINT).reindex(circles.index), ground),
        edge=np.select(
            [is_lit & paint.fades, is_axis], [colours.highlight, outline], colours.faint
        ),
        is_lit=is_lit & paint.fades,
    )
    names = place_names(circles, lit.set_axis(circle_of[lit.index])) if len(lit) else _names(atlas)
    owners = circles.loc[names["circle"]]
    is_quiet = ~owners["is_named"] & (owners["kind"] != "axis")
    is_quiet |= (owners["kind"] != "compartment") & (len(lit) > 0)
    return Scene(
        circles, dots, names.assign(is_quiet=is_quiet.to_numpy() & ~is_lit[names["circle"]])
    )


@lru_cache(maxsize=4)
def _circles(atlas: Atlas) -> pd.DataFrame:
    groups, axes = atlas.grouping, atlas.axes.sort_index()
    parts, inside = [], outer_axes(axes)
    systems_at, axes_at = np.cumsum([len(groups.compartments), len(groups.systems)])
    for kind, table in ("compartment", groups.compartments), ("system", groups.systems):
        rows, is_named = table.to_dict("records"), table["term"] != ""
        own: dict[str, Any] = {
            "kind": kind,
            "about": list(map(claim, rows)),
            "share": list(map(share, rows)),
        }
        parts.append(
            table[["label"]].assign(**own, is_named=is_named, parent=table.get("branch", -1))
        )
    about = [
        f"Axis {axis['axis']}, with {axis['members']} members: {verdict(axis)}."
        for axis in axes[["axis", "members", "support", "support_q"]].to_dict("records")
    ]
    # A run of format 1 does not say where a label is from, but only a supported axis has a term's.
    is_named = (axes["label_term"] != "") | (axes["label"] != axes["computed_label"])
    is_named |= (axes["label_source"] == "") & (axes["support"] == "supported")
    parent = np.where(inside < 0, systems_at + groups.theme, axes_at + inside)
    own = {"kind": "axis", "about": about, "share": "", "is_named": is_named, "parent": parent}
    circles = pd.concat([*parts, axes[["label"]].assign(**own)]).reset_index(names="number")
    systems = groups.systems["label"].take(groups.theme)
    briefly = map(_brief, axes["label"].tolist(), systems.tolist())
    circles["brief"] = [*circles["label"][:axes_at], *briefly]
    places = [atlas.map_layout[name] for name in ("compartments", "systems", "axes")]
    circles[["x", "y", "radius"]] = np.concatenate(places).astype(float).round(2)
    above, depth = circles["parent"].to_numpy(), np.zeros(len(circles), int)
    while (above >= 0).any():
        depth += above >= 0
        above = np.where(above < 0, -1, circles["parent"].to_numpy()[above])
    order = np.argsort(depth, kind="stable")
    circles = circles.assign(depth=depth).take(order).reset_index(drop=True)
    new_row = np.append(np.argsort(order, kind="stable"), -1)
    return circles.assign(parent=new_row[circles["parent"]])


def _brief(label: str, system: str) -> str:
    """Keep of a label's genes as many as it takes to tell the axis from its neighbours."""
    parts = re.fullmatch(r"(?:(.+?)(: | with ))?([^ ,]+), ([^ ,]+)(?:, [^ ,]+)+", label)
    if not parts:
        return label
    name, joint, first, second = parts.groups()
    if not name or name == system or len(name) > LONGEST_BEFORE_GENES:
        return f"{first}, {second}"
    return f"{name}{joint}{first}…"


@lru_cache(maxsize=4)
def _dots(atlas: Atlas) -> pd.DataFrame:
    layout, circles = atlas.map_layout, _circles(atlas)
    circle_of = circles[circles["kind"] == "axis"].sort_values("number", kind="stable").index
    dots = pd.DataFrame(layout["dots"].astype(float).round(2), columns=["x", "y"])
    symbols = atlas.dataset.genes["symbol"].array[layout["dot_gene"]]
    return dots.assign(
        circle=circle_of[layout["dot_axis"]], gene=layout["dot_gene"], symbol=symbols
    )


@lru_cache(maxsize=4)
def _names(atlas: Atlas) -> pd.DataFrame:
    return place_names(_circles(atlas), pd.Series(dtype="str"))

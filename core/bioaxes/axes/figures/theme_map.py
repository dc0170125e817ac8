"""The map of the cell as a Plotly figure: compartments, systems, axes and their members."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.figures.map_names import DOTS_FROM, GENE_FONT, GENES_FROM, NOTE_FONT
from bioaxes.axes.figures.map_paint import Paint, paint_hits, paint_view
from bioaxes.axes.figures.map_scene import Scene, scene
from bioaxes.axes.map_view.window import Window, chosen_group, window_of
from bioaxes.axes.settings import AxesView
from bioaxes.axes.theme_tree import theme_table
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, clickable
from bioaxes.figures.style import Style
from bioaxes.figures.text import escape, markup, wrap

DOT_RADIUS = 0.46
HALO = 0.28
"""The width of the paper-coloured stroke behind a name, in font sizes."""


def caption(atlas: Atlas, paint: Paint) -> str:
    groups, supported = atlas.grouping, atlas.summary["supported_axes"]
    return (
        f"{len(atlas.axes):,} axes, {supported:,} of them supported, as discs in "
        f"{len(groups.systems)} systems. A percentage is the share of a group's axes "
        f"that its name is true of. {paint.remark}"
    ).strip()


def theme_map(
    atlas: Atlas,
    style: Style,
    view: AxesView | None = None,
    *,
    hits: pd.Series | None = None,
    meaning: str = "",
) -> Chart:
    """Draw the part of the map that `view` shows, by default the whole.

    `hits` paints some axes in place of the view's colours, and names them where there is room. It
    is by axis, the strongest first, and holds numbers (blue below 0, red above) or else names.
    `meaning` heads the legend.
    """
    view = view or AxesView.take({})
    paint = (
        paint_view(atlas, view, style) if hits is None else paint_hits(atlas, hits, meaning, style)
    )
    window = window_of(atlas, view)
    chart = Chart(_title(atlas, view), caption(atlas, paint), _table(atlas, view, paint), style)
    below = _legend(chart, paint)

    room = style.width - 2 * PADDING, max(chart.room - below, 4 * style.font)
    scale = min(room[0] / window.width, room[1] / window.height)
    font = max(style.smallest_font, 0.72 * style.font)
    if window.across:  # The same names as on the screen, unless they would be too small to read.
        font = max(scale * window.width / window.across, style.smallest_font)
    elif not view.zoom:
        window = window._replace(width=room[0] / scale)
    _draw(chart, scene(atlas, paint, style), window, scale, font)
    for name, middle, span in ("x", window.x, window.width), ("y", window.y, window.height):
        chart.layout[f"{name}axis"] = HIDDEN_AXIS | {
            "range": [middle - span / 2, middle + span / 2]
        }
    side = (room[0] - scale * window.width) / 2
    chart.frame(int(scale * window.height), left=side, right=side, bottom=below)
    return chart


def _title(atlas: Atlas, view: AxesView) -> str:
    groups, numbers = atlas.grouping, chosen_group(atlas, view)
    tables = zip((groups.compartments, groups.systems), numbers, strict=True)
    return " › ".join(["Map of the cell", *(own["label"][n] for own, n in tables if n is not None)])


def _table(atlas: Atlas, view: AxesView, paint: Paint) -> pd.DataFrame:
    table = theme_table(atlas)
    for column, number in zip(("branch", "theme"), chosen_group(atlas, view), strict=True):
        table = table if number is None else table[table[column] == number]
    return table if paint.values is None else table.assign(value=paint.values.reindex(table.index))


def _legend(chart: Chart, paint: Paint) -> float:
    outline = 0 if paint.values is None else 0.5
    for name, fill in paint.legend.items():
        marker = {"color": fill, "line": {"color": chart.style.colours.faint, "width": outline}}
        entry = {"type": "scatter", "mode": "markers", "name": escape(name), "hoverinfo": "skip"}
        chart.traces.append(entry | {"x": [None], "y": [None], "marker": marker})
    height = chart.legend([*filter(None, [paint.title]), *paint.legend])
    title = f"\u00a0<b>{escape(paint.title)}</b>" if paint.title else ""
    chart.layout["legend"] |= {"itemclick": False, "itemdoubleclick": False}
    chart.layout["legend"]["title"] = {
        "text": title,
        "side": "left",
        "font": {"size": chart.style.font},
    }
    return height


def _draw(chart: Chart, whole: Scene, window: Window, scale: float, font: float) -> None:
    """`scale` is in pixels to a unit of the map."""

    def within(rows: pd.DataFrame, across: Any, up: Any) -> pd.DataFrame:
        is_in = (rows["x"] - window.x).abs() < window.width / 2 + across
        return pd.DataFrame(rows[is_in & ((rows["y"] - window.y).abs() < window.height / 2 + up)])

    zoom, colours = scale / font, chart.style.colours
    circles = within(whole.circles, whole.circles["radius"], whole.circles["radius"])
    if zoom >= DOTS_FROM:
        edge = circles["edge"].where(
            circles["is_lit"] | (circles["kind"] != "axis"), circles["fill"]
        )
        circles = circles.assign(fill=circles["tint"], edge=edge)
    chart.traces.append(_discs(circles, 2 * scale * circles["radius"], font) | _links(circles))
    if zoom >= DOTS_FROM:
        dots, is_named = within(whole.dots, 0.5, 0.5), zoom >= GENES_FROM
        fill = dots["pale" if is_named else "fill"]
        dots = dots.assign(fill=fill, edge=fill.mask(dots["is_lit"], colours.highlight))
        trace = _discs(dots, 2 * scale * DOT_RADIUS, font) | {"hoverinfo": "skip"}
        if is_named:
            is_whole = dots.index.isin(within(dots, -0.5, -0.2).index)
            trace |= {"mode": "markers+text", "textfont": {"size": GENE_FONT * font}}
            trace["text"] = dots["symbol"].map(escape).where(is_whole, "").tolist()
        chart.traces.append(trace)

    names = whole.names[(whole.names["start"] <= zoom) & (zoom < whole.names["end"])]
    names = names.assign(y=names["y"] + names["lift"] / zoom)
    # A compartment's name slides inside the frame. Any other that it would cut is left out.
    names, is_top = within(names, 0, 0), whole.circles["kind"] == "compartment"
    play = np.maximum(window.width - names["width"] / zoom, 0) / 2
    slid = names["x"].clip(window.x - play, window.x + play)
    names = names.assign(x=slid.where(is_top[names["circle"]].to_numpy(), names["x"]))
    names = within(names, (0.2 - names["width"] / 2) / zoom, (0.2 - names["height"] / 2) / zoom)
    owners = whole.circles.loc[names["circle"]].to_dict("records")
    rows = names.to_dict("records")
    # A halo is a name of its own, because drawing programs disagree on a stroke behind its fill.
    halo = f"stroke:{colours.paper};stroke-width:{HALO * font:.2f}px;stroke-linejoin:round"
    chart.layout["annotations"] = [_name(name, font, chart.style, halo) for name in rows] + [
        _name(name, font, chart.style) | clickable(**_target(owner))
        for name, owner in zip(rows, owners, strict=True)
    ]


def _discs(rows: pd.DataFrame, size: "pd.Series[float] | float", font: float) -> Spec:
    widths = (np.where(rows["is_lit"], 0.16, 0.06) * font).round(2).tolist()
    marker = {"size": np.round(size, 2).tolist(), "color": rows["fill"].tolist(), "opacity": 1}
    marker["line"] = {"color": rows["edge"].tolist(), "width": widths}
    trace = {"type": "scatter", "mode": "markers", "showlegend": False, "marker": marker}
    return trace | {edge: rows[edge].tolist() for edge in "xy"}


def _links(circles: pd.DataFrame) -> Spec:
    rows = circles[["kind", "number", "label", "about"]].to_dict("records")
    hovers = [
        f"<b>{markup(wrap(r['label'], 26))}</b><br>{markup(wrap(r['about'], 26))}" for r in rows
    ]
    return {"customdata": list(map(_target, rows)), "hovertext": hovers, "hoverinfo": "text"}


def _target(circle: dict[Hashable, Any]) -> Spec:
    if circle["kind"] == "axis":
        return {"axis": circle["number"]}
    return {
        "group": {"theme_number" if circle["kind"] == "system" else "compartment": circle["number"]}
    }


def _name(name: dict[Hashable, Any], font: float, style: Style, css: str = "") -> Spec:
    colours, size = style.colours, name["size"] * font
    lines = [f"<b>{escape(own)}</b>" if name["bold"] else escape(own) for own in name["lines"]]
    if name["note"]:
        lines[-1] += f'<span style="font-size:{NOTE_FONT * size:.2f}px"> {name["note"]}</span>'
    text = "<br>".join(f'<span style="{css}">{line}</span>' if css else line for line in lines)
    look = {"size": size, "color": colours.muted if name["is_quiet"] else colours.ink}
    place = {"x": name["x"], "y": name["y"], "xanchor": "center", "yanchor": "middle"}
    return {"text": text, "font": look, "showarrow": False, "borderpad": 0} | place

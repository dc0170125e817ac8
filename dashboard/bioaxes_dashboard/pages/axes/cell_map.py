"""The Overview's map of the cell, which cell_map.js draws, and the list beside it."""

from collections.abc import Hashable
from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes.map_view.finding import find_on_map
from bioaxes.axes.map_view.window import chosen_group
from bioaxes.axes.settings import AxesView
from bioaxes.axes.theme_tree import claim, share
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import attributes, axis_list, switch, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.pages.axes.map_values import values_button
from bioaxes_dashboard.state import Place, link

MAPS = {"themes": "Nested", "map": "Flat"}
COLOURS = {"age": "Age", "support": "Support", "stability": "Stability"}
LISTED_HITS, SAMPLED = 60, 4
_ZOOMS = {"in": ("+", "Zoom in"), "out": ("−", "Zoom out"), "whole": ("All", "Show the whole map")}
_KEYS = (
    "Map of the cell. Plus and minus zoom, the arrow keys move, and 0 shows the whole. "
    "The list of compartments that follows leads to the same systems and axes."
)


def _item(place: Place) -> str:
    return "map" if place.tab == "map" else "themes"


def map_card(place: Place) -> html.Section:
    figure = figure_slot("map") if _item(place) == "map" else _canvas()
    return html.Section([fragment("map-head", "card-head"), figure], className="card map-card")


def tree_card() -> html.Section:
    return html.Section(fragment("map-tree"), className="card map-tree")


def _canvas() -> html.Figure:
    buttons = [
        html.Button(
            sign, className="button", title=use, **attributes(data_zoom=name, aria_label=use)
        )
        for name, (sign, use) in _ZOOMS.items()
    ]
    about = attributes(role="application", aria_label=_KEYS, tabIndex=0)
    box = html.Div(html.Div(buttons, className="map-zoom"), className="cell-map", **about)
    below = html.Figcaption([html.Div(className="map-key"), html.P()])
    return html.Figure([box, below], className="figure")


def _opens(place: Place, compartment: int | None = None, theme: int | None = None) -> str:
    return place.link(compartment=compartment, theme_number=theme, zoom=None, tab=None)


def _head(place: Place) -> list[Any]:
    view, item, groups = place.view(AxesView), _item(place), place.atlas.grouping
    compartment, theme = chosen_group(place.atlas, view)
    title: list[Any] = ["Map of the cell"]
    if compartment is not None and item == "themes":
        title = [
            html.A("Cell", href=_opens(place)),
            " › ",
            groups.compartments["label"][compartment],
        ]
        if theme is not None:
            title[2] = html.A(title[2], href=_opens(place, compartment))
            title += [" › ", groups.systems["label"][theme]]
    shown = COLOURS | ({"values": "Yours"} if view.values and item == "themes" else {})
    tools = [
        switch(MAPS, item, {name: place.link(tab=name) for name in MAPS}),
        switch(shown, view.colour, {name: place.link(colour=name) for name in shown}),
        values_button("Change…" if view.values else "Your values…") if item == "themes" else None,
        export_button(item),
    ]
    return [html.H2(title), html.Div(tools, className="tools")]


def _tree(place: Place) -> list[Any]:
    view, groups = place.view(AxesView), place.atlas.grouping
    if view.highlight.strip():
        return _hits(place, view.highlight)
    compartment, theme = chosen_group(place.atlas, view)
    columns = [html.Span(), html.Small("Axes"), html.Small("True", **tip(TIPS["theme"]))]
    rows: list[Any] = [html.Div(columns, className="group")]
    for number, group in enumerate(groups.compartments.to_dict("records")):
        is_open = number == compartment
        href = _opens(place, None if is_open and theme is None else number)
        systems = groups.systems[groups.systems["branch"] == number]
        named = systems["label"][systems["term"] != ""].head(SAMPLED * (compartment is None))
        rows.append(_group(group, "compartment", href, " · ".join(named), is_open=is_open))
        systems = systems.head(len(systems) * is_open)
        for own, system in zip(systems.index, systems.to_dict("records"), strict=True):
            href = _opens(place, number) if own == theme else _opens(place, theme=own)
            rows.append(_group(system, "system", href, is_open=own == theme))
            if own == theme:
                axes = place.atlas.axes[place.atlas.axes["theme"] == own]
                rows.append(_axes(place, axes, [plural(n, "member") for n in axes["members"]]))
    title = html.H2(html.Span("Compartments", **tip(TIPS["theme"])))
    return [html.Header(title, className="card-head"), html.Div(rows, className="map-rows")]


def _group(
    group: dict[Hashable, Any], level: str, href: str, sample: str = "", *, is_open: bool
) -> html.A:
    cells = [html.Span(group["label"]), html.Small(f"{group['axes']:,}"), html.Small(share(group))]
    return html.A(
        [*cells, html.Small(sample, className="sample")] if sample else cells,
        href=href,
        className=f"group {level}" + " unnamed" * (not group["term"]),
        **attributes(aria_current=str(is_open).lower(), data_tip=claim(group)),
    )


def _hits(place: Place, query: str) -> list[Any]:
    atlas, (found, _) = place.atlas, find_on_map(place.atlas, query)
    axes = atlas.axes.loc[found[:LISTED_HITS]]
    title = html.H2(f"{plural(len(found), 'axis', 'axes')} for “{query[:60]}”")
    clear = html.A("Clear", href=place.link(highlight=None), className="button small")
    rows = [_axes(place, axes, atlas.grouping.systems["label"][axes["theme"]].tolist())]
    if len(found) > len(axes):
        rows.append(html.Small(f"These are the first {len(axes)}. The map rings them all."))
    elif axes.empty:
        rows.append(html.P("No axis has such a member, label or term.", className="muted"))
    return [
        html.Header([title, clear], className="card-head"),
        html.Div(rows, className="map-rows"),
    ]


def _axes(place: Place, axes: pd.DataFrame, details: list[str]) -> Any:
    return axis_list(axes, [link("axes", run=place.run, axis=axis) for axis in axes.index], details)


FRAGMENTS: dict[str, Fragment] = {"map-head": _head, "map-tree": _tree}

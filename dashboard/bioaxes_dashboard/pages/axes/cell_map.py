"""The Overview's map of the cell, and its tree of themes."""

from typing import Any

from dash import html

from bioaxes.axes import support
from bioaxes.axes.settings import AxesView
from bioaxes.axes.theme_tree import theme_axes
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import attributes, axis_list, card, switch, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.state import Place, link

MAPS = {"themes": "Themes", "map": "All axes"}
COLOURS = {"class": "Class", "support": "Support", "stability": "Stability"}


def _item(place: Place) -> str:
    return "map" if place.tab == "map" or place.atlas.themes.empty else "themes"


def layout() -> html.Div:
    figure = html.Section([fragment("map-head", "card-head"), figure_slot("map")], className="card")
    tree = card(html.Span("Themes", **tip(TIPS["theme"])), fragment("theme-tree", "theme-tree"))
    return html.Div([figure, tree], className="overview-main")


def _head(place: Place) -> list[Any]:
    view, item = place.view(AxesView), _item(place)
    title: Any = "Map of the cell"
    if item == "themes" and view.theme_number in place.atlas.themes.index:
        back = html.A("Map of the cell", href=place.link(theme_number=None))
        title = [back, " › ", place.atlas.themes["label"][view.theme_number or 0]]
    maps = {name: place.link(tab=name, theme_number=None) for name in MAPS}
    colours = switch(COLOURS, view.colour, {name: place.link(colour=name) for name in COLOURS})
    tools = [switch(MAPS, item, maps), colours, export_button(item)]
    return [html.H2(title), html.Div(tools, className="tools")]


def _tree(place: Place) -> Any:
    atlas, chosen = place.atlas, place.view(AxesView).theme_number
    if atlas.themes.empty:
        return html.P(
            "Themes are made of supported axes, and this run has none.", className="muted"
        )
    counts = atlas.axes["theme"][atlas.axes["support"] == support.SUPPORTED].value_counts()
    rows: list[Any] = []
    for _, themes in atlas.themes.groupby("branch"):
        rows.append(html.H3(themes["branch_label"].iloc[0]))
        for theme, label in themes[["theme", "label"]].to_numpy():
            is_open = theme == chosen
            count = html.Small(counts[theme], title="Supported axes")
            href = place.link(theme_number=None if is_open else theme, tab=None)
            state = attributes(aria_current=str(is_open).lower())
            rows.append(html.A([html.Span(label), count], href=href, className="theme", **state))
            if is_open:
                rows.append(_axes(place, theme))
    return rows


def _axes(place: Place, theme: int) -> html.Ul:
    axes = theme_axes(place.atlas, theme)
    links = [link("axes", run=place.run, axis=axis) for axis in axes.index]
    return axis_list(axes, links, [plural(genes, "gene") for genes in axes["genes"]])


FIGURES: dict[str, Chooser] = {"map": lambda place: (_item(place), {})}
FRAGMENTS: dict[str, Fragment] = {"map-head": _head, "theme-tree": _tree}

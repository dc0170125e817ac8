"""How old the axes are."""

from typing import Any

from dash import html

from bioaxes.axes import support
from bioaxes.axes.conservation import Conservation, typical_words
from bioaxes.axes.neighbourhood import member_symbols, telling_first
from bioaxes.axes.settings import AxesView
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import attributes, card, class_dot, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.grid import (
    age_column,
    axis_columns,
    clickable_grid,
    number,
    word_filter,
)
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.state import Place

TITLE = "Evolution"
INTRODUCTION = (
    "An axis is at least as old as the oldest clade with orthologues of a third of its members. "
    "Click a bar or an age for its axes."
)
EXAMPLES = 3


def layout(place: Place) -> Any:
    head = [html.Div([html.H1("Evolution"), html.P(INTRODUCTION)]), fragment("evolution-switch")]
    histograms = [
        card(title, figure_slot(item), tools=export_button(item), className=f"histogram {item}")
        for item, title in (
            ("ages", "By genes: members' orthologues"),
            ("conservation", "By terms: where annotated"),
        )
    ]
    lists = [fragment("classes", "card classes"), fragment("class-axes", "card class-axes")]
    matrix = card(
        "Each axis in each species",
        figure_slot("matrix"),
        tools=export_button("matrix"),
        className="matrix",
    )
    species = max(len(Conservation(place.atlas, by_terms).species) for by_terms in (False, True))
    return html.Div(
        [
            html.Header(head, className="page-head"),
            html.Div(histograms, className="histograms"),
            html.Div(lists, className="by-class"),
            matrix,
        ],
        className="page evolution-page",
        style={"--taxa": species},
    )


def _way(place: Place) -> Conservation:
    return Conservation.of(place.atlas, place.view(AxesView).by)


def _by(place: Place) -> str:
    return "terms" if _way(place).by_terms else "genes"


def _switch(place: Place) -> Any:
    options = {
        "supported": f"Supported {place.atlas.summary['supported_axes']:,}",
        "all": f"All {len(place.atlas.axes):,}",
    }
    return switch(options, place.show, {name: place.link(show=name) for name in options})


def _classes(place: Place) -> list[Any]:
    way, view = _way(place), place.view(AxesView)
    titles = {"genes": "By genes", "terms": "By terms"}
    ways = {by: place.link(by=by, age=None, degree=None) for by in titles}
    title = html.H2("Taxon classes" if way.by_terms else "Ages")
    head = html.Header([title, switch(titles, _by(place), ways)], className="card-head")
    axes = way.axes(chance=place.show == "all")
    if axes.empty:
        return [head, html.P("No axis to show.", className="muted")]
    words, items = typical_words(axes, place.atlas.terms, way.group), []
    for name, own in axes.groupby(way.group, sort=False):
        examples = telling_first(own)["label"].head(EXAMPLES)
        about = f"Mean degree {own[way.degree].mean():.1f} of {len(way.species)}."
        if typical := ", ".join(words[str(name)]):
            about += f" Typical words: {typical}"
        lines = [
            html.B([class_dot(str(name)), capitalised(str(name))]),
            html.Span(plural(len(own), "axis", "axes")),
            html.P("; ".join(examples)),
            html.Small(about),
        ]
        current = attributes(aria_current=str(name == view.age).lower())
        items.append(html.A(lines, href=place.link(age=name, degree=None), **current))
    return [head, html.Nav(items, className="class-list", **attributes(aria_label="Classes"))]


def _class_axes(place: Place) -> list[Any]:
    way, view = _way(place), place.view(AxesView)
    axes = way.axes(chance=place.show == "all", group=view.age, degree=view.degree)
    chosen = [view.age, view.degree and f"degree {view.degree} by {_by(place)}"]
    title = ": ".join(
        filter(None, [plural(len(axes), "axis", "axes"), ", ".join(map(str, filter(None, chosen)))])
    )
    everything = html.A(
        "Show all", href=place.link(age=None, degree=None), className="button small"
    )
    tools = [
        everything if any(chosen) else None,
        word_filter("class-table", "Filter"),
        export_button("conserved"),
    ]
    out_of: dict[str, Any] = {
        "cellRenderer": "OutOfCell",
        "cellRendererParams": {"total": len(way.species)},
    }
    columns = [
        *axis_columns(),
        number("terms", "Terms", 56) if way.by_terms else number("members", "Members", 66),
        age_column(way.group, "Class" if way.by_terms else "Age"),
        number(way.degree, "Degree", 56, **out_of),
    ]
    symbols = member_symbols(place.atlas)[axes.index]
    rows = telling_first(axes).assign(
        unsupported=axes["support"] != support.SUPPORTED,
        words=(axes["axis"].astype(str) + " " + axes["label"] + " " + symbols).str.lower(),
    )
    head = html.Header([html.H2(title), html.Div(tools, className="tools")], className="card-head")
    return [head, clickable_grid("class-table", rows, columns, getRowId="params.data.axis + ''")]


FRAGMENTS: dict[str, Fragment] = {
    "evolution-switch": _switch,
    "classes": _classes,
    "class-axes": _class_axes,
}

"""One facet's network, or the table of all modules, beside the open module."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from bioaxes.facets.result import Facets
from bioaxes.facets.settings import FacetsView
from bioaxes.facets.views import shown_facet, shown_module
from bioaxes_dashboard.components.basics import attributes, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice, Chooser, figure_slot
from bioaxes_dashboard.components.grid import clickable_grid, row_filter, words
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.pages.facets import module_panel
from bioaxes_dashboard.pages.facets.parts import TIPS, facet_mark, figure_column, tab_link
from bioaxes_dashboard.pages.facets.side_by_side import facet_facts
from bioaxes_dashboard.state import Place


def facet_layout(place: Place, facets: Facets) -> list[Any]:
    _figure(place)  # Raise here for an unknown module, so that the error shows only once.
    left = html.Section(
        [fragment("facet-head", "facet-head"), figure_slot("open-facet")], className="card"
    )
    return [html.Div([left, module_panel.layout()], className="facet-split")]


def _facet_head(place: Place) -> list[Any]:
    facets = place.open(Facets)
    facet = shown_facet(facets, place.view(FacetsView))
    choices = [
        html.A(
            facet_mark(number),
            href=tab_link(place, "facet", facet=number),
            **attributes(aria_current=str(number == facet).lower(), aria_label=f"Facet {number}"),
            **tip(f"Facet {number}: {label}"),
        )
        for number, label in facets.facets[["facet", "label"]].to_numpy()
    ]
    title = html.H2(f"Facet {facet}: {facets.facets['label'][facet]}")
    tools = [html.Nav(choices, className="facet-choice"), export_button("facet", "facets")]
    ranked = facets.keywords[facets.keywords["facet"] == facet]
    chips = [
        html.Span(
            word,
            className="keyword",
            style={"--strength": f"{score / ranked['score'].max():.0%}"},
            **tip(f"{count} mentions in the names of this facet's modules; TF-IDF {score:.1f}"),
        )
        for word, count, score in ranked[["keyword", "count", "score"]].to_numpy()
    ]
    caption = html.Span("Keywords", className="caps", **tip(TIPS["label"]))
    return [
        html.Header([title, html.Div(tools, className="tools")], className="card-head"),
        facet_facts(facets, facet),
        html.Div([caption, *chips], className="keywords"),
    ]


def _figure(place: Place) -> Choice:
    return "facet", {"module": shown_module(place.open(Facets), place.view(FacetsView))}


FIGURES: dict[str, Chooser] = {"open-facet": _figure}
FRAGMENTS: dict[str, Fragment] = {"facet-head": _facet_head}


def table_layout(place: Place, facets: Facets) -> list[Any]:
    columns = [
        figure_column("facet", "Facet", 50),
        words("name", "Module", headerTooltip=TIPS["name"]),
        figure_column("proteins", "Proteins", 68),
        figure_column("edges", "Edges", 56),
        figure_column("specificity", "Specificity", 80, ".2f"),
        figure_column("profit", "Profit", 54, ".1f"),
        figure_column("agreement", "In starts", 68, ".2f", "module_agreement"),
    ]
    modules = facets.module_table
    rows = modules.assign(
        key=modules["module"].astype(str),
        words=(modules["name"] + " " + modules["term"]).str.lower(),
        whole_words=modules["symbols"].str.lower(),
        query=modules["module"].map(lambda module: {"module": module}),
    )
    table = clickable_grid("module-table", rows.round(3), columns, getRowId="params.data.key")
    names = [
        {"value": str(n), "label": f"{n}: {name}"} for n, name in facets.facets["label"].items()
    ]
    filters = [
        dmc.TextInput(
            id=row_filter("module-table"),
            placeholder="Filter by name, GO ID or gene",
            **attributes(aria_label="Filter the modules"),
        ),
        dmc.Select(
            id=row_filter("module-table", "facet"),
            data=names,
            placeholder="All facets",
            clearable=True,
            clearButtonProps=attributes(aria_label="Show all facets"),
            **attributes(aria_label="Facet"),
        ),
        export_button("modules", "facets", facet=None),
    ]
    left = html.Section(
        [html.Div(filters, className="filters"), table], className="card axis-table"
    )
    return [html.Div([left, module_panel.layout()], className="facet-split")]

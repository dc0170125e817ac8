"""One axis: its head, and the tabs with its members, heatmap, terms and taxa."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from bioaxes.axes.common_ground import common_ground, has_own_terms
from bioaxes.axes.neighbourhood import ranked_axes
from bioaxes.axes.search import lit_genes, lit_terms
from bioaxes.errors import SettingError
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes_dashboard.components.basics import attributes, notice, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice, Chooser, figure_slot
from bioaxes_dashboard.components.grid import open_row
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.pages.axes.axis_head import axis_head
from bioaxes_dashboard.pages.axes.axis_tables import gene_table, keyword_table, term_table
from bioaxes_dashboard.pages.axes.axis_types import types_side_by_side
from bioaxes_dashboard.pages.facets.axis_modules import axis_modules
from bioaxes_dashboard.state import Place, link

ALL_NAMES_FIT = 20
DRAWN = "heatmap", "network", "taxa"
TABLES = {
    "terms": term_table,
    "genes": gene_table,
    "keywords": keyword_table,
    "types": types_side_by_side,
    "modules": axis_modules,
}


def chosen(place: Place) -> tuple["pd.Series[Any]", str]:
    """Return the axis and tab in view: by default the table's first axis, and its heatmap."""
    atlas = place.atlas
    if place.axis and not (place.axis.isdecimal() and len(place.axis) < 9):
        raise SettingError(f"'{place.axis[:40]}' is not the number of an axis.")
    row = atlas.axis(int(place.axis or ranked_axes(atlas).index[0]))
    return row, place.tab if place.tab in (*TABLES, *DRAWN) else "heatmap"


def _figure(place: Place) -> Choice | None:
    row, tab = chosen(place)
    if tab in TABLES:
        return None
    return tab, {"axis": row["axis"]}


FIGURES: dict[str, Chooser] = {"axis": _figure}


def layout(place: Place) -> html.Section:
    measure = dmc.Select(
        **bound(place, "measure", "lin"),
        data=[{"value": name, "label": title} for name, title in TERM_MEASURES.items()],
        allowDeselect=False,
        size="xs",
        className="term-measure",
        **attributes(aria_label="Similarity measure"),
    )
    body = html.Div([figure_slot("axis"), measure], className="axis-body")
    return html.Section([fragment("axis", "axis-parts"), body], className="card axis-panel")


def _parts(place: Place) -> list[Any]:
    """Return the panel's head and, on a tab without a figure, the content that hides the slot."""
    cover: Any
    try:
        row, tab = chosen(place)
    except SettingError as error:
        head, cover, axis = [], notice("No such axis", f"{error} Choose one from the table."), ""
    else:
        head, axis = [*axis_head(place, row, tab), _tabs(place, row, tab)], row["axis"]
        cover = TABLES[tab](place, row["axis"]) if tab in TABLES else None
    return [
        html.Div(head, className="axis-head"),
        html.Div(cover, className="axis-cover"),
        open_row("axis-table", axis),
    ]


FRAGMENTS: dict[str, Fragment] = {"axis": _parts}


def _tabs(place: Place, row: "pd.Series[Any]", tab: str) -> html.Div:
    titles = {
        "genes": f"Members {row['members']:,}",
        "network": "Network",
        "heatmap": "Heatmap",
        "keywords": "Keywords",
        "terms": f"Terms {row['terms']:,}",
        "taxa": "Taxa",
        "types": "Types",
        "modules": "Modules",
    }
    tools: list[Any] = []
    if place.highlight:
        of_genes = tab in ("genes", "network")
        lit = (lit_genes if of_genes else lit_terms)(place.atlas, row["axis"], place.highlight)
        text = f"{len(lit)} lit ✕"
        if lit:
            tools.append(html.A(text, href=place.link(highlight=None), className="lit-count"))
    if tab == "heatmap" and row["terms"] > ALL_NAMES_FIT:
        text, names = ("Fit", None) if place.names == "all" else ("All names", "all")
        tools.append(html.A(text, href=place.link(names=names), className="button small"))
    if tab == "taxa":
        href = link("compare", run=place.run, axis=row["axis"])
        tools.append(html.A("Counterpart", href=href, className="button small"))
    if tab != "modules":  # Modules come from a Facets run, and have their own Export button.
        tools.append(export_button("members" if tab == "genes" else tab, axis=int(row["axis"])))
    links = {name: place.link(tab=name) for name in titles}
    has_measures = (
        tab == "heatmap"
        and place.atlas.dataset.report.in_ontology
        and (has_own_terms(row) or common_ground(place.atlas, row["axis"]).kind == "tested terms")
    )
    return html.Div(
        [switch(titles, tab, links), html.Div(tools, className="tools")],
        className="tabs has-measures" if has_measures else "tabs",
    )

"""The table of functions or genes. It is built again only when its rows change."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html, no_update
from dash.exceptions import PreventUpdate

from bioaxes.directions.findings import angles
from bioaxes.directions.settings import LEVEL
from bioaxes.errors import BioaxesError
from bioaxes.wording import sentence_case
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.grid import (
    clickable_grid,
    column,
    number,
    open_row,
    row_filter,
    words,
)
from bioaxes_dashboard.pages.directions.shown import Shown, figure_of
from bioaxes_dashboard.pages.directions.tips import TIPS
from bioaxes_dashboard.state import Place

GRID = "directions-table"


def card() -> html.Section:
    stores = [dcc.Store(id="directions-listed"), open_row(GRID, "")]
    return html.Section([html.Div(id="directions-listing"), *stores], className="card listing")


def _listing(shown: Shown, of_genes: bool) -> list[Any]:
    kind = "genes" if of_genes else "terms"
    hint = (
        "Find a gene; Enter also shows one not listed"
        if of_genes
        else "Find a function, or a gene in it"
    )
    search = dmc.TextInput(
        id=row_filter(GRID),
        persistence=f"{shown.place.result} {kind}",
        persistence_type="memory",
        placeholder=hint,
        size="xs",
        flex=1,
        **attributes(aria_label=hint),
    )
    rows, columns = _genes(shown) if of_genes else _terms(shown)
    table = clickable_grid(
        GRID, rows.assign(key=rows.index.astype(str)), columns, getRowId="params.data.key"
    )
    head = html.Div([search, export_button(kind, "directions")], className="filters")
    return [head, html.Div(table, className="rows")]


def _number(field: str, title: str, width: int, spec: str = ",") -> dict[str, Any]:
    return number(field, title, width, spec, headerTooltip=TIPS[field])


def _angle(field: str, title: str) -> dict[str, Any]:
    degrees = "params.value == null ? '' : formatNumber(params.value, '.0f') + '°'"
    return _number(field, title, 46) | {"valueFormatter": {"function": degrees}}


def _terms(shown: Shown) -> tuple[Any, list[dict[str, Any]]]:
    region, cut = shown.region, shown.view.cut
    terms = region.terms.assign(genes=region.gene_lists)
    terms = terms.sort_values(cut, kind="stable")
    columns = [
        words("name", "Function"),
        _number("size", "Genes", 48),
        _angle("turn", "Turn") if region.name else _angle("angle", "Angle"),
        _number("p_published", "Publ. p", 56, "p-value"),
        _number("p", "p", 52, "p-value"),
        _number("q", "q", 52, "p-value"),
    ]
    if figure_of(shown.place) == "comparison" and region.name:
        columns[3:5] = []
        columns.append(_number("global_q", "Global q", 62, "p-value"))
    rows = terms.assign(
        name=terms["name"].map(sentence_case),
        angle=angles(terms, shown.view.plane).round() % 360,
        words=(terms["name"] + " " + terms["id"] + " " + terms["genes"]).str.lower(),
        query=terms["term"].map(lambda term: {"term": term, "gene": ""}),
        unsupported=terms[cut] >= LEVEL,
    )
    return rows, columns


def _genes(shown: Shown) -> tuple[Any, list[dict[str, Any]]]:
    genes = shown.region.genes
    columns = [
        column("symbol", "Gene", width=104, cellClass="strong"),
        words("name", "Name"),
        _angle("angle", "Angle"),
        _number("r", "r", 50, ".2f"),
    ]
    rows = genes[["symbol", "name", "r"]].assign(
        angle=angles(genes, shown.view.plane).round() % 360,
        words=(genes["symbol"] + " " + genes["name"] + " " + genes["gene"]).str.lower(),
        query=genes["gene"].map(lambda gene: {"gene": gene}),
    )
    return rows, columns


def _chosen_row(shown: Shown, of_genes: bool) -> str:
    run, view = shown.region.run, shown.view
    text, find = (view.gene, run.find_gene) if of_genes else (view.term, run.find_term)
    try:
        return str(find(text)) if text else ""
    except BioaxesError:
        return ""


def register(app: Dash) -> None:
    @app.callback(
        Output("directions-listing", "children"),
        Output("directions-listed", "data"),
        Output({"open-row": GRID}, "data"),
        Input("place", "data"),
        State("directions-listed", "data"),
    )
    def show(address: Any, listed: Any) -> tuple[Any, Any, Any]:
        place = Place(**address)
        if place.page != "directions":
            raise PreventUpdate
        try:
            shown = Shown.at(place)
        except BioaxesError:
            return None, None, ""  # The figure and the card above explain the error.
        view, figure = shown.view, figure_of(place)
        of_genes = figure == "ring"
        wanted = [place.result, view.region, view.cut, view.plane, of_genes, figure == "comparison"]
        listing = (
            no_update if wanted == listed else html.Div(_listing(shown, of_genes), key=str(wanted))
        )
        return listing, wanted, _chosen_row(shown, of_genes)

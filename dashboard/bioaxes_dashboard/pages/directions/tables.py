"""The table of functions or genes. It is built again only when its rows change."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html, no_update
from dash.exceptions import PreventUpdate

from bioaxes.directions.figures.words import choosing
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
from bioaxes_dashboard.pages.directions import apart
from bioaxes_dashboard.pages.directions.shown import Shown, figure_of
from bioaxes_dashboard.pages.directions.tips import TIPS
from bioaxes_dashboard.state import Place

GRIDS = {kind: f"directions-{kind}" for kind in ("terms", "findings", "genes")}
"""Each has its own name, so that the words that filter one do not leave another empty."""
LISTED = {"apart": "findings", "ring": "genes"}


def card() -> html.Section:
    stores = [dcc.Store(id="directions-listed"), *(open_row(grid, "") for grid in GRIDS.values())]
    return html.Section([html.Div(id="directions-listing"), *stores], className="card listing")


def _listing(shown: Shown, of_genes: bool) -> list[Any]:
    kind = LISTED.get(figure_of(shown.place), "terms")
    hint = (
        "Find a gene; Enter also shows one not listed"
        if of_genes
        else "Find a function, or a gene in it"
    )
    search = dmc.TextInput(
        id=row_filter(GRIDS[kind]),
        persistence=f"{shown.place.result} {kind}",
        persistence_type="memory",
        placeholder=hint,
        size="xs",
        flex=1,
        **attributes(aria_label=hint),
    )
    if shown.apart:
        rows, columns = apart.listing(shown, shown.apart)
    else:
        rows, columns = _genes(shown) if of_genes else _terms(shown)
    table = clickable_grid(
        GRIDS[kind], rows.assign(key=rows.index.astype(str)), columns, getRowId="params.data.key"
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
    terms, leaders = region.terms.assign(genes=region.gene_lists), region.leaders(cut)
    # A search for a folded set, or for one of its genes, finds the row that it is folded into.
    texts = terms["name"] + " " + terms["id"] + " " + terms["genes"]
    rows_of = leaders.reindex(terms.index).fillna(terms.index.to_series()).astype(int)
    terms = terms.assign(words=texts, alike=region.distinct(cut)["alike"].where(lambda n: n > 0))
    terms.update(texts[leaders.index].groupby(leaders).agg(" ".join).rename("words"))
    terms = terms[rows_of == terms.index].sort_values(cut, kind="stable")
    columns = [
        words("name", "Function"),
        _number("alike", "Alike", 42),
        _number("size", "Genes", 48),
        _angle("turn", "Turn") if region.name else _angle("angle", "Angle"),
        _number("p_published", "Publ. p", 56, "p-value")
        if cut == "p_published"
        else _number("p", "p", 52, "p-value"),
        _number("q", "q", 52, "p-value"),
    ]
    if figure_of(shown.place) == "comparison" and region.name:
        del columns[4]
        columns.append(_number("global_q", "Global q", 62, "p-value"))
    rows = terms.assign(
        name=terms["name"].map(sentence_case),
        angle=angles(terms, shown.view.plane).round() % 360,
        words=terms["words"].str.lower(),
        query=terms["term"].map(choosing),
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
        query=genes["gene"].map(lambda gene: {"gene": gene, "colour": ""}),
    )
    return rows, columns


def _chosen_row(shown: Shown, of_genes: bool) -> str:
    run, view = shown.region.run, shown.view
    try:
        if of_genes:
            return str(run.find_gene(view.gene)) if view.gene else ""
        row = run.find_term(view.term) if view.term else None
    except BioaxesError:
        return ""
    if shown.apart:
        term = shown.place.axis if row is None else run.all_sets["term"][row]
        own = shown.apart.leading.loc[lambda rows: rows["term"] == term]
        return str(own["p"].idxmin()) if len(own) else ""
    return "" if row is None else str(shown.region.leaders(view.cut).get(row, row))


def register(app: Dash) -> None:
    @app.callback(
        Output("directions-listing", "children"),
        Output("directions-listed", "data"),
        *(Output({"open-row": grid}, "data") for grid in GRIDS.values()),
        Input("place", "data"),
        State("directions-listed", "data"),
    )
    def show(address: Any, listed: Any) -> tuple[Any, ...]:
        place = Place(**address)
        if place.page != "directions":
            raise PreventUpdate
        try:
            shown = Shown.at(place)
        except BioaxesError:
            return (
                None,
                None,
                *[""] * len(GRIDS),
            )  # The figure and the card above explain the error.
        view, figure = shown.view, figure_of(place)
        of_genes = figure == "ring"
        wanted = [place.result, view.region, view.cut, view.plane, of_genes, figure == "comparison"]
        wanted += [view.label, view.atlas] if shown.apart else []
        listing = (
            no_update if wanted == listed else html.Div(_listing(shown, of_genes), key=str(wanted))
        )
        kind, row = LISTED.get(figure, "terms"), _chosen_row(shown, of_genes)
        return listing, wanted, *(row if own == kind else no_update for own in GRIDS)

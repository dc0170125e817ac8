"""Paste genes; see which axes they load on."""

from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, dcc, html, no_update

from bioaxes.axes.enrichment import HIT_Q, Enrichment
from bioaxes.axes.experiment.items import enrichment
from bioaxes.axes.settings import AxesView
from bioaxes.data.genes import BY_SYNONYM
from bioaxes.errors import BioaxesError
from bioaxes.record import InputRecord
from bioaxes.store.gene_lists import PASTED, reference, referred
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import card, notice, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice, Chooser, figure_slot
from bioaxes_dashboard.components.file_row import file_row, name_files, uploaded
from bioaxes_dashboard.components.grid import axis_columns, clickable_grid, number, words
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.live import Fragment, fragment, spread
from bioaxes_dashboard.state import Place, link

TITLE = "Gene list"
KEPT_ACROSS_RUNS = "genes", "background"
EXAMPLES = {
    "Ribosome": r"RP[LS]\d+[AX]?",
    "Proteasome": r"PSM[ABCD]\d+",
    "Spliceosome": r"SNRP[A-G]\d?|SF3[AB]\d|PRPF\d+|LSM[2-8]",
}
FEWEST_IN_AN_EXAMPLE = 10
SHOWN_MISSES = 200
FIGURE_TITLES = {"hit-map": "On the map", "hits": "Ranked"}
_ROLES = "genes", "background"
_SCOPE = {"form": "gene-list"}


def layout(place: Place) -> Any:
    def entry(role: str, label: str, rows: int, hint: str) -> list[Any]:
        box = dmc.Textarea(
            id={"list": role},
            label=label,
            placeholder=hint,
            inputProps={"rows": rows},
        )
        return [box, file_row(role, "File", "A list or a table", **_SCOPE)]

    background = entry("background", "The genes that you measured", 3, "By default, the network's")
    form = [
        *entry("genes", "Genes", 6, "Symbols, or Entrez, Ensembl or UniProt IDs"),
        html.Details(
            [html.Summary("Background"), *background],
            className="more",
            open="background" in place.query,
        ),
        html.Button("Find the axes", id="find-axes", className="button primary"),
        html.P(id="list-error", className="error", role="alert"),
        _examples(place),
        fragment("list-report"),
        fragment("list-content", hidden=True),
        dcc.Store(id="list-query"),
    ]
    head = fragment("hit-figure-head", "card-head")
    figure = html.Section([head, figure_slot("hits")], className="card")
    return html.Div(
        [card("Gene list", *form, className="list-form"), fragment("hits", "card"), figure],
        className="axes-page list-page",
    )


def _examples(place: Place) -> html.Div:
    symbols, chips = place.atlas.genes["symbol"], []
    for name, pattern in EXAMPLES.items():
        genes = sorted(symbols[symbols.str.fullmatch(pattern, case=False)])
        if len(genes) >= FEWEST_IN_AN_EXAMPLE:
            href = link("gene-list", run=place.run, genes=" ".join(genes))
            chips.append(html.A(name, href=href, className="button small"))
    return html.Div(chips, className="tools examples", hidden=not chips)


def _found(place: Place) -> Enrichment | None:
    view = place.view(AxesView)
    return enrichment(place.atlas, view) if view.genes else None


def _report(place: Place) -> Any:
    try:
        found = _found(place)
    except BioaxesError:
        return None  # `_hits` shows the error.
    if found is None:
        return None
    lines = []
    for given in filter(None, [found.genes, found.background]):
        where, missed = given.report.role, given.unrecognised
        if missed:
            title = f"{len(missed):,} of the {where} not recognised, or not in this network"
            lines.append(_caution(title, missed[:SHOWN_MISSES], len(missed)))
        for entry in *given.report.dropped, *given.report.notes:
            if entry.unit == "columns" or entry.reason.startswith(f"matched {BY_SYNONYM}"):
                title = f"{entry.amount} of the {where} {entry.reason}"
                lines.append(_caution(title, entry.examples, entry.count))
    return [*lines, input_report(found.reports, "axes")]


def _caution(title: str, examples: list[str], count: int) -> html.P:
    listed = "; ".join(examples) + "; …" * (count > len(examples))
    return html.P([html.B(f"{title}: "), listed], className="missed", tabIndex=0)


def _hits(place: Place) -> Any:
    found = _found(place)
    if found is None:
        text = "Paste or upload genes on the left, or try an example."
        return notice("Which axes do your genes load on?", text)
    title = (
        f"{plural(len(found.hits), 'hit')} at q ≤ {HIT_Q}, for "
        f"{plural(len(found.genes.rows), 'gene')} of {found.drawn_from:,}"
    )
    columns = [
        *axis_columns(),
        number("q", "q", 58, "p-value", tip="list_q"),
        number("p", "p", 58, "p-value", tip="list_p"),
        number("fold", "Fold", 44, ".1f"),
        words("term", "Its best-fitting term", tip="list_term"),
        number("genes", "Genes", 50, tip="list_genes"),
        words("symbols", "The genes behind it", tip="list_genes"),
    ]
    shown = found.axes[found.axes["p"] <= HIT_Q]
    rows = shown.assign(unsupported=~shown.index.isin(found.hits.index))
    head = html.Header([html.H2(title), export_button("hits")], className="card-head")
    return [head, clickable_grid("hit-table", rows, columns)]


def _figure(place: Place) -> Choice:
    if "genes" not in place.query:
        return "themes", {}
    return place.tab if place.tab in FIGURE_TITLES else "hit-map", {}


def _figure_head(place: Place) -> list[Any]:
    item, _ = _figure(place)
    if item == "themes":
        return [html.H2("Map of the cell"), export_button(item)]
    links = {name: place.link(tab=name) for name in FIGURE_TITLES}
    return [switch(FIGURE_TITLES, item, links), export_button(item)]


def _in_the_form(text: str) -> tuple[str, dict[str, str] | None]:
    """Turn a list in the address back into a pasted text or an uploaded file."""
    try:
        genes = referred(text)
    except BioaxesError:
        return "", None
    if not isinstance(genes, Path):
        return text, None
    if genes.name == PASTED:
        return genes.read_text("utf-8", "replace"), None
    return "", {"file": genes.name, "sha256": text.split(":")[1]}


def _form_content(place: Place) -> dcc.Store:
    """Fill the form from the URL. If that has no list, keep what the user is typing."""
    texts, files = zip(*(_in_the_form(place.query.get(role, "")) for role in _ROLES), strict=True)
    return dcc.Store(id="list-content", data=[texts, files] if "genes" in place.query else None)


FIGURES: dict[str, Chooser] = {"hits": _figure}
FRAGMENTS: dict[str, Fragment] = {
    "hits": _hits,
    "list-report": _report,
    "list-content": _form_content,
    "hit-figure-head": _figure_head,
}


def register(app: Dash) -> None:
    texts, files = {"list": ALL}, _SCOPE | {"upload": ALL}
    name_files(app, **_SCOPE)
    spread(app, "list-content", Output(texts, "value"), Output(files, "data"))
    app.clientside_callback(
        "files => files.map(Boolean)", Output(texts, "disabled"), Input(files, "data")
    )

    @app.callback(
        Output("list-query", "data"),
        Output("list-error", "children"),
        Input("find-axes", "n_clicks"),
        State(texts, "value"),
        State(files, "data"),
        prevent_initial_call=True,
    )
    def find(clicks: int, pasted: list[str], chosen: list[Any]) -> tuple[Any, Any]:
        query = {}
        try:
            for role, text, file in zip(_ROLES, pasted, chosen, strict=True):
                if file:
                    uploaded(file, role)
                query[role] = reference(InputRecord(**file) if file else (text or "").strip())
        except BioaxesError as error:
            return no_update, str(error)
        return (query, None) if query["genes"] else (no_update, "Paste some genes first.")

    app.clientside_callback(
        "query => { query && bioaxes.setQuery(query); }",
        Input("list-query", "data"),
        prevent_initial_call=True,
    )

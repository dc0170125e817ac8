"""The form that takes an experiment, and the saved analyses."""

from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from bioaxes.axes.experiment.items import question
from bioaxes.axes.settings import AxesView
from bioaxes.data.experiments.reading import PASTED
from bioaxes.errors import BioaxesError
from bioaxes.record import InputRecord
from bioaxes.store import analyses
from bioaxes.store.gene_lists import BETWEEN_INPUTS, reference, referred, together
from bioaxes_dashboard.components.basics import attributes, card
from bioaxes_dashboard.components.file_row import file_row, name_files, uploaded
from bioaxes_dashboard.components.live import spread
from bioaxes_dashboard.state import Place, link

EXAMPLES = {
    "Ribosome": r"RP[LS]\d+[AX]?",
    "Proteasome": r"PSM[ABCD]\d+",
    "Spliceosome": r"SNRP[A-G]\d?|SF3[AB]\d|PRPF\d+|LSM[2-8]",
}
FEWEST_IN_AN_EXAMPLE = 10
LONGEST_SHOWN = 200_000
"""A longer pasted text is shown as a file."""
_ROLES = "genes", "background", "sets"
_SCOPE = {"form": "gene-list"}
_OF_ONE_INPUT = "column", "cutoff", "condition", "direction", "axis", "term", "tab"


def form(place: Place, *account: Any) -> html.Section:
    inputs = place.query.get("genes", "").split(BETWEEN_INPUTS)
    stated = place.query | {"genes": inputs[0] if len(inputs) == 1 else ""}
    texts, files = zip(*(_in_the_form(stated.get(role, "")) for role in _ROLES), strict=True)

    def box(at: int, label: str, rows: int, hint: str) -> Any:
        options = {"label": label, "placeholder": hint, "inputProps": {"rows": rows}}
        return dmc.Textarea(id={"list": _ROLES[at]}, value=texts[at], **options)

    more = [
        html.Summary("Background, and your own gene sets"),
        box(1, "The genes that you measured", 2, "A whole table is its own background"),
        file_row("background", "Background", "A list or a table", **_SCOPE),
        file_row("sets", "Gene sets", "A GMT file", **_SCOPE),
    ]
    buttons = [
        html.Button("Find the axes", id="find-axes", className="button primary"),
        html.Button(
            "Add as a condition", id="add-condition", className="button", hidden=not account
        ),
    ]
    return card(
        "Your experiment",
        _inputs(place, inputs) if len(inputs) > 1 else None,
        box(0, "Genes", 3 if account else 8, "Symbols or IDs, or a pasted table"),
        file_row("genes", "File", "A list or a table", **_SCOPE),
        html.Details(more, className="more", open=any(texts[1:] + files[1:])),
        html.Div(buttons, className="tools"),
        html.P(id="list-error", className="error", role="alert"),
        None if account else _examples(place),
        _saving(place, is_done=bool(account)),
        *account,
        dcc.Store(id="list-files", data=[files]),
        dcc.Store(id="list-query"),
        className="list-form",
    )


def _in_the_form(text: str) -> tuple[str, dict[str, str] | None]:
    """Turn an input in the address back into a pasted text or an uploaded file."""
    try:
        genes = referred(text)
    except BioaxesError:
        return "", None
    if not isinstance(genes, Path):
        return text, None
    if genes.name == PASTED and genes.stat().st_size <= LONGEST_SHOWN:
        return genes.read_text("utf-8", "replace"), None
    return "", {"file": genes.name, "sha256": text.split(":")[1]}


def _inputs(place: Place, inputs: list[str]) -> html.Ul:
    def row(own: str) -> html.Li:
        name, others = own.split(":", 2)[-1], [other for other in inputs if other != own]
        href = place.link(genes=BETWEEN_INPUTS.join(others))
        remove = html.A("Remove", href=href, **attributes(aria_label=f"Remove {name}"))
        return html.Li([html.Span(name, className="words"), remove])

    return html.Ul(list(map(row, inputs)), className="list-rows")


def _examples(place: Place) -> html.Div:
    symbols, chips = place.atlas.genes["symbol"], []
    for name, pattern in EXAMPLES.items():
        genes = sorted(symbols[symbols.str.fullmatch(pattern, case=False)])
        if len(genes) >= FEWEST_IN_AN_EXAMPLE:
            href = link("gene-list", run=place.run, genes=" ".join(genes))
            chips.append(html.A(name, href=href, className="button small"))
    return html.Div(chips, className="tools examples", hidden=not chips)


def _saving(place: Place, *, is_done: bool) -> html.Div:
    own = analyses.find(place.run, question(place.view(AxesView))) if is_done else None
    name = dmc.TextInput(
        id="analysis-name",
        value=own.name if own else "",
        placeholder="A name, to keep this analysis",
        size="xs",
        **attributes(aria_label="The analysis's name"),
    )
    tools = [
        name,
        html.Button("Rename" if own else "Save", id="save-analysis", className="button small"),
        html.Button("Forget", id="forget-analysis", className="button small", hidden=not own),
    ]
    rows = [
        html.Li(
            [
                html.A(
                    saved.name,
                    href=saved.address,
                    className="words",
                    **attributes(aria_current=str(saved == own).lower()),
                ),
                html.Span(f"{saved.created:%Y-%m-%d}", className="muted"),
            ]
        )
        for saved in analyses.saved()
    ]
    parts = [
        html.H3("Saved analyses", className="caps"),
        html.Div(tools, className="tools", hidden=not is_done),
        html.P(id="saving-error", className="error", role="alert"),
        html.Ul(rows, className="list-rows"),
        dcc.Store(id="analysis-saved"),
    ]
    return html.Div(parts, className="saving", hidden=not (is_done or rows))


def register(app: Dash) -> None:
    texts, files = {"list": ALL}, _SCOPE | {"upload": ALL}
    name_files(app, **_SCOPE)
    spread(app, "list-files", Output(files, "data"))
    app.clientside_callback(
        "files => files.slice(0, 2).map(Boolean)", Output(texts, "disabled"), Input(files, "data")
    )

    @app.callback(
        Output("list-query", "data"),
        Output("list-error", "children"),
        Input("find-axes", "n_clicks"),
        Input("add-condition", "n_clicks"),
        State(texts, "value"),
        State(files, "data"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def find(_: int, __: int, pasted: list[str], chosen: list[Any], place: Any) -> tuple[Any, Any]:
        query: dict[str, Any] = {}
        before = place.get("genes", "")
        try:
            for role, text, file in zip(_ROLES, [*pasted, ""], chosen, strict=True):
                if file:
                    uploaded(file, role)
                query[role] = reference(
                    InputRecord(**file) if file else (text or "").strip("\r\n ")
                )
            if ctx.triggered_id == "add-condition":
                if query["genes"] in ("", *before.split(BETWEEN_INPUTS)):
                    return no_update, "First paste or choose the next condition's genes."
                query["genes"] = together(before, query["genes"])
            elif not query["genes"] and BETWEEN_INPUTS in before:
                query["genes"] = before
        except BioaxesError as error:
            return no_update, str(error)
        if not query["genes"]:
            return no_update, "Paste some genes first."
        return query | dict.fromkeys(_OF_ONE_INPUT * (query["genes"] != before)), None

    @app.callback(
        Output("analysis-saved", "data"),
        Output("saving-error", "children"),
        Input("save-analysis", "n_clicks"),
        Input("analysis-name", "n_submit"),
        Input("forget-analysis", "n_clicks"),
        State("analysis-name", "value"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def save(_: int, __: int, ___: int, name: str, whole: Any) -> tuple[Any, Any]:
        place = Place(**whole)
        try:
            asked = question(place.view(AxesView))
            if ctx.triggered_id == "forget-analysis":
                analyses.forget(place.run, asked)
            else:
                analyses.save(place.run, name or "", asked)
        except BioaxesError as error:
            return no_update, str(error)
        return True, None

    for store, call in ("list-query", "setQuery(data)"), ("analysis-saved", "refresh({})"):
        app.clientside_callback(
            f"data => {{ data && bioaxes.{call}; }}",
            Input(store, "data"),
            prevent_initial_call=True,
        )

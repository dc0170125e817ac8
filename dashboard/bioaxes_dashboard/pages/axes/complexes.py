"""The Evaluation page's part on known complexes: the axes beside Leiden's clusters."""

from typing import Any

from dash import Dash, Input, Output, State, ctx, html

from bioaxes.axes import tasks
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.complexes import FEWEST_SHARED, LEAST_F1
from bioaxes.axes.evaluation.tables import RECOVERED_BY, complex_tables
from bioaxes.data.report import FileReport
from bioaxes.errors import BioaxesError
from bioaxes.wording import sentence_case
from bioaxes_dashboard.components.basics import attributes, card
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.file_row import file_row, name_files, uploaded
from bioaxes_dashboard.components.grid import choice_filter, grid, number, word_filter, words
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.state import Place, link
from bioaxes_dashboard.wording import for_form

ROLE, TABLE = "complexes", "complex-table"
_SCOPE = {"form": "complexes"}
_FORMATS = "GMT, or a file of CORUM or the Complex Portal. Choosing one evaluates the run again."
_F1 = (
    "F1 with the best {}: 1 is the very same genes, and {} or more recovers the complex. "
    f"It is 0 unless they share {FEWEST_SHARED} genes."
)


def layout(place: Place) -> list[Any]:
    atlas = place.atlas
    recovery, file = atlas.evaluation.recovery if atlas.evaluation else None, file_in_use(atlas)
    usual = recovery.source if recovery else "None chosen"
    back = html.Button("Use GO CC", id="use-components", className="button", hidden=not file)
    choice: Any = [file_row(ROLE, "Complexes", _FORMATS, usual, (), **_SCOPE), back]
    source = card(
        "Compare with your own complexes",
        html.Div(choice, className="tools"),
        input_report([file], "axes") if file else None,
        html.Div(className="job-list", **attributes(data_jobs="evaluation")),
        className="known-complexes",
    )
    if recovery is None:
        return [source]
    cards = [
        card("Known complexes recovered", figure_slot("recovery"), tools=export_button("recovery")),
        card("Which complexes", *_table(place), tools=export_button("complexes")),
    ]
    return [html.Div(cards, className="evaluation-figures complexes"), source]


def _table(place: Place) -> list[Any]:
    rows = complex_tables(place.atlas)["complexes"]
    fits = {
        "f1_axes": ("Axis", "axis"),
        "f1_weighted": ("Weighted", "cluster of weighted Leiden"),
        "f1_plain": ("Plain", "cluster of plain Leiden"),
    }
    recovers = {"strong": f"params.value >= {LEAST_F1}", "muted": f"params.value < {LEAST_F1}"}
    columns = [
        words("name", "Complex", flex=1.2),
        number("genes", "Genes", 52) | {"headerTooltip": "The complex's genes in the network."},
        words("label", "Best axis", cellRendererParams={"linked": True}),
        *(
            number(field, f"{title} F1", 50 + 4 * len(title), ".2f", cellClassRules=recovers)
            | {"headerTooltip": _F1.format(what, LEAST_F1)}
            for field, (title, what) in fits.items()
        ),
    ]
    matched = rows["axis"].dropna()
    rows = rows.assign(
        name=rows["name"].map(sentence_case),
        profile=matched.map(lambda axis: link("axes", run=place.run, axis=int(axis))),
        words=(rows["complex"] + " " + rows["name"] + " " + rows["label"].fillna("")).str.lower(),
    )
    fields = [*(column["field"] for column in columns), "profile", "words", "recovered_by"]
    filters = [
        word_filter(TABLE, "Filter by complex or axis"),
        choice_filter(TABLE, "recovered_by", "Recovered by…", RECOVERED_BY[::-1]),
    ]
    return [html.Div(filters, className="filters"), grid(TABLE, rows[fields], columns)]


def file_in_use(atlas: Atlas) -> FileReport | None:
    recovery = atlas.evaluation.recovery if atlas.evaluation else None
    return recovery.file if recovery else None


def start(atlas: Atlas, file: FileReport | dict[str, Any] | None) -> str | None:
    """Queue an evaluation against a file's complexes, or else GO CC. Return what stops it."""
    record = file.model_dump(include={"file", "sha256"}) if isinstance(file, FileReport) else file
    try:
        tasks.start_evaluation(atlas, uploaded(record, ROLE).path if record else None)
    except BioaxesError as error:
        return for_form(str(error), "evaluation")
    return None


def register(app: Dash) -> None:
    name_files(app, **_SCOPE)

    @app.callback(
        Output(_SCOPE | {"file-error": ROLE}, "children"),
        Input(_SCOPE | {"upload": ROLE}, "data"),
        Input("use-components", "n_clicks"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def compare(upload: Any, clicks: int, view: Any) -> str | None:
        if ctx.triggered_id == "use-components" and clicks:
            return start(Place(**view).atlas, None)
        return start(Place(**view).atlas, upload) if upload and "sha256" in upload else None

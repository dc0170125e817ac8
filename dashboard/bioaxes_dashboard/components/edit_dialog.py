"""Renaming runs, relabelling axes, notes, and deleting."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html, no_update, set_props

from bioaxes.errors import BioaxesError
from bioaxes.store import editing, runs
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.state import open_atlas


def edit_button(text: str, run: str, axis: int | None = None) -> html.Button:
    return _opener(text, "editing", {"run": run, "axis": axis})


def delete_button(run: str) -> html.Button:
    return _opener("Reset" if runs.is_shipped(run) else "Delete", "deleting", {"run": run})


def _opener(text: str, store: str, subject: dict[str, Any]) -> html.Button:
    sends = attributes(data_store=store, data_value=json.dumps(subject))
    return html.Button(text, className="button small", **sends)


def edit_dialogs() -> list[Any]:
    close = attributes(aria_label="Close")
    form = [
        dmc.TextInput(id="edit-name", **attributes(data_autofocus="true")),
        dmc.Textarea(id="edit-note", label="Note", autosize=True, minRows=4, maxRows=14),
        html.Button("Save", id="edit-save", className="button primary"),
    ]
    question = [
        html.P(id="delete-question"),
        html.Button(id="delete-confirm", className="button danger"),
    ]
    return [
        dmc.Modal(html.Div(form, className="dialog"), id="edit-dialog", closeButtonProps=close),
        dmc.Modal(
            html.Div(question, className="dialog"),
            id="delete-dialog",
            closeButtonProps=close,
        ),
        *(dcc.Store(id=store) for store in ("editing", "deleting", "edited")),
    ]


def register(app: Dash) -> None:
    @app.callback(Input("editing", "data"), prevent_initial_call=True)
    def open_editor(subject: Any) -> None:
        result, axis = runs.opened(subject["run"]), subject["axis"]
        if axis is None:
            title, computed, note = "Run", result.record.name, result.notes.run
        else:
            title, note = f"Axis {axis}", result.notes.of(axis)
            computed = open_atlas(subject["run"]).axis(axis)["computed_label"]
        label = {"label": "Name" if axis is None else "Label", "error": None}
        hint = {"placeholder": computed, "description": "Leave it empty for the computed one."}
        set_props("edit-name", {"value": note.name} | label | hint)
        set_props("edit-note", {"value": note.text})
        set_props("edit-dialog", {"opened": True, "title": title})

    @app.callback(
        Output("edited", "data"),
        Input("edit-save", "n_clicks"),
        Input("edit-name", "n_submit"),
        State("editing", "data"),
        State("edit-name", "value"),
        State("edit-note", "value"),
        prevent_initial_call=True,
    )
    def save(clicks: int, submits: int, subject: Any, name: str, note: str) -> Any:
        try:
            run = runs.opened(subject["run"]).record.id
            editing.annotate(run, axis=subject["axis"], name=name or "", note=note or "")
        except BioaxesError as error:
            set_props("edit-name", {"error": str(error)})
            return no_update
        set_props("edit-dialog", {"opened": False})
        return subject

    @app.callback(Input("deleting", "data"), prevent_initial_call=True)
    def ask(subject: Any) -> None:
        name, is_shipped = runs.opened(subject["run"]).name, runs.is_shipped(subject["run"])
        lost = "Your name, labels and notes for" if is_shipped else "All of"
        action = "Reset" if is_shipped else "Delete"
        set_props("delete-confirm", {"children": f"Yes, {action.lower()}"})
        set_props("delete-question", {"children": f"{lost} “{name}” will be gone."})
        set_props("delete-dialog", {"opened": True, "title": f"{action} for good?"})

    @app.callback(
        Output("edited", "data", allow_duplicate=True),
        Input("delete-confirm", "n_clicks"),
        State("deleting", "data"),
        prevent_initial_call=True,
    )
    def delete(clicks: int, subject: Any) -> Any:
        try:
            editing.delete(subject["run"])
        except BioaxesError as error:
            set_props("delete-question", {"children": str(error)})
            return no_update
        set_props("delete-dialog", {"opened": False})
        return subject | {"deleted": runs.find(subject["run"]) is None}

    app.clientside_callback(
        "edit => { bioaxes.refresh(edit); }", Input("edited", "data"), prevent_initial_call=True
    )

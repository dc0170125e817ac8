"""Renaming runs, relabelling axes, notes, and deleting."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html, no_update, set_props

from bioaxes.errors import BioaxesError
from bioaxes.store import editing, runs
from bioaxes_dashboard.components.basics import attributes, dialog
from bioaxes_dashboard.state import open_atlas


def edit_button(text: str, run: str, axis: int | None = None) -> html.Button:
    return _opener(text, "editing", {"run": run, "axis": axis})


def delete_button(run: str) -> html.Button:
    return _opener("Reset" if runs.is_shipped(run) else "Delete", "deleting", {"run": run})


def _opener(text: str, store: str, subject: dict[str, Any]) -> html.Button:
    sends = attributes(data_store=store, data_value=json.dumps(subject))
    return html.Button(text, className="button small", **sends)


def edit_dialogs() -> list[Any]:
    form = [
        dmc.TextInput(id="edit-name", **attributes(data_autofocus="true")),
        dmc.Textarea(id="edit-note", label="Note", autosize=True, minRows=4, maxRows=14),
        html.P(id="edit-theirs", className="error", role="alert"),
        html.Button("Save", id="edit-save", className="button primary"),
    ]
    question = [
        html.P(id="delete-question"),
        html.Button(id="delete-confirm", className="button danger"),
    ]
    return [
        dialog("edit-dialog", *form, closeOnClickOutside=False),
        dialog("delete-dialog", *question),
        *(dcc.Store(id=store) for store in ("editing", "deleting", "edited", "edit-base")),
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
        set_props("edit-base", {"data": note.model_dump()})
        set_props("edit-theirs", {"children": None})
        set_props("edit-dialog", {"opened": True, "title": title})

    @app.callback(
        Output("edited", "data"),
        Input("edit-save", "n_clicks"),
        Input("edit-name", "n_submit"),
        State("editing", "data"),
        State("edit-base", "data"),
        State("edit-name", "value"),
        State("edit-note", "value"),
        prevent_initial_call=True,
    )
    def save(clicks: int, submits: int, subject: Any, base: Any, name: str, note: str) -> Any:
        try:
            result, axis = runs.opened(subject["run"]), subject["axis"]
            now, typed = (
                result.notes.of(axis).model_dump(),
                {"name": name or "", "text": note or ""},
            )
            changed = {part: text for part, text in typed.items() if text != base[part]}
            if theirs := [now[p] for p in changed if now[p] not in ("", base[p], changed[p])]:
                other = "” and “".join(theirs)
                warning = f"Meanwhile “{other}” was saved here. Saving again replaces it."
                set_props("edit-theirs", {"children": warning})
                set_props("edit-base", {"data": base | {part: now[part] for part in changed}})
                return no_update
            if changed:
                editing.annotate(
                    result.record.id, axis=axis, name=changed.get("name"), note=changed.get("text")
                )
        except BioaxesError as error:
            set_props("edit-name", {"error": str(error)})
            return no_update
        set_props("edit-dialog", {"opened": False})
        return subject

    @app.callback(Input("deleting", "data"), prevent_initial_call=True)
    def ask(subject: Any) -> None:
        run, is_shipped = subject["run"], runs.is_shipped(subject["run"])
        fault = runs.faults().get(run)
        name = fault.name if fault else runs.opened(run).name
        is_shared = not fault and runs.shared_notes(runs.opened(run).record).axes
        stays = " Other runs on the same axes keep their labels." if is_shared else ""
        lost = "Your name, labels and notes for" if is_shipped else "All of"
        action = "Reset" if is_shipped else "Delete"
        set_props("delete-confirm", {"children": f"Yes, {action.lower()}"})
        set_props("delete-question", {"children": f"{lost} “{name}” will be gone.{stays}"})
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

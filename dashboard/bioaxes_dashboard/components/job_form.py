"""A form that starts one of the library's functions as a job, made from its parameter models."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html
from pydantic.fields import FieldInfo

from bioaxes.errors import BioaxesError
from bioaxes.result import Result
from bioaxes.settings import Settings, value_type
from bioaxes.store import tasks
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.fields import field_input
from bioaxes_dashboard.components.file_row import file_row, name_files, uploaded
from bioaxes_dashboard.wording import for_form, title_of


@dataclass(frozen=True)
class JobForm:
    name: str
    """Unique among the forms."""
    function: Callable[..., Any]
    """Takes the models' fields, `name` and `progress`, and returns the saved run."""
    models: tuple[type[Settings], ...]
    page: str
    title: str
    """Of the job, unless the user names the run."""
    first: tuple[str, ...]
    """The fields and files that are not folded away."""
    left_out: tuple[str, ...] = ()
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Properties for some fields' inputs, such as a select's labelled `data`."""
    button: str = "Start"

    @property
    def fields(self) -> dict[str, FieldInfo]:
        every = (item for model in self.models for item in model.model_fields.items())
        return {name: about for name, about in every if name not in self.left_out}

    def layout(self, start: Result | None = None, **values: Any) -> html.Div:
        """Fill the form in with a run's files and settings, and then with `values`."""
        scope, values = {"form": self.name}, (start.record.settings if start else {}) | values
        files = {role: f.model_dump() for role, f in start.record.inputs.items()} if start else {}
        more = [name for name in self.fields if name not in self.first]
        folded = [html.Summary("More settings and files"), *self._inputs(more, values, files)]
        foot = [
            dmc.TextInput(id=scope | {"part": "name"}, label="Name", placeholder="Optional"),
            html.Button(self.button, id=scope | {"part": "start"}, className="button primary"),
        ]
        return html.Div(
            [
                *self._inputs(list(self.first), values, files),
                html.Details(folded, className="more", hidden=not more),
                html.Div(foot, className="form-foot"),
                html.P(id=scope | {"part": "error"}, className="error", role="alert"),
                html.Div(className="job-list", **attributes(data_jobs=self.page)),
                dcc.Store(id=scope | {"part": "files"}, data=files),
            ],
            className="job-form",
        )

    def _inputs(
        self, names: list[str], values: dict[str, Any], earlier: dict[str, Any]
    ) -> list[Any]:
        files, inputs = [], []
        for name in names:
            about = self.fields[name]
            if value_type(about) is Path:
                formats = for_form((about.description or "").partition(" With --")[0])
                usual = earlier[name]["file"] if name in earlier else "None chosen"
                files.append(file_row(name, title_of(name, about), formats, usual, form=self.name))
            else:
                own_id, value = {"form": self.name, "field": name}, values.get(name, about.default)
                changes = {"label": title_of(name, about)} | self.changes.get(name, {})
                inputs.append(field_input(own_id, about, value, **changes))
        return [*files, html.Div(inputs, className="fields", hidden=not inputs)]

    def _submit(self, options: dict[str, Any], files: dict[str, Any], name: str) -> None:
        options = {key: value for key, value in options.items() if value not in (None, "")}
        options |= {role: uploaded(file, role).path for role, file in files.items()}
        for model in self.models:
            model.take(options)
        name = name.strip()
        tasks.start(self.function, name or self.title, self.page, name=name or None, **options)

    def register(self, app: Dash) -> None:
        scope = {"form": self.name}
        name_files(app, **scope)

        def by_name(group: list[Any], key: str) -> dict[str, Any]:
            return {item["id"][key]: item.get("value") for item in group}

        def chosen(uploads: dict[str, Any], earlier: dict[str, Any]) -> dict[str, Any]:
            files = {role: uploads[role] or earlier.get(role) for role in uploads}
            return {role: file for role, file in files.items() if file}

        @app.callback(
            Output(scope | {"part": "error"}, "children"),
            Output(scope | {"field": ALL}, "error"),
            Input(scope | {"part": "start"}, "n_clicks"),
            State(scope | {"field": ALL}, "value"),
            State(scope | {"upload": ALL}, "data"),
            State(scope | {"part": "files"}, "data"),
            State(scope | {"part": "name"}, "value"),
            prevent_initial_call=True,
        )
        def submit(clicks: int, _: Any, __: Any, earlier: Any, name: str) -> tuple[Any, Any]:
            options, message, at = by_name(ctx.states_list[0], "field"), None, None
            try:
                if clicks:
                    files = chosen(by_name(ctx.states_list[1], "upload"), earlier)
                    self._submit(options, files, name or "")
            except BioaxesError as error:
                message, at = for_form(str(error)), error.field
            return message, [key == at for key in options]

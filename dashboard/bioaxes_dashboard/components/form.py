"""What every run form shares: fields and files made from its models, errors, and its button."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, set_props
from pydantic.fields import FieldInfo

from bioaxes.errors import BioaxesError
from bioaxes.lenses import LensName
from bioaxes.settings import value_type
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.fields import field_input
from bioaxes_dashboard.components.file_row import file_row, name_files
from bioaxes_dashboard.components.live import spread
from bioaxes_dashboard.wording import RUN_MODELS, for_form, title_of

NO_FILE = "None chosen"


@dataclass(frozen=True)
class Entries:
    """All that a form holds. Fields and uploads are by name, in the page's order."""

    fields: dict[str, Any]
    uploads: dict[str, Any]
    """Each file's record, or None. It has no checksum until the upload is finished."""
    origin: Any
    """What the form was filled in from, as given to `Form.stores`."""
    name: str

    @classmethod
    def received(cls) -> "Entries":
        """Read them inside a callback that has `Form.entries` among its arguments."""
        groups = (g if isinstance(g, list) else [g] for g in (*ctx.inputs_list, *ctx.states_list))
        items = [item for group in groups for item in group if isinstance(item["id"], dict)]
        fields, uploads, parts = (
            {item["id"][key]: item.get("value") for item in items if key in item["id"]}
            for key in ("field", "upload", "part")
        )
        return cls(fields, uploads, parts["origin"], (parts["name"] or "").strip())

    @property
    def options(self) -> dict[str, Any]:
        return {name: value for name, value in self.fields.items() if value not in (None, "")}

    @property
    def files(self) -> dict[str, Any]:
        return {role: file for role, file in self.uploads.items() if file and "file" in file}

    @property
    def removed(self) -> set[str]:
        """The roles whose usual file the user has taken out."""
        return {role for role, file in self.uploads.items() if file and "removed" in file}

    def marks(self, at: str | None, message: str | None = None) -> list[list[Any]]:
        """Return the content of the store `marks`, which shows one field or file as faulty."""
        return [
            [name == at and (message or True) for name in self.fields],
            [message if role == at else None for role in self.uploads],
        ]


@dataclass(frozen=True, kw_only=True)
class Form(ABC):
    """A subclass arranges the parts, and says what its button does."""

    name: str
    """Unique among the forms."""
    lens: LensName
    first: tuple[str, ...]
    """The fields and files that are not folded away."""
    left_out: tuple[str, ...] = ()
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Properties for some fields' inputs, such as a select's labelled `data`."""
    button: str = "Start"
    checks_itself: bool = False
    """Whether each change is checked. If not, a change takes the last error away."""

    @abstractmethod
    def submit(self, entries: Entries) -> None:
        """Queue the job, or raise a BioaxesError, which the form shows."""

    @property
    def fields(self) -> dict[str, FieldInfo]:
        every = (item for model in RUN_MODELS[self.lens] for item in model.model_fields.items())
        return {name: about for name, about in every if name not in self.left_out}

    @property
    def folded(self) -> list[str]:
        return [name for name in self.fields if name not in self.first]

    def id(self, **own: Any) -> dict[str, Any]:
        return {"form": self.name} | own

    def file_rows(
        self, names: Iterable[str], usual: dict[str, str], optional: Collection[str] = ()
    ) -> list[html.Div]:
        """Return a row for each file among `names`, which names the `usual` one at first."""
        return [
            file_row(
                name,
                title_of(name, about),
                (about.description or "").partition(" With --")[0],
                usual.get(name, NO_FILE),
                optional,
                form=self.name,
            )
            for name in names
            if value_type(about := self.fields[name]) is Path
        ]

    def inputs(self, names: Iterable[str], values: dict[str, Any], look: str = "") -> html.Div:
        """Return a grid of inputs for those of `names` that are not files."""
        inputs = [
            field_input(
                self.id(field=name),
                about,
                values.get(name, about.default),
                **{"label": title_of(name, about)} | self.changes.get(name, {}),
            )
            for name in names
            if value_type(about := self.fields[name]) is not Path
        ]
        return html.Div(inputs, className=f"fields {look}", hidden=not inputs)

    def more(self, *parts: Any) -> html.Details:
        summary = html.Summary("More settings and files")
        return html.Details([summary, *parts], id=self.id(part="more"), className="more")

    def name_input(self) -> Any:
        return dmc.TextInput(
            id=self.id(part="name"), label="Name", placeholder="Optional", value=""
        )

    def start_button(self, **more: Any) -> html.Button:
        return html.Button(self.button, self.id(part="start"), className="button primary", **more)

    def error_line(self) -> html.P:
        return html.P(id=self.id(part="error"), className="error", role="alert")

    def stores(self, origin: Any) -> list[dcc.Store]:
        titles = {name: title_of(name, about) for name, about in self.fields.items()}
        about = {"titles": titles | {"name": "Name"}, "checksItself": self.checks_itself}
        return [
            dcc.Store(self.id(part="origin"), data=origin),
            dcc.Store(self.id(part="about"), data=about | {"build": uuid.uuid4().hex}),
            *(dcc.Store(self.id(part=part)) for part in ("marks", "sent")),
        ]

    def kept_line(self) -> html.P:
        """forms.js says here which entries it has brought back from an earlier visit."""
        afresh = html.Button(
            "Start afresh", className="button small", **attributes(data_afresh=self.name)
        )
        names = html.Span(id=self.id(part="kept-names"))
        return html.P([names, afresh], self.id(part="kept"), className="kept", hidden=True)

    def entries(self, kind: type[Input] | type[State]) -> list[Any]:
        """Return the arguments for `Entries.received`. As `Input`, each change is a call."""
        return [
            kind(self.id(field=ALL), "value"),
            kind(self.id(upload=ALL), "data"),
            State(self.id(part="origin"), "data"),
            State(self.id(part="name"), "value"),
        ]

    def register(self, app: Dash) -> None:
        name_files(app, **self.id())
        file_errors = Output(self.id() | {"file-error": ALL}, "children")
        spread(app, self.id(part="marks"), Output(self.id(field=ALL), "error"), file_errors)
        # It has an output only so that Dash calls it when the form appears.
        app.clientside_callback(
            "() => (bioaxes.followForm(dash_clientside.callback_context), "
            "dash_clientside.no_update)",
            Output(self.id(part="sent"), "clear_data"),
            *self.entries(Input)[:2],
            Input(self.id(part="name"), "value"),
            Input(self.id(part="sent"), "data"),
            State(self.id(part="about"), "data"),
        )

        @app.callback(
            Input(self.id(part="start"), "n_clicks"),
            *self.entries(State),
            prevent_initial_call=True,
        )
        def submit(clicks: int, *_: Any) -> None:
            if not clicks:
                return
            entries, message, at = Entries.received(), None, None
            try:
                self.submit(entries)
                set_props(self.id(part="sent"), {"data": clicks})
            except BioaxesError as error:
                message, at = for_form(str(error), self.lens), error.field
            set_props(self.id(part="error"), {"children": message})
            set_props(self.id(part="marks"), {"data": entries.marks(at)})

"""A place to choose or drop a file. transfers.js uploads it, and puts its record in a store."""

import json
from collections.abc import Collection
from typing import Any

from dash import ALL, Dash, Input, Output, dcc, html
from pydantic import ValidationError

from bioaxes.data.inputs import InputFile
from bioaxes.errors import SettingError
from bioaxes.record import InputRecord
from bioaxes.store import known_files
from bioaxes_dashboard.components.basics import attributes


def file_row(
    role: str,
    title: str,
    formats: str,
    usual: str = "",
    optional: Collection[str] = (),
    **scope: str,
) -> html.Div:
    """Its parts' IDs are `scope` with {'upload': role}, {'file': role} and so on.

    It names the `usual` file until one is uploaded. If the role is `optional`, removing it
    puts {'removed': True} in the store.
    """
    store = json.dumps(scope | {"upload": role})
    choose = attributes(data_upload=role, aria_label=f"Choose a file: {title}")
    forget = attributes(data_forget=role, aria_label=f"Undo: {title}")
    remove = attributes(data_remove=role, aria_label=f"Remove the file: {title}")
    name = html.Span(id=scope | {"file": role}, **attributes(data_usual=usual))
    return html.Div(
        [
            html.B(title),
            html.Div([name, html.Small(formats)], className="words"),
            html.Button(
                "Undo", id=scope | {"forget": role}, className="button small", hidden=True, **forget
            ),
            html.Button("Remove", className="button small", **remove) if role in optional else None,
            html.Button("Choose…", className="button small", **choose),
            html.P(className="upload-status"),
            html.P(id=scope | {"file-error": role}, className="error"),
            dcc.Store(id=scope | {"upload": role}),
        ],
        className="file-row",
        **attributes(data_uploads_to=store),
    )


def uploaded(record: Any, role: str) -> InputFile:
    """Find the file that a store names."""
    try:
        file = known_files.locate(InputRecord.model_validate(record))
    except ValidationError:
        raise SettingError("Wait for the upload to finish.", field=role) from None
    if not file.path.is_file():
        problem = f"{file.name} is not on this computer, or has changed. Upload it again."
        raise SettingError(problem, field=role)
    return file


def name_files(app: Dash, **scope: str) -> None:
    """Have a form's rows name the uploaded file, or else the usual one."""
    app.clientside_callback(
        """(uploads, usual) => [
            uploads.map((upload, at) => upload?.file ?? (upload ? "Removed" : usual[at])),
            uploads.map((upload) => !upload),
        ]""",
        Output({**scope, "file": ALL}, "children"),
        Output({**scope, "forget": ALL}, "hidden"),
        Input({**scope, "upload": ALL}, "data"),
        Input({**scope, "file": ALL}, "data-usual"),
    )

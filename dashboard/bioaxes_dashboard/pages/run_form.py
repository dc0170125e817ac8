"""The form for a new run. run_start.py checks and starts what it holds."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from bioaxes.axes.drafts import Start
from bioaxes.axes.settings import METHODS, AxesSettings
from bioaxes.data.inputs import STARTER_SPECIES, manifest_path
from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.data.taxa import SPECIES, TAXA
from bioaxes.store import runs
from bioaxes_dashboard.components.fields import field_input
from bioaxes_dashboard.components.file_row import file_row
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import ROLES

FIELDS = AxesSettings.model_fields | ReadSettings.model_fields
FIRST_FIELDS = "method", "dimensions", "aspect"
FIRST_FILES = "network", "annotations"
ANNOTATION_SETS = {
    "BP": "GO biological process",
    "MF": "GO molecular function",
    "CC": "GO cellular component",
}


def layout(place: Place) -> list[Any]:
    start = Start.named(place.start)
    if place.aspect in ANNOTATION_SETS or (place.aspect == "reactome" and start.reactome):
        start.settings["aspect"] = place.aspect
    more = [
        html.Summary("More settings and files"),
        html.Div(
            [_field(name, start) for name in FIELDS if name not in FIRST_FIELDS], className="fields"
        ),
        *(_file(role) for role in ROLES if role not in FIRST_FILES),
    ]
    return [
        dmc.Select(
            id="start",
            label="Start from",
            value=place.start,
            data=_starts(),
            allowDeselect=False,
            maxDropdownHeight=460,
        ),
        *map(_file, FIRST_FILES),
        html.Div([_field(name, start) for name in FIRST_FIELDS], className="fields first"),
        dmc.TextInput(id="run-name", label="Name", placeholder="Optional"),
        html.Details(more, id="more-settings", className="more"),
    ]


def outlook() -> list[Any]:
    start = html.Button("Start the run", id="start-run", className="button primary", disabled=True)
    return [
        html.Div([html.Div(id="outlook"), start], className="outlook-head"),
        html.Details(
            [html.Summary("Download the current files"), html.Div(_download())], id="download-offer"
        ),
        html.Div(id="outlook-report"),
        dcc.Store(id="check"),
        dcc.Store(id="is-reading"),
        dcc.Store(id="form-marks"),
        dcc.Interval(id="check-again", interval=500, n_intervals=0, max_intervals=0),
    ]


def _download() -> list[Any]:
    panel = "Also the panel of 20 taxa for conservation (1.3 GB more)"
    return [
        dmc.TextInput(id="biogrid", label="BioGRID release", value="latest", w=140),
        dmc.Checkbox(id="with-panel", label=panel, checked=False),
        html.Button("Download", id="start-download", className="button"),
    ]


def _starts() -> list[dict[str, Any]]:
    def species(name: str, taxon: int) -> dict[str, str]:
        state = "shipped files" if name in STARTER_SPECIES else "to download"
        state = "downloaded" if manifest_path(name).exists() else state
        return {"value": f"species:{name}", "label": f"{TAXA[taxon].name.capitalize()} ({state})"}

    saved = [
        {"value": f"run:{atlas.record.id}", "label": atlas.name} for atlas in runs.listed("axes")
    ]
    return [
        {"group": "Files", "items": [{"value": "files", "label": "My own files"}]},
        {"group": "A species", "items": [species(*item) for item in SPECIES.items()]},
        {"group": "Recompute a run", "items": saved},
    ]


def _field(name: str, start: Start) -> Any:
    value = start.settings.get(name, FIELDS[name].default)
    changes: dict[str, Any] = {}
    if name == "method":
        methods = METHODS | ({"outside": "Your embedding"} if "embedding" in start.inputs else {})
        changes["data"] = [{"value": key, "label": name} for key, name in methods.items()]
        changes["description"] = "ONMTF keeps the axes nearly orthogonal."
    elif name == "aspect":
        sets = ANNOTATION_SETS | ({"reactome": "Reactome pathways"} if start.reactome else {})
        changes["data"] = [{"value": key, "label": label} for key, label in sets.items()]
        changes["description"] = "Ignored for gene sets outside GO."
    elif name == "dimensions":
        changes["placeholder"] = "Automatic"
    return field_input({"field": name}, FIELDS[name], value, **changes)


def _file(role: str) -> html.Div:
    formats = str(Sources.model_fields[role].description).partition(" With ")[0]
    return file_row(role, ROLES[role], formats)

"""The form for a new atlas. run_preview.py checks it as it changes, and holds its button."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, State

from bioaxes.axes import tasks
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.axes.settings import METHODS
from bioaxes.data.inputs import STARTER_SPECIES, manifest_path
from bioaxes.data.taxa import SPECIES, TAXA
from bioaxes.errors import BioaxesError
from bioaxes.record import InputRecord
from bioaxes.store import runs
from bioaxes_dashboard.components.fields import labelled
from bioaxes_dashboard.components.form import Entries, Form
from bioaxes_dashboard.state import Place

NEEDED_FILES = "network", "annotations"
ANNOTATION_SETS = {
    "BP": "GO biological process",
    "MF": "GO molecular function",
    "CC": "GO cellular component",
}


class AtlasForm(Form):
    """Its origin is the name of a `Start`."""

    def submit(self, entries: Entries) -> None:
        tasks.start_run(request_of(entries), entries.name)


FORM = AtlasForm(
    name="axes",
    lens="axes",
    first=(*NEEDED_FILES, "method", "dimensions", "aspect"),
    left_out=("species",),
    button="Start the run",
    checks_itself=True,
)


def request_of(entries: Entries) -> Request:
    uploads = {role: InputRecord(**file) for role, file in entries.files.items()}
    return Start.named(entries.origin).request(uploads, entries.options, entries.removed)


def layout(place: Place) -> list[Any]:
    try:
        start = Start.named(place.start)
    except BioaxesError:  # The form's check says why.
        start = Start.named("files")
    if place.aspect in ANNOTATION_SETS or (place.aspect == "reactome" and start.reactome):
        start.settings["aspect"] = place.aspect
    form = replace(FORM, changes=_changes(start))
    usual = {role: file.name for role, file in start.inputs.items()}
    return [
        dmc.Select(
            id="start",
            label="Start from",
            value=place.start,
            data=_starts(),
            allowDeselect=False,
            maxDropdownHeight=460,
        ),
        form.kept_line(),
        *form.file_rows(form.first, usual),
        form.inputs(form.first, start.settings, "first"),
        form.name_input(),
        form.more(
            form.inputs(form.folded, start.settings),
            *form.file_rows(form.folded, usual, start.optional),
        ),
        *form.stores(place.start),
    ]


def _starts() -> list[dict[str, Any]]:
    def species(name: str, taxon: int) -> dict[str, str]:
        state = "shipped files" if name in STARTER_SPECIES else "to download"
        state = "downloaded" if manifest_path(name).exists() else state
        return {"value": f"species:{name}", "label": f"{TAXA[taxon].name.capitalize()} ({state})"}

    names = runs.names("axes")
    for run, fault in runs.faults().items():
        if fault.record and fault.record.lens == "axes":
            names[run] = f"{fault.name} (damaged)"
    saved = [{"value": f"run:{run}", "label": name} for run, name in names.items()]
    return [
        {"group": "Files", "items": [{"value": "files", "label": "My own files"}]},
        {"group": "A species", "items": [species(*item) for item in SPECIES.items()]},
        {"group": "Recompute a run", "items": saved},
    ]


def _changes(start: Start) -> dict[str, dict[str, Any]]:
    methods = METHODS | ({"outside": "Your embedding"} if "embedding" in start.inputs else {})
    sets = ANNOTATION_SETS | ({"reactome": "Reactome pathways"} if start.reactome else {})
    return {
        "method": labelled(methods) | {"description": "ONMTF keeps the axes nearly orthogonal."},
        "aspect": labelled(sets) | {"description": "Ignored for gene sets outside GO."},
        "dimensions": {"placeholder": "Automatic"},
    }


def register(app: Dash) -> None:
    FORM.register(app)
    app.clientside_callback(
        """(start, current) => {
            if (start && start !== current) bioaxes.setQuery({ start, aspect: null });
        }""",
        Input("start", "value"),
        State(FORM.id(part="origin"), "data"),
        prevent_initial_call=True,
    )

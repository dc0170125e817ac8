"""The form for a new analysis, and the account of a finished one's inputs."""

from typing import Any

from dash import html

from bioaxes.data.taxa import SPECIES
from bioaxes.directions.result import Directions
from bioaxes.directions.running import find_directions
from bioaxes.directions.settings import DirectionsSettings
from bioaxes_dashboard.components.basics import card
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.fields import labelled
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.job_form import JobForm
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form, title_of

_STEPS = {
    "genes": "genes were given",
    "expressed": "reach 2 in more than 10 samples",
    "multimodal": "have two modes or more",
    "specific": "are neither on in 80% of samples, nor ribosomal or mitochondrial",
    "markers": "are on with another gene, or in its place (SCMarker's markers)",
    "informative": "follow the embedding well enough to be informative",
}
_UNITS = {
    "auto": "Tell by the values",
    "linear": "Counts or TPM",
    "log": "ln(1 + x)",
    "log2": "log2(1 + x)",
    "log10": "log10(1 + x)",
}
_DEPTH = {
    "auto": "Normalise counts",
    "totals": "Always divide by totals",
    "none": "Leave it in, as the paper does",
}
FORM = JobForm(
    name="directions",
    lens="directions",
    function=find_directions,
    title="Directions",
    first=("expression", "embedding", "gene_sets", "labels", "species", "samples_in"),
    changes={
        "species": labelled({name: name.capitalize() for name in SPECIES}),
        "samples_in": labelled({"auto": "Tell by the names", "rows": "Rows", "columns": "Columns"}),
        "correlation": labelled({"pearson": "Pearson", "spearman": "Spearman"}),
        "units": labelled(_UNITS),
        "normalise": labelled(_DEPTH),
    },
)


def funnel(steps: dict[str, int]) -> str:
    return (
        "; ".join(f"{steps[step]:,} {text}" for step, text in _STEPS.items() if step in steps) + "."
    )


def form_page(place: Place) -> html.Div:
    start = place.open(Directions) if place.start == "run" else None
    needs = [
        "Expression as counts, TPM or log(1 + x), but not z-scores. A zipped 10x folder will do.",
        "The embedding's samples are matched to the expression's by name. Its other columns, such "
        "as cell types, colour the map.",
        "Gene sets from a file, or choose a species for its GO annotations.",
        "A thousand cells take seconds, and 100,000 a minute or two. Computing a UMAP takes about "
        "as long again. You can leave the page meanwhile.",
    ]
    return _page(
        place,
        "New analysis",
        card("Files and settings", FORM.layout(start)),
        card("What it needs", html.Ul([html.Li(need) for need in needs])),
    )


def inputs_page(place: Place, run: Directions) -> html.Div:
    summary = run.summary
    steps = [
        (f"{summary['steps'][s]:,}", text) for s, text in _STEPS.items() if s in summary["steps"]
    ]
    fields = DirectionsSettings.model_fields
    settings = [
        (title_of(name, fields[name]), {"True": "yes", "False": "no"}.get(str(value), str(value)))
        for name, value in run.settings
        if value is not None
    ]
    origin = "computed here" if summary.get("computed_embedding") else "as given"
    depth = summary.get("depth_account", "not normalised")
    about = [
        html.P([html.B("Expression: "), for_form(summary["units_account"], place.page), "."]),
        html.P([html.B("Depth: "), for_form(depth, place.page), "."]),
        html.P([html.B("Embedding: "), f"{', '.join(summary['coordinates'])}, {origin}."]),
    ]
    if place.query.get("region"):
        about.append(html.P("The export holds only the samples of the chosen region."))
    again = html.A(
        "Change and recompute", href=place.link(tab="new", start="run"), className="button small"
    )
    left = [
        card("Files", input_report(run.reports, "directions")),
        card("Samples", *about, tools=export_button("samples", "directions")),
    ]
    right = [
        card("From genes to informative genes", _pairs(steps)),
        card("Settings", _pairs(settings), tools=again),
    ]
    columns = (html.Div(cards, className="column") for cards in (left, right))
    return _page(place, f"Inputs of {run.name}", *columns)


def _pairs(rows: list[tuple[str, str]]) -> html.Table:
    cells = [html.Tr([html.Th(first, scope="row"), html.Td(second)]) for first, second in rows]
    return html.Table(html.Tbody(cells), className="pairs")


def _page(place: Place, title: str, *columns: Any) -> html.Div:
    back = html.A(
        "Back to the map", href=place.link(tab=None, start=None), className="button small"
    )
    head = html.Header([html.H1(title), back], className="page-head")
    return html.Div([head, *columns], className="page directions-setup")

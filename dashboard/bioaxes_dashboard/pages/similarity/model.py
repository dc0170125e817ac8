"""The run's model: how it does on unseen genes, what it was made from, and making another."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from bioaxes.data.taxa import SPECIES
from bioaxes.figures.text import ems
from bioaxes.similarity.metrics import by_method
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.running import run_similarity
from bioaxes.similarity.settings import (
    MEASURES,
    METRICS,
    MODEL,
)
from bioaxes_dashboard.components.basics import card, notice, stat
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.fields import labelled
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.grid import column, grid, number
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.job_form import JobForm
from bioaxes_dashboard.components.live import bound
from bioaxes_dashboard.pages.similarity import tips
from bioaxes_dashboard.pages.similarity.view import ASPECTS
from bioaxes_dashboard.state import Place

_GOALS = {
    "train": "Train a model, and test it on held-out genes",
    "evaluate": "Cross-validate, with one model for each fold",
    "prepare": "Only prepare the annotations, for the classic measures",
}
FORM = JobForm(
    name="similarity",
    lens="similarity",
    function=run_similarity,
    title="Similarity",
    first=("goal", "species", "annotations", "pairs", "network", "aspect", "folds"),
    changes={
        "aspect": labelled(ASPECTS),
        "goal": labelled(_GOALS),
        "species": {
            "data": list(SPECIES),
            "placeholder": "None: my own files",
            "description": "Its annotations and network are used where you give no file.",
        },
    },
)


def accuracy_body(place: Place) -> Any:
    result = place.open(Similarity)
    files = html.Div(
        [_embeddings(result), card("Inputs", input_report(result.inputs, "similarity"))],
        className="sim-files",
    )
    if result.model is None:
        train = html.A("Train a model", href=place.link(tab="new", start="run"), className="button")
        return [notice("No model", "This run has only the classic measures.", train), files]
    summary, own = result.summary, result.held_out_scores
    figures = [stat(f"{own[metric]:.3f}", METRICS[metric], tips.METRICS[metric]) for metric in own]
    figures += [
        stat(f"{summary['training_pairs']:,}", "training pairs", tips.TIPS["training"]),
        stat(
            f"{summary['test_pairs']:,}",
            f"test pairs, of {summary['test_genes']:,} genes",
            tips.TIPS["test"],
        ),
    ]
    metric = dmc.Select(
        **bound(place, "metric", next(iter(own))),
        data=[{"value": name, "label": METRICS[name]} for name in own],
        allowDeselect=False,
        size="xs",
        **{"aria-label": "Metric"},
    )
    tools = html.Div([metric, _export("comparison")], className="tools")
    cards = [
        card("On unseen genes", figure_slot("comparison"), tools=tools),
        card("Every method", _table(result), tools=_export("scores")),
        card("Training", figure_slot("loss"), tools=_export("loss")),
    ]
    return [
        html.Div(figures, className="card stats"),
        html.Div(cards, className="sim-accuracy"),
        files,
    ]


def _export(item: str) -> html.Button:
    return export_button(item, "similarity")


def _table(result: Similarity) -> Any:
    table = by_method(result.scores)
    columns = [
        column("method", "Method", flex=1, headerTooltip=tips.TIPS["method"], tooltipField="method")
    ]
    for metric in table.columns:
        title = METRICS[metric].replace(", degree-", " ")
        about = {"headerTooltip": tips.METRICS[metric], "wrapHeaderText": True}
        width = max(round(max(map(ems, title.split())) * 12.5) + 14, 48)
        columns.append(number(metric, title, width, ".3f", **about))
    rows = table.reset_index().assign(lit=table.index == MEASURES[MODEL])
    return grid("sim-scores", rows, columns, grid={"rowHeight": 27, "headerHeight": 36})


def _embeddings(result: Similarity) -> Any:
    kinds = {"term-embeddings": ("Terms", "100 numbers for each, from GO's definitions")}
    if result.model:
        kinds["trained-term-embeddings"] = "Terms, trained", "The same, as the model has them"
        kinds["gene-embeddings"] = "Genes", "128 numbers for each, from the model"
    rows = [
        html.Div(
            [html.Div([html.B(title), html.Small(text)], className="words"), _export(item)],
            className="run-row",
        )
        for item, (title, text) in kinds.items()
    ]
    return card("Embeddings", *rows)


def new_body(place: Place) -> Any:
    steps = [
        ("Pairs", "Give two genes in each row, with a label (1 or 0) or a number such as "
         "co-expression. Or give a network: non-edges are then drawn for you."),
        ("Training", "One block of genes is held out. Some of the others tell when to stop. "
         "It takes a few minutes at most, and the loss is drawn as it falls."),
        ("Testing", "deepSimDEF, the classic measures and two controls score the same pairs of "
         "held-out genes. Cross-validation does this for every block."),
    ]  # fmt: skip
    how = html.Ol([html.Li([html.B(f"{step}. "), text]) for step, text in steps])
    scoring = html.A("File of pairs", href=place.link(tab="pairs", start=None))
    instead = html.P(["To score your pairs with no training, open ", scoring, "."])
    form = FORM.layout(place.open(Similarity) if place.start == "run" else None)
    # The loss curve belongs beside the form: below it, it would be off the screen.
    parts: Any = form.children
    (jobs,) = (part for part in parts if getattr(part, "className", "") == "job-list")
    parts.remove(jobs)
    side = html.Div([card("Jobs", jobs), card("How it works", how, instead)], className="column")
    return html.Div([card("New run", form), side], className="sim-new")

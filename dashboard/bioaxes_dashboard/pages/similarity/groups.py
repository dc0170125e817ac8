"""Many genes at once: a gene's most similar ones, a list, and an axis's."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import html

from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.similarity import queries
from bioaxes.similarity.figures.genes import MOST_DRAWN
from bioaxes.similarity.items import NEIGHBOURS, drawn_matrix
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scoring import Scorer
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import stat, support_badge
from bioaxes_dashboard.components.grid import clickable_grid, column, number, words
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.pages.similarity.pair import meaning
from bioaxes_dashboard.pages.similarity.tips import TIPS
from bioaxes_dashboard.pages.similarity.view import (
    current,
    examples,
    export,
    heading,
    leading_to,
    side_by_side,
)
from bioaxes_dashboard.state import Place, link

LISTED = 200
_GENE = column("symbol", "Gene", width=86, cellClass="strong")
_NAME = words("name", "Name")


def nearest_body(place: Place) -> Any:
    return side_by_side(fragment("sim-nearest", "sim-fill"), "sim-nearest-head", "neighbours")


def list_body(place: Place) -> Any:
    box = dmc.Textarea(
        **bound(place, "genes", examples(place.open(Similarity))["genes"]),
        label="Genes",
        description=f"Up to {MOST_DRAWN} symbols or IDs, between spaces, commas or lines.",
        debounce=True,
        autosize=True,
        minRows=3,
        maxRows=5,
    )
    # The button needs no callback: the box writes to the URL when it loses focus.
    form = html.Div(
        [box, html.Button("Draw the heatmap", className="button primary")], className="sim-list"
    )
    return side_by_side([form, fragment("sim-list", "sim-fill")], "sim-list-head", "heatmap")


def axis_body(place: Place) -> Any:
    return side_by_side(fragment("sim-axis", "sim-fill"), "sim-axis-head", "axis")


def _nearest(place: Place) -> Any:
    result, view, scorer = current(place)
    symbol = scorer.corpus.symbols[queries.find_gene(scorer, view.gene)]
    ranked = result.nearest(view.gene, **view.method)
    rows = ranked.head(LISTED)
    # The pair opens with the score that the row shows.
    kept = {"combine": scorer.combine} if scorer.measure in TERM_MEASURES else {}
    pairs = [{"tab": None, "gene": symbol, "other": other} | kept for other in rows["symbol"]]
    rows = leading_to(rows.assign(more=rows["tied"].map({True: "=", False: ""})), pairs)
    with_ties = {"valueFormatter": {"function": "params.value + params.data.more"}}
    columns = [
        number("rank", "No.", 44, headerTooltip=TIPS["rank"]) | with_ties,
        _GENE,
        _NAME,
        number("terms", "Terms", 56, headerTooltip=TIPS["terms"]),
        number("score", "Score", 62, ".3f", headerTooltip=meaning(scorer)),
    ]
    note = f"The first {len(rows)} of {len(ranked):,}, by {scorer.description}. Export has all."
    if scorer.model:
        columns.append(number("lift", "Lift", 48, ".1f", headerTooltip=TIPS["lift"]))
        note += " Ordered by lift, so that hubs do not lead."
    elif rows["score"].duplicated().any():
        note += " Equal scores are ordered by simGIC; = marks a place that is still shared."
    return [
        heading(f"Most similar to {symbol}", export(place, "nearest")),
        html.Small(note),
        clickable_grid("sim-ranking", rows, columns),
    ]


def _group(scorer: Scorer, matrix: queries.GeneMatrix) -> list[Any]:
    """Say how alike a group's genes are, which of them fit least, and which were left out."""
    notes = [
        html.P(
            f"{reason} ({len(genes):,}): {', '.join(genes[:300])}", className="error sim-missing"
        )
        for reason, genes in matrix.left_out(scorer).items()
    ]
    values = matrix.values.to_numpy()
    if len(values) < 2:
        return [*notes, html.P("Give two or more genes that have annotations.", className="muted")]
    figures = [
        stat(f"{len(values):,}", "genes", "Those that were recognised and have annotations."),
        stat(f"{queries.mean_off_diagonal(values):.2f}", "mean score", TIPS["within"]),
        stat(f"{queries.mean_at_random(scorer):.2f}", "among random genes", TIPS["random"]),
    ]
    means = pd.DataFrame(values).mask(np.eye(len(values), dtype=bool)).mean().to_numpy()
    rows = scorer.corpus.genes[["symbol", "name"]].iloc[matrix.rows].assign(mean=means)
    rows = leading_to(rows, [{"tab": "nearest", "gene": symbol} for symbol in rows["symbol"]])
    columns = [_GENE, _NAME, number("mean", "Mean", 62, ".2f", headerTooltip=TIPS["mean"])]
    table = clickable_grid(
        "sim-members", rows.sort_values("mean", ascending=False, kind="stable"), columns
    )
    return [html.Div(figures, className="stats"), *notes, table]


def _list(place: Place) -> Any:
    _, view, scorer = current(place)
    return _group(scorer, drawn_matrix(scorer, view.genes))


def _axis(place: Place) -> Any:
    result, view, scorer = current(place)
    atlas, axis = place.atlas, view.axis or 0
    matrix = drawn_matrix(scorer, tuple(queries.axis_genes(result.corpus, atlas, axis)))
    row = atlas.axis(axis)
    title = html.A(f"Axis {axis}: {row['label']}", href=link("axes", run=place.run, axis=axis))
    genes = int(row["members"])
    shown = min(genes, queries.AXIS_GENES)
    note = f"The leading {shown} of its " * (shown < genes) + plural(genes, "member")
    return [
        heading(title, support_badge(row["support"], row["support_q"], short=True)),
        html.Small(f"{note}, in the atlas {atlas.name}."),
        *_group(scorer, matrix),
    ]


def _head(title: str, item: str) -> Fragment:
    return lambda place: heading(title, export(place, item))


FRAGMENTS: dict[str, Fragment] = {
    "sim-nearest": _nearest,
    "sim-nearest-head": _head(f"The gene and its nearest {NEIGHBOURS}", "neighbours"),
    "sim-list": _list,
    "sim-list-head": _head("Each gene against each other", "heatmap"),
    "sim-axis": _axis,
    "sim-axis-head": _head("The axis's members against each other", "axis"),
}

"""Pairs of terms that share an axis though GO holds them far apart."""

from functools import lru_cache
from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.interactions import FAR_APART, OWN_GENES, interactions, low_lin_axes
from bioaxes.axes.wording import verdict
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import notice, support_badge, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice, Chooser, figure_slot
from bioaxes_dashboard.components.grid import (
    choice_filter,
    clickable_grid,
    column,
    number,
    open_row,
    word_filter,
    words,
)
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.glossary import TIPS, VERDICTS
from bioaxes_dashboard.state import Place, link

TITLE = "Interactions"
SHOWN_AXES = 12
_pairs = lru_cache(maxsize=4)(interactions)


def _chosen(place: Place) -> "pd.Series[Any] | None":
    """Return the pair that the address names, or else the first."""
    pairs = _pairs(place.atlas)
    named = pairs[pairs["term_a"] + "," + pairs["term_b"] == place.highlight]
    return None if pairs.empty else (named if len(named) else pairs).iloc[0]


def _figure(place: Place) -> Choice | None:
    pair = _chosen(place)
    if pair is None:
        return None
    return "pair", {"axis": pair["axis"], "highlight": f"{pair['term_a']},{pair['term_b']}"}


FIGURES: dict[str, Chooser] = {"pair": _figure}


def layout(place: Place) -> Any:
    pairs = _pairs(place.atlas)
    if pairs.empty:
        why = f"No axis has two terms with genes on it and a Lin similarity of {FAR_APART} or less."
        if not place.atlas.dataset.report.in_ontology:
            why = "This page needs GO's distances, and this run's gene sets are not part of GO."
        back = html.A("See the axes", href=link("axes", run=place.run), className="button")
        return notice("No interactions", why, back)
    introduction = (
        f"Terms that share an axis though their Lin similarity is {FAR_APART} or less. Pairs with "
        "their own genes come before those that merely annotate the same genes."
    )
    head = html.Header(html.Div([html.H1(TITLE), html.P(introduction)]), className="page-head")
    left = [head, _low_lin(place), _filters(pairs), _table(place, pairs)]
    right = [fragment("pair-head", "pair-head"), figure_slot("pair")]
    return html.Div(
        [html.Section(left, className="card pair-table"), html.Section(right, className="card")],
        className="axes-page interactions-page",
    )


def _low_lin(place: Place) -> html.Div:
    axes = low_lin_axes(place.atlas).head(SHOWN_AXES)
    chips: list[Any] = [
        html.A(
            f"{axis['axis']} {axis['label']}",
            href=link("axes", run=place.run, axis=axis["axis"]),
            className=f"badge {axis['support'].replace(' ', '-')}",
            **tip(f"{axis['label']}: Lin {axis['lin']:.2f}; {verdict(axis)}"),
        )
        for axis in axes.to_dict("records")
    ]
    title = html.Span("Axes of low Lin", className="caps", **tip(TIPS["lin_p"]))
    return html.Div(
        [title, *(chips or [html.Span("None", className="muted")])], className="low-lin"
    )


def _filters(pairs: pd.DataFrame) -> html.Div:
    choices = {"support": ("Any support", pairs["support"]), "kind": ("Any genes", pairs["kind"])}
    selects = [
        choice_filter("pair-table", field, everything, values.unique())
        for field, (everything, values) in choices.items()
    ]
    words = word_filter("pair-table", "Filter by term or axis")
    return html.Div([words, *selects, export_button("interactions")], className="filters")


def _table(place: Place, pairs: pd.DataFrame) -> Any:
    columns = [
        number("axis", "Axis", 42),
        words("name_a", "Term"),
        words("name_b", "Other term"),
        number("support_q", "Support", 70, cellRenderer="SupportCell"),
        number("lin", "Lin", 40, ".2f", tip="pair_lin"),
        column(
            "kind", "Genes", width=56, valueFormatter={"function": "params.value.split(' ')[0]"}
        ),
        number("edges", "Edges", 52),
    ]
    keys = pairs["term_a"] + "," + pairs["term_b"]
    rows = pairs.assign(
        key=keys,
        link=[link("interactions", run=place.run, highlight=key) for key in keys],
        words=(
            pairs["axis"].astype(str) + " " + keys + " " + pairs["name_a"] + " " + pairs["name_b"]
        ).str.lower(),
        unsupported=(pairs["support"] != support.SUPPORTED) | (pairs["kind"] != OWN_GENES),
    )
    return clickable_grid("pair-table", rows, columns, getRowId="params.data.key")


def _head(place: Place) -> list[Any]:
    pair = _chosen(place)
    if pair is None:
        return []
    axis, key = int(pair["axis"]), f"{pair['term_a']},{pair['term_b']}"
    title = f"Axis {axis}: {place.atlas.axis(axis)['label']}"
    where: Any = [
        html.A(title, href=link("axes", run=place.run, axis=axis), className="axis-link"),
        html.Div(export_button("pair", axis=axis, highlight=key), className="tools"),
    ]
    trust: Any = [support_badge(pair["support"], pair["support_q"]), VERDICTS[pair["support"]]]
    evidence = (
        f"Their own {pair['only_a']} and {pair['only_b']} genes are joined by "
        f"{plural(pair['edges'], 'edge')}, and they share {plural(pair['shared'], 'gene')}."
    )
    if pair["kind"] != OWN_GENES:
        evidence = f"They mostly annotate the same {plural(pair['shared'], 'gene')}, "
        evidence += "which is enough to put them on one axis."
    terms = [
        html.Li([html.Span(name, className="caps"), capitalised(pair[f"name_{end}"])])
        for name, end in (("First", "a"), ("Second", "b"))
    ]
    return [
        html.Div(where, className="axis-facts"),
        html.Ul(terms, className="pair-terms"),
        html.P(trust, className=f"verdict {pair['support'].replace(' ', '-')}"),
        html.P(evidence, className="evidence"),
        open_row("pair-table", key),
    ]


FRAGMENTS: dict[str, Fragment] = {"pair-head": _head}

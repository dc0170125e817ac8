"""What a run is, its headline figures, and where to start."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.settings import METHODS
from bioaxes.data.settings import ASPECTS
from bioaxes.data.taxa import short_name
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import axis_list, card, notice, stat, tip
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.glossary import TIPS, VERDICTS
from bioaxes_dashboard.pages.axes import cell_map
from bioaxes_dashboard.state import Place, export_link, link

TITLE = "Overview"
STARTERS = 12
FIGURES, FRAGMENTS = cell_map.FIGURES, cell_map.FRAGMENTS


def layout(place: Place) -> Any:
    atlas = place.atlas
    words = [html.H1(atlas.name), html.P(_introduction(atlas))]
    return html.Div(
        [
            html.Header([html.Div(words), _tools(place.run)], className="page-head"),
            html.P(note, className="note") if (note := atlas.notes.run.text) else None,
            html.Div([_trust(atlas), *_headlines(atlas)], className="card stats"),
            cell_map.layout(),
            card("Start with the best supported", _starters(place), className="starters"),
            card("Inputs", input_report(atlas.dataset.report.files, "axes")),
        ],
        className="page",
    )


def _tools(run: str) -> html.Div:
    links = {
        "Recompute": link("runs", run=run, start=f"run:{run}"),
        "All tables": export_link(run, "tables"),
        "Export report": export_link(run, "report"),
    }
    buttons = [html.A(text, href=href, className="button small") for text, href in links.items()]
    return html.Div([edit_button("Name and note", run), *buttons], className="tools")


def _introduction(atlas: Atlas) -> str:
    summary, report, settings = atlas.summary, atlas.dataset.report, atlas.settings
    aspect = ASPECTS[atlas.record.settings["aspect"]].replace("_", " ")
    terms = f"GO {aspect} terms" if report.in_ontology else "gene sets"
    method = METHODS.get(settings.method, "an outside method")
    organism = f"{short_name(report.taxon)} " if report.taxon else ""
    return (
        f"{summary['genes']:,} {organism}genes with {summary['edges']:,} interactions, embedded on "
        f"{summary['dimensions']} axes by {method}. Each of {summary['terms']:,} "
        f"{terms} was tested against the axes with {settings.draws:,} shuffles."
    )


def _trust(atlas: Atlas) -> html.Div:
    counts = atlas.axes["support"].value_counts().reindex(support.VERDICTS, fill_value=0)
    parts, keys = [], []
    for verdict, count in zip(support.VERDICTS, counts.tolist(), strict=True):
        look = verdict.replace(" ", "-")
        parts.append(html.Span(className=look, style={"flex": count}) if count else None)
        words = {support.SUPPORTED: "axes supported", support.NO_TERMS: "without terms"}
        key = [html.B(count), html.Span(words.get(verdict, "at chance level"))]
        keys.append(html.Div(key, className=f"stat {look}", **tip(VERDICTS[verdict])))
    return html.Div([html.Div(keys), html.Div(parts, className="trust-bar")], className="trust")


def _headlines(atlas: Atlas) -> list[html.Div]:
    summary, column = atlas.summary, atlas.similarity_column
    stats = [
        stat(
            f"{summary['terms_pct']:.0f}%",
            "of terms are on an axis",
            f"{summary['attached_terms']:,} of {summary['terms']:,} terms reach "
            f"q ≤ {atlas.settings.threshold:g} on the axis of their largest coordinate.",
        )
    ]
    if summary[column] is not None:
        name = "Lin similarity" if column == "lin" else "gene overlap"
        meaning = f"{name}; at random {summary[f'{column}_random']:.2f}"
        stats.append(stat(f"{summary[column]:.2f}", meaning, TIPS[column]))
    return [*stats, stat(f"{1 - summary['rse']:.0%}", "of the structure is kept", TIPS["rse"])]


def _starters(place: Place) -> Any:
    axes = place.atlas.axes
    best = axes[axes["support"] == support.SUPPORTED].head(STARTERS)
    if best.empty:
        return notice(
            "No axis is supported",
            "Shuffled genes do as well as the real ones. A larger network, more annotations or "
            "fewer axes may help.",
            html.A("See all axes", href=link("axes", run=place.run), className="button"),
        )
    details = [
        f"{plural(terms, 'term')} · {plural(genes, 'gene')}" + ("" if pd.isna(age) else f" · {age}")
        for terms, genes, age in best[["terms", "genes", "conservation_class"]].to_numpy()
    ]
    return axis_list(best, [link("axes", run=place.run, axis=axis) for axis in best.index], details)

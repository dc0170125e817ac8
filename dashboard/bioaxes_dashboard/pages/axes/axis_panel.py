"""One axis: its verdict, keywords, heatmap, terms, genes and taxa."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.search import lit_genes, lit_terms
from bioaxes.errors import BioaxesError, SettingError
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import (
    attributes,
    class_dot,
    notice,
    support_badge,
    switch,
    tip,
)
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice, Chooser, figure_slot
from bioaxes_dashboard.components.grid import open_row
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.glossary import TIPS, VERDICTS
from bioaxes_dashboard.pages.axes.axis_tables import gene_table, keyword_table, term_table
from bioaxes_dashboard.pages.axes.axis_types import types_side_by_side
from bioaxes_dashboard.pages.facets.axis_modules import axis_modules
from bioaxes_dashboard.state import Place

SHOWN_KEYWORDS = 20
ALL_NAMES_FIT = 20
DRAWN = "heatmap", "network", "taxa"
TABLES = {
    "terms": term_table,
    "genes": gene_table,
    "keywords": keyword_table,
    "types": types_side_by_side,
    "modules": axis_modules,
}


def chosen(place: Place) -> tuple["pd.Series[Any]", str]:
    """Return the axis and tab in view: by default the best axis, on a tab that is not empty."""
    atlas = place.atlas
    if place.axis and not (place.axis.isdecimal() and len(place.axis) < 9):
        raise SettingError(f"'{place.axis[:40]}' is not the number of an axis.")
    row = atlas.axis(int(place.axis or atlas.axes.index[0]))
    if place.tab in (*TABLES, *DRAWN):
        return row, place.tab
    return row, "heatmap" if row["terms"] else "network"


def _figure(place: Place) -> Choice | None:
    row, tab = chosen(place)
    if tab in TABLES:
        return None
    return tab, {"axis": row["axis"]}


FIGURES: dict[str, Chooser] = {"axis": _figure}


def layout(place: Place) -> html.Section:
    measure = dmc.Select(
        **bound(place, "measure", "lin"),
        data=[{"value": name, "label": title} for name, title in TERM_MEASURES.items()],
        allowDeselect=False,
        size="xs",
        className="term-measure",
        **attributes(aria_label="Similarity measure"),
    )
    body = html.Div([figure_slot("axis"), measure], className="axis-body")
    return html.Section([fragment("axis", "axis-parts"), body], className="card axis-panel")


def _parts(place: Place) -> list[Any]:
    """Return the panel's head and, on a tab without a figure, the content that hides the slot."""
    cover: Any
    try:
        row, tab = chosen(place)
    except BioaxesError as error:
        head, cover, axis = [], notice("No such axis", f"{error} Choose one from the table."), ""
    else:
        head, axis = (
            [*_title(place.atlas, row), _keywords(place, row), _tabs(place, row, tab)],
            row["axis"],
        )
        cover = TABLES[tab](place, row["axis"]) if tab in TABLES else None
    return [
        html.Div(head, className="axis-head"),
        html.Div(cover, className="axis-cover"),
        open_row("axis-table", axis),
    ]


FRAGMENTS: dict[str, Fragment] = {"axis": _parts}


def _title(atlas: Atlas, row: "pd.Series[Any]") -> list[Any]:
    facts: list[Any] = []
    column = atlas.similarity_column
    if pd.notna(row[column]):
        name = "Lin" if column == "lin" else "Overlap"
        at_random = atlas.summary[f"{column}_random"]
        text = f"{name} {row[column]:.2f} (at random {at_random:.2f})"
        facts.append(html.Span(text, **tip(TIPS[column])))
    if pd.notna(row["stability"]):
        facts.insert(0, html.Span(f"Stability {row['stability']:.2f}", **tip(TIPS["stability"])))
    if pd.notna(age := row["conservation_class"]):
        degree = f"In {row['conservation_degree']} of {row['panel_size']} taxa"
        facts.append(
            html.Span([class_dot(age), capitalised(age)], **tip(TIPS["conservation_class"]))
        )
        facts.append(html.Span(degree, **tip(TIPS["conservation_degree"])))
    if row["note"]:
        facts.append(html.Span(row["note"], className="axis-note", **tip(row["note"])))
    editing = edit_button("Label and note", atlas.record.id, int(row["axis"]))
    facts.append(html.Div(editing, className="tools"))
    verdict: Any = [support_badge(row["support"], row["support_q"]), VERDICTS[row["support"]]]
    return [
        html.Div(
            [html.Span(f"Axis {row['axis']}", className="number"), *facts], className="axis-facts"
        ),
        html.H1(row["label"], className="long" if len(row["label"]) > 60 else ""),
        html.P(verdict, className=f"verdict {row['support'].replace(' ', '-')}"),
    ]


def _keywords(place: Place, row: "pd.Series[Any]") -> html.Div:
    words = place.atlas.keywords_of(row["axis"], "terms" if row["terms"] else "genes")
    unit = "term" if row["terms"] else "gene"
    title = html.Span(
        "Keywords" if row["terms"] else "Gene keywords", className="caps", **tip(TIPS["keywords"])
    )
    chips: list[Any] = []
    for word, count, score in words[["keyword", "count", "score"]].to_numpy()[:SHOWN_KEYWORDS]:
        is_lit = word.lower() == place.highlight.lower()
        chips.append(
            html.A(
                word,
                href=place.link(highlight=None if is_lit else word),
                className="keyword",
                style={"--strength": f"{score / words['score'].iloc[0]:.0%}"},
                **attributes(
                    aria_current=str(is_lit).lower(),
                    data_tip=f"Score {score:.1f}; {plural(count, 'mention')} in its {unit}s",
                ),
            )
        )
    weak = row["support"] == support.CHANCE_LEVEL
    none = html.Span("None: no word sets this axis apart.", className="muted")
    return html.Div([title, *(chips or [none])], className="keywords" + " weak" * weak)


def _tabs(place: Place, row: "pd.Series[Any]", tab: str) -> html.Div:
    titles = {
        "heatmap": "Heatmap",
        "keywords": "Keywords",
        "terms": f"Terms {row['terms']:,}",
        "genes": f"Genes {row['genes']:,}",
        "network": "Network",
        "taxa": "Taxa",
        "types": "Types",
        "modules": "Modules",
    }
    tools: list[Any] = []
    if place.highlight:
        of_genes = tab in ("genes", "network")
        lit = (lit_genes if of_genes else lit_terms)(place.atlas, row["axis"], place.highlight)
        text = f"{len(lit)} lit ✕"
        if lit:
            tools.append(html.A(text, href=place.link(highlight=None), className="lit-count"))
    if tab == "heatmap" and row["terms"] > ALL_NAMES_FIT:
        text, names = ("Fit", None) if place.names == "all" else ("All names", "all")
        tools.append(html.A(text, href=place.link(names=names), className="button small"))
    if tab != "modules":  # Modules come from a Facets run, and have their own Export button.
        tools.append(export_button(tab, axis=int(row["axis"])))
    links = {name: place.link(tab=name) for name in titles}
    has_measures = tab == "heatmap" and row["terms"] > 1 and place.atlas.dataset.report.in_ontology
    return html.Div(
        [switch(titles, tab, links), html.Div(tools, className="tools")],
        className="tabs has-measures" if has_measures else "tabs",
    )

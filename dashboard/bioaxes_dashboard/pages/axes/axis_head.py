"""The top of an axis's panel: its label, verdict, nesting, members and keywords."""

import re
from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.age import UNKNOWN
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.common_ground import has_own_terms
from bioaxes.axes.members import ranked_members
from bioaxes.axes.neighbourhood import axes_inside
from bioaxes.axes.wording import label_basis
from bioaxes.semantics.keywords import mentions
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import attributes, class_dot, support_badge, tip
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.glossary import TIPS, VERDICTS
from bioaxes_dashboard.state import Place, link

SHOWN_KEYWORDS, SHOWN_MEMBERS, SHOWN_NESTED = 20, 16, 2
LONG_TITLE = 64


def axis_head(place: Place, row: "pd.Series[Any]", tab: str) -> list[Any]:
    lines = [_members(place, row), _nesting(place, row), _keywords(place, row, tab)]
    return [
        _facts(place.atlas, row),
        axis_name(row, place.highlight),
        verdict_line(row),
        html.P(row["note"], className="note axis-note", tabIndex=0) if row["note"] else None,
        html.Div(lines, className="axis-lines"),
    ]


def axis_name(row: "pd.Series[Any]", highlight: str = "") -> html.Div:
    """The label, with the members that it is true of and a link to its term."""
    basis, page = label_basis(row), term_page(row["label_term"])
    if basis and row["label"] != row["computed_label"]:
        basis = f"was “{row['computed_label']}”: {basis}"
    source: Any = html.Span(basis, **tip(TIPS["label_basis"])) if basis else None
    if page:
        about = attributes(data_tip=f"{row['label_term']}. {TIPS['label_basis']}")
        source = html.A(f"{basis} ↗", href=page, target="_blank", rel="noreferrer", **about)
    is_long = len(row["label"]) + 0.6 * len(basis) > LONG_TITLE
    return html.Div(
        [html.H1(_marked(row["label"], highlight)), source],
        className="axis-name" + " long" * is_long,
    )


def _marked(label: str, highlight: str) -> Any:
    """Light up the words of a label that were searched for."""
    if not highlight:
        return label
    parts = re.split(r"([^\W_]+)", label)
    return [html.Mark(part) if mentions(highlight, part) else part for part in parts]


def verdict_line(row: "pd.Series[Any]") -> html.P:
    parts: Any = [support_badge(row["support"], row["support_q"]), VERDICTS[row["support"]]]
    return html.P(parts, className=f"verdict {row['support'].replace(' ', '-')}")


def _facts(atlas: Atlas, row: "pd.Series[Any]") -> html.Div:
    facts: list[Any] = [html.Span(f"Axis {row['axis']}", className="number")]
    if pd.notna(row["stability"]):
        facts.append(html.Span(f"Stability {row['stability']:.2f}", **tip(TIPS["stability"])))
    facts.append(html.Span(f"Density {row['density']:.0%}", **tip(TIPS["density"])))
    column = atlas.similarity_column
    if pd.notna(row[column]):
        name = "Lin" if column == "lin" else "Overlap"
        at_random = f"Two random terms have {atlas.summary[f'{column}_random']:.2f}."
        facts.append(html.Span(f"{name} {row[column]:.2f}", **tip(f"{TIPS[column]} {at_random}")))
    age = "Age unknown" if row["age"] == UNKNOWN else capitalised(row["age"])
    facts.append(html.Span([class_dot(row["age"]), age], **tip(TIPS["age"])))
    if pd.notna(row["ortholog_degree"]):
        degree = f"In {row['ortholog_degree']} of {len(atlas.dataset.orthologs.taxa)} species"
        facts.append(html.Span(degree, **tip(TIPS["ortholog_degree"])))
    editing = edit_button("Label and note", atlas.record.id, int(row["axis"]))
    return html.Div([*facts, html.Div(editing, className="tools")], className="axis-facts")


def _line(title: str, explanation: str, parts: list[Any], className: str) -> html.Div:
    caption = html.Span(title, className="caps", **tip(explanation))
    return html.Div([caption, *parts], className=f"axis-line {className}")


def _members(place: Place, row: "pd.Series[Any]") -> html.Div:
    atlas = place.atlas
    members = atlas.dataset.genes.take(
        ranked_members(atlas.membership, row["axis"])[:SHOWN_MEMBERS]
    )
    links = [
        html.A(symbol, href=link("gene", run=place.run, gene=gene), **attributes(data_tip=name))
        for gene, symbol, name in zip(
            members["gene"], members["symbol"], members["name"], strict=True
        )
    ]
    return _line("Members", TIPS["members"], [html.Div(links)], "members")


def _nesting(place: Place, row: "pd.Series[Any]") -> html.Div | None:
    def to(axis: int) -> html.A:
        other = place.atlas.axis(axis)
        about = f"Axis {axis}: {other['label']}, {plural(other['members'], 'member')}"
        href = place.link(axis=axis, highlight=None)
        return html.A(other["label"], href=href, **attributes(data_tip=about))

    parts: list[Any] = []
    if pd.notna(row["inside"]):
        parts += [html.Span("Inside", className="caps", **tip(TIPS["inside"])), to(row["inside"])]
    if inner := [to(axis) for axis in axes_inside(place.atlas, row["axis"])]:
        shown = max(SHOWN_NESTED - bool(parts), 1)
        parts += [html.Span("Holds", className="caps", **tip(TIPS["inside"])), *inner[:shown]]
        if rest := inner[shown:]:
            more = [html.Summary(f"{len(rest)} more"), html.Div(rest)]
            parts.append(html.Details(more, key=str(row["axis"])))
    return html.Div(parts, className="axis-line nesting") if parts else None


def _keywords(place: Place, row: "pd.Series[Any]", tab: str) -> html.Div:
    of_terms = has_own_terms(row)
    words = place.atlas.keywords_of(row["axis"], "terms" if of_terms else "genes")
    unit = "term" if of_terms else "gene"
    # What lies behind a word of the genes' descriptions is genes, which the heatmap does not show.
    move = {"tab": "genes"} if not of_terms and tab != "network" else {}
    chips: list[Any] = []
    shown = words[["keyword", "count", "score"]].to_numpy()[:SHOWN_KEYWORDS]
    for word, count, score in shown:
        is_lit = bool(place.highlight) and mentions(place.highlight, word)
        chips.append(
            html.A(
                word,
                href=place.link(highlight=None if is_lit else word, **move),
                className="keyword",
                style={"--strength": f"{score / shown[0, 2]:.0%}"},
                **attributes(
                    aria_current=str(is_lit).lower(),
                    data_tip=f"Score {score:.1f}; {plural(count, 'mention')} in its {unit}s",
                ),
            )
        )
    weak = row["support"] == support.CHANCE_LEVEL
    none = html.Span("None: no word sets this axis apart.", className="muted")
    title = "Keywords" if of_terms else "Gene keywords"
    return _line(title, TIPS["keywords"], chips or [none], "keywords" + " weak" * weak)

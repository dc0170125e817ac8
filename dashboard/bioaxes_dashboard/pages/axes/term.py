"""One term: its profile over the axes, and its genes."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes.export.questions import term_of
from bioaxes.axes.profiles import TermProfile
from bioaxes.axes.settings import AxesView
from bioaxes.axes.wording import label_basis, verdict
from bioaxes.figures.text import q_value
from bioaxes.wording import plural, sentence_case
from bioaxes_dashboard.components.basics import card, notice, outside_link
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.grid import clickable_grid, column, number, words
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.state import Place, link

REBUILT_BY = "run", "edits", "term"
KEPT_ACROSS_RUNS = ("term",)


def layout(place: Place) -> Any:
    if "term" not in place.query:
        return notice("No term chosen", "Search for one at the top, and choose its profile.")
    _profile(place)
    parts = [
        fragment("term-head", "page-head"),
        card("Its axes", figure_slot("term"), tools=export_button("term"), className="bars"),
        fragment("term-genes", "card bars"),
    ]
    return html.Div(parts, className="axes-page profile-page")


def _profile(place: Place) -> TermProfile:
    return term_of(place.atlas, place.view(AxesView))


def _head(place: Place) -> list[Any]:
    term = _profile(place).term
    where: list[Any] = [f"Attached to no axis: its largest coordinate has q {q_value(term['q'])}."]
    if pd.notna(axis := term["axis"]):
        href = link("axes", run=place.run, axis=axis, highlight=term["term"])
        name = html.A(f"axis {axis}, {place.atlas.axis(axis)['label']}", href=href)
        where = [f"Attached with q {q_value(term['q'])} to ", name]
        where.append(f" ({verdict(term)}).")
        if pd.notna(term["stays"]):
            where.append(f" It stays there in {term['stays']:.0%} of refits.")
    named = place.atlas.axes[place.atlas.axes["label_term"] == term["term"]].head(1)
    for own in named.to_dict("records"):
        name = html.A(f"axis {own['axis']}", href=link("axes", run=place.run, axis=own["axis"]))
        where = ["It names ", name, f" ({label_basis(own)}). ", *where]
    page = term_page(term["term"])
    title = html.Div([html.H1(sentence_case(term["name"])), html.P(where)])
    return [title, outside_link(term["term"], page) if page else None]


def _genes(place: Place) -> list[Any]:
    genes = _profile(place).genes
    is_member = genes["member_of"].notna()
    genes = genes.assign(axis=genes["member_of"].fillna(genes["axis"]))
    columns = [
        column("symbol", "Gene", width=92, cellClass="strong"),
        words("name", "Name"),
        column("role", "It is", width=80, tip="member_of"),
        number("axis", "Axis", 44),
        words("label", "Its label", tip="label"),
    ]
    rows = genes.join(place.atlas.axes["label"], on="axis").assign(
        link=[link("gene", run=place.run, gene=gene) for gene in genes["gene"]],
        role=is_member.map({True: "member of", False: "only near"}).where(genes["axis"].notna()),
        unsupported=~is_member,
    )
    head = [html.H2(plural(len(genes), "gene")), export_button("term-genes")]
    return [html.Header(head, className="card-head"), clickable_grid("own-genes", rows, columns)]


FRAGMENTS: dict[str, Fragment] = {"term-head": _head, "term-genes": _genes}

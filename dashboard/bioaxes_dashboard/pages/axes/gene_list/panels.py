"""The figure of all findings, and the one of the open finding."""

from typing import Any

from dash import html

from bioaxes.axes.experiment.figures.marks import name_of, opened_by, q_text
from bioaxes.axes.experiment.testing import HIT_Q
from bioaxes_dashboard.components.basics import support_badge, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.pages.axes.gene_list.shown import Shown
from bioaxes_dashboard.state import Place, link

OVERVIEWS = {"hits": "Findings", "volcano": "Volcano of axes", "hit-map": "On the map"}
DETAILS = {"hit-ranks": "Ranking", "hit-network": "Network"}
MOST_LINKS = 3
MOST_IN_HALF_A_PAGE = 20
"""Conditions in the dot plot."""


def overview_figure(place: Place) -> Choice:
    item = place.query.get("figure", "")
    return item if item in OVERVIEWS else "hits", {"condition": Shown(place).condition.name}


def overview_head(place: Place) -> list[Any]:
    item, view = overview_figure(place)
    links = {name: place.link(figure=name) for name in OVERVIEWS}
    is_wide = item == "hit-map" or len(Shown(place).found.conditions) > MOST_IN_HALF_A_PAGE
    tabs = html.Div(switch(OVERVIEWS, item, links), className="needs-width" * is_wide)
    return [tabs, export_button(item, **view)]


def _details(shown: Shown) -> dict[str, str]:
    return DETAILS if shown.condition.given.measure else {"hit-network": DETAILS["hit-network"]}


def finding_figure(place: Place) -> Choice | None:
    shown = Shown(place)
    if shown.finding is None:
        return None
    item, details = place.query.get("detail", ""), _details(shown)
    usual = (
        "hit-ranks" if shown.condition.given.is_whole and "hit-ranks" in details else "hit-network"
    )
    return item if item in details else usual, opened_by(shown.finding)


def finding_head(place: Place) -> Any:
    shown, choice = Shown(place), finding_figure(place)
    if (finding := shown.finding) is None or choice is None:
        return None
    (item, view), details = choice, _details(shown)
    links = {name: place.link(detail=name) for name in details}
    tools = [switch(details, item, links)] * (len(details) > 1) + [export_button(item, **view)]
    title = html.H2(name_of(finding), title=name_of(finding))
    others: list[Any]
    facts: list[Any] = [q_text(finding["q"]) + ", not a hit" * bool(finding["q"] > HIT_Q)]
    if "axis" in finding:
        axis = finding["axis"]
        facts.append(html.A(f"Open axis {axis}", href=link("axes", run=place.run, axis=axis)))
        facts.append(support_badge(finding["support"], finding["support_q"]))
        carried = shown.terms[(" " + shown.terms["axes"] + " ").str.contains(f" {axis} ")]
        lead, others = (
            "Carries ",
            carried[carried["group"] == carried.index][:MOST_LINKS].to_dict("records"),
        )
    else:
        page = term_page(finding["term"])
        outside = html.A(f"{finding['term']} ↗", href=page, target="_blank", rel="noreferrer")
        facts.append(outside if page else finding["source"])
        own = shown.condition.name, finding["direction"]
        lead, others = (
            "Carried by ",
            [shown.found.finding(*own, int(axis)) for axis in finding["axes"].split()],
        )
    related = [html.A(name_of(other), href=place.link(**opened_by(other))) for other in others]
    return [
        html.Header([title, html.Div(tools, className="tools")], className="card-head"),
        html.Div([html.Span(fact) for fact in facts], className="finding-facts"),
        html.Div([lead, *related] if related else None, className="finding-facts related"),
    ]

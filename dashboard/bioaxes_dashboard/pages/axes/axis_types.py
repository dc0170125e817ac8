"""What each type of annotation says about one axis, side by side."""

from typing import Any

from dash import html

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.families import USUAL_TYPES, siblings
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import support_badge
from bioaxes_dashboard.state import Place, link, open_atlas

SHOWN_TERMS = 7


def types_side_by_side(place: Place, axis: int) -> Any:
    runs = {run.annotation_type: open_atlas(run.record.id) for run in siblings(place.atlas)}
    cards = [
        _found(kind, runs[kind], axis) if kind in runs else _missing(kind, place)
        for kind in dict.fromkeys([*USUAL_TYPES, *runs])
    ]
    return html.Div(cards, className="types")


def _found(kind: str, atlas: Atlas, axis: int) -> html.Section:
    row = atlas.axis(axis)
    names = atlas.terms_of(axis)["name"].head(SHOWN_TERMS)
    target = link("axes", run=atlas.record.id, axis=axis)
    head = [html.H2(kind), support_badge(row["support"], row["support_q"])]
    more = html.A(f"Open its {plural(row['terms'], 'term')}", href=target) if row["terms"] else None
    weak = "" if row["support"] == "supported" else "muted"
    terms = html.Ul([html.Li(name) for name in names], className=weak)
    return html.Section([html.Header(head, className="card-head"), terms, more])


def _missing(kind: str, place: Place) -> html.Section:
    aspect = kind.removeprefix("GO ").replace("Reactome", "reactome")
    target = link("runs", run=place.run, start=f"run:{place.run}", aspect=aspect)
    offer = html.A("Compute it on these axes", href=target)
    return html.Section([html.Header(html.H2(kind), className="card-head"), offer])

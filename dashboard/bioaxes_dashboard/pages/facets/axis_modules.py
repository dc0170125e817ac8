"""The modules that overlap an axis, as a tab of the axis's panel."""

from functools import lru_cache
from typing import Any

from dash import html

from bioaxes.facets.links import axis_overlaps
from bioaxes.facets.pairing import facets_for
from bioaxes.figures.text import q_value
from bioaxes_dashboard.components.basics import notice, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.pages.facets.parts import TIPS, facet_mark
from bioaxes_dashboard.state import Place, link, run_link

overlaps = lru_cache(maxsize=8)(axis_overlaps)


def axis_modules(place: Place, axis: int) -> Any:
    facets = facets_for(place.atlas)
    if facets is None:
        start = html.A(
            "Find facets", href=link("facets", run=place.run, tab="new"), className="button"
        )
        return notice("No facets yet", "No saved facets are of this run's organism.", start)
    found = overlaps(facets, place.atlas)
    found = found[found["axis"] == axis].join(facets.modules.drop(columns="module"), on="module")
    if found.empty:
        why = f"No module of “{facets.name}” has more of these members than chance would give."
        see = html.A("See the facets", href=run_link(facets, run=place.run), className="button")
        return notice("No overlapping module", why, see)
    items = (
        html.A(
            [
                facet_mark(row["facet"]),
                html.Span(
                    [html.B(row["name"]), html.Small(facets.facets["label"][row["facet"]])],
                    className="words",
                ),
                html.Span(f"{row['shared']} of its {row['proteins']} genes", **tip(TIPS["shared"])),
                html.Span(f"q {q_value(row['q'])}", className="badge supported", **tip(TIPS["q"])),
            ],
            href=run_link(facets, run=place.run, tab="facet", module=row["module"]),
        )
        for row in found.to_dict("records")
    )
    export = export_button("overlaps", "facets", facets.record.id, atlas=place.run, axis=int(axis))
    title = html.P(f"Modules of “{facets.name}”", className="caps")
    about = html.Header([title, export], className="card-head")
    listed = html.Ul([html.Li(item) for item in items], className="axis-list")
    return html.Div([about, listed], className="axis-modules")

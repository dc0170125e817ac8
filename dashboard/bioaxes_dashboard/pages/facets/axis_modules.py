"""The modules that overlap an axis, as a tab of the axis's panel."""

from functools import lru_cache
from typing import Any

from dash import html

from bioaxes.axes.atlas import Atlas
from bioaxes.facets.links import axis_overlaps
from bioaxes.facets.result import Facets
from bioaxes.figures.text import q_value
from bioaxes.store import runs
from bioaxes_dashboard.components.basics import notice, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.pages.facets.parts import TIPS, facet_mark
from bioaxes_dashboard.state import Place, link, open_atlas, run_link

overlaps = lru_cache(maxsize=8)(axis_overlaps)


def axis_modules(place: Place, axis: int) -> Any:
    facets = _facets_for(place.atlas)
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


def atlas_for(place: Place, facets: Facets) -> Atlas:
    """Return the open atlas, unless it does not fit these facets and another does."""
    if not _fit(facets, place.atlas):
        for atlas in runs.listed("axes"):
            if _fit(facets, atlas):
                return open_atlas(atlas.record.id)
    return place.atlas


def _facets_for(atlas: Atlas) -> Facets | None:
    """Return the newest facets of those that fit best, whole networks before gene lists."""

    def rank(facets: Facets) -> tuple[int, bool]:
        return _fit(facets, atlas), not facets.summary["listed_genes"]

    best = max(runs.listed("facets"), key=rank, default=None)
    return runs.of_kind(Facets, runs.opened(best.record.id)) if best and _fit(best, atlas) else None


def _fit(facets: Facets, atlas: Atlas) -> int:
    """Return 2 for runs on one network, 1 for runs on one organism, and otherwise 0."""
    if facets.record.inputs["network"].sha256 == atlas.record.inputs["network"].sha256:
        return 2
    return int(
        facets.report.taxon is not None and facets.report.taxon == atlas.dataset.report.taxon
    )

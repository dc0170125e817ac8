"""One module: its proteins, its edges, and the axes that it overlaps."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.support import NO_TERMS
from bioaxes.facets.links import module_edges
from bioaxes.facets.pairing import atlas_for
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import FacetsView
from bioaxes.facets.views import shown_module
from bioaxes.figures.text import q_value
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import axis_list, notice, switch, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Choice, Chooser, figure_slot
from bioaxes_dashboard.components.grid import column, grid, open_row, words
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.pages.facets.axis_modules import overlaps
from bioaxes_dashboard.pages.facets.parts import TIPS, facet_mark, figure_column, tab_link
from bioaxes_dashboard.state import Place, link

PARTS = {"module": "Network", "proteins": "Proteins", "edges": "Edges", "axes": "Axes"}


def layout() -> html.Section:
    body = [figure_slot("module"), fragment("module-cover", "module-cover")]
    return html.Section(
        [fragment("module-head", "module-head"), html.Div(body, className="axis-body")],
        className="card",
    )


def _chosen(place: Place) -> tuple[Facets, int, str]:
    facets, part = place.open(Facets), place.query.get("part", "")
    return facets, shown_module(facets, place.view(FacetsView)), part if part in PARTS else "module"


def _figure(place: Place) -> Choice | None:
    return ("module", {}) if _chosen(place)[2] == "module" else None


def _head(place: Place) -> list[Any]:
    facets, module, part = _chosen(place)
    row = facets.module(module)
    page = term_page(row["term"])
    facts: list[Any] = (
        [html.A(row["term"], href=page, target="_blank", rel="noreferrer")] if page else []
    )
    facts += [
        html.Span(plural(row["proteins"], "protein"), **tip(TIPS["proteins"])),
        html.Span(plural(row["edges"], "edge"), **tip(TIPS["edges"])),
        html.Span(f"{row['specificity']:.0%} of the term", **tip(TIPS["specificity"])),
    ]
    if pd.notna(row["agreement"]):
        text = f"in {row['agreement']:.0%} of other starts"
        facts.append(html.Span(text, **tip(TIPS["module_agreement"])))
    atlas = atlas_for(facets, place.atlas)
    axes = _axes(facets, atlas, module)
    titles = PARTS | {"axes": f"Axes ({len(axes)})"}
    links = {name: place.link(part=None if name == "module" else name) for name in PARTS}
    item = "overlaps" if part == "axes" else part
    export = export_button(item, "facets", module=module, atlas=atlas.record.id)
    export.hidden = part == "axes" and axes.empty  # type: ignore[attr-defined]
    return [
        html.H2([facet_mark(int(row["facet"])), html.Span(row["name"], **tip(TIPS["name"]))]),
        html.Div(facts, className="facet-facts"),
        html.P(_best_axis(atlas, axes), className="best-axis"),
        html.Div([switch(titles, part, links), export], className="tabs"),
        open_row("module-table", module) if place.tab == "modules" else None,
    ]


def _axes(facets: Facets, atlas: Atlas, module: int) -> pd.DataFrame:
    """Return the axes of an atlas that a module overlaps."""
    found = overlaps(facets, atlas)
    found = found[found["module"] == module]
    return found.join(atlas.axes[["label", "members", "support", "support_q"]], on="axis")


def _best_axis(atlas: Atlas, axes: pd.DataFrame) -> list[Any]:
    if axes.empty:
        return [f"Overlaps no axis of “{atlas.name}”."]
    best = axes.to_dict("records")[0]
    kind = "" if best["support"] == NO_TERMS else f"{best['support'].replace(' ', '-')} "
    address = link("axes", run=atlas.record.id, axis=best["axis"])
    return [
        html.Span(f"{best['shared']} members of {kind}", **tip(TIPS["shared"])),
        html.A(f"axis {best['axis']}: {best['label']}", href=address),
    ]


def _cover(place: Place) -> Any:
    facets, module, part = _chosen(place)
    if part == "proteins":
        genes = facets.genes_of(module)
        links = [tab_link(place, "gene", gene=name) for name in facets.gene_names[genes.index]]
        columns = [
            column("symbol", "Gene", width=100, cellRenderer="LinkCell"),
            words("name", "Name"),
            figure_column("inside", "Here", 52),
            figure_column("partners", "Partners", 72),
        ]
        rows = genes[[own["field"] for own in columns]].assign(link=links)
        return grid("module-proteins", rows, columns)
    if part == "edges":
        columns = [column("symbol_a", "Protein", flex=1), column("symbol_b", "Partner", flex=1)]
        return grid("module-edges", module_edges(facets, module), columns)
    return _axis_list(facets, atlas_for(facets, place.atlas), module) if part == "axes" else None


def _axis_list(facets: Facets, atlas: Atlas, module: int) -> Any:
    axes = _axes(facets, atlas, module)
    if axes.empty:
        why = (
            f"No axis of “{atlas.name}” has more members in it than chance would give. To "
            "use another atlas of this organism, choose it on the Axes page and come back."
        )
        return notice("No overlapping axis", why)
    links = [link("axes", run=atlas.record.id, axis=axis) for axis in axes["axis"].tolist()]
    details = [
        f"{shared:.0f} of its {members:.0f} members (overlap q {q_value(q)})"
        for shared, members, q in axes[["shared", "members", "q"]].to_numpy()
    ]
    about = html.P(f"Axes of “{atlas.name}”", className="caps", **tip(TIPS["q"]))
    return [about, axis_list(axes, links, details)]


FIGURES: dict[str, Chooser] = {"module": _figure}
FRAGMENTS: dict[str, Fragment] = {"module-head": _head, "module-cover": _cover}

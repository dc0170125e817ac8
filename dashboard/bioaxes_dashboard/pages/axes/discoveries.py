"""Members that a machine's term does not list, and axes that no term names, with their edges."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes.discoveries import KNOWLEDGE
from bioaxes.axes.export.questions import discoveries_of
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import notice, switch, tip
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
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.pages.axes.axis_head import axis_name, verdict_line
from bioaxes_dashboard.state import Place, link

TITLE = "Discoveries"
REBUILT_BY = "run", "edits", "tab"
KEPT_ACROSS_RUNS = ("tab",)
INTRODUCTIONS = {
    "members": (
        "Members of a named machine that its term does not list, the least annotated first. These "
        "are leads to test: a regulator or a substrate can look the same."
    ),
    "axes": (
        "Dense, stable axes that no term names: the uncharacterised ones, then those with some "
        "annotation in common. An artefact of one large screen can look the same."
    ),
}


def _listed(place: Place) -> tuple[str, pd.DataFrame, "pd.Series[str]"]:
    """Return the tab in view, its rows, and the key of each in the address."""
    found = discoveries_of(place.atlas)
    if place.tab == "axes":
        return "axes", found.axes, found.axes["axis"].astype(str)
    return "members", found.members, found.members["gene"]


def _chosen(place: Place) -> "pd.Series[Any] | None":
    """Return the row that the address names, or else the first."""
    tab, rows, keys = _listed(place)
    named = rows[keys == (place.axis if tab == "axes" else place.highlight)]
    return None if rows.empty else (named if len(named) else rows).iloc[0]


def _network(row: "pd.Series[Any]") -> dict[str, Any]:
    return {"axis": int(row["axis"]), "highlight": row.get("gene", "")}


def _figure(place: Place) -> Choice | None:
    row = _chosen(place)
    return None if row is None else ("network", _network(row))


FIGURES: dict[str, Chooser] = {"evidence": _figure}


def layout(place: Place) -> Any:
    atlas, found, (tab, rows, keys) = place.atlas, discoveries_of(place.atlas), _listed(place)
    if found.axes.empty and found.members.empty:
        why = "Every dense, stable axis has a name, and its term lists its members."
        if atlas.record.format_version == 1:
            why = "This run is from before axes were named by their members. Recompute it."
        back = html.A("To the overview", href=link(run=place.run), className="button")
        return notice("No discoveries", why, back)
    titles = {
        "members": f"Unlisted members {len(found.members):,}",
        "axes": f"Unnamed axes {len(found.axes):,}",
    }
    links = {name: link("discoveries", run=place.run, tab=name) for name in titles}
    head = html.Header([html.H1(TITLE), switch(titles, tab, links)], className="page-head")
    parts = (_axes if tab == "axes" else _members)(rows.assign(key=keys))
    left = [head, html.P(INTRODUCTIONS[tab], className="muted"), *parts]
    right = [fragment("discovery", "discovery"), figure_slot("evidence")]
    return html.Div(
        [html.Section(left, className="card pair-table"), html.Section(right, className="card")],
        className="axes-page interactions-page discoveries-page",
    )


def _members(rows: pd.DataFrame) -> Any:
    columns = [
        column("symbol", "Gene", width=108, cellClass="strong"),
        column("known", "Annotation", width=76),
        words("label", "Member of"),
        number("binds", "Binds", 46, tip="binds_listed"),
        number("of", "Of", 32, tip="binds_listed"),
        number("partners", "Partners", 62),
        number("evidence", "Evidence", 66, ".2f"),
    ]
    rows = rows.assign(
        query=pd.Series([{"highlight": gene} for gene in rows["gene"]], rows.index, object),
        words=rows["symbol"].str.cat(rows[["name", "label"]], " ").str.lower(),
    )
    known = choice_filter("discovery-table", "known", "Any annotation", KNOWLEDGE)
    return _filtered(rows, columns, "Filter by gene or machine", known, "discoveries")


def _axes(rows: pd.DataFrame) -> Any:
    columns = [
        number("axis", "Axis", 42),
        words("symbols", "Members", tip="members"),
        number("support_q", "Support", 70, cellRenderer="SupportCell"),
        number("members", "Size", 40),
        number("edges", "Edges", 50, tip="member_edges"),
        number("stability", "Stable", 50, ".2f"),
        number("evidence", "Evidence", 66, ".2f"),
    ]
    rows = rows.assign(
        query=pd.Series([{"axis": axis} for axis in rows["axis"].tolist()], rows.index, object),
        words=rows["key"].str.cat(rows[["label", "symbols"]], " ").str.lower(),
    )
    verdicts = choice_filter("discovery-table", "support", "Any support", rows["support"].unique())
    return _filtered(rows, columns, "Filter by member", verdicts, "unnamed-axes")


def _filtered(rows: pd.DataFrame, columns: list[Any], hint: str, choice: Any, item: str) -> Any:
    filters = [word_filter("discovery-table", hint), choice, export_button(item)]
    table = clickable_grid("discovery-table", rows, columns, getRowId="params.data.key")
    return [html.Div(filters, className="filters"), table]


def _head(place: Place) -> list[Any]:
    row = _chosen(place)
    if row is None:
        return [html.P("Nothing to list here.", className="muted")]
    axis, is_gene = place.atlas.axis(row["axis"]), "gene" in row
    opened = link("axes", run=place.run, tab="genes", **_network(row))
    facts: list[Any] = [
        html.A(f"Axis {axis['axis']}", href=opened, className="number"),
        html.Span(plural(axis["members"], "member"), **tip(TIPS["members"])),
    ]
    if pd.notna(axis["stability"]):
        facts.append(html.Span(f"Stability {axis['stability']:.2f}", **tip(TIPS["stability"])))
    facts.append(html.Div(export_button("network", **_network(row)), className="tools"))
    return [
        html.Div(facts, className="axis-facts"),
        axis_name(axis),
        *(_about_member(place, row) if is_gene else [verdict_line(axis), _about_axis(place, row)]),
        open_row("discovery-table", row["gene"] if is_gene else row["axis"]),
    ]


def _about_member(place: Place, row: "pd.Series[Any]") -> list[Any]:
    gene = html.A(row["symbol"], href=link("gene", run=place.run, gene=row["gene"]))
    terms = plural(row["terms"], "specific term") if row["terms"] else "no specific term"
    about: Any = [gene, f" {row['name']} · ", html.Span(terms, **tip(TIPS["known"]))]
    evidence = (
        f"Its {plural(row['partners'], 'partner')} include {row['binds']} of the {row['of']} "
        "members that the term lists: "
    )
    bound: Any = [evidence, html.Span(f"{row['bound']}.", className="muted")]
    return [html.P(about, className="lead"), html.P(bound, className="evidence")]


def _about_axis(place: Place, row: "pd.Series[Any]") -> html.P:
    pairs = row["members"] * (row["members"] - 1) // 2
    text: list[Any] = [
        f"{row['edges']:,} of its {pairs:,} pairs of members interact. Members with little or no "
        f"annotation: {row['little_known']}."
    ]
    for at, twin in enumerate(row["twins"].split()):
        text.append(", " if at else " Much the same members are in the axes ")
        text.append(html.A(twin, href=link("axes", run=place.run, axis=twin, tab="network")))
    return html.P(text, className="evidence")


FRAGMENTS: dict[str, Fragment] = {"discovery": _head}

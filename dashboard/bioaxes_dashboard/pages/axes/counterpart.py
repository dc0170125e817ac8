"""One axis beside its counterpart in another run, member by member."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.comparison import MATCH, MERGE, NESTED, SPLIT, Comparison
from bioaxes.axes.shared_members import GAINED, MISSING, SHARED, are_of_two_species
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import class_dot, support_badge, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.state import Place, link

VERDICTS = {
    MATCH: "A match",
    NESTED: "One machine, at another scale",
    SPLIT: "Part of a split",
    MERGE: "Part of a merge",
}


def counterpart_panel(place: Place, other: str, found: Comparison, rows: pd.DataFrame) -> list[Any]:
    """Show the first of an axis's `rows`, with links to the others."""
    if rows.empty:
        why = (
            "By terms, only supported axes with telling terms are compared."
            if found.by == "terms"
            else ""
        )
        return [html.H2("No counterpart to show"), html.P(why, className="muted")]
    pair = rows.iloc[0]
    axis, other_axis = found.ends(pair)
    sides = (found.first, place.run, axis), (found.second, other, other_axis)
    heads = [_axis(name, *side) for name, side in zip(found.names, sides, strict=True)]
    names = html.Div(heads, className="counterpart-names")
    if axis is None or other_axis is None:
        few = "no term" if found.by == "terms" else "no two members"
        why = f"It has {few} in common with any axis of the other run."
        return [_head("No counterpart"), names, html.P(why, className="muted")]

    verdict = VERDICTS.get(pair["relation"], "The nearest, but too little alike to be sure")
    facts = [
        html.Span(f"Similarity {pair['similarity']:.2f}", **tip(TIPS["similarity"])),
        html.Span(f"by chance {pair['chance']:.2f}", **tip(TIPS["chance"])),
    ]
    export = export_button("counterpart", other=other, axis=axis, other_axis=other_axis)
    parts: list[Any] = [_head(verdict, html.Div(facts, className="muted"), export)]
    parts += [names, _further(place, rows.iloc[1:])]
    if found.by == "terms" and pd.notna(pair["shared"]):
        terms = f"They share {plural(pair['shared'], 'term')}: {pair['examples']}"
        parts.append(html.P(terms, className="shared"))
    if found.genes.common:
        parts.append(_members(found, found.members(axis, other_axis), (place.run, other)))
    return parts


def _head(title: str, *more: Any) -> html.Header:
    return html.Header([html.H2(title), *more], className="card-head")


def _axis(name: str, atlas: Atlas, run: str, axis: int | None) -> html.Div:
    if axis is None:
        return html.Div([html.Span(name, className="caps"), html.P("None", className="muted")])
    row = atlas.axis(axis)
    facts = [
        support_badge(row["support"], row["support_q"], short=True),
        html.Span(plural(row["members"], "member")),
        html.Span([class_dot(row["age"]), capitalised(row["age"])], **tip(TIPS["age"])),
    ]
    return html.Div(
        [
            html.Span(f"{name}, axis {axis}", className="caps"),
            html.A(row["label"], href=link("axes", run=run, axis=axis)),
            html.Div(facts, className="muted"),
        ]
    )


def _further(place: Place, rows: pd.DataFrame) -> Any:
    links = [
        html.A(
            f"{row['other_label' if 'axis' in place.query else 'label']} ({row['relation']})",
            href=place.link(axis=row["axis"], other_axis=row["other_axis"]),
        )
        for row in rows.to_dict("records")
    ]
    return html.P(["Also linked to", *links], className="further") if links else None


def _members(found: Comparison, members: pd.DataFrame, runs: tuple[str, str]) -> html.Div:
    first, second = found.names

    def gene(symbol: str, run: str) -> html.A:
        return html.A(symbol, href=link("gene", run=run, gene=symbol))

    def only(status: str, own: str, theirs: str, run: str, there: str) -> list[Any]:
        """Part the genes that the other axis could have had from those that its network lacks."""
        rows, groups = members[members["status"] == status], []
        absent = "No orthologue" if are_of_two_species(found.first, found.second) else "Not"
        reasons = {
            True: f"Elsewhere in the {there} network",
            False: f"{absent} in the {there} network",
        }
        for is_there, reason in reasons.items():
            if symbols := rows[own][(rows[theirs] != "") == is_there].tolist():
                genes = html.Div([gene(symbol, run) for symbol in symbols], className="genes")
                groups += [html.Small(reason), genes]
        return groups

    pairs = members[members["status"] == SHARED][["symbol", "other_symbol"]].to_numpy()
    shared = [
        html.Div(
            [gene(own, runs[0]), html.Span(theirs if theirs != own else "", className="muted")]
        )
        for own, theirs in pairs
    ]
    counts = members["status"].value_counts()
    columns = {
        MISSING: (
            f"Missing from the {second} axis",
            only(MISSING, "symbol", "other_symbol", runs[0], second),
        ),
        SHARED: ("Shared", shared),
        GAINED: (
            f"Gained in the {second} axis",
            only(GAINED, "other_symbol", "symbol", runs[1], first),
        ),
    }
    return html.Div(
        [
            html.Section(
                [html.H3([title, html.Span(counts.get(status, 0))]), html.Div(content)],
                className=f"members-{status}",
            )
            for status, (title, content) in columns.items()
        ],
        className="both-sides",
    )

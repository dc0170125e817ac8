"""How the facets differ, how they fit a gold standard, and how the starts converged."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.facets.result import Facets
from bioaxes.facets.wording import convergence_sentence
from bioaxes_dashboard.components.basics import attributes, card, notice, stat, tip
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.pages.facets.parts import TIPS, facet_mark, tab_link
from bioaxes_dashboard.state import Place, export_link

Column = tuple[str, str, str]
"""A title, the key of its tooltip, and its numbers' format."""

FIGURES: dict[str, Chooser] = {
    "gold": lambda place: ("gold", {}) if place.tab == "comparison" else None,
    "convergence": lambda place: ("convergence", {}) if place.tab == "convergence" else None,
    "objective": lambda place: ("objective", {}) if place.tab == "convergence" else None,
}


def layout(place: Place, facets: Facets) -> list[Any]:
    summary = facets.summary
    stats = [
        stat(f"{summary['largest_jaccard']:.3f}", "largest Jaccard index", TIPS["largest_jaccard"]),
        stat(
            f"{summary['modules']:,}",
            f"modules, of {summary['candidates']:,} candidates",
            TIPS["modules"],
        ),
        stat(
            f"{summary['covered_genes']:,}",
            f"of {summary['genes']:,} proteins covered",
            TIPS["coverage"],
        ),
        stat(
            f"{summary['terms']:,}", "terms dealt to facets", "Terms with three connected proteins."
        ),
    ]
    tools = [
        edit_button("Name and note", facets.record.id),
        html.A(
            "All tables", href=export_link(facets.record.id, "tables"), className="button small"
        ),
    ]
    note = facets.notes.run.text
    return [
        html.Div(stats, className="card stats"),
        card(
            "Overlap between facets",
            _table_2(place, facets),
            tools=export_button("comparison", "facets"),
        ),
        _gold(place, facets),
        card(
            "Inputs",
            html.P(note, className="note") if note else None,
            input_report(facets.report.files, "facets"),
            tools=html.Div(tools, className="tools"),
        ),
    ]


def _table_2(place: Place, facets: Facets) -> html.Div:
    """The paper's table, with its halves one below the other if they would not fit beside."""
    halves = [{"Jaccard index": "jaccard"}, {"Coverage overlap": "overlap"}]
    groups = [halves[0] | halves[1]] if len(facets.facets) <= 7 else halves
    return html.Div([_overlaps(place, facets, own) for own in groups], className="scrolls")


def _overlaps(place: Place, facets: Facets, groups: dict[str, str]) -> html.Table:
    tables = {"jaccard": facets.jaccard, "overlap": facets.coverage_overlap}
    numbers = facets.facets.index.tolist()
    top: list[Any] = [html.Td(colSpan=3)]
    top += [
        html.Th(t, colSpan=len(numbers), className="group", **tip(TIPS[k]))
        for t, k in groups.items()
    ]
    head = [_th("Facet", "facet"), _th("Modules", "modules"), _th("Coverage", "coverage")]
    head += [html.Th(facet_mark(n), className="cell") for _ in groups for n in numbers]
    rows = []
    for facet, label, modules, coverage in facets.facets[
        ["facet", "label", "modules", "coverage"]
    ].to_numpy():
        name = html.A([facet_mark(facet), label], href=tab_link(place, "facet", facet=facet))
        cells = [html.Th(name, scope="row"), html.Td(f"{modules:,}"), html.Td(f"{coverage:,}")]
        for key in groups.values():
            cells += [
                _shaded(tables[key].loc[facet, other], facet, other, key) for other in numbers
            ]
        rows.append(html.Tr(cells))
    parts = [html.Thead([html.Tr(top), html.Tr(head)]), html.Tbody(rows)]
    return html.Table(parts, className="facet-table")


def _shaded(value: Any, facet: int, other: int, key: str) -> html.Td:
    edge = " first" * (other == 1)
    if facet == other:
        return html.Td("1", className=f"cell muted{edge}")
    about = f"Facets {facet} and {other}. {TIPS[key]}"
    shade = {"--strength": f"{value / 2:.1%}"}
    return html.Td(
        f"{value:.3f}", className=f"cell shaded{edge}", style=shade, **attributes(data_tip=about)
    )


def _gold(place: Place, facets: Facets) -> Any:
    if facets.gold is None:
        add = html.A("Add one", href=tab_link(place, "new", start="run"), className="button")
        why = "Give known complexes or pathways as GMT, to see which facet is closest to them."
        return html.Section(notice("No gold standard", why, add), className="card no-gold")
    columns = {
        "modules": ("Modules", "modules", ","),
        "jaccard": ("Jaccard", "gold_jaccard", ".4f"),
        "precision": ("Precision", "precision", ".1%"),
        "recall": ("Recall", "recall", ".1%"),
        "sets_matched": ("Sets matched", "sets_matched", ","),
    }
    about = (
        "FUSE alone is one decomposition from all terms. A random split shows its best facet. Term "
        "sets are the terms of up to the module size, without the network."
    )
    table = _plain_table(facets.gold.set_index("method"), _th("Method", about), columns)
    hint = html.Small(
        "Each facet holds only part of the modules, so against large or varied sets its recall, "
        "and with it its Jaccard index, is low. Compare precision too."
    )
    body = html.Div([figure_slot("gold"), html.Div([table, hint])], className="gold")
    return card("Agreement with the gold standard", body, tools=export_button("gold", "facets"))


def convergence_layout(place: Place, facets: Facets) -> list[Any]:
    figures = [
        card(title, figure_slot(item), tools=export_button(item, "facets"))
        for title, item in (("Convergence", "convergence"), ("Objective", "objective"))
    ]
    starts = facets.starts
    starts = starts.assign(
        rounds=starts["rounds"].astype(str).where(starts["converged"], lambda r: r + "+")
    )
    names = [f"{n} (kept)" if kept else n for n, kept in starts[["start", "kept"]].to_numpy()]
    columns = {
        "objective": ("Objective", "objective", ".4f"),
        "orthogonality": ("Orthogonality", "orthogonality", ".3f"),
        "quality": ("Quality", "quality", ".4f"),
        "rounds": ("Rounds", "rounds", ""),
        "largest_jaccard": ("Largest Jaccard", "largest_jaccard", ".3f"),
        "agreement": ("Agreement", "agreement", ".2f"),
        "same_terms": ("Same terms", "same_terms", ".0%"),
    }
    by_start = _plain_table(starts.set_axis(names), _th("Start", "start"), columns)
    marked = [
        html.Span([facet_mark(n), label])
        for n, label in facets.facets[["facet", "label"]].to_numpy()
    ]
    by_facet = _plain_table(
        facets.facets,
        _th("Facet", "facet"),
        {"agreement": ("Agreement", "facet_agreement", ".2f")},
        marked,
    )
    tables = [
        card("Starts", by_start, tools=export_button("starts", "facets")),
        card(
            "How well the other starts reproduce each facet",
            by_facet,
            tools=export_button("summary", "facets"),
        ),
    ]
    return [
        html.P(convergence_sentence(facets)),
        html.Div(figures, className="convergence-figures"),
        html.Div(tables, className="start-tables"),
    ]


def _th(title: str, explanation: str) -> html.Th:
    return html.Th(title, scope="col", **tip(TIPS.get(explanation, explanation)))


def _plain_table(
    rows: pd.DataFrame, corner: html.Th, columns: dict[str, Column], names: list[Any] | None = None
) -> html.Table:
    head = html.Tr([corner, *(_th(title, key) for title, key, _ in columns.values())])
    body = [
        html.Tr(
            [html.Th(name, scope="row")]
            + [
                html.Td(format(row[field], spec) if pd.notna(row[field]) else "–")
                for field, (_, _, spec) in columns.items()
            ],
            className="kept" if row.get("kept") else "",
        )
        for name, row in zip(names or rows.index.tolist(), rows.to_dict("records"), strict=True)
    ]
    return html.Table([html.Thead(head), html.Tbody(body)], className="facet-table")

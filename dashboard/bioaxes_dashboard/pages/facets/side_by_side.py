"""The facets side by side."""

from typing import Any

from dash import html

from bioaxes.facets.figures.colours import facet_colour
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import MOST_FACETS
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.pages.facets.parts import TIPS, facet_mark, tab_link
from bioaxes_dashboard.state import Place

KEY = (
    "Each facet's most profitable modules; click one to open it. Larger dots hold more proteins, "
    "and lines join each module to its two closest."
)


def slots(item: str) -> dict[str, Chooser]:
    """One slot for each facet, such as 'gene-3', in which the item shows that facet."""

    def chooser(facet: int) -> Chooser:
        return lambda place: (item, {"facet": facet, "module": None})

    return {f"{item}-{facet}": chooser(facet) for facet in range(1, MOST_FACETS + 1)}


FIGURES = slots("facet")


def layout(place: Place, facets: Facets) -> list[Any]:
    cards = [
        facet_card(place, facets, facet, facet_facts(facets, facet), "facet")
        for facet in facets.facets.index.tolist()
    ]
    exports = [
        html.Span("All facets", className="muted"),
        export_button("facets", "facets", facet=None),
    ]
    key = [html.P(KEY, className="muted"), html.Div(exports, className="tools")]
    return [card_grid(cards), html.Div(key, className="facets-foot")]


def card_grid(cards: list[Any]) -> html.Div:
    return html.Div(cards, className="facet-cards" + " two-wide" * (len(cards) in (2, 4)))


def facet_card(place: Place, facets: Facets, facet: int, facts: Any, item: str) -> html.Section:
    row = facets.facet(facet)
    title = html.A(
        [facet_mark(facet), html.Span(row["label"])],
        href=tab_link(place, "facet", facet=facet),
        **tip(f"Facet {facet}. Its keywords: {row['keywords'].replace(' ', ', ') or 'none'}."),
    )
    head = [html.H2(title), export_button(item, "facets", facet=facet)]
    return html.Section(
        [html.Header(head, className="card-head"), facts, figure_slot(f"{item}-{facet}")],
        className=f"card facet-card of-{item}",
        style={"--facet": facet_colour(facet)},
    )


def facet_facts(facets: Facets, facet: int) -> html.Div:
    row = facets.facet(facet)
    modules, coverage, theme = row["modules"], row["coverage"], row["theme"]
    facts = [
        html.Span(plural(modules, "module"), **tip(TIPS["modules"])),
        html.Span(plural(coverage, "protein"), **tip(TIPS["coverage"])),
        html.Span(theme, className="facet-theme", **tip(f"{theme}. {TIPS['theme']}"))
        if theme
        else None,
    ]
    return html.Div(facts, className="facet-facts")

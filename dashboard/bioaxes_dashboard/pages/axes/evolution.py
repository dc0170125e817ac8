"""How old the axes' functions are."""

from typing import Any

from dash import html

from bioaxes.axes.conservation import class_keywords, conserved_axes
from bioaxes.axes.figures.conservation import NEEDS_GO
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import axis_list, card, class_dot, notice, stat, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.state import Place, link

TITLE = "Evolution"
EXAMPLES = 5
MEANINGS = {
    "prokaryotes": "At least one term is annotated in a prokaryote.",
    "eukaryotes": "Annotated beyond vertebrates, but in no prokaryote.",
    "vertebrates": "Annotated in vertebrates only.",
    "unknown": "Annotated in an organism whose class was not given, and in no prokaryote.",
}


def layout(place: Place) -> Any:
    atlas = place.atlas
    if atlas.dataset.taxa.empty:
        back = html.A("See the axes", href=link("axes", run=place.run), className="button")
        return notice("No conservation for this run", NEEDS_GO, back)
    introduction = (
        f"An axis's conservation degree is the number of taxa, of a panel of "
        f"{len(atlas.dataset.taxa)}, in which at least one of its terms is annotated. Axes with "
        "more terms reach more taxa, and a missing annotation does not prove a missing function."
    )
    head = [html.Div([html.H1("Evolution"), html.P(introduction)]), fragment("evolution-switch")]
    return html.Div(
        [
            html.Header(head, className="page-head"),
            card(
                "Conservation degree by taxon class",
                figure_slot("conservation"),
                tools=export_button("conservation"),
                className="histogram",
            ),
            fragment("classes", "classes"),
            card(
                "Where each axis's terms are annotated",
                figure_slot("matrix"),
                tools=export_button("matrix"),
                className="matrix",
            ),
        ],
        className="page",
        style={"--taxa": len(atlas.dataset.taxa)},
    )


def _switch(place: Place) -> Any:
    summary = place.atlas.summary
    options = {
        "supported": f"Supported {summary['supported_axes']}",
        "all": f"All with terms {summary['annotated_axes']}",
    }
    return switch(options, place.show, {name: place.link(show=name) for name in options})


def _classes(place: Place) -> list[html.Section]:
    atlas = place.atlas
    axes = conserved_axes(atlas.axes, chance=place.show == "all")
    words = class_keywords(axes, atlas.terms)
    cards = []
    for name, own in axes.groupby("conservation_class", sort=False):
        best = own.head(EXAMPLES)
        stats = [
            stat(len(own), "axes", TIPS["conservation_class"]),
            stat(
                f"{own['conservation_degree'].mean():.1f}",
                f"mean degree, of {len(atlas.dataset.taxa)}",
                TIPS["conservation_degree"],
            ),
            stat(f"{own['terms'].median():g}", "terms (median)", TIPS["terms"]),
        ]
        details = [
            f"{plural(terms, 'term')} · in {degree} of {panel} taxa"
            for terms, degree, panel in best[
                ["terms", "conservation_degree", "panel_size"]
            ].to_numpy()
        ]
        typical: Any = [html.Span("Typical words", className="caps"), ", ".join(words[str(name)])]
        cards.append(
            card(
                [class_dot(str(name)), capitalised(str(name))],
                html.P(MEANINGS[str(name)], className="muted"),
                html.Div(stats, className="stats"),
                html.P(typical, className="typical") if words[str(name)] else None,
                axis_list(best, [link("axes", run=place.run, axis=n) for n in best.index], details),
            )
        )
    return cards


FRAGMENTS: dict[str, Fragment] = {"evolution-switch": _switch, "classes": _classes}

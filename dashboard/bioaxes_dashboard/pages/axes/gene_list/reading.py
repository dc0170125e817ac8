"""What the input was taken for, what became of its entries, and how to change either."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from bioaxes.axes.experiment.conditions import NO_MATCH
from bioaxes.axes.experiment.entries import CHOSEN, SEVERAL, choices_in
from bioaxes.axes.experiment.items import question
from bioaxes.axes.experiment.wording import entry_counts, used_entries
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.live import bound
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.pages.axes.gene_list.shown import Shown
from bioaxes_dashboard.state import export_link, link

SHOWN_NAMES = 8
MOST_CHOICES = 300


def summary(shown: Shown) -> html.Section:
    place, found = shown.place, shown.found
    controls: list[Any] = []
    if len(found.conditions) > 1:
        own = bound(place, "condition", found.condition().name) | {"value": shown.condition.name}
        names = list(found.conditions)
        controls.append(
            dmc.Select(**own, data=names, label="Condition", allowDeselect=False, size="xs", w=150)
        )
    if found.columns:
        column = dmc.Select(
            **bound(place, "column"),
            data=list(dict.fromkeys(found.columns)),
            label="Column",
            placeholder="The usual",
            clearable=True,
            clearButtonProps=attributes(aria_label="Use the usual column"),
            size="xs",
            w=140,
        )
        cutoff = dmc.TextInput(
            **bound(place, "cutoff"),
            label="Cut-off",
            placeholder="None",
            debounce=True,
            size="xs",
            w=72,
        )
        controls += [column, html.Div(cutoff, **attributes(data_tip=TIPS["list_cutoff"]))]
    query = link("", **question(shown.view)).removeprefix("/")
    report = html.A(
        "Report", href=export_link(place.run, "hit-report") + query, className="button", download=""
    )
    used = html.A(used_entries(found.entries), href=place.link(tab="entries"))
    kinds = dict.fromkeys(file.format for file in found.reports if file.role == "genes")
    about = [f"{capitalised(kind)} · " for kind in kinds if kind]
    words = [html.H2(found.understood, id="understood"), html.P([*about, used], className="muted")]
    return html.Section(
        [html.Div(words, className="words"), html.Div([*controls, report], className="tools")],
        className="card list-summary",
    )


def account(shown: Shown) -> list[Any]:
    """Show first what needs a decision, then every kind of entry that was not simply matched."""
    lines = [
        html.P(
            [
                html.B(f"{count.count:,} {count.reason}: "),
                "; ".join(count.examples[:SHOWN_NAMES])
                + "; …" * (len(count.examples) > SHOWN_NAMES),
            ],
            className="missed" if count.reason.startswith("left out") else "matched",
        )
        for count in entry_counts(shown.found.entries)
        if not count.reason.endswith((SEVERAL, CHOSEN))
    ]
    return [_choices(shown), *lines, input_report(shown.found.reports, "axes")]


def _choices(shown: Shown) -> Any:
    found, chosen, rows = shown.found, choices_in(shown.view.choose), []
    entries = found.entries
    counting = set(entries["entry"][(entries["reason"] == NO_MATCH) | (entries["how"] == CHOSEN)])
    options = {entry: genes for entry, genes in found.matches.options.items() if entry in counting}
    if not options:
        return None
    symbols, names = found.library.symbols, found.library.genes["name"].to_numpy()
    for entry, genes in list(options.items())[:MOST_CHOICES]:
        others, links = {own: gene for own, gene in chosen.items() if own != entry}, []
        for gene in genes:
            is_chosen = chosen.get(entry) == symbols[gene]
            wanted = others if is_chosen else others | {entry: symbols[gene]}
            href = shown.place.link(choose=";".join(map("=".join, wanted.items())))
            about = attributes(data_tip=names[gene] or None, aria_current=str(is_chosen).lower())
            links.append(html.A(symbols[gene], href=href, className="button small", **about))
        rows.append(html.Li([html.Span(entry), *links]))
    waiting = len(options.keys() - chosen.keys())
    title = (
        f"{waiting:,} left out until you choose, as several genes fit"
        if waiting
        else "Your choices"
    )
    return html.Div(
        [html.B(title), html.Ul(rows)], className="choices missed" if waiting else "choices"
    )

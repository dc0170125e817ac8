"""Two runs' axes, matched."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from bioaxes.axes.comparison import ONLY_FIRST, Comparison
from bioaxes.axes.export.questions import comparison
from bioaxes.axes.settings import AxesView
from bioaxes.store import runs
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import attributes, card, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.components.grid import clickable_grid, column, number, open_row, words
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.state import Place, link

TITLE = "Compare"
KEPT_ACROSS_RUNS = ("other",)
RELATIONS = {"match": "Matches", "split": "Splits", "merge": "Merges"}


def _other(place: Place) -> str:
    return str(place.query.get("other", _usual_other(place)))


def _usual_other(place: Place) -> str:
    return "mouse" if place.run == "human" else "human"


def layout(place: Place) -> Any:
    options = [{"value": run, "label": name} for run, name in runs.names("axes").items()]
    shared = {"allowDeselect": False, "size": "xs"}
    kinds = {"": "Automatic", "genes": "By genes", "terms": "By terms"}
    head = [
        html.H1(f"{place.atlas.name} against"),
        dmc.Select(
            **bound(place, "other", _usual_other(place)) | shared,
            data=options,
            w=280,
            **attributes(aria_label="The run to compare with"),
        ),
        dmc.Select(
            **bound(place, "by") | shared,
            data=[{"value": value, "label": label} for value, label in kinds.items()],
            w=150,
            **attributes(aria_label="What to compare by"),
        ),
        fragment("relations", "relations"),
    ]
    parts = [
        html.Header(head, className="compare-head"),
        card("Flow", figure_slot("flow"), tools=fragment("flow-export"), className="bars"),
        fragment("matches", "card"),
        card("Beside chance", figure_slot("chance"), tools=fragment("chance-export")),
    ]
    return html.Div(parts, className="axes-page profile-page compare-page")


def _found(place: Place) -> tuple[Comparison, AxesView]:
    view = AxesView.take(place.query | {"other": _other(place)})
    return comparison(place.atlas, view), view


def _relations(place: Place) -> Any:
    found, view = _found(place)
    names = RELATIONS | {"only in first": "Only in first", "only in second": "Only in second"}
    titles = {"all": "All"} | {name: f"{names[name]} {n}" for name, n in found.counts.items()}
    links = {name: place.link(relation=name, axis=None) for name in titles}
    return switch(titles, view.relation, links)


def _matches(place: Place) -> list[Any]:
    found, view = _found(place)
    pairs = found.chosen(view.relation)
    columns = [
        number("axis", "Axis", 40),
        words("label", "First run", tip="label"),
        number("other_axis", "Axis", 40, tip="axis"),
        words("other_label", "Second run", tip="label"),
        column("kind", "Relation", width=66, tip="relation"),
        number("similarity", "Similar", 54, ".2f"),
        number("chance", "Chance", 58, ".2f"),
    ]
    rows = pairs.assign(
        kind=pairs["relation"].str.replace(" in .*", "", regex=True),
        key=pairs.index.astype(str),
        query=pairs["axis"].dropna().astype(object).map(lambda axis: {"axis": axis}),
    )
    other = _other(place)
    only_second = [link("axes", run=other, axis=axis) for axis in pairs["other_axis"].fillna(0)]
    rows = rows.assign(link=only_second)
    title = f"By {found.common:,} {found.by} that both runs have"
    if found.by == "terms":
        title += "; supported axes only"
    head = [html.H2(title), export_button("matches", other=other)]
    return [
        html.Header(head, className="card-head"),
        _chosen(place, found, view.axis),
        clickable_grid("match-table", rows, columns, getRowId="params.data.key"),
        open_row("match-table", next(iter(rows["key"][rows["axis"] == view.axis]), "")),
    ]


def _chosen(place: Place, found: Comparison, axis: int | None) -> Any:
    """Say what one axis shares with its matches."""
    pairs = found.pairs[found.pairs["axis"] == axis]
    if pairs.empty:
        return html.Small("Click a row for what its axes share.")
    first = html.A(pairs["label"].iloc[0], href=link("axes", run=place.run, axis=axis))
    lines, words = [], list[Any]()
    for pair in pairs.assign(second=pairs["other_axis"].fillna(pairs["nearest"])).to_dict(
        "records"
    ):
        href = link("axes", run=_other(place), axis=pair["second"])
        second = html.A(found.second.axis(pair["second"])["label"], href=href)
        if pair["relation"] == ONLY_FIRST:
            words = [first, " is nearest to ", second, ", but too little alike to be sure of it."]
        else:
            shared = f" share {plural(pair['shared'], found.by[:-1])}: {pair['examples']}"
            words = [first, " and ", second, shared]
        lines.append(html.P(words))
    return html.Div(lines, className="shared", tabIndex=0)


FIGURES: dict[str, Chooser] = {
    "flow": lambda place: ("flow", {"other": _other(place)}),
    "chance": lambda place: ("chance", {"other": _other(place)}),
}
FRAGMENTS: dict[str, Fragment] = {
    "relations": _relations,
    "matches": _matches,
    "flow-export": lambda place: export_button("flow", other=_other(place)),
    "chance-export": lambda place: export_button("chance", other=_other(place)),
}

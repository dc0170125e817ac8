"""Two runs' axes, matched."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.comparison import NOUNS, ONLY_FIRST, ONLY_SECOND, RELATIONS, Comparison
from bioaxes.axes.export.questions import comparison
from bioaxes.axes.neighbourhood import member_symbols
from bioaxes.axes.settings import AxesView
from bioaxes.errors import BioaxesError
from bioaxes.store import runs
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes, card, switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.components.grid import (
    clickable_grid,
    column,
    number,
    open_row,
    word_filter,
    words,
)
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.pages.axes.counterpart import counterpart_panel
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

TITLE = "Compare"
REBUILT_BY = "run", "edits", "other", "by", "relation"
KEPT_ACROSS_RUNS = ("other",)
PLURALS = {"match": "Matches", "nested": "Nested", "split": "Splits", "merge": "Merges"}


def _other(place: Place) -> str:
    return str(place.query.get("other", _usual_other(place)))


def _usual_other(place: Place) -> str:
    return "mouse" if place.run == "human" else "human"


def _found(place: Place) -> tuple[Comparison, AxesView]:
    view = AxesView.take(place.query | {"other": _other(place)})
    return comparison(place.atlas, view), view


def layout(place: Place) -> Any:
    head, parts = _choices(place), list[Any]()
    try:
        found, view = _found(place)
        head.append(html.Div(_relations(place, found, view), className="relations"))
        figures = [
            card(title, figure_slot(item), tools=export_button(item, other=_other(place)))
            for item, title in {"flow": "Flow", "chance": "Beside chance"}.items()
        ]
        parts = [_table(place, found, view), fragment("counterpart", "card counterpart"), *figures]
    except BioaxesError as error:  # The choices stay, since they are the way out.
        head.append(html.P(for_form(str(error), place.page), className="error", role="alert"))
    return html.Div([html.Header(head, className="compare-head"), *parts], className="compare-page")


def _choices(place: Place) -> list[Any]:
    options = [{"value": run.record.id, "label": run.name} for run in runs.listed("axes")]
    shared = {"allowDeselect": False, "size": "xs"}
    kinds = {"": "Automatic", "genes": "By genes or orthologues", "terms": "By terms"}
    return [
        html.H1(f"{place.atlas.name} against"),
        dmc.Select(
            **bound(place, "other", _usual_other(place)) | shared,
            data=options,
            w=260,
            **attributes(aria_label="The run to compare with"),
        ),
        dmc.Select(
            **bound(place, "by") | shared,
            data=[{"value": value, "label": label} for value, label in kinds.items()],
            w=180,
            **attributes(aria_label="What to compare by"),
        ),
    ]


def _kinds(found: Comparison) -> dict[str, str]:
    first, second = found.names
    own = {ONLY_FIRST: f"only {first}", ONLY_SECOND: f"only {second}"}
    return {name: own.get(name, name) for name in RELATIONS}


def _relations(place: Place, found: Comparison, view: AxesView) -> Any:
    titles = {"all": "All"} | {
        name: f"{PLURALS.get(name, capitalised(kind))} {found.counts[name]:,}"
        for name, kind in _kinds(found).items()
    }
    links = {name: place.link(relation=name, axis=None, other_axis=None) for name in titles}
    return switch(titles, view.relation, links)


def _table(place: Place, found: Comparison, view: AxesView) -> Any:
    pairs, (first, second) = found.chosen(view.relation), map(capitalised, found.names)
    columns = [
        number("axis", "Axis", 42),
        words("label", first, tip="label"),
        number("other_axis", "Axis", 42, tip="axis"),
        words("other_label", second, tip="label"),
        column("kind", "Relation", width=62, tip="relation"),
        number("shared", "Shared", 52),
        number("similarity", "Similar", 52, ".2f"),
    ]
    ends = pairs[["axis", "other_axis"]].astype(object)
    rows = pairs.assign(
        kind=pairs["relation"].str.replace(" in .*", "", regex=True),
        key=pairs.index.astype(str),
        query=pd.Series(ends.where(ends.notna(), None).to_dict("records"), pairs.index, object),
        words=_words(found.first, pairs["axis"]) + _words(found.second, pairs["other_axis"]),
    )
    title = f"By the {found.common:,} {found.by} that both runs have"
    if found.by == "terms":
        title += "; supported axes only"
    elif found.by == "orthologs":
        title = f"By the {found.common:,} genes with {NOUNS[found.by]} in the other network"
    axes = found.first.axes
    look_up = dmc.Select(
        **bound(place, "axis"),
        data=[{"value": str(n), "label": f"{n} {label}"} for n, label in axes["label"].items()],
        placeholder="Look up an axis",
        searchable=True,
        limit=50,
        size="xs",
        nothingFoundMessage="No axis has this number or label",
        **attributes(aria_label="Look up an axis"),
    )
    filters = [word_filter("match-table", "Filter by label or gene"), look_up]
    return card(
        title,
        html.Div(filters, className="filters"),
        clickable_grid("match-table", rows, columns, getRowId="params.data.key"),
        fragment("open-match", hidden=True),
        tools=export_button("matches", other=_other(place)),
        className="matches",
    )


def _words(atlas: Atlas, axes: "pd.Series[int]") -> "pd.Series[str]":
    symbols = member_symbols(atlas)
    about = atlas.axes["axis"].astype(str) + " " + atlas.axes["label"] + " " + symbols + " "
    return axes.map(about.str.lower()).fillna("").astype("str")


def _chosen(found: Comparison, view: AxesView) -> pd.DataFrame:
    """The rows of the axis that was asked for, the open one first. By default the table's first."""
    if view.axis is None and view.other_axis is None:
        return found.chosen(view.relation).head(1)
    return found.about(view.axis, view.other_axis)


def _counterpart(place: Place) -> list[Any]:
    found, view = _found(place)
    return counterpart_panel(place, _other(place), found, _chosen(found, view))


def _open_match(place: Place) -> Any:
    return open_row("match-table", next(map(str, _chosen(*_found(place)).index), ""))


FIGURES: dict[str, Chooser] = {
    "flow": lambda place: ("flow", {"other": _other(place)}),
    "chance": lambda place: ("chance", {"other": _other(place)}),
}
FRAGMENTS: dict[str, Fragment] = {"counterpart": _counterpart, "open-match": _open_match}

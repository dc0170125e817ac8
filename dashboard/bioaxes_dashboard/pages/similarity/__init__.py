"""How alike genes are in function, by the classic measures and by deepSimDEF."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, dcc, html

from bioaxes.errors import BioaxesError
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.settings import FOR_PAIRS, FOR_RANKING, METRICS, MODEL
from bioaxes_dashboard.components.basics import switch, tip
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.components.figure import Chooser
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.pages.similarity import groups, model, pair, pair_file, terms, tips
from bioaxes_dashboard.pages.similarity.view import (
    ASPECTS,
    examples,
    filled_in,
    first_axis,
    offered,
)
from bioaxes_dashboard.state import Place

TITLE = "Similarity"
REBUILT_BY = "run", "result", "edits", "tab", "start"
_TABS: dict[str, tuple[str, Fragment]] = {
    "": ("Two genes", pair.body),
    "nearest": ("Most similar", groups.nearest_body),
    "list": ("Gene list", groups.list_body),
    "pairs": ("File of pairs", pair_file.body),
    "axis": ("Axis", groups.axis_body),
    "terms": ("Terms", terms.body),
    "model": ("Model", model.accuracy_body),
    "new": ("Train and evaluate", model.new_body),
}
_COMBINE = {
    "bma": "Best-match average",
    "pooled": "Best matches, pooled",
    "weighted": "Best matches, weighted",
    "max": "Maximum",
    "avg": "Average",
}


def _tab(place: Place) -> str:
    return place.tab if place.tab in _TABS else ""


def _tabs(place: Place) -> Any:
    links = {tab: place.link(tab=tab, start=None) for tab in _TABS}
    return switch({tab: title for tab, (title, _) in _TABS.items()}, _tab(place), links)


def _slot(item: str) -> Chooser:
    return lambda place: (item, filled_in(place))


def _measure(place: Place) -> Any:
    own = [(place.query | filled_in(place))["measure"]]
    return dcc.Store(
        id="sim-measure", data=pair_file.chosen(place) if place.tab == "pairs" else own
    )


FRAGMENTS = (
    {"sim-tabs": _tabs, "sim-measure": _measure}
    | pair.FRAGMENTS
    | groups.FRAGMENTS
    | pair_file.FRAGMENTS
    | terms.FRAGMENTS
)
FIGURES = {item: _slot(item) for item in ("neighbours", "heatmap", "axis", "terms")}
FIGURES["pair"] = lambda place: (pair.item(place), filled_in(place))


def layout(place: Place) -> Any:
    result, tab = place.open(Similarity), _tab(place)
    title = html.Div([html.H1(TITLE), _about(result)], className="sim-title")
    head = html.Header([title, fragment("sim-tabs")], className="page-head")
    body = _TABS[tab][1](place)
    if tab in ("model", "new"):
        return html.Div([head, *(body if isinstance(body, list) else [body])], className="page")
    controls = html.Div(_subject(place, result, tab), className="card sim-controls")
    return html.Div([head, controls, body], className="page sim-page")


def _about(result: Similarity) -> html.P:
    parts: list[Any] = [f"{result.summary['genes']:,} annotated genes."]
    scores = [
        html.B(f"{METRICS[metric]} {value:.2f}", **tip(tips.METRICS[metric]))
        for metric, value in list(result.held_out_scores.items())[:2]
    ]
    if scores:
        parts += [" deepSimDEF on unseen genes: ", scores[0], ", ", scores[1], ". "]
    return html.P([*parts, " ", edit_button("Name and note", result.record.id)])


def _subject(place: Place, result: Similarity, tab: str) -> list[Any]:
    """The inputs that say what is compared, and then how."""

    def text(name: str, label: str, **more: Any) -> Any:
        own = bound(place, name, examples(result)[name])
        return dmc.TextInput(**own, label=label, debounce=True, spellCheck=False, **more)

    if tab == "terms":
        return [text("term", "Term: a GO ID, or words of its name", className="wide")]
    inputs = {
        "": [text("gene", "Gene"), text("other", "Other gene")],
        "nearest": [text("gene", "Gene")],
        "pairs": [pair_file.columns_input(place)],
    }
    return [*(_axes(place) if tab == "axis" else inputs.get(tab, [])), *_method(place, result, tab)]


def _select(
    place: Place, name: str, label: str, options: dict[str, str], default: str = "", **more: Any
) -> Any:
    return dmc.Select(
        **bound(place, name, default or next(iter(options))),
        label=label,
        data=[{"value": value, "label": text} for value, text in options.items()],
        allowDeselect=False,
        maxDropdownHeight=340,
        **more,
    )


def _axes(place: Place) -> list[Any]:
    try:
        axes = place.atlas.axes[place.atlas.axes["genes"] > 1]
    except BioaxesError:
        return []  # The `sim-axis` fragment shows the error.
    labels = {str(axis): f"{axis}: {label}" for axis, label in axes["label"].items()}
    return [
        _select(place, "axis", "Axis", labels, first_axis(place), searchable=True, className="wide")
    ]


def _method(place: Place, result: Similarity, tab: str) -> list[Any]:
    own = result.corpus.iea == "with"
    evidence = {"with": "With IEA", "without": "Without IEA"} if own else {"with": "As in this run"}
    measure = _select(place, "measure", "Measure", offered(result), examples(result)["measure"])
    usual = FOR_RANKING if tab == "nearest" else FOR_PAIRS
    return [
        *([] if tab == "pairs" else [measure]),
        _select(place, "combine", "Combine terms by", _COMBINE, usual),
        _select(place, "aspect", "Aspect", ASPECTS),
        _select(place, "iea", "Electronic annotations", evidence, disabled=not own),
        fragment("sim-measure"),
    ]


def register(app: Dash) -> None:
    model.FORM.register(app)
    pair_file.register(app)
    # A model's aspects are fixed, and only measures of single terms need combining.
    app.clientside_callback(
        f"""measures => [
            [!measures.some((name) => {list(TERM_MEASURES)}.includes(name))],
            measures.every((name) => name === '{MODEL}'),
        ]""",
        Output({"query": "combine", "default": ALL}, "disabled"),
        Output({"query": "aspect", "default": "all"}, "disabled"),
        Input("sim-measure", "data"),
    )

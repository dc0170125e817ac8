"""What a run is, its headline figures, and where to start."""

from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.settings import METHODS
from bioaxes.data.settings import ASPECTS
from bioaxes.data.taxa import short_name
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import axis_list, card, notice, stat, tip
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.glossary import TIPS, VERDICTS
from bioaxes_dashboard.pages.axes import cell_map, map_values
from bioaxes_dashboard.state import Place, export_link, link

TITLE = "Overview"
STARTERS = 12
REBUILT_BY = "run", "edits", "tab"
FRAGMENTS = cell_map.FRAGMENTS
register = map_values.register
EXAMPLE_SIZES = 6, 40


def layout(place: Place) -> Any:
    atlas = place.atlas
    main = [cell_map.map_card(place), _trust(atlas), cell_map.tree_card()]
    return html.Div(
        [
            html.Header([html.H1(atlas.name), _tools(place.run)], className="page-head"),
            html.P(_what_an_axis_is(place), className="lead"),
            html.P(note, className="note") if (note := atlas.notes.run.text) else None,
            html.Div(main, className="overview-main"),
            card("Start with the best supported", _starters(place), className="starters"),
            html.Div(_headlines(atlas), className="card stats"),
            card(
                "Inputs", html.P(_method(atlas)), input_report(atlas.dataset.report.files, "axes")
            ),
            *map_values.values_dialog(),
        ],
        className="page overview",
    )


def _tools(run: str) -> html.Div:
    links = {
        "Recompute": link("runs", run=run, start=f"run:{run}"),
        "All tables": export_link(run, "tables"),
        "Export report": export_link(run, "report"),
    }
    buttons = [html.A(text, href=href, className="button small") for text, href in links.items()]
    return html.Div([edit_button("Name and note", run), *buttons], className="tools")


def _what_an_axis_is(place: Place) -> list[Any]:
    atlas, report = place.atlas, place.atlas.dataset.report
    axis = _example(atlas)
    genes = atlas.members_of(axis["axis"])["symbol"].tolist()
    name = html.A(axis["label"], href=link("axes", run=place.run, axis=axis["axis"]))
    more = f" and {len(genes) - 3} more" if len(genes) > 3 else ""
    listed = "" if genes[0] in axis["label"] else f" ({', '.join(genes[:3])}{more})"
    organism = f"{short_name(report.taxon)} " if report.taxon else ""
    return [
        "An ",
        html.B("axis"),
        " is a group of genes that the network ties closely together, such as ",
        name,
        f"{listed}. This run found {len(atlas.axes):,} among {report.genes:,} {organism}genes, "
        f"from their {report.edges:,} interactions alone.",
    ]


def _example(atlas: Atlas) -> "pd.Series[Any]":
    """Choose a well-supported axis of a handy size, with a short name that fits it well."""
    axes = atlas.axes[atlas.axes["support"] == support.SUPPORTED]
    fits = (axes["label_genes"] >= 0.8 * axes["members"]).fillna(False)
    wishes = (
        fits,
        axes["members"].between(*EXAMPLE_SIZES),
        axes["label"].str.fullmatch("[^,:]{1,20}"),
    )
    met = pd.concat(wishes, axis=1).sum(axis=1).to_numpy(int)
    return axes.iloc[int(met.argmax())] if len(axes) else atlas.axes.iloc[0]


def _method(atlas: Atlas) -> str:
    summary, report, settings = atlas.summary, atlas.dataset.report, atlas.settings
    aspect = ASPECTS[atlas.record.settings["aspect"]].replace("_", " ")
    terms = f"GO {aspect} terms" if report.in_ontology else "gene sets"
    method = METHODS.get(settings.method, "outside")
    return (
        f"The axes are those of the {method} embedding. Each of {summary['terms']:,} {terms} was "
        f"tested against them with {settings.draws:,} shuffles."
    )


def _trust(atlas: Atlas) -> html.Div:
    # A run of format 1 knows no uncharacterised axes, and a later one none without terms.
    unknown = support.UNCHARACTERISED if atlas.record.format_version == 1 else support.NO_TERMS
    parts, keys = [], []
    for verdict in (own for own in support.VERDICTS if own != unknown):
        look, count = verdict.replace(" ", "-"), int((atlas.axes["support"] == verdict).sum())
        parts.append(html.Span(className=look, style={"flex": count}) if count else None)
        key = [html.B(f"{count:,}"), html.Span(verdict)]
        keys.append(html.Div(key, className=f"stat {look}", **tip(VERDICTS[verdict])))
    bar = html.Div(parts, className="trust-bar")
    return html.Div([html.Div(keys), bar], className="card trust")


def _headlines(atlas: Atlas) -> list[html.Div]:
    summary, column = atlas.summary, atlas.similarity_column
    stats = [
        stat(
            f"{summary['terms_pct']:.0f}%",
            "of terms are on an axis",
            f"{summary['attached_terms']:,} of {summary['terms']:,} terms reach "
            f"q ≤ {atlas.settings.threshold:g} on the axis of their largest coordinate.",
        )
    ]
    if summary[column] is not None:
        name = "Lin similarity" if column == "lin" else "gene overlap"
        meaning = f"{name}; at random {summary[f'{column}_random']:.2f}"
        stats.append(stat(f"{summary[column]:.2f}", meaning, TIPS[column]))
    return [*stats, stat(f"{1 - summary['rse']:.0%}", "of the structure is kept", TIPS["rse"])]


def _starters(place: Place) -> Any:
    axes = place.atlas.axes
    best = axes[axes["support"] == support.SUPPORTED].head(STARTERS)
    if best.empty:
        return notice(
            "No axis is supported",
            "Shuffled genes do as well as the real ones. A larger network, more annotations or "
            "fewer axes may help.",
            html.A("See all axes", href=link("axes", run=place.run), className="button"),
        )
    systems = place.atlas.grouping.systems["label"][best["theme"]]
    details = [
        f"{plural(n, 'member')} · {own}" for n, own in zip(best["members"], systems, strict=True)
    ]
    return axis_list(best, [link("axes", run=place.run, axis=axis) for axis in best.index], details)

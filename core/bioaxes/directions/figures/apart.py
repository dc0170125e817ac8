"""What sets samples apart: each class's leading function on the map, or one region's findings."""

from typing import Any

import numpy as np

from bioaxes.arrays import Array
from bioaxes.directions.apart import AXIS, Apart, Group
from bioaxes.directions.figures import words
from bioaxes.directions.figures.circle import Name, draw_circle
from bioaxes.directions.figures.key import leads_to
from bioaxes.directions.figures.samples import colouring
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import LEVEL, DirectionsView
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, escape, markup, shortened, unbroken, wrap
from bioaxes.wording import plural, sentence_case

FEWEST_BARS, MOST_BARS = 12, 20
NAME_SHARE = 0.45
MOST_SYMBOLS = 10


def what_sets_apart(run: Directions, view: DirectionsView, style: Style) -> Chart:
    found = run.apart(view.label, region=view.region, atlas=view.atlas)
    if view.region:
        return _bars(run, found, style)
    if not found.groups:
        chart = Chart("What sets samples apart", "", found.table, style)
        return chart.say("Choose a label with classes, or draw around some samples on the map.")
    return _named_classes(run, found, view, style)


def _named_classes(run: Directions, found: Apart, view: DirectionsView, style: Style) -> Chart:
    label, points = run.find_label(view.label), run.points[list(view.plane)].to_numpy()
    groups = {group.name: group for group in found.groups}
    # Functions come before axes within a group.
    best = found.significant.groupby("group").head(1).sort_values("q", kind="stable")
    names = [
        Name(
            f"{finding['group']}: {_title(finding | {'alike': 0})}",
            _middle(points[groups[finding["group"]].rows]),
            style.colours.ink,
            leads_to(_hover(finding), region=groups[finding["group"]].region),
            is_place=True,
            bold=len(finding["group"]) + 1,
        )
        for finding in best.to_dict("records")
    ]
    caption = f"For each class, the function whose genes are most raised in it (q < {LEVEL})."
    if missing := len(groups) - len(best):
        caption += f" {missing} of {len(groups)} have none."
    chart = Chart(f"What sets each {label} apart", caption, found.table, style)
    stage = draw_circle(
        chart, run.whole, view.plane, colouring(run.whole, view, style), names, 0.56
    )
    marker = {"size": 0.6 * style.font, "color": style.colours.ink}
    marker |= {"line": {"color": style.colours.paper, "width": 1}}
    places = stage.pixels(np.reshape([name.at for name in names], (-1, 2)))
    dots = {"type": "scatter", "mode": "markers", "hoverinfo": "skip", "marker": marker}
    chart.traces.append(dots | stage.at(places))
    return chart


def _middle(points: Array) -> Array:
    """Return the sample nearest to the median, which itself may lie between two islands."""
    return np.asarray(points[np.linalg.norm(points - np.median(points, axis=0), axis=1).argmin()])


def _bars(run: Directions, found: Apart, style: Style) -> Chart:
    (group,), colours, font = found.groups, style.colours, style.font
    title, ranked = f"What sets {group.name} apart", found.leading.sort_values("p", kind="stable")
    if ranked.empty:
        return Chart(title, "", found.table, style).say(nothing_apart(found))
    ranked = ranked.iloc[np.argsort(ranked["q"] >= LEVEL, kind="stable")]
    ranked = ranked.head(min(max(len(found.significant), FEWEST_BARS), MOST_BARS))
    chart = Chart(title, _caption(run, found, group), found.table, style)
    width, below = style.width - 2 * PADDING, 3.2 * font
    left, small = NAME_SHARE * width, style.smallest_font
    findings = ranked.to_dict("records")
    names = [wrap(_title(finding), left / font - 1) for finding in findings]
    heights = np.array([max(len(lines) * LINE_HEIGHT + 0.8, 3.2) * font for lines in names])
    count = max(int((np.cumsum(heights) <= chart.room - below).sum()), 1)
    heights, ranked = heights[:count], ranked.head(count)
    middles, lengths = np.cumsum(heights) - heights / 2, -np.log10(ranked["p"].to_numpy())
    notes: list[dict[str, Any]] = []
    for finding, lines, middle in zip(findings, names, middles.tolist(), strict=False):
        passes = finding["q"] < LEVEL
        place = {"xref": "paper", "x": 0, "showarrow": False, "borderpad": 0}
        notes.append(
            {"text": markup(lines), "y": middle, "xanchor": "right", "xshift": -6, "align": "right"}
            | {"font": {"size": font, "color": colours.ink if passes else colours.muted}}
            | leads_to(_hover(finding), **choosing(finding))
            | place
        )
        genes = _symbols(finding, (width - left) / small - 1)
        notes.append(
            {"text": escape(genes), "y": middle + 0.1 * font, "xanchor": "left", "yanchor": "top"}
            | {"font": {"size": small, "color": colours.muted}, "xshift": 2}
            | place
        )
    fills = np.where(ranked["q"] < LEVEL, colours.accent, colours.faint).tolist()
    chart.traces.append(
        {"type": "bar", "orientation": "h", "width": font, "marker": {"color": fills}}
        | {"x": lengths.round(2).tolist(), "y": (middles - 0.5 * font).tolist()}
        | {"text": [f"q {words.small(q)}" for q in ranked["q"]], "textposition": "outside"}
        | {"textfont": {"size": small, "color": colours.ink}, "constraintext": "none"}
        | {"hoverinfo": "text", "hovertext": [_hover(finding) for finding in findings[:count]]}
    )
    reach = lengths.max() / max(1 - 5.5 * small / (width - left), 0.3)
    across = {"title": {"text": "−log₁₀ p"}, "range": [0, reach], "fixedrange": True}
    chart.layout["xaxis"] = across | {"showline": True, "ticks": "outside"}
    chart.layout |= {"yaxis": HIDDEN_AXIS | {"range": [heights.sum(), 0]}, "annotations": notes}
    chart.frame(heights.sum(), left=left, bottom=below)
    return chart


def nothing_apart(found: Apart) -> str:
    raised = int(np.count_nonzero(found.raised))
    if not raised:
        return "No gene is higher in these samples than in the others. Try a larger region."
    return f"{plural(raised, 'gene')} raised, but no function or axis has more than its share."


def _caption(run: Directions, found: Apart, group: Group) -> str:
    return (
        f"{plural(len(group.rows), 'sample')} against the other "
        f"{len(run.samples) - len(group.rows):,}. Purple: q < {LEVEL}; grey: not significant. "
        "Under each bar: the set's raised genes. (+n): further sets that rest on the same genes."
    )


def title_of(finding: dict[Any, Any]) -> str:
    if finding["kind"] == AXIS:
        return f"Axis {finding['term']}: {finding['name']}".replace(" …", unbroken(" …"))
    return sentence_case(finding["name"])


def _title(finding: dict[Any, Any]) -> str:
    return words.with_alike(
        finding | {"name": title_of(finding)} if finding["kind"] == AXIS else finding
    )


def _symbols(finding: dict[Any, Any], room: float) -> str:
    """List as many whole symbols as fit on a line."""
    symbols = finding["genes"].split()[:MOST_SYMBOLS]
    while True:
        more = finding["raised"] - len(symbols)
        text = ", ".join(symbols) + f" and {more} more" * (more > 0)
        if len(symbols) == 1 or len(wrap(text, room)) == 1:
            return shortened(text, room, 1)[0]
        symbols.pop()


def _hover(finding: dict[Any, Any]) -> str:
    facts = f"{finding['raised']} of {finding['size']} genes raised, q {words.small(finding['q'])}"
    return f"<b>{markup(wrap(finding['name'], 26))}</b><br>{markup([facts, _symbols(finding, 26)])}"


def choosing(finding: dict[Any, Any]) -> dict[str, str]:
    """Return what a click on a function or an axis changes in the view."""
    if finding["kind"] == AXIS:
        return words.choosing("") | {"axis": finding["term"]}
    return words.choosing(finding["term"])

"""The leading findings of all conditions, as dots."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.experiment.figures.marks import LEGEND, colour_of, name_of, pointer
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.axes.experiment.testing import HIT_Q
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, abbreviated, ems, escape, markup, shortened

MOST_ROWS = 60
WIDEST_PLOT = 0.58
LARGEST_DOT_AT = 10
"""The −log₁₀ q from which a dot grows no further."""
_SHOWN_DOTS = 2, 5, LARGEST_DOT_AT


class _Row(NamedTuple):
    text: str
    width: float
    height: float
    hits: pd.DataFrame | None
    """None for a heading."""


def dot_plot(found: Enrichment, style: Style) -> Chart:
    across, font = style.width - 2 * PADDING, style.font
    names = list(found.conditions)[: max(int(WIDEST_PLOT * across / (0.95 * font)), 2)]
    is_one = len(names) == 1
    caption = (
        f"The leading hits at q ≤ {HIT_Q}. Of those that rest on the same genes, only the best. "
    )
    caption += "Numbers: the genes behind it, of those measured." * is_one
    if len(names) < len(found.conditions):
        caption += (
            f"There is room for the first {len(names)} of {len(found.conditions)} conditions."
        )
    every = {"Axes": found.hits, "Gene sets": found.term_hits}
    chart = Chart("What the experiment touched", caption.strip(), pd.concat(every.values()), style)
    sections = {title: hits[hits["condition"].isin(names)] for title, hits in every.items()}
    if (table := pd.concat(sections.values())).empty:
        chart.caption = found.understood if chart.table.empty else chart.caption
        return chart.say(f"No axis or gene set is a hit at q ≤ {HIT_Q}.")

    sides = [side for side in LEGEND if (table["direction"] == side).any()]
    sizes = [] if is_one else [f"q = 1e-{level}" for level in _SHOWN_DOTS]
    legend = chart.legend([*(LEGEND[side] for side in sides), *sizes]) if sizes or any(sides) else 0
    # A first word that all share, such as HALLMARK_, tells none apart.
    start = re.sub(r"(?<=[_ ]).*|^[^_ ]*$", "", names[0])
    start *= all(name.startswith(start) for name in names)
    titles = [
        shortened(name.removeprefix(start) if len(start) > 5 else name, 11, 1)[0] for name in names
    ]
    is_upright = 0.55 * across < 1.7 * font * len(names)
    longest = max(map(ems, titles)) * font
    slant = 0 if is_upright else 0.72 * longest
    top, bottom = (
        (0, legend + 2 * font * LINE_HEIGHT + 10) if is_one else ((slant or longest) + font, legend)
    )
    plot = (
        0.4 * across if is_one else min(2.4 * font * len(names) + slant / 2, WIDEST_PLOT * across)
    )
    rows = _rows(sections, names, (across - plot - 12) / font, chart.room - top - bottom, style)
    edges = np.cumsum([0, *(row.height for row in rows)])
    edges *= np.clip((chart.room - top - bottom) / edges[-1], 1, 1.4)
    middles = (edges[:-1] + edges[1:]) / 2
    left = min(max(row.width for row in rows) * font + 12, across - plot)

    placed = [(row.hits, y) for row, y in zip(rows, middles, strict=True) if row.hits is not None]
    # Axes and sets have different columns, so each has its own traces.
    groups = [
        pd.concat(parts)
        for is_axis in (True, False)
        if (parts := [hits.assign(y=y) for hits, y in placed if ("axis" in hits) == is_axis])
    ]
    if is_one:
        right = 4.2 * font
        _draw_one(chart, groups)
    else:
        step = min((across - left - slant / 2) / len(names), 4 * font)
        right = across - left - step * len(names)
        _draw_many(chart, groups, names, titles, min(step - 1, 1.35 * font))
        chart.layout["xaxis"]["tickangle"] = -90 if is_upright else -45
    for side in sides:
        chart.traces.append(_key(LEGEND[side], colour_of(side, style), 0.9 * font))
    chart.layout["yaxis"] = {
        "tickvals": middles.tolist(),
        "ticktext": [row.text for row in rows],
        **{"range": [edges[-1], 0], "fixedrange": True, "ticklabelstandoff": 6},
    }
    chart.frame(edges[-1], left=left, right=right, top=top, bottom=bottom)
    return chart


def leading(hits: pd.DataFrame, most: int) -> list[int]:
    """Choose findings in turns from each condition and direction, none like an earlier one."""
    tests = hits.groupby(["condition", "direction"], sort=False).ngroup().to_numpy()
    every = pd.DataFrame({"row": hits.index, "test": tests, "group": hits["group"].to_numpy(int)})
    leaders = every[every["row"] == every["group"]].assign(
        p=hits["p"].to_numpy()[every["row"] == every["group"]]
    )
    leaders = leaders.assign(turn=leaders.groupby("test").cumcount()).sort_values(["turn", "p"])
    chosen, covered = list[int](), set[tuple[int, int]]()
    for row, test in leaders[["row", "test"]].to_numpy().tolist():
        if len(chosen) < most and (test, row) not in covered and row not in chosen:
            chosen.append(row)
            covered |= set(map(tuple, every[every["row"] == row][["test", "group"]].to_numpy()))
    return chosen


def _rows(
    sections: dict[str, pd.DataFrame], names: list[str], width: float, room: float, style: Style
) -> list[_Row]:
    """Fill the height with axes and gene sets in turns, and order them by their best condition."""
    line, order = style.font * LINE_HEIGHT, {name: at for at, name in enumerate(names)}
    sections = {title: hits for title, hits in sections.items() if len(hits)}
    most = min(int(room / line), MOST_ROWS)
    turns = [
        (turn, title, row)
        for title, hits in sections.items()
        for turn, row in enumerate(leading(hits, most))
    ]
    chosen: dict[str, list[tuple[tuple[int, bool, float], _Row]]] = {
        title: [] for title in sections
    }
    room -= len(sections) * 1.5 * line
    for _, title, row in sorted(turns)[:MOST_ROWS]:
        hits = sections[title].loc[[row]].sort_values("p", kind="stable")
        best = hits.iloc[0]
        tag = f"#{best['axis']}" if "axis" in best else shortened(best["source"], 6, 1)[0]
        lines = shortened(abbreviated(name_of(best)), width - ems(tag) - 0.6, 2)
        height = len(lines) * line + 3
        if (room := room - height) < 0 and any(chosen.values()):
            break
        text = f'{markup(lines)} <span style="color:{style.colours.muted}">{escape(tag)}</span>'
        widest = max(*map(ems, lines), ems(f"{lines[-1]} {tag}"))
        place = order[best["condition"]], best["direction"] == "down", best["p"]
        chosen[title].append(
            (
                place,
                _Row(text, widest, height, hits.drop_duplicates("condition")),
            )
        )
    rows = []
    for title, own in chosen.items():
        rows += [_Row(f"<b>{title}</b>", ems(title) * 1.1, 1.5 * line, None)] * bool(own)
        rows += [row for _, row in sorted(own, key=lambda pair: pair[0])]
    return rows


def _dots(hits: pd.DataFrame, x: Array, size: Array, style: Style) -> Spec:
    colours = [colour_of(side, style) for side in hits["direction"]]
    marker = {"color": colours, "size": size.round(1).tolist(), "opacity": 1, "line": {"width": 0}}
    return {
        **{"type": "scatter", "mode": "markers", "showlegend": False, "cliponaxis": False},
        **{"x": x.tolist(), "y": hits["y"].tolist(), "marker": marker},
        **pointer(hits),
    }


def _key(name: str, colour: str, size: float) -> Spec:
    marker = {"color": colour, "size": size}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [None],
        "y": [None],
        "name": name,
        "marker": marker,
    }


def _draw_one(chart: Chart, groups: list[pd.DataFrame]) -> None:
    style, furthest = chart.style, 0.0
    for hits in groups:
        x = -np.log10(hits["q"].to_numpy())
        furthest = max(furthest, x.max())
        stems = {
            "x": [at for end in x.tolist() for at in (0, end, None)],
            "y": [at for y in hits["y"].tolist() for at in (y, y, None)],
            "line": {"color": style.colours.faint, "width": 1},
        }
        texts = [f" {genes}/{size}" for genes, size in hits[["genes", "size"]].to_numpy()]
        chart.traces += [
            {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False} | stems,
            _dots(hits, x, np.full(len(x), 0.85 * style.font), style)
            | {"mode": "markers+text", "text": texts, "textposition": "middle right"}
            | {"textfont": {"size": style.smallest_font, "color": style.colours.muted}},
        ]
    chart.layout["xaxis"] = {
        **{"title": {"text": "−log₁₀ q"}, "range": [0, 1.02 * furthest], "fixedrange": True},
        **{"showgrid": True, "nticks": 5, "tickangle": 0},
    }


def _draw_many(
    chart: Chart, groups: list[pd.DataFrame], names: list[str], titles: list[str], largest: float
) -> None:
    def size(level: Array) -> Array:
        return np.asarray(max(largest, 4) * np.sqrt(np.minimum(level / LARGEST_DOT_AT, 1)))

    for hits in groups:
        x = pd.Index(names).get_indexer(pd.Index(hits["condition"]))
        chart.traces.append(_dots(hits, x, size(-np.log10(hits["q"].to_numpy())), chart.style))
    for level in _SHOWN_DOTS:
        name = f"q {'≤' if level == LARGEST_DOT_AT else '='} 1e-{level}"
        key = _key(name, chart.style.colours.muted, float(size(np.array(level))))
        chart.traces.append(key | {"legendrank": 2000})
    chart.layout["legend"]["itemsizing"] = "trace"
    chart.layout["xaxis"] = {
        **{"tickvals": list(range(len(names))), "ticktext": list(map(escape, titles))},
        **{"range": [-0.5, len(names) - 0.5], "fixedrange": True, "showgrid": True},
        "side": "top",
    }

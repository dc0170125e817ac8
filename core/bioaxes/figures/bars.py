"""Ranked horizontal bars, with long labels."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.text import LINE_HEIGHT, ems, escape, markup, wrap

MOST_BARS = 30
HOVER_WIDTH = 34


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    group: str = ""
    """Its name in the legend."""
    more: str = ""
    """A second, paler line of the label."""
    hover: str = ""
    """The tooltip, as Plotly markup. By default the bar's label."""
    click: dict[str, Any] = field(default_factory=dict)
    """The `axis` or the `query` that a click leads to."""
    error: float = 0
    text: str = ""
    """Shown at its end, in place of its value."""


def draw_bars(
    chart: Chart,
    bars: list[Bar],
    *,
    title: str,
    colours: dict[str, str],
    digits: int = 2,
    by_value: bool = False,
    label_share: float = 0.6,
) -> int:
    """Draw as many of the first bars as fit, perhaps sorted by value, and return their number."""
    style, font = chart.style, chart.style.font
    across = style.width - 2 * PADDING
    labels = [_label(bar, label_share * across / font, chart) for bar in bars[:MOST_BARS]]
    groups = [group for group in colours if any(bar.group == group for bar in bars[:MOST_BARS])]
    legend = chart.legend(groups) if any(groups) else 0
    left = max(width for _, _, width in labels) * font + 12
    titles = wrap(title, (across - left) / font)
    bottom = legend + font * LINE_HEIGHT * (1 + len(titles)) + 12

    heights = [lines * font * LINE_HEIGHT + 7 for _, lines, _ in labels]
    rows = list(range(max(sum(end <= chart.room - bottom for end in accumulate(heights)), 1)))
    rows.sort(key=lambda row: -bars[row].value * by_value)
    # When there are few bars, each gets a little more height.
    stretch = min(max((chart.room - bottom) / sum(heights[row] for row in rows), 1), 1.25)
    shown, edges = [bars[row] for row in rows], [0, *accumulate(heights[r] * stretch for r in rows)]
    texts = [bar.text or f"{bar.value:.{digits}f}".replace("-", "−") for bar in shown]
    middles = [(edges[row] + edges[row + 1]) / 2 for row in range(len(shown))]

    for group in groups:
        own = [(bar, y) for bar, y in zip(shown, middles, strict=True) if bar.group == group]
        chart.traces += [_trace(own, group, colours[group], font, chart)] if own else []
    ends = [max(bar.value, 0) + bar.error for bar in shown]
    chart.traces.append(
        {"type": "scatter", "mode": "text", "x": ends, "y": middles, "textposition": "middle right"}
        | {"text": [f" {text}" for text in texts]}
        | {"hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    )
    low, high = min(0, *(bar.value for bar in shown)), max(*ends, 1e-9)
    right = (max(map(ems, texts)) + 0.8) * font
    ticks = min(max(int((across - left - right) / (3 * font)), 4), 7)
    chart.layout["barmode"] = "overlay"
    chart.layout["xaxis"] = {
        "title": {"text": markup(titles)},
        **{
            "range": [low * 1.05, high * 1.01],
            "fixedrange": True,
            "showgrid": True,
            "nticks": ticks,
        },
        **{"zeroline": True, "zerolinecolor": style.colours.faint, "tickangle": 0},
    }
    chart.layout["yaxis"] = {
        "tickvals": middles,
        "ticktext": [labels[row][0] for row in rows],
        **{"range": [edges[-1], 0], "fixedrange": True, "ticklabelstandoff": 6},
    }
    chart.frame(edges[-1], left=left, right=right, bottom=bottom)
    return len(shown)


def _label(bar: Bar, width: float, chart: Chart) -> tuple[str, int, float]:
    """Return a label's markup, its number of lines and its width in font sizes."""
    first, second = wrap(bar.label, width), wrap(bar.more, width) if bar.more else []
    paler = [f'<span style="color:{chart.style.colours.muted}">{escape(x)}</span>' for x in second]
    lines = [*map(escape, first), *paler]
    return "<br>".join(lines), len(lines), max(map(ems, first + second))


def _trace(
    own: list[tuple[Bar, float]], group: str, colour: str, font: float, chart: Chart
) -> Spec:
    bars = [bar for bar, _ in own]
    palette = chart.style.colours
    is_hollow = colour == palette.paper
    errors = {"array": [bar.error for bar in bars], "color": palette.ink}
    return {
        **{"type": "bar", "orientation": "h", "name": escape(group), "width": 1.1 * font},
        "x": [bar.value for bar in bars],
        "y": [y for _, y in own],
        "marker": {"color": colour, "line": {"color": palette.muted, "width": int(is_hollow)}},
        "error_x": errors | {"thickness": 1, "width": 2, "visible": any(b.error for b in bars)},
        "hovertext": [bar.hover or markup(wrap(bar.label, HOVER_WIDTH)) for bar in bars],
        "hoverinfo": "text",
        "customdata": [bar.click for bar in bars],
    }

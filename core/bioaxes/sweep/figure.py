"""What a sweep found, drawn as the paper's Figure 1."""

import pandas as pd

from bioaxes.axes.settings import METHODS
from bioaxes.figures.chart import Chart, Spec
from bioaxes.figures.side_by_side import in_panel, lay_out_panels, titled
from bioaxes.figures.style import Style
from bioaxes.figures.text import escape
from bioaxes.sweep.results import RULE, suggested
from bioaxes.wording import capitalised

PANELS = {"axes_pct": "Axes with terms (%)", "terms_pct": "Terms captured (%)"}
SUGGESTED = "Suggested size"
COLOURS = {
    "light": {"local": "#117733", "onmtf": "#332288", "nmtf": "#CC6677", "deepwalk": "#767676"},
    "dark": {"local": "#44AA99", "onmtf": "#BBB4FF", "nmtf": "#CC6677", "deepwalk": "#DDDDAA"},
}
"""They differ in lightness as well as hue, and each method has its own marker too."""
SYMBOLS = {"local": "diamond", "onmtf": "circle", "nmtf": "square", "deepwalk": "triangle-up"}
DASHES = "solid", "dash", "dot", "dashdot", "longdash", "longdashdot"
_HOVER = (
    "<b>%{meta}, %{x} dimensions</b><br>%{customdata[0]:.1f}% of terms captured<br>"
    "%{customdata[1]:.1f}% of axes with terms<br>%{customdata[2]} supported axes<extra></extra>"
)


def sweep_chart(points: pd.DataFrame, style: Style) -> Chart:
    """Draw the shares of axes and of terms against dimensions, with a line for each method."""
    chart = Chart("Annotated axes and captured terms, by dimensions", "", points, style)
    if points.empty:
        return chart.say("No sweep has been run on this network with these terms and settings.")

    chart.caption = "Axes with terms include those at chance level."
    if (points["method"] == "local").any():
        chart.caption += " Local chooses its own number of axes; smaller sizes keep the strongest."
    several, marks = points["dataset"].nunique() > 1, []
    for number, (dataset, table) in enumerate(points.groupby("dataset", sort=False)):
        sizes = suggested(table)
        for method, rows in table.groupby("method", sort=False):
            name = METHODS[str(method)] + f", {capitalised(str(dataset))}" * several
            lines = _lines(
                rows.sort_values("dimensions", kind="stable"),
                name,
                DASHES[number % len(DASHES)],
                style,
            )
            chart.traces += lines
            if size := sizes.get(str(method)):
                marks.append(f"{size} for {name}")
                chart.traces.append(_ring(lines[-1], size, style))
    if marks:
        chart.caption += f" Suggested dimensions: {'; '.join(marks)}. {RULE}"
        chart.traces.append(
            {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "name": SUGGESTED}
            | {"marker": _ring_marker(style.colours.ink, style)}
        )
    _lay_out(chart, int(points["dimensions"].max()))
    return chart


def _lines(rows: pd.DataFrame, name: str, dash: str, style: Style) -> list[Spec]:
    """One method's line in each panel."""
    method = rows["method"].iloc[0]
    colour = COLOURS[style.theme][method]
    return [
        {"type": "scatter", "mode": "lines+markers", "cliponaxis": False}
        | {"x": rows["dimensions"].tolist(), "y": rows[column].tolist()}
        | in_panel(panel)
        | {"name": escape(name), "legendgroup": name, "showlegend": panel == 1}
        | {"line": {"color": colour, "width": style.font / 8, "dash": dash}}
        | {"marker": {"color": colour, "size": style.font / 2.2, "symbol": SYMBOLS[method]}}
        | {"customdata": rows[["terms_pct", "axes_pct", "supported_axes"]].to_numpy().tolist()}
        | {"meta": escape(name), "hovertemplate": _HOVER}
        for panel, column in enumerate(PANELS, 1)
    ]


def _ring(line: Spec, size: int, style: Style) -> Spec:
    return (
        {key: line[key] for key in ("type", "xaxis", "yaxis", "legendgroup", "cliponaxis")}
        | {"mode": "markers", "x": [size], "y": [line["y"][line["x"].index(size)]]}
        | {"marker": _ring_marker(line["line"]["color"], style)}
        | {"showlegend": False, "hoverinfo": "skip"}
    )


def _ring_marker(colour: str, style: Style) -> Spec:
    look = {"symbol": "circle-open", "color": colour, "size": 1.25 * style.font}
    return look | {"line": {"width": style.font / 8}}


def _lay_out(chart: Chart, largest: int) -> None:
    across = titled("Dimensions", range=[0, 1.03 * largest])
    panels = [(across, titled(title, range=[0, 100], dtick=20)) for title in PANELS.values()]
    lay_out_panels(chart, panels, [t["name"] for t in chart.traces if t.get("showlegend", True)])
    chart.layout["legend"] |= {"itemclick": False, "itemdoubleclick": False, "itemsizing": "trace"}

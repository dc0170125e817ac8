import pandas as pd
import pytest

from bioaxes.figures.style import CLASS_COLOURS, Style
from bioaxes.sweep.figure import sweep_chart
from bioaxes.sweep.results import points_for, suggested

NARROW = Style(width=321, height=800, font=9, theme="dark")


@pytest.mark.parametrize(("style", "stacked"), [(Style(), False), (NARROW, True)])
def test_the_panels_fit_their_room_and_hold_each_method(human, style, stacked):
    points = points_for(human)
    figure = sweep_chart(points, style).figure
    assert (figure.layout.width, figure.layout.height <= style.height) == (style.width, True)
    assert (figure.layout.xaxis.domain == figure.layout.xaxis2.domain) == stacked

    for axis, column in ("y", "axes_pct"), ("y2", "terms_pct"):
        lines = [t for t in figure.data if t.yaxis == axis and t.mode == "lines+markers"]
        assert [line.name for line in lines] == ["Local", "ONMTF", "NMTF", "DeepWalk"]
        assert [y for line in lines for y in line.y] == points[column].tolist()
        assert len({line.line.color for line in lines} - set(CLASS_COLOURS.values())) == 4
    rings = [t.x[0] for t in figure.data if t.yaxis == "y2" and t.mode == "markers"]
    assert rings == list(suggested(points).values())


def test_datasets_are_told_apart(human):
    points = points_for(human).query("method == 'onmtf'")
    traces = sweep_chart(pd.concat([points, points.assign(dataset="mouse")]), Style()).traces
    dashes = {trace["name"]: trace["line"]["dash"] for trace in traces if "line" in trace}
    assert dashes == {"ONMTF, Human": "solid", "ONMTF, Mouse": "dash"}


def test_no_points_give_a_message(human):
    figure = sweep_chart(points_for(human).head(0), Style()).figure
    assert not figure.data
    assert "No sweep" in figure.layout.annotations[0].text

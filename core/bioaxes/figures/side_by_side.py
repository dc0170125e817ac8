"""Small plots side by side."""

from bioaxes.figures.chart import PADDING, Chart, Spec


def lay_out_panels(chart: Chart, panels: list[tuple[Spec, Spec]], legend: list[str]) -> None:
    """Give each panel its x and y axis: in a row where there is room, or else in a column.

    The traces of panel n, counted from 1, name the axes `x{n}` and `y{n}`.
    """
    font, count = chart.style.font, len(panels)
    left, right, top, bottom = 4.2 * font, 1.2 * font, font, 3.6 * font
    below = bottom + (chart.legend(legend) if legend else 0)
    width, room = chart.style.width - 2 * PADDING - left - right, chart.room - below - top
    in_a_row = width > 16 * font * count or count == 1
    wanted = max(0.8 * width / count, 14 * font) if in_a_row else 14 * font * count
    height = max(min(room, wanted), 6 * font * (1 if in_a_row else count))
    gap = (left + right) / width if in_a_row else (bottom + top) / height
    step = (1 + gap) / count
    for number, (across, up) in enumerate(panels):
        share = [number * step, min((number + 1) * step - gap, 1)]
        domains = (share, [0, 1]) if in_a_row else ([0, 1], [1 - share[1], 1 - share[0]])
        shared = {"ticks": "outside", "fixedrange": True}
        x, y = {"anchor": f"y{number + 1}", "showline": True}, {"anchor": f"x{number + 1}"}
        chart.layout[f"xaxis{number + 1}"] = shared | x | {"domain": domains[0]} | across
        chart.layout[f"yaxis{number + 1}"] = (
            shared | y | {"domain": domains[1], "showgrid": True} | up
        )
    chart.frame(height, left=left, right=right, top=top, bottom=below)


def titled(text: str, **axis: object) -> Spec:
    return {"title": {"text": text}, **axis}


def in_panel(number: int) -> Spec:
    return {"xaxis": f"x{number}", "yaxis": f"y{number}"}

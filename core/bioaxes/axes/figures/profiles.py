"""A gene or a term over the axes, as bars."""

import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.profiles import GeneProfile, TermProfile
from bioaxes.axes.wording import axis_hovers
from bioaxes.figures.bars import MOST_BARS, Bar, draw_bars
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.wording import capitalised, plural

MOST_NEAR = 8


def gene_bars(profile: GeneProfile, axes: pd.DataFrame, style: Style) -> Chart:
    symbol = profile.gene["symbol"]
    caption = (
        f"The coordinates of {symbol}: first where it is a member, then where it is only near."
    )
    if not profile.axes["member"].any():
        caption = f"{symbol} is a member of no axis. These are the nearest."
    chart = Chart(f"The axes of {symbol}", caption, profile.axes, style)
    is_member, values = profile.axes["member"], profile.axes["coordinate"]
    near = values[~is_member & (values > 0)].head(MOST_NEAR)
    texts = is_member.map({True: "member", False: "near"})
    return _bars(chart, axes, pd.concat([values[is_member], near]), texts, "Coordinate")


def term_bars(profile: TermProfile, axes: pd.DataFrame, style: Style) -> Chart:
    caption = "The term's largest coordinates, and how many of its genes are members of each axis."
    chart = Chart(f"The axes of “{profile.term['name']}”", caption, profile.axes, style)
    rows = profile.axes.head(MOST_BARS)
    values, near = rows["coordinate"], rows["genes"] - rows["members"]
    texts = rows["members"].map(lambda count: plural(count, "member"))
    texts += near.map(lambda count: f", {count} near" * (count > 0))
    if not profile.is_two_sided:
        return _bars(chart, axes, values[values > 0], texts, "Coordinate")
    signed = texts + values.map(lambda value: " (negative)" * (value < 0))
    return _bars(chart, axes, values.abs(), signed, "Size of the coordinate")


def _bars(
    chart: Chart, axes: pd.DataFrame, values: "pd.Series[float]", texts: "pd.Series[str]", unit: str
) -> Chart:
    if values.empty:
        return chart.say("No axis to show.")
    shown, palette = axes.loc[values.index[:MOST_BARS]], chart.style.colours
    bars = [
        Bar(
            f"{axis} {label}",
            values[axis],
            capitalised(verdict),
            hover=hover,
            click={"axis": axis},
            text=texts[axis],
        )
        for (axis, label, verdict), hover in zip(
            shown[["axis", "label", "support"]].to_numpy(), axis_hovers(shown), strict=True
        )
    ]
    fills = palette.accent, palette.highlight, palette.paper, palette.faint
    colours = dict(zip(map(capitalised, support.VERDICTS), fills, strict=True))
    draw_bars(chart, bars, title=unit, colours=colours, label_share=0.48)
    return chart

"""Local against global directions: one small compass for each function."""

import numpy as np
import pandas as pd

from bioaxes.directions.figures import words
from bioaxes.directions.figures.key import leads_to
from bioaxes.directions.figures.stage import Stage
from bioaxes.directions.findings import angles
from bioaxes.directions.region import Region
from bioaxes.directions.settings import LEVEL, Cut, DirectionsView
from bioaxes.errors import SettingError
from bioaxes.figures.chart import PADDING, Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, markup, shortened, wrap
from bioaxes.wording import plural

CELL_WIDTH, DIAL_HEIGHT, NAME_LINES = 13, 7.6, 3
"""A compass's smallest width and height in font sizes, and on a screen the lines for its name."""
ALIKE_DEGREES = 15


def compared(region: Region, cut: Cut) -> pd.DataFrame:
    """Return the functions tested on both scales and significant on either: on both first."""
    terms = region.terms.dropna(subset="turn")
    here, overall = terms[cut] < LEVEL, terms[f"global_{cut}"] < LEVEL
    scale = np.select([here & overall, here], ["both", "local"], "global")
    terms = terms.assign(significant=scale)[here | overall]
    rank = terms["significant"].map({"both": 0, "local": 1, "global": 2})
    return terms.iloc[np.lexsort((np.minimum(terms[cut], terms[f"global_{cut}"]), rank))]


def _distinct(terms: pd.DataFrame, plane: str, chosen: int | None) -> pd.DataFrame:
    """Keep one of each group of terms that point alike both locally and globally.

    Nested sets would otherwise fill the figure. `alike` counts those left out, and the `chosen`
    term comes first.
    """
    whole = terms[[f"global_{axis}" for axis in plane]].set_axis(list(plane), axis=1)
    looks = [angles(table, plane) // ALIKE_DEGREES for table in (terms, whole)]
    groups = terms.groupby([*looks, terms["significant"], terms.index == chosen], sort=False)
    firsts = terms.assign(alike=groups["turn"].transform("size") - 1)[groups.cumcount() == 0]
    return firsts.iloc[np.argsort(firsts.index != chosen, kind="stable")]


def compasses(region: Region, view: DirectionsView, style: Style) -> Chart:
    title = f"Local and global directions{words.where(region)}"
    if not region.name:
        problem = "Choose a region to compare: draw around samples on the map, or use --region."
        raise SettingError(problem, field="region")
    terms = compared(region, view.cut)
    if terms.empty:
        message = f"No function tested on both scales has {words.rule(view.cut)} on either."
        return Chart(title, "", terms, style).say(f"{message} Try p, or a larger region.")
    chosen = region.run.find_term(view.term) if view.term else None
    distinct, font = _distinct(terms, view.plane, chosen), style.smallest_font
    chart = Chart(title, _caption(len(terms), len(terms), view.cut), terms, style)
    width = style.width - 2 * PADDING
    columns = min(max(int(width / (CELL_WIDTH * font)), 1), 7, len(distinct))
    room, lines = width / columns / font - 1, NAME_LINES
    if style.exported:
        first = distinct["name"].head(5 * columns)
        lines = max(len(wrap(words.short_name(name), room)) for name in first)
    least = (DIAL_HEIGHT + lines * LINE_HEIGHT) * font
    rows = max(min(int(chart.room / least), -(-len(distinct) // columns), 5), 1)
    shown = distinct.head(rows * columns)
    chart.caption = _caption(len(shown) + shown["alike"].sum(), len(terms), view.cut)
    cell = np.array([width / columns, min(chart.room / rows, 1.4 * least)])
    radius = (min(cell[0], cell[1] - (lines + 1) * LINE_HEIGHT * font) - 1.5 * font) / 2
    height = rows * cell[1]
    chart.layout |= Stage(width, height, radius, np.zeros(2), 1).axes()
    chart.layout |= {"shapes": [], "annotations": [], "dragmode": False}
    colours = style.colours
    for number, (row, term) in enumerate(zip(shown.index, shown.to_dict("records"), strict=True)):
        line, column = divmod(number, columns)
        centre = [(column + 0.5) * cell[0] - width / 2, height / 2 - line * cell[1] - radius - 4]
        dial = Stage(cell[0], cell[1], radius, np.array(centre), 1)
        chart.layout["shapes"] += dial.circle(colours.faint, 4)
        for prefix, colour in ("global_", colours.muted), ("", colours.accent):
            end = np.array([term[prefix + axis] for axis in view.plane]) * (radius + 3)
            is_sure = term[prefix + view.cut] < LEVEL
            look = (1.8, 1) if is_sure else (0.8, 0.55)
            chart.layout["shapes"].append(dial.arrows(end[None], colour, *look))
        name = shortened(words.short_name(term["name"]), room, lines)
        scales = f"{words.CUTS[view.cut]} in all samples: {words.small(term[f'global_{view.cut}'])}"
        alike = f" (and {term['alike']} alike)" if term["alike"] else ""
        chart.layout["annotations"].append(
            {"text": f"<b>{term['turn']:.0f}°</b>{alike}<br>{markup(name)}", "showarrow": False}
            | {"font": {"size": font, "color": colours.highlight if row == chosen else colours.ink}}
            | {**dial.at(np.array([0, -radius - 2])), "xanchor": "center", "yanchor": "top"}
            | leads_to(f"{words.term_hover(term)}<br>{scales}", **words.choosing(term["term"]))
        )
    chart.frame(height)
    return chart


def _caption(shown: int, every: int, cut: Cut) -> str:
    return (
        f"Purple: in the region. Grey: in all samples. Thick: {words.rule(cut)}. Below: the angle "
        f"between them. {shown} of {plural(every, 'function')}: first those significant on both "
        "scales, then only in the region, then only in all samples."
    )

"""Every axis of one condition, by how far it moved and how surely."""

import numpy as np
import pandas as pd

from bioaxes.axes.experiment.conditions import Condition
from bioaxes.axes.experiment.figures.marks import LEGEND, colour_of, effects, pointer
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.axes.experiment.testing import FEWEST_MEASURED, HIT_Q
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, abbreviated, ems, markup, shortened

MOST_LABELS = 16
NO_HIT = "Not a hit"


def volcano(found: Enrichment, condition: Condition, style: Style) -> Chart:
    axes = found.axes[found.axes["condition"] == condition.name]
    axes = axes[(axes["size"] >= FEWEST_MEASURED) & ~(axes["fold"] <= 1)]
    caption = f"Each dot is an axis, coloured if it is a hit at q ≤ {HIT_Q}. "
    x, unit = effects(axes, condition)
    if condition.listed is None:
        caption += "A score of 1 is the ranking's 84th percentile."
    else:
        caption += "Only those with more of the list's genes than expected are drawn."
        caption += " On the left, of the genes that went down." * condition.given.has_sides
    chart = Chart(found.titled("Volcano of axes", condition), caption, axes, style)
    if axes.empty:
        return chart.say("No axis has more of these genes than expected.")

    axes = axes.assign(x=x, y=-np.log10(axes["p"]))
    kinds = axes["direction"].map(LEGEND).where(axes["q"] <= HIT_Q, NO_HIT)
    colours = {NO_HIT: style.colours.faint} | {n: colour_of(s, style) for s, n in LEGEND.items()}
    names = [name for name in colours if (kinds == name).any()]
    for name in names:
        own = axes[kinds == name]
        marker = {"color": colours[name], "size": 4.5 if name == NO_HIT else 7.5}
        chart.traces.append(
            {"type": "scatter", "mode": "markers", "name": name, "marker": marker}
            | {"x": own["x"].round(3).tolist(), "y": own["y"].round(3).tolist()}
            | pointer(own)
        )
    font = style.font
    left, bottom = 3.6 * font, chart.legend(names) + 2 * font * LINE_HEIGHT + 10
    width = style.width - 2 * PADDING - left
    height = min(chart.room - bottom, 1.35 * width)
    reach, highest = 1.12 * max(axes["x"].abs().max(), 0.5), 1.1 * max(axes["y"].max(), 2)
    lowest = -reach if (axes["x"] < 0).any() else 0
    frame = {"fixedrange": True, "showline": True, "ticks": "outside"}
    chart.layout["xaxis"] = frame | {"title": {"text": unit}, "range": [lowest, reach]}
    chart.layout["yaxis"] = frame | {"title": {"text": "−log₁₀ p"}, "range": [0, highest]}
    hits = axes[axes["q"] <= HIT_Q]
    hits = hits.assign(
        across=(hits["x"] - lowest) / (reach - lowest) * width, up=hits["y"] / highest * height
    )
    chart.layout["annotations"] = _labels(hits, width, height, style)
    chart.frame(height, left=left, bottom=bottom)
    return chart


def _labels(hits: pd.DataFrame, width: float, height: float, style: Style) -> list[Spec]:
    """Name the best hits, each beside its dot where it covers no label and no other hit."""
    font, labels = style.smallest_font, list[Spec]()
    taken = hits[["across", "across", "up", "up"]].to_numpy() + np.array([-3, 3, -3, 3])
    for hit in hits[hits["group"] == hits.index][: 3 * MOST_LABELS].to_dict("records"):
        lines = shortened(abbreviated(hit["label"]), 14, 2)
        wide, high = max(map(ems, lines)) * font + 2, len(lines) * font * LINE_HEIGHT
        aside, above = wide / 2 + 6, high / 2 + 5
        for right, up in (aside, 0), (-aside, 0), (0, above), (aside, above), (-aside, above):
            x, y = hit["across"] + right, hit["up"] + up
            box = np.array([x - wide / 2, x + wide / 2, y - high / 2, y + high / 2])
            covers = (taken[:, ::2] < box[1::2]) & (taken[:, 1::2] > box[::2])
            if box[0] > 0 and box[1] < width and box[3] < height and not covers.all(axis=1).any():
                taken = np.vstack([taken, box])
                labels.append(
                    {"text": markup(lines), "font": {"size": font}, "showarrow": False}
                    | {"x": hit["x"], "y": hit["y"], "xshift": right, "yshift": up, "borderpad": 0}
                    | {"align": "left" if right > 0 else "right" if right else "center"}
                )
                break
    return labels[:MOST_LABELS]

"""Two runs' axes: the flow from one to the other, and the matches beside chance."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, incidence
from bioaxes.axes import support
from bioaxes.axes.comparison import MATCH, MERGE, SPLIT, Comparison
from bioaxes.axes.shared_vectors import SHUFFLES
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, clickable, strokes
from bioaxes.figures.side_by_side import lay_out_panels, titled
from bioaxes.figures.style import Style
from bioaxes.figures.text import escape, markup, shortened
from bioaxes.wording import capitalised, plural

_CURVE = (1 - np.cos(np.linspace(0, np.pi, 17))) / 2
_EDGES = np.linspace(0, 1, 21)


def flow(found: Comparison, style: Style, relation: str = "all", axis: int | None = None) -> Chart:
    """Draw as many links as fit, those of supported and similar axes first, or of `axis` first."""
    title = f"{found.first.name} against {found.second.name}"
    chart = Chart(title, "", found.chosen(relation), style)
    links = chart.table.dropna(subset=["axis", "other_axis"])
    if links.empty:
        return chart.say("No links to draw. The table lists the axes that are in only one run.")
    colours = {MATCH: style.colours.scale[2], SPLIT: style.colours.highlight}
    colours[MERGE] = style.colours.muted
    font, width = style.smallest_font, style.width - 2 * PADDING
    chart.caption = f"A band's width is the similarity of two axes' {found.by}. "
    below, top = chart.legend([capitalised(name) for name in colours]), 2.2 * font
    row = 2.8 * font
    shown = _families(found, links, axis, int(max((chart.room - below - top) // row - 1, 2)))
    if len(shown) < len(links):
        chart.caption += f"The first {len(shown)} of {plural(len(links), 'link')} are drawn."
    left, right = 0.41 * width, 0.59 * width
    height = float(shown[["row", "other_row"]].to_numpy().max() + 1) * row
    notes = []
    sides = ("", found.first, left, "right"), ("other_", found.second, right, "left")
    for side, run, x, anchor in sides:
        place = {
            "x": x + (4 if side else -4),
            "xanchor": anchor,
            "align": anchor,
            "showarrow": False,
        }
        name = markup(shortened(run.name, left / font / 1.15 - 1, 1))
        notes.append(
            place | {"text": name, "y": -1.1 * font, "font": {"size": font, "weight": 700}}
        )
        for link in shown.drop_duplicates(f"{side}axis").to_dict("records"):
            text = shortened(f"{link[f'{side}axis']} {link[f'{side}label']}", left / font - 1, 2)
            is_weak = link[f"{side}support"] != support.SUPPORTED
            look = {"size": font, "color": style.colours.muted if is_weak else style.colours.ink}
            look |= {"weight": 700} if link["axis"] == axis else {}
            y = (link[f"{side}row"] + 0.5) * row
            label = {"text": markup(text), "y": y, "font": look}
            notes.append(place | label | clickable(query={"axis": int(link["axis"])}))
    for name, colour in colours.items():
        if len(own := shown[shown["relation"] == name]):
            chart.traces += _bands(own, name, colour, (left, right), row, found.by)
    chart.layout["annotations"] = notes
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [0, width]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [height, -top]}
    chart.frame(height + top, bottom=below)
    return chart


def _families(found: Comparison, links: pd.DataFrame, axis: int | None, rows: int) -> pd.DataFrame:
    """Give each axis a row, placing the links that share an axis next to each other."""
    from scipy.sparse.csgraph import connected_components

    count = len(found.first.axes)
    own, other = links["axis"].to_numpy(int), links["other_axis"].to_numpy(int) + count
    size = count + len(found.second.axes)
    family = connected_components(incidence(own, other, (size, size)), directed=False)[1][own]
    order = np.lexsort((links["support"].to_numpy() != support.SUPPORTED, own != axis))
    parts, used = list[pd.DataFrame](), 0
    for number in pd.unique(family[order]):
        part = links[family == number].head(rows)
        places = {f"{side}row": pd.factorize(part[f"{side}axis"])[0] for side in ("", "other_")}
        needed = max(int(place.max()) for place in places.values()) + 1
        if used + needed > rows:
            break
        centred = {name: at + used + (needed - 1 - at.max()) / 2 for name, at in places.items()}
        parts.append(part.assign(**centred))
        used += needed
    return pd.concat(parts)


def _bands(
    links: pd.DataFrame, name: str, colour: str, ends: tuple[float, float], row: float, by: str
) -> list[Spec]:
    starts, stops = ((links[[f"{side}row"]].to_numpy() + 0.5) * row for side in ("", "other_"))
    middle, half = starts + (stops - starts) * _CURVE, 0.4 * row * links[["similarity"]].to_numpy()
    across = np.tile(np.linspace(*ends, len(_CURVE)), (len(links), 1))

    def outline(there: Array, back: Array) -> list[float | None]:
        return strokes(np.hstack([there, back[:, ::-1]]))

    hovers = [
        f"{escape(label)}<br>{escape(other)}<br>similarity {similarity:.2f}; shared {by}: {shared}"
        for label, other, similarity, shared in links[
            ["label", "other_label", "similarity", "shared"]
        ].to_numpy()
    ]
    return [
        {"type": "scatter", "mode": "none", "fill": "toself", "fillcolor": colour, "opacity": 0.75}
        | {"x": outline(across, across), "y": outline(middle - half, middle + half)}
        | {"name": capitalised(name), "hoverinfo": "skip"},
        {"type": "scatter", "mode": "markers", "showlegend": False, "hoverinfo": "text"}
        | {"x": across[:, 8].tolist(), "y": middle[:, 8].tolist(), "hovertext": hovers}
        | {"marker": {"size": row, "opacity": 0}}
        | {"customdata": [{"query": {"axis": axis}} for axis in links["axis"].tolist()]},
    ]


def beside_chance(found: Comparison, style: Style) -> Chart:
    """Draw each axis's best similarity, with real and with shuffled genes."""
    caption = (
        f"Median {np.median(found.best):.2f}, against {np.median(found.chance):.2f} in "
        f"{SHUFFLES} shuffles of the second run's genes."
    )
    counts = {
        "Real": np.histogram(found.best, _EDGES)[0],
        "Shuffled": np.histogram(found.chance, _EDGES)[0] / SHUFFLES,
    }
    table = pd.DataFrame({"from": _EDGES[:-1], "to": _EDGES[1:]} | counts).rename(columns=str.lower)
    chart = Chart("Best matches beside chance", caption, table, style)
    colours = style.colours.accent, style.colours.faint
    for (name, values), colour in zip(counts.items(), colours, strict=True):
        chart.traces.append(
            {"type": "bar", "name": name, "marker": {"color": colour}, "y": values.tolist()}
            | {"x": (_EDGES[1:] - 0.025).round(3).tolist()}
            | {"hovertemplate": "%{y:.3~g} axes<extra></extra>"}
        )
    across = titled(f"Similarity of {found.by} to the nearest axis", range=[0, 1])
    lay_out_panels(chart, [(across, titled("Axes", nticks=4))], list(counts))
    return chart

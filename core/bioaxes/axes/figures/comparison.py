"""Two runs' axes: the flow from one to the other, and the matches beside chance."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, incidence
from bioaxes.axes import support
from bioaxes.axes.comparison import MATCH, MERGE, NESTED, NOUNS, SPLIT, Comparison
from bioaxes.axes.shared_vectors import SHUFFLES
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, clickable, strokes
from bioaxes.figures.side_by_side import lay_out_panels, titled
from bioaxes.figures.style import Style
from bioaxes.figures.text import escape, markup, shortened
from bioaxes.wording import capitalised, plural

_CURVE = (1 - np.cos(np.linspace(0, np.pi, 17))) / 2
_ENDS = ["axis", "other_axis"]
_EDGES = np.linspace(0, 1, 21)


def flow(
    found: Comparison,
    style: Style,
    relation: str = "all",
    axis: int | None = None,
    other_axis: int | None = None,
) -> Chart:
    """Draw as many links as fit: the given axis's first, then those of supported, similar axes."""
    title = f"{found.first.name} against {found.second.name}"
    chart = Chart(title, "", found.chosen(relation), style)
    links = chart.table.dropna(subset=["axis", "other_axis"])
    if links.empty:
        return chart.say("No links to draw. The table lists the axes that are in only one run.")
    colours = {MATCH: style.colours.scale[3], NESTED: style.colours.scale[1]}
    colours |= {SPLIT: style.colours.highlight, MERGE: style.colours.muted}
    asked = {"other_axis": other_axis} if axis is None else {"axis": axis}
    links = links.assign(is_asked=links[[*asked]].isin([*asked.values()]).any(axis=1))
    count = len(links)
    if relation == "all":  # Nested links would repeat each machine at every scale.
        links = links[(links["relation"] != NESTED) | links["is_asked"]]
    font, width = style.smallest_font, style.width - 2 * PADDING
    chart.caption = f"A band's width is the similarity of two axes, by {NOUNS[found.by]}. "
    below, top = chart.legend([capitalised(name) for name in colours]), 2.2 * font
    row = 2.8 * font
    shown = _families(found, links, int(max((chart.room - below - top) // row - 1, 2)))
    if len(shown) < count:
        chart.caption += f"{len(shown)} of {plural(count, 'link')} are drawn."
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
            look |= {"weight": 700} if link["is_asked"] else {}
            y = (link[f"{side}row"] + 0.5) * row
            label = {"text": markup(text), "y": y, "font": look}
            notes.append(place | label | clickable(query={end: int(link[end]) for end in _ENDS}))
    for name, colour in colours.items():
        if len(own := shown[shown["relation"] == name]):
            chart.traces += _bands(own, name, colour, (left, right), row, NOUNS[found.by])
    chart.layout["annotations"] = notes
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [0, width]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [height, -top]}
    chart.frame(height + top, bottom=below)
    return chart


def _families(found: Comparison, links: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Give each axis a row, placing the links that share an axis next to each other."""
    from scipy.sparse.csgraph import connected_components

    count = len(found.first.axes)
    own, other = links["axis"].to_numpy(int), links["other_axis"].to_numpy(int) + count
    size = count + len(found.second.axes)
    family = connected_components(incidence(own, other, (size, size)), directed=False)[1][own]
    order = np.lexsort((links["support"].to_numpy() != support.SUPPORTED, ~links["is_asked"]))
    parts, used = list[pd.DataFrame](), 0
    for number in pd.unique(family[order]):
        part = links.iloc[order[family[order] == number][:rows]]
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
        | {"customdata": [{"query": ends} for ends in links[_ENDS].to_dict("records")]},
    ]


def beside_chance(found: Comparison, style: Style) -> Chart:
    """Draw each axis's best similarity, with real and with shuffled genes."""
    real, shuffled = found.best[found.best > 0], found.chance[found.chance > 0]
    weakest = found.weakest
    caption = (
        f"Of {len(found.best):,} axes, {(real >= weakest).sum():,} reach {weakest}, against "
        f"{(shuffled >= weakest).sum() / SHUFFLES:.1f} in a shuffle of the second run's genes "
        f"(mean of {SHUFFLES}). The {len(found.best) - len(real):,} at 0 are not drawn."
    )
    counts = {
        "Real": np.histogram(real, _EDGES)[0],
        "Shuffled": np.histogram(shuffled, _EDGES)[0] / SHUFFLES,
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
    across = titled(f"Similarity to the nearest axis, by {NOUNS[found.by]}", range=[0, 1])
    lay_out_panels(chart, [(across, titled("Axes", nticks=4))], list(counts))
    return chart

"""The colours of the axes on the map of the cell, and which of them are lit."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.figures.axis_dots import fills_of, kinds_of, legend_of
from bioaxes.axes.map_view.finding import find_on_map
from bioaxes.axes.map_view.values import own_values
from bioaxes.axes.settings import AxesView
from bioaxes.figures.style import DIVERGING, Style
from bioaxes.wording import capitalised, plural

SOFT, NAMED_VALUES = 0.3, 12
TITLES = {"age": "Age", "class": "Class of the terms"}


@dataclass(frozen=True)
class Paint:
    fills: "pd.Series[str]"
    """By axis."""
    legend: dict[str, str]
    """Each entry's colour."""
    title: str = ""
    gene_fills: "pd.Series[str] | None" = None
    """By gene, if members have colours of their own."""
    lit: "pd.Series[str] | None" = None
    """The names of the axes that matter most, the strongest first."""
    fades: bool = False
    """Whether those are ringed, and the others fade."""
    genes: Collection[int] = ()
    """The members that are lit."""
    remark: str = ""
    """A sentence for the caption."""
    values: "pd.Series[float] | None" = None


def paint_view(atlas: Atlas, view: AxesView, style: Style) -> Paint:
    """Colour the map as the user chose, and light up what they search for."""
    if view.colour == "values" or (view.values and "colour" not in view.model_fields_set):
        given = own_values(atlas, view.values, view.column, view.condition)
        paint = paint_values(atlas, given.of_axes, given.title, style, given.of_genes)
        strongest = given.of_axes.abs().round(9).nlargest(NAMED_VALUES).index
        paint = replace(paint, remark=given.remark, lit=atlas.axes["label"][strongest])
    else:
        kinds, fills = kinds_of(atlas.axes, view.colour), fills_of(style)
        if view.colour in TITLES:  # Names must stay legible on these strong colours.
            fills = {kind: mixed(fill, style.colours.paper, SOFT) for kind, fill in fills.items()}
        legend = {capitalised(kind): fills[kind] for kind in legend_of(kinds)}
        paint = Paint(kinds.map(fills), legend, TITLES.get(view.colour, ""))
    if not view.highlight.strip():
        return paint
    axes, genes = find_on_map(atlas, view.highlight)
    found = f"Ringed: {plural(len(axes), 'axis', 'axes')} found by “{view.highlight[:60]}”."
    lit, remark = atlas.axes["label"][axes], f"{paint.remark} {found}".strip()
    return replace(paint, lit=lit, fades=True, genes=genes.tolist(), remark=remark)


def paint_hits(atlas: Atlas, hits: pd.Series, title: str, style: Style) -> Paint:
    """Paint some axes, the strongest first: by their numbers, or all alike under their names."""
    if len(hits) and pd.api.types.is_numeric_dtype(hits):
        return replace(paint_values(atlas, hits, title, style), lit=atlas.axes["label"][hits.index])
    legend = {"The list loads on it": style.colours.highlight, "Other axes": _blank(style)}
    fills = np.where(atlas.axes.index.isin(hits.index), *legend.values())
    return Paint(pd.Series(fills, atlas.axes.index, "str"), legend, title, lit=hits)


def paint_values(
    atlas: Atlas,
    values: "pd.Series[float]",
    title: str,
    style: Style,
    of_genes: "pd.Series[float] | None" = None,
) -> Paint:
    """Paint axes on one scale with their genes. With both signs, it runs from blue to red."""
    known = values[np.isfinite(values)].to_numpy(float)
    low, high = np.quantile(known, [0.005, 0.995], method="nearest") if len(known) else (0, 1)
    if (known < 0).any():
        reach = _rounded(max(-low, high, -known.min() / 4))
        stops, scale = np.linspace(-reach, reach, 5), list(DIVERGING[style.theme])
    else:
        stops = np.linspace(0 if low < high / 2 else _rounded(low, np.floor), _rounded(high), 5)
        stops += np.arange(5) * (stops[0] == stops[-1])
        scale = list(style.colours.scale)
    ramp = [mixed(*pair, step / 10) for pair in pairwise(scale) for step in range(10)]
    ramp += [scale[-1], _blank(style)]

    def coloured(numbers: "pd.Series[float]") -> "pd.Series[str]":
        steps = np.interp(numbers.to_numpy(float), stops[[0, -1]], [0, 40]).round()
        return pd.Series(np.array(ramp)[np.nan_to_num(steps, nan=41).astype(int)], numbers.index)

    entries = [f"{stop:.3g}".replace("-", "−") for stop in stops]
    entries[0] = "≤ " * bool(stops[0]) + entries[0]
    entries[-1] = f"≥ {entries[-1]}"
    legend = dict(zip([*entries, "No value"], [*scale, _blank(style)], strict=True))
    genes = None if of_genes is None else coloured(of_genes)
    return Paint(coloured(values.reindex(atlas.axes.index)), legend, title, genes, values=values)


def _rounded(value: float, way: np.ufunc = np.ceil) -> float:
    """Round a positive number to one digit."""
    unit = 10 ** np.floor(np.log10(value)) if value > 0 else 1
    return float(way(round(value / unit, 6)) * unit)


def mixed(first: str, second: str, share: float) -> str:
    """Mix this share of the second #rrggbb colour into the first."""
    parts = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(own + share * (other - own)) for own, other in parts).hex()


def _blank(style: Style) -> str:
    return mixed(style.colours.faint, style.colours.paper, 0.25)

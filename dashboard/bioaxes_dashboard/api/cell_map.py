"""What cell_map.js draws."""

from typing import Any

import pandas as pd
from flask import Blueprint, Response, request
from plotly.io.json import to_json_plotly

from bioaxes.axes.figures import map_names
from bioaxes.axes.figures.map_paint import paint_view
from bioaxes.axes.figures.map_scene import scene
from bioaxes.axes.figures.theme_map import DOT_RADIUS, HALO, caption
from bioaxes.axes.map_view.window import Window, whole_map
from bioaxes.axes.settings import AxesView
from bioaxes.figures.style import FONT, Style
from bioaxes.figures.text import LINE_HEIGHT
from bioaxes_dashboard.state import Place

routes = Blueprint("cell_map", __name__)

_LOOK = {
    "dotsFrom": map_names.DOTS_FROM,
    "genesFrom": map_names.GENES_FROM,
    "geneFont": map_names.GENE_FONT,
    "dotRadius": DOT_RADIUS,
    "halo": HALO,
    "noteFont": map_names.NOTE_FONT,
    "lineHeight": LINE_HEIGHT,
    "family": FONT,
}


@routes.post("/map")
def send() -> Response:
    asked: Any = request.get_json(force=True)
    return Response(to_json_plotly(scene_in(Place(**asked))), mimetype="application/json")


def scene_in(place: Place) -> dict[str, Any]:
    atlas, style = place.atlas, Style(theme=place.theme)
    paint = paint_view(atlas, place.view(AxesView), style)
    whole, layout = scene(atlas, paint, style), atlas.map_layout
    windows = {
        parameter: [list(Window.around(circle[None])) for circle in layout[level]]
        for parameter, level in (("compartment", "compartments"), ("theme_number", "systems"))
    }
    return {
        "circles": _columns(whole.circles.drop(columns=["brief", "share", "parent", "depth"])),
        "dots": _columns(whole.dots.drop(columns="gene")),
        "names": _columns(whole.names.round(4)),
        "windows": windows | {"whole": list(whole_map(atlas))},
        "legend": {"title": paint.title, "entries": list(paint.legend.items())},
        "caption": caption(atlas, paint),
        "look": _LOOK | style.colours._asdict(),
    }


def _columns(table: pd.DataFrame) -> dict[str, list[Any]]:
    return {name: table[name].tolist() for name in table.columns}

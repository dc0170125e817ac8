"""The figure in one slot of a page, drawn to the size that the browser measured."""

from dataclasses import replace
from typing import Any

import pandas as pd
from flask import Blueprint, Response, request
from plotly.io.json import to_json_plotly

from bioaxes.errors import BioaxesError
from bioaxes.export.items import find_item
from bioaxes.export.saving import Export
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

UNLIMITED_HEIGHT = 16_000

routes = Blueprint("slots", __name__)


@routes.post("/slots/<slot>")
def fill(slot: str) -> Response:
    asked: Any = request.get_json(force=True)
    place = Place(**asked["place"])
    style = Style(
        width=min(max(int(asked["width"]), 240), 4000),
        height=min(max(int(asked["height"]), 160), 4000),
        theme=place.theme,
        titled=False,
    )
    chart = chart_in(slot, place, style)
    answer = {"spec": chart.spec, "caption": chart.caption} if chart else {}
    return Response(to_json_plotly(answer), mimetype="application/json")


def chart_in(slot: str, place: Place, style: Style) -> Chart | None:
    chooser = getattr(PAGES.get(place.page), "FIGURES", {}).get(slot, lambda _: (slot, {}))
    try:
        if (choice := chooser(place)) is None:
            return None
        item, changes = choice
        if place.names == "all" and find_item(place.lens, item).tall:
            style = replace(style, height=UNLIMITED_HEIGHT)
        return Export(place.shown, item, place.query | changes).chart(style)
    except BioaxesError as error:
        return Chart("", "", pd.DataFrame(), style).say(for_form(str(error), place.page))

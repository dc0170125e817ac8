"""What the address asks the page to show."""

from dataclasses import dataclass

from bioaxes.directions.region import Region
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import DirectionsView
from bioaxes.errors import SettingError
from bioaxes_dashboard.components.figure import Choice
from bioaxes_dashboard.state import Place

SLOT = "directions"
FIGURES = {
    "map": "Functions",
    "ring": "Genes",
    "heatmap": "Heatmap",
    "correlation": "Correlation",
    "comparison": "Local vs global",
}


def figure_of(place: Place) -> str:
    wanted = str(place.query.get("figure"))
    return wanted if wanted in FIGURES else "map"


def choose_figure(place: Place) -> Choice:
    """A mistyped gene or too small a region is reported beside the figure, which can stay."""
    run, changes = place.open(Directions), {}
    for name, find in ("gene", run.find_gene), ("region", run.region):
        try:
            if wanted := place.query.get(name):
                find(wanted)
        except SettingError:
            changes[name] = ""
    return figure_of(place), changes


@dataclass(frozen=True)
class Shown:
    place: Place
    view: DirectionsView
    region: Region

    @classmethod
    def at(cls, place: Place) -> "Shown":
        """Waits while a new region is interpreted."""
        view = place.view(DirectionsView)
        return cls(place, view, place.open(Directions).region(view.region))

"""What the address asks the page to show."""

from dataclasses import dataclass

from bioaxes.directions.region import Region
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import DirectionsView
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

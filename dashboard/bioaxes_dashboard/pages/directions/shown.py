"""What the address asks the page to show."""

from collections.abc import Callable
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


def bad_gene(place: Place) -> dict[str, str]:
    """Return `{'gene': ''}` if the URL's gene is unknown, so that the figure is still drawn."""
    return _refused(place, "gene", place.open(Directions).find_gene)


def choose_figure(place: Place) -> Choice:
    too_small = _refused(place, "region", place.open(Directions).region)
    return figure_of(place), bad_gene(place) | too_small


def _refused(place: Place, name: str, find: Callable[[str], object]) -> dict[str, str]:
    try:
        if wanted := place.query.get(name):
            find(wanted)
    except SettingError:
        return {name: ""}
    return {}


@dataclass(frozen=True)
class Shown:
    place: Place
    view: DirectionsView
    region: Region

    @classmethod
    def at(cls, place: Place) -> "Shown":
        """Read the view. This blocks until a newly drawn region has been interpreted."""
        view = place.view(DirectionsView)
        return cls(place, view, place.open(Directions).region(view.region))

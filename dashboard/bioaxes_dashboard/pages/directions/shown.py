"""What the address asks the page to show."""

from collections.abc import Callable
from dataclasses import dataclass

from bioaxes.directions.apart import Apart
from bioaxes.directions.region import Region
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import DirectionsView
from bioaxes.errors import SettingError
from bioaxes_dashboard.components.figure import Choice
from bioaxes_dashboard.state import Place

SLOT = "directions"
FIGURES = {
    "map": "Functions",
    "apart": "What sets apart",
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
    run, figure = place.open(Directions), figure_of(place)
    interpret = (lambda text: run.apart(region=text)) if figure == "apart" else run.region
    return figure, bad_gene(place) | _refused(place, "region", interpret)


def is_ready(place: Place) -> bool:
    """Tell whether the view needs no computing."""
    run, region = place.open(Directions), place.query.get("region", "")
    if figure_of(place) == "apart":
        return run.knows_apart(place.query.get("label", ""), region)
    return run.knows_region(region)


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
    """All samples, if `apart` is shown."""
    apart: Apart | None = None

    @classmethod
    def at(cls, place: Place) -> "Shown":
        """Read the view. This blocks until a newly drawn region has been interpreted."""
        view, run = place.view(DirectionsView), place.open(Directions)
        if figure_of(place) != "apart":
            return cls(place, view, run.region(view.region))
        found = run.apart(view.label, region=view.region, atlas=view.atlas)
        return cls(place, view, run.whole, found)

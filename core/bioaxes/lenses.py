"""One record for each lens: all that the shared packages know of it.

Its parts are named as 'module:name', and imported only when used, to keep `bioaxes --help` quick.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Literal

from bioaxes.settings import Settings

LensName = Literal["axes", "directions", "facets", "similarity"]


@dataclass(frozen=True)
class Lens:
    result: str
    """The subclass of `Result` that opens its runs."""
    view: str
    """The settings that choose what its figures and tables show."""
    items: tuple[str, ...]
    """Dictionaries of what it can export. The very first item is the usual one."""
    commands: tuple[str, ...]
    """Lists of its click commands."""
    precompute: str
    """The function that rebuilds its shipped runs."""
    in_file_names: tuple[str, ...] = ()
    """The view's numbers that an exported file is named by."""


LENSES: dict[LensName, Lens] = {
    "axes": Lens(
        result="bioaxes.axes.atlas:Atlas",
        view="bioaxes.axes.settings:AxesView",
        items=(
            "bioaxes.axes.export.items:ITEMS",
            "bioaxes.axes.experiment.items:ITEMS",
            "bioaxes.sweep.items:ITEMS",
        ),
        commands=(
            "bioaxes.axes.commands:COMMANDS",
            "bioaxes.axes.experiment.commands:COMMANDS",
            "bioaxes.sweep.commands:COMMANDS",
        ),
        precompute="bioaxes.axes.shipped:precompute",
        in_file_names=("axis",),
    ),
    "directions": Lens(
        result="bioaxes.directions.result:Directions",
        view="bioaxes.directions.settings:DirectionsView",
        items=("bioaxes.directions.items:ITEMS",),
        commands=("bioaxes.directions.commands:COMMANDS",),
        precompute="bioaxes.directions.running:precompute",
    ),
    "facets": Lens(
        result="bioaxes.facets.result:Facets",
        view="bioaxes.facets.settings:FacetsView",
        items=("bioaxes.facets.items:ITEMS",),
        commands=("bioaxes.facets.commands:COMMANDS",),
        precompute="bioaxes.facets.running:precompute",
        in_file_names=("facet", "module", "axis"),
    ),
    "similarity": Lens(
        result="bioaxes.similarity.result:Similarity",
        view="bioaxes.similarity.settings:SimilarityView",
        items=("bioaxes.similarity.items:ITEMS",),
        commands=("bioaxes.similarity.commands:COMMANDS",),
        precompute="bioaxes.similarity.running:precompute",
        in_file_names=("axis",),
    ),
}


def view_model(lens: LensName) -> type[Settings]:
    model: type[Settings] = resolve_name(LENSES[lens].view)
    return model

"""The one look of all figures."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

AGE_COLOURS = {
    "prokaryotes": "#0072B2",
    "eukaryotes": "#009E73",
    "plants": "#8C6D31",
    "fungi": "#CC79A7",
    "animals": "#56B4E9",
    "insects": "#D4C520",
    "vertebrates": "#E69F00",
    "mammals": "#D55E00",
    "unknown": "#8A94A3",
}
"""The ages from the oldest. Their colours follow Okabe and Ito's colour-blind-safe set."""

CLASS_COLOURS = {
    name: AGE_COLOURS[name] for name in ("prokaryotes", "eukaryotes", "vertebrates", "unknown")
}
"""The paper's classes, by where terms are annotated."""

DIVERGING = {
    "light": ("#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"),
    "dark": ("#8cc4f2", "#33638f", "#212533", "#a04a44", "#ffab8f"),
}
"""From far below zero to far above it."""

CONFIG = {"showSendToCloud": False, "displaylogo": False}


class Palette(NamedTuple):
    paper: str
    ink: str
    muted: str
    faint: str
    grid: str
    accent: str
    highlight: str
    scale: tuple[str, ...]
    """From a value of 0 to a value of 1."""


PALETTES = {
    "light": Palette(
        paper="#ffffff",
        ink="#1c2430",
        muted="#5b6675",
        faint="#c5ccd6",
        grid="#e8ebf0",
        accent="#5146c4",
        highlight="#c2185b",
        scale=("#f6f6fc", "#cdcdf0", "#9591de", "#5a4fc0", "#261a70"),
    ),
    "dark": Palette(
        paper="#1a1e27",
        ink="#e4e8ef",
        muted="#a0aab9",
        faint="#4b5464",
        grid="#2b313d",
        accent="#a59dff",
        highlight="#ff8ab8",
        scale=("#212533", "#36366e", "#5d55b8", "#a199f0", "#ece9ff"),
    ),
}


@dataclass(frozen=True)
class Style:
    """Where a figure will be seen. Sizes are in pixels, at 96 to the inch."""

    width: int = 700
    height: int = 520
    """The most that is available; a figure takes less if it needs less."""
    theme: Literal["light", "dark"] = "light"
    font: float = 12
    smallest_font: float = 10.5
    titled: bool = True
    """Whether the figure carries its own title and caption, as it must outside the dashboard."""
    captioned: bool = True
    """Whether a titled figure carries its caption too."""
    exported: bool = False
    """Whether it leaves the dashboard, where no click can undo a highlight."""
    stretch: float = 1.9
    """How many times taller than wide a matrix may grow, to name more of its rows."""
    vector: bool = False
    """Draw heatmap cells as shapes: Plotly would embed them as a bitmap even in an SVG."""

    @property
    def colours(self) -> Palette:
        return PALETTES[self.theme]

    def template(self) -> dict[str, Any]:
        colours = self.colours
        axis = {
            "gridcolor": colours.grid,
            "linecolor": colours.faint,
            "tickcolor": colours.faint,
            "showgrid": False,
            "zeroline": False,
            "ticklen": 4,
            "title": {"standoff": 6, "font": {"size": self.font}},
        }
        return {
            "layout": {
                "font": {"family": FONT, "size": self.font, "color": colours.ink},
                "paper_bgcolor": colours.paper,
                "plot_bgcolor": colours.paper,
                "hovermode": "closest",
                "hoverlabel": {
                    "align": "left",
                    "bgcolor": colours.paper,
                    "bordercolor": colours.faint,
                    "font": {"family": FONT, "size": 12, "color": colours.ink},
                },
                "modebar": {"bgcolor": colours.paper, "color": colours.muted},
                "xaxis": axis,
                "yaxis": axis,
            }
        }

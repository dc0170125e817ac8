"""Which figure to draw."""

from typing import Literal

from pydantic import Field

from bioaxes.settings import Settings


class FigureChoice(Settings):
    figure: Literal[
        "heatmap",
        "network",
        "taxa",
        "pair",
        "map",
        "conservation",
        "matrix",
        "comparison",
        "degrees",
        "sweep",
    ] = Field("heatmap", description="The first four show one axis; the others, the whole run.")
    axis: int | None = Field(None, ge=0, description="The axis to show.")
    highlight: str = Field(
        "",
        description="A keyword, term ID or gene to light up; for a pair, two term IDs and a comma.",
    )
    show: Literal["supported", "all"] = Field(
        "supported", description="Whether conservation figures include chance-level axes."
    )

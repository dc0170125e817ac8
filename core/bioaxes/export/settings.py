"""What can be exported, and in which formats."""

from typing import Literal, Self

from pydantic import Field

from bioaxes.errors import SettingError
from bioaxes.settings import Settings

_FIGURE = "svg", "png", "pdf", "html", "tsv", "xlsx"
_TABLE = "tsv", "xlsx"
FORMATS = {
    "report": ("html",),
    "heatmap": _FIGURE,
    "network": (*_FIGURE, "graphml"),
    "taxa": _FIGURE,
    "pair": _FIGURE,
    "map": _FIGURE,
    "conservation": _FIGURE,
    "matrix": _FIGURE,
    "comparison": _FIGURE,
    "degrees": _FIGURE,
    "sweep": _FIGURE,
    "axes": (*_TABLE, "gmt"),
    "terms": _TABLE,
    "genes": _TABLE,
    "keywords": _TABLE,
    "types": _TABLE,
    "interactions": _TABLE,
    "evaluation": _TABLE,
    "tables": ("xlsx",),
    "run": ("zip",),
}
"""Each item's formats, the usual one first."""


class ExportSettings(Settings):
    format: Literal["svg", "png", "pdf", "html", "tsv", "xlsx", "gmt", "graphml", "zip"] | None = (
        Field(None, description="By default the ending of --out, or else the item's usual format.")
    )
    axis: int | None = Field(
        None, ge=0, description="The axis that a heatmap, network, taxa or table shows."
    )
    highlight: str = Field(
        "",
        description="A keyword, term ID or gene to light up; for a pair, two term IDs and a comma.",
    )
    show: Literal["supported", "all"] = Field(
        "supported", description="Whether conservation figures include chance-level axes."
    )
    size: Literal["two-column", "one-column"] = Field(
        "two-column", title="Size", description="A journal's usual widths: 180 and 88 mm."
    )
    width: float | None = Field(
        None, ge=70, le=600, title="Width", description="In mm, in place of the size's."
    )
    height: float | None = Field(
        None, ge=50, le=2000, title="Most height", description="In mm. A figure may take less."
    )
    dpi: int = Field(300, ge=72, le=1200, title="Resolution", description="Of a PNG.")

    def for_item(self, item: str) -> Self:
        """Fill in the format, and refuse one that the item does not have."""
        if item not in FORMATS:
            raise SettingError(f"There is no item '{item}'. Choose from {', '.join(FORMATS)}.")
        if self.format not in (None, *FORMATS[item]):
            formats = ", ".join(FORMATS[item])
            raise SettingError(f"'{item}' comes as {formats}, not {self.format}.", field="format")
        return self.model_copy(update={"format": self.format or FORMATS[item][0]})

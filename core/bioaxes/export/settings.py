"""The format and size of an export."""

from typing import Literal

from pydantic import Field

from bioaxes.settings import Settings


class ExportSettings(Settings):
    format: str | None = Field(
        None, description="By default the ending of --out, or else the item's usual format."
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
    heading: Literal["both", "title", "none"] = Field(
        "both", title="Heading", description="Above a figure: its title and caption, or less."
    )

"""What each lens can show and export, by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pkgutil import resolve_name
from typing import Any

import pandas as pd

from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.export import archive
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.lenses import LENSES, LensName

Sheets = dict[str, pd.DataFrame]
IMAGES = "svg", "png", "pdf", "html"


@dataclass(frozen=True)
class Item:
    """A figure, some tables or a file. Each function takes the run and its lens's view."""

    figure: Callable[[Any, Any, Style], Chart] | None = None
    sheets: Callable[[Any, Any], Sheets] | None = None
    """By default a figure's table. A TSV takes the first."""
    files: dict[str, Callable[[Any, Any], bytes]] = field(default_factory=dict)
    """Further formats, by their file ending."""
    tall: bool = False
    """Whether the figure may fill a page."""
    as_tsv: bool = True
    subject: Callable[[Any, Any], str] | None = None
    """Gives the gene or term that it is about, for the file's name."""
    reports: Callable[[Any, Any], list[FileReport]] | None = None
    """The account of the user's files, if it reads them in a way of its own."""

    @property
    def formats(self) -> tuple[str, ...]:
        """The usual one comes first."""
        images = IMAGES if self.figure else ()
        tables = (("tsv", "xlsx") if self.as_tsv else ("xlsx",)) * bool(self.figure or self.sheets)
        return (*images, *tables, *self.files)


@cache
def items_of(lens: LensName) -> dict[str, Item]:
    """Return a lens's items, the usual one first."""
    own: dict[str, Item] = {}
    for items in LENSES[lens].items:
        own |= resolve_name(items)
    shared = {
        "tables": Item(sheets=lambda result, view: result.tables(), as_tsv=False),
        "run": Item(files={"zip": lambda result, view: archive.pack_run(result)}),
    }
    return own | {name: item for name, item in shared.items() if name not in own}


def find_item(lens: LensName, name: str) -> Item:
    items = items_of(lens)
    if name not in items:
        raise SettingError(f"There is no item '{name[:40]}'. Choose from {', '.join(items)}.")
    return items[name]

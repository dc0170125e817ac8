"""From an item's name to a file, for the command and the dashboard alike."""

import re
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from bioaxes.data.files import checksum
from bioaxes.errors import SettingError
from bioaxes.export import html, images, tables
from bioaxes.export.items import IMAGES, find_item, items_of
from bioaxes.export.settings import ExportSettings
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.lenses import LENSES, view_model
from bioaxes.result import Result
from bioaxes.settings import Settings, flag, options_in, with_options
from bioaxes.store.gene_lists import reference

_OPTIONS: list[type[Settings]] = [ExportSettings, *map(view_model, LENSES)]


@with_options(*_OPTIONS)
def save(
    result: Result,
    item: str | None = None,
    out: Path | str = ".",
    *,
    format: str | None = None,
    size: Literal["two-column", "one-column"] = "two-column",
    width: float | None = None,
    height: float | None = None,
    dpi: int = 300,
    heading: Literal["both", "title", "none"] = "both",
    axis: int | None = None,
    highlight: str | None = None,
    measure: str | None = None,
    show: Literal["supported", "all"] | None = None,
    colour: str | None = None,
    values: Path | str | None = None,
    theme_number: int | None = None,
    compartment: int | None = None,
    zoom: str | None = None,
    gene: str | None = None,
    term: str | None = None,
    method: Literal["axes", "neighbours", "propagation"] | None = None,
    genes: Path | str | None = None,
    background: Path | str | None = None,
    sets: Path | str | None = None,
    column: str | None = None,
    cutoff: float | None = None,
    choose: str | None = None,
    condition: str | None = None,
    direction: str | None = None,
    other: str | None = None,
    other_axis: int | None = None,
    by: Literal["genes", "orthologs", "terms"] | None = None,
    age: str | None = None,
    degree: int | None = None,
    relation: Literal["all", "match", "nested", "split", "merge", "only in first", "only in second"]
    | None = None,
    label: str | None = None,
    region: str | None = None,
    cut: Literal["q", "p", "p_published"] | None = None,
    plane: Literal["xy", "xz", "yz"] | None = None,
    facet: int | None = None,
    module: int | None = None,
    atlas: str | None = None,
    combine: Literal["bma", "pooled", "weighted", "max", "avg"] | None = None,
    aspect: Literal["all", "BP", "MF", "CC"] | None = None,
    iea: Literal["with", "without"] | None = None,
    metric: str | None = None,
    pairs: Path | str | None = None,
    measures: str | None = None,
    columns: str | None = None,
) -> Path:
    """Write one `item` of a `result`: a figure, a table, the report or the whole run.

    `bioaxes export --help` lists the items. `out` is a file, whose ending gives the format, or a
    folder. The keywords after `heading` choose what is shown, and each lens takes some of them. A
    gene list may be a `Path`. Returns the file that was written.

    >>> bioaxes.save(bioaxes.load("human"), "terms", "axis_3.tsv", axis=3).name
    'axis_3.tsv'
    """
    options = options_in(locals(), *_OPTIONS)
    out, known = Path(out), ExportSettings.model_fields | view_model(result.LENS).model_fields
    if odd := [name for name, value in options.items() if name not in known and value]:
        choices = ", ".join(map(flag, known))
        raise SettingError(f"{flag(odd[0])} does not apply to this run. Choose from {choices}.")
    ending = "" if out.is_dir() else out.suffix.lower().removeprefix(".")
    if ending and (options.get("format") or ending).lower() != ending:
        raise SettingError(f"--format is {options['format']}, but --out ends in .{ending}.")
    lists = {name: path for name, path in options.items() if isinstance(path, Path)}
    inputs = result.record.checksums | set(map(checksum, lists.values()))
    options |= {name: reference(path) for name, path in lists.items()}
    export = Export(result, item, options | ({"format": ending} if ending else {}))
    path = out if ending else out / export.file_name
    tables.write_files(path.parent, {path.name: export.content()}, inputs)
    return path


def draw(result: Result, item: str, style: Style, **view: Any) -> Chart:
    """Draw one of a run's figures."""
    return Export(result, item, view).chart(style)


class Export:
    """One item of one run. Of the `options`, those that do not concern it are ignored."""

    def __init__(self, result: Result, name: str | None, options: dict[str, Any]) -> None:
        self.result, self.name = result, name or next(iter(items_of(result.LENS)))
        self.item = find_item(result.LENS, self.name)
        self.view = view_model(result.LENS).take(options)
        self.format = str(options.get("format") or self.item.formats[0]).lower()
        if self.format not in self.item.formats:
            problem = f"'{self.name}' comes as {', '.join(self.item.formats)}"
            raise SettingError(f"{problem}, not {self.format}.", field="format")
        sizes = options if self.item.figure and self.format in IMAGES else {}
        self.settings = ExportSettings.take(sizes | {"format": self.format})

    @property
    def file_name(self) -> str:
        words = re.findall(r"[a-z0-9]+", self.result.name.lower())
        parts = LENSES[self.result.LENS].in_file_names
        numbers = ((part, getattr(self.view, part)) for part in parts)
        which = "".join(f"{part}-{number}_" for part, number in numbers if number is not None)
        if self.item.subject:
            subject = re.findall(r"[A-Za-z0-9]+", self.item.subject(self.result, self.view))
            which = f"{'-'.join(subject)[:40]}_"
        return f"{'-'.join(words)[:50] or self.result.record.id}_{which}{self.name}.{self.format}"

    def chart(self, style: Style | None = None) -> Chart:
        """Draw the figure, by default as it is printed."""
        if self.item.figure is None:
            raise SettingError(f"'{self.name}' is not a figure.")
        style = style or images.print_style(self.settings, tall=self.item.tall)
        return self.item.figure(self.result, self.view, style)

    def content(self, shown: pd.DataFrame | None = None) -> bytes:
        """`shown` is what a page shows of the first table, if only those rows are wanted."""
        item = self.item
        if self.format in item.files:
            return item.files[self.format](self.result, self.view)
        if self.format == "html":
            return html.figure_html(self.chart()).encode()
        if self.format in ("svg", "png", "pdf"):
            return images.image(self.chart(), self.settings)
        sheets = (
            item.sheets(self.result, self.view) if item.sheets else {self.name: self.chart().table}
        )
        if shown is not None:
            first = next(iter(sheets))
            sheets = sheets | {first: tables.rows_shown(sheets[first], shown)}
        if self.format == "xlsx":
            return tables.as_xlsx(sheets)
        return tables.as_tsv(next(iter(sheets.values())), guard_dates=True)

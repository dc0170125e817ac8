"""Every export by name, for the command and the dashboard alike."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from bioaxes.atomic import write_file
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.interactions import interactions, low_lin_axes
from bioaxes.errors import SettingError
from bioaxes.evaluation.tables import evaluation_tables
from bioaxes.export import archive, images, report, tables
from bioaxes.export.settings import ExportSettings
from bioaxes.figures.catalogue import draw
from bioaxes.figures.chart import Chart
from bioaxes.figures.evaluation import NOT_EVALUATED
from bioaxes.figures.settings import FigureChoice
from bioaxes.settings import choices
from bioaxes.store.families import side_by_side

FIGURES = choices(FigureChoice.model_fields["figure"])


class Exported(NamedTuple):
    name: str
    content: bytes


def save(atlas: Atlas, item: str = "report", out: Path | str = ".", **options: Any) -> Path:
    """Write a figure, table, report or the whole run, and return the file.

    `out` is a file, whose ending gives the format, or a folder. The items and options are those
    of `bioaxes export`.
    """
    out = Path(out)
    ending = "" if out.is_dir() else out.suffix.lower().removeprefix(".")
    if ending and options.get("format") not in (None, ending):
        raise SettingError(f"--format is {options['format']}, but --out ends in .{ending}.")
    settings = ExportSettings.checked(options | ({"format": ending} if ending else {}))
    name, content = render(atlas, item, settings)
    path = out if ending else out / name
    write_file(path, content)
    return path


def render(atlas: Atlas, item: str, settings: ExportSettings) -> Exported:
    settings = settings.for_item(item)
    return Exported(file_name(atlas, item, settings), _content(atlas, item, settings))


def file_name(atlas: Atlas, item: str, settings: ExportSettings) -> str:
    run = "-".join(re.findall(r"[a-z0-9]+", atlas.name.lower()))[:50] or atlas.record.id
    axis = "" if settings.axis is None else f"axis-{settings.axis}_"
    return f"{run}_{axis}{item}.{settings.format}"


def print_chart(atlas: Atlas, item: str, settings: ExportSettings) -> Chart:
    """Draw a figure as it is exported."""
    choice = FigureChoice.take(settings.model_dump() | {"figure": item})
    return draw(atlas, choice, images.print_style(settings, tall=item == "heatmap"))


def _content(atlas: Atlas, item: str, settings: ExportSettings) -> bytes:
    match settings.format:
        case "zip":
            return archive.pack_run(atlas)
        case "gmt":
            return tables.as_gmt(atlas)
        case "graphml":
            return tables.as_graphml(atlas, settings.axis)
        case "html" if item == "report":
            return report.report_html(atlas).encode()
        case "html":
            return report.figure_html(print_chart(atlas, item, settings)).encode()
        case "svg" | "png" | "pdf":
            return images.image(print_chart(atlas, item, settings), settings)
    sheets = _sheets(atlas, item, settings)
    if settings.format == "xlsx":
        return tables.as_xlsx(sheets)
    return tables.as_tsv(next(iter(sheets.values())), guard_dates=True)


def _sheets(atlas: Atlas, item: str, settings: ExportSettings) -> dict[str, pd.DataFrame]:
    """Return an item's tables. A TSV takes the first."""
    if item in FIGURES:
        return {item: print_chart(atlas, item, settings).table}
    match item:
        case "types":
            return {item: side_by_side(atlas, settings.axis)}
        case "interactions":
            return {item: interactions(atlas), "low_lin_axes": low_lin_axes(atlas)}
        case "evaluation" if atlas.evaluation:
            return evaluation_tables(atlas.evaluation)
        case "evaluation":
            raise SettingError(f"{NOT_EVALUATED} Run: bioaxes evaluate {atlas.record.id}")
    sheets = tables.tables(atlas, settings.axis)
    return sheets if item == "tables" else {item: sheets[item]}

"""The sweep command."""

from typing import TYPE_CHECKING, Any

import click
from pydantic import create_model

from bioaxes.axes.settings import METHODS, AxesSettings
from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, out_folder
from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.settings import Settings
from bioaxes.sweep.settings import SweepSettings

if TYPE_CHECKING:
    import pandas as pd


def _without(model: type[Settings], *names: str) -> type[Settings]:
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in model.model_fields.items()
        if name not in names
    }
    return create_model(model.__name__, __base__=Settings, **fields)


@click.command()
@options_from(
    _without(Sources, "embedding", "orthologs"),
    SweepSettings,
    _without(AxesSettings, "method", "dimensions"),
    ReadSettings,
)
@click.option("--scheduler", metavar="ADDRESS", help="Compute on this Dask cluster.")
@out_folder("Also write sweep.tsv to this folder.")
@click.option("--fresh", is_flag=True, help="Compute every point, reusing no saved one.")
def sweep(**options: Any) -> None:
    """Compare methods and numbers of axes, and suggest how many to use.

    Give several species as --species human,mouse. Each point is saved as it finishes, so the same
    command resumes a sweep that was stopped.
    """
    from bioaxes.sweep import results, running

    with terminal.progress_display() as progress:
        points = running.sweep(progress=progress, **options)
    for name, rows in points.groupby("dataset", sort=False):
        click.secho(f"\n{name}", bold=True)
        _show(rows, results.suggested(rows))
    click.echo(f"\n{results.RULE}")


def _show(points: "pd.DataFrame", sizes: dict[str, int]) -> None:
    shown = ["method", "dimensions", "rse", "terms_pct", "axes_pct", "lin", "supported_axes"]
    terminal.show_table(points[shown])
    for method in points["method"].unique():
        size = sizes.get(method, "none, so sweep more or larger sizes")
        click.echo(f"Suggested dimensions for {METHODS[method]}: {size}")


COMMANDS = (sweep,)

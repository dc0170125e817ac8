"""bioaxes directions."""

from typing import Any

import click

from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, run_options
from bioaxes.directions.settings import LEVEL, DirectionsSettings, DirectionsSources


@click.command()
@options_from(DirectionsSources, DirectionsSettings)
@run_options
def directions(**options: Any) -> None:
    """Find which functions point where in a UMAP or t-SNE."""
    from bioaxes.directions.findings import angles
    from bioaxes.directions.running import find_directions

    run = terminal.compute(find_directions, **options)
    summary = run.summary
    terminal.show_files(run.reports)
    click.echo(f"{click.style('units', bold=True)}: {summary['units_account']}")
    click.echo(f"{click.style('depth', bold=True)}: {summary['depth_account']}")
    origin = "a UMAP computed here" if summary["computed_embedding"] else "as given"
    click.echo(f"{click.style('map', bold=True)}: {', '.join(summary['coordinates'])}, {origin}")
    click.echo(
        f"\n{summary['informative_genes']:,} of {summary['steps']['genes']:,} genes follow the "
        f"embedding of {summary['samples']:,} samples. Of {summary['tested_sets']:,} tested sets, "
        + click.style(f"{summary['q']:,} have q < {LEVEL}", bold=True)
        + f" ({summary['p']:,} by p, and {summary['p_published']:,} by the published p)."
    )
    best = run.whole.distinct().head(5)
    terminal.show_table(best.assign(angle=angles(best).round() % 360)[["angle", "q", "name"]])
    terminal.show_saved(run)


COMMANDS = (directions,)

"""The command that tests an experiment."""

from pathlib import Path

import click

import bioaxes
from bioaxes.axes.commands import SHOWN, _atlas, _out, _write
from bioaxes.cli import terminal

_file = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("run")
@click.argument("file", type=_file)
@click.option("--background", type=_file, help="The genes that could have been on the list.")
@_out
def genes(run: str, file: Path, background: Path | None, out: Path | None) -> None:
    """Find the axes that a list of genes loads on."""
    import pandas as pd

    found = bioaxes.enrich(_atlas(run), file, background=background)
    _write(out, hits=found.axes, unrecognised=pd.DataFrame({"name": found.genes.unrecognised}))
    terminal.show_files(found.reports)
    click.echo(
        f"{len(found.genes.rows):,} genes against {found.drawn_from:,}: {len(found.hits)} hits"
    )
    columns = ["axis", "p", "q", "fold", "genes", "support", "label", "term"]
    terminal.show_table(found.hits[columns], most=SHOWN)


COMMANDS = (genes,)

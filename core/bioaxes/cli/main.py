"""The group of all commands. Each imports the library only when it runs, to keep --help quick."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

import bioaxes
from bioaxes.cli import terminal
from bioaxes.cli.options import options_from
from bioaxes.data.settings import DownloadSettings
from bioaxes.errors import BioaxesError
from bioaxes.export.settings import ExportSettings
from bioaxes.lenses import LENSES, LensName, view_model

_LISTS = "genes", "background", "sets", "values", "pairs"


class Commands(click.Group):
    """Shows the library's errors as one line."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BioaxesError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException(
                "Out of memory. Close other programs, or use a smaller network or fewer axes."
            ) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(bioaxes.__version__, prog_name="bioaxes")
def commands() -> None:
    """Tell what the axes of a protein network's embedding mean."""


@commands.command()
@click.argument("species")
@options_from(DownloadSettings)
def download(species: str, **options: Any) -> None:
    """Fetch the current files of human, mouse, rat, fly, yeast or pombe."""
    from bioaxes.data import downloads

    with terminal.progress_display() as progress:
        files = downloads.download(species, progress=progress, **options)
    for role, file in files.items():
        click.echo(f"{role}: {Path(file.file).name} ({file.release})")
    for problem in downloads.left_out(species.strip().lower()):
        click.echo(problem)
    click.echo(f"Ready for: bioaxes run --species {species.lower()}")


@commands.command("list")
def list_runs() -> None:
    """List the saved runs."""
    from bioaxes.store import runs

    for result in runs.listed():
        record = result.record
        click.echo(f"{record.id:<20} {record.lens:<11} {record.created:%Y-%m-%d}  {result.name}")
    for run, fault in runs.faults().items():
        click.echo(f"{run:<20} {fault.name}: {fault.problem}")


class ExportCommand(click.Command):
    """Lists the items only when its own help is asked for, as that loads every lens."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from bioaxes.export.items import items_of

        for lens in LENSES:
            with formatter.section(f"ITEMs of {lens}"):
                items = items_of(lens).items()
                formatter.write_dl([(name, ", ".join(item.formats)) for name, item in items])


@commands.command(cls=ExportCommand)
@click.argument("run")
@click.argument("item", required=False)
@click.option("--out", type=Path, default=".", metavar="PATH", help="A file, or a folder.")
@options_from(ExportSettings, *map(view_model, LENSES))
def export(run: str, item: str | None, out: Path, **options: Any) -> None:
    """Export a run's report, or one of its figures or tables."""
    from bioaxes.data.gene_lists import read_gene_list
    from bioaxes.export.saving import Export
    from bioaxes.store.gene_lists import reference

    result = bioaxes.load(run)
    lists = {name: terminal.file_or_text(options[name]) for name in _LISTS if options[name]}
    options |= lists
    click.echo(bioaxes.save(result, item, out, **options))
    if not lists:
        return
    kept = {name: reference(path) for name, path in lists.items() if isinstance(path, Path)}
    wanted = Export(result, item, options | kept | {"format": None})
    if wanted.item.reports:
        terminal.show_files(wanted.item.reports(result, wanted.view), err=True)
    else:
        index = result.gene_list_index()
        read = [read_gene_list(genes, index, role=role) for role, genes in lists.items()]
        terminal.show_files([found.report for found in read], err=True)


@commands.command("import")
@click.argument("file", type=Path)
def import_run(file: Path) -> None:
    """Add a run that was exported as a zip file."""
    result = bioaxes.import_run(file)
    click.echo(f"Imported as run {result.record.id}: {result.name}")


@commands.command()
@click.argument("run")
@click.confirmation_option(prompt="Delete this run with its labels and notes, for good?")
def delete(run: str) -> None:
    """Delete one of your runs."""
    bioaxes.delete(run)


@commands.command()
@click.argument("folder", type=Path)
@click.option("--lens", type=click.Choice(list(LENSES)), help="Rebuild only this lens's runs.")
def precompute(folder: Path, lens: LensName | None) -> None:
    """Rebuild the shipped runs into FOLDER, such as precomputed/runs."""
    with terminal.progress_display() as progress:
        for name in [lens] if lens else LENSES:
            resolve_name(LENSES[name].precompute)(folder, progress)


for _lens in LENSES.values():
    for _listed in _lens.commands:
        for _command in resolve_name(_listed):
            commands.add_command(_command)

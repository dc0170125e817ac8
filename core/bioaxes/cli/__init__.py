"""The bioaxes commands. Each imports the library only when it runs, to keep --help quick."""

from pathlib import Path
from typing import Any

import click

import bioaxes
from bioaxes.axes.commands import COMMANDS
from bioaxes.axes.settings import AxesSettings
from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, run_options
from bioaxes.data.settings import DownloadSettings, ReadSettings, Sources
from bioaxes.errors import BioaxesError
from bioaxes.export.settings import ExportSettings
from bioaxes.lenses import LENSES, LensName, lens_module, view_model
from bioaxes.sweep.commands import sweep

_LISTS = "genes", "background"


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
@options_from(Sources, AxesSettings, ReadSettings)
@run_options
def run(**options: Any) -> None:
    """Embed a network, attach terms to its axes, and save the run."""
    atlas = terminal.compute(bioaxes.run, **options)
    terminal.show_report(atlas.dataset.report)
    terminal.show_atlas(atlas)


@commands.command()
@options_from(Sources, ReadSettings)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def inspect(as_json: bool, **options: Any) -> None:
    """Show what would be read, mapped and dropped."""
    from bioaxes.axes import running

    with terminal.progress_display() as progress:
        report = running.inspect(progress=progress, **options)
    if as_json:
        click.echo(report.model_dump_json(indent=1))
    else:
        terminal.show_report(report)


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
    click.echo(f"Ready for: bioaxes run --species {species.lower()}")


@commands.command()
@click.argument("run")
def evaluate(run: str) -> None:
    """Compare a run's axes with gene clusters and with shuffled genes."""
    from bioaxes.axes.evaluation.tables import evaluation_tables

    with terminal.progress_display() as progress:
        result = bioaxes.evaluate(run, progress=progress)
    for table in evaluation_tables(result).values():
        terminal.show_table(table)


@commands.command("list")
def list_runs() -> None:
    """List the saved runs."""
    from bioaxes.store import runs

    for result in runs.listed():
        record = result.record
        click.echo(f"{record.id:<20} {record.lens:<11} {record.created:%Y-%m-%d}  {result.name}")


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
    from bioaxes.axes.export.questions import list_reports

    result = bioaxes.load(run)
    lists = {name: terminal.file_or_text(options[name]) for name in _LISTS if options[name]}
    click.echo(bioaxes.save(result, item, out, **options | lists))
    if lists:
        terminal.show_files(list_reports(result, lists), err=True)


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
@click.option("--lens", type=click.Choice(LENSES), help="Rebuild only this lens's runs.")
def precompute(folder: Path, lens: LensName | None) -> None:
    """Rebuild the shipped runs into FOLDER, such as precomputed/runs."""
    with terminal.progress_display() as progress:
        for name in [lens] if lens else LENSES:
            lens_module("shipped" if name == "axes" else "running", name).precompute(
                folder, progress
            )


for _command in sweep, *COMMANDS:
    commands.add_command(_command)
for _lens in LENSES[1:]:
    commands.add_command(lens_module("commands", _lens).command, _lens)

"""Progress and reports for the terminal. Progress goes to standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bioaxes.data.taxa import describe
from bioaxes.progress import Progress
from bioaxes.wording import printable

if TYPE_CHECKING:
    import pandas as pd

    from bioaxes.data.report import Count, FileReport, Report
    from bioaxes.result import Result

R = TypeVar("R", bound="Result")

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Show a bar for each stage on a terminal, and occasional lines in a log."""
    if not sys.stderr.isatty():
        yield _LogLines()
        return
    from rich import progress as bars
    from rich.console import Console

    title = bars.TextColumn("{task.description}", markup=False)
    columns = title, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeElapsedColumn()
    with bars.Progress(*columns, console=Console(stderr=True)) as display:
        tasks: dict[str, bars.TaskID] = {}

        def show(stage: str, done: float) -> None:
            if stage not in tasks:
                tasks[stage] = display.add_task(stage, total=1)
            display.update(tasks[stage], completed=done)

        yield show


def compute(function: Callable[..., R], out: Path | None, **options: Any) -> R:
    """Make a run while showing its progress, and write its tables to `out`."""
    from bioaxes.atomic import check_writable
    from bioaxes.export.tables import write_tables

    if out:
        check_writable(out)
    with progress_display() as progress:
        result = function(progress=progress, **options)
    if out:
        write_tables(result, out)
    return result


def given_checksums() -> set[str]:
    """Identify the files that the command was given to read."""
    from bioaxes.data.files import checksum

    given = [own for name, own in click.get_current_context().params.items() if name != "out"]
    values = (one for own in given for one in (own if isinstance(own, tuple) else [own]))
    found = (file_or_text(str(value)) for value in values if isinstance(value, str | Path))
    return {checksum(path) for path in found if isinstance(path, Path)}


def file_or_text(text: str) -> Path | str:
    # Path.is_file would raise an error for a text that is too long to be a file name.
    return Path(text) if os.path.isfile(text) else text  # noqa: PTH113


class _LogLines:
    def __init__(self) -> None:
        self.start = time.monotonic()
        self.shown: dict[str, float] = {}

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic() - self.start
        if stage not in self.shown or now - self.shown[stage] > SECONDS_BETWEEN_LINES:
            share = f" {done:.0%}" if stage in self.shown else ""
            self.shown[stage] = now
            click.echo(f"[{now:5.1f} s] {stage}{share}", err=True)


def show_table(table: "pd.DataFrame", title: str = "", *, most: int | None = None) -> None:
    if title:
        click.secho(printable(title), bold=True)
    if len(table):
        shown = table[:most].astype(object).where(table.notna(), "")
        shown = shown.map(lambda cell: f"{cell:.3g}" if isinstance(cell, float) else str(cell))
        shown = shown.map(printable)
        more = f"… and {len(table) - len(shown):,} more, which --out writes.\n"
        click.echo(shown.to_string(index=False, max_colwidth=48))
        click.echo(more * (len(shown) < len(table)))


def show_files(files: "list[FileReport]", *, err: bool = False) -> None:
    lines = []
    for file in files:
        details = ", ".join(filter(None, [file.format, file.release, f"{file.rows:,} read"]))
        lines.append(
            f"{click.style(file.role, bold=True)}: {printable(f'{file.file} ({details})')}"
        )
        for entry in file.dropped:
            lines.append(f"  dropped {entry.amount}: {entry.reason}{_examples(entry)}")
        for entry in file.notes:
            lines.append(f"  {entry.amount}: {entry.reason}{_examples(entry)}")
    click.echo("\n".join(lines), err=err)


def show_report(report: "Report") -> None:
    show_files(report.files)
    organism = f"{describe(report.taxon)}, " if report.taxon else ""
    click.echo(f"{click.style('organism', bold=True)}: {organism}{report.taxon_source}")
    click.secho(
        f"{report.genes:,} genes ({report.annotated_genes:,} annotated), {report.edges:,} edges, "
        f"{report.terms:,} {'terms' if report.in_ontology else 'gene sets'}",
        bold=True,
    )


def _examples(entry: "Count") -> str:
    listed = printable("; ".join(entry.shown(2)))
    return click.style(f"  [{listed}]", dim=True) if entry.examples else ""


def show_saved(result: "Result") -> None:
    click.echo(f"Saved as run {result.record.id}. Browse it with: bioaxes")

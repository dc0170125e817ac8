"""The command that tests an experiment."""

from pathlib import Path
from typing import Any

import click

import bioaxes
from bioaxes.axes.settings import ExperimentSettings
from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, out_folder
from bioaxes.wording import plural, printable

SHOWN, SHOWN_CANDIDATES = 15, 5
_file = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("run")
@click.argument("files", type=_file, nargs=-1, required=True, metavar="FILE...")
@click.option("--background", type=_file, help="The genes that could have been on the list.")
@click.option("--sets", type=_file, help="A GMT of your own gene sets, to test too.")
@options_from(ExperimentSettings)
@click.option("--name", help="Save the analysis under this name, for the dashboard.")
@out_folder("Also write the whole tables here.")
def genes(
    run: str,
    files: tuple[Path, ...],
    background: Path | None,
    sets: Path | None,
    name: str | None,
    out: Path | None,
    **options: Any,
) -> None:
    """Find the axes and gene sets that lists, rankings or result tables touch."""
    from bioaxes.export.tables import as_tsv, write_files
    from bioaxes.store import runs

    found = bioaxes.enrich(
        runs.of_kind(bioaxes.Atlas, run),
        files if len(files) > 1 else files[0],
        background=background,
        sets=sets,
        **ExperimentSettings.checked(options).model_dump(),
    )
    if out:
        tables = {f"{title}.tsv": as_tsv(table) for title, table in found.tables().items()}
        write_files(out, tables, terminal.given_checksums())
    terminal.show_files(found.account)
    click.secho(f"{printable(found.understood)}\n", bold=True)

    hits, terms = found.hits, found.term_hits[found.term_hits["group"] == found.term_hits.index]
    shown = ["q", "genes", "size"]
    for title, table, columns in (
        (f"Axes: {plural(len(hits), 'hit')}", hits, ["axis", *shown, "support", "label"]),
        (
            f"Gene sets: {plural(len(found.term_hits), 'hit')}, folded into {len(terms):,}",
            terms,
            ["source", *shown, "name"],
        ),
    ):
        where = ["condition"] * (len(found.conditions) > 1)
        where += ["direction"] * bool((table["direction"] != "").any())
        turns = table.groupby(["condition", "direction"]).cumcount().to_numpy()
        in_turns = table.iloc[turns.argsort(kind="stable")].reset_index(drop=True)
        terminal.show_table(in_turns[where + columns], title, most=SHOWN)
    if list(found.condition().sides) == [""] and len(found.conditions) == 1:
        candidates = found.candidates[["symbol", "score", "partners", "label"]]
        title = f"Candidate genes. {found.recovery().in_words}"
        terminal.show_table(candidates, title, most=SHOWN_CANDIDATES)
    if name:
        click.echo(f"Saved. The Gene list page lists it, at {found.save(name)}")


COMMANDS = (genes,)

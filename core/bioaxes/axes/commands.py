"""The commands that compute an atlas, and that ask it about genes, terms or another run."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import bioaxes
from bioaxes.axes.settings import STABLE, AxesSettings, StabilitySettings
from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, out_folder, run_options
from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.wording import printable

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 15
_out = out_folder("Also write the whole tables here.")


def _atlas(run: str) -> "bioaxes.Atlas":
    from bioaxes.store import runs

    return runs.of_kind(bioaxes.Atlas, run)


def _write(out: Path | None, **tables: "pd.DataFrame") -> None:
    from bioaxes.export.tables import as_tsv, write_files

    if out:
        files = {f"{name}.tsv": as_tsv(table) for name, table in tables.items()}
        write_files(out, files, terminal.given_checksums())


@click.command()
@options_from(Sources, AxesSettings, ReadSettings)
@run_options
def run(**options: Any) -> None:
    """Embed a network, attach terms to its axes, and save the run."""
    atlas = terminal.compute(bioaxes.run, **options)
    terminal.show_report(atlas.dataset.report)
    _show(atlas)


def _show(atlas: "bioaxes.Atlas") -> None:
    summary = atlas.summary
    verdict = f"{summary['supported_axes']:,} of {summary['dimensions']:,} axes are supported"
    unknown = (atlas.axes["support"] == "uncharacterised").sum()
    click.echo(
        f"\n{click.style(verdict, bold=True)}; a term names {summary['named_axes']:,} of them. "
        + f"{unknown:,} more are dense and stable, but uncharacterised. " * bool(unknown)
        + f"{summary['attached_terms']:,} terms ({summary['terms_pct']:.1f}%) lie on "
        f"{summary['annotated_axes']:,} axes."
    )
    best = atlas.axes.head(min(5, summary["supported_axes"]))
    terminal.show_table(best[["axis", "members", "support_q", "label"]])
    terminal.show_saved(atlas)


@click.command()
@options_from(Sources, ReadSettings)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def inspect(as_json: bool, **options: Any) -> None:
    """Show what would be read, mapped and dropped."""
    with terminal.progress_display() as progress:
        report = bioaxes.inspect(progress=progress, **options)
    if as_json:
        click.echo(report.model_dump_json(indent=1))
    else:
        terminal.show_report(report)


@click.command()
@click.argument("run")
@click.option(
    "--complexes",
    metavar="FILE",
    help="Known complexes: GMT, CORUM or Complex Portal.  [default: GO CC]",
)
@_out
def evaluate(run: str, complexes: str | None, out: Path | None) -> None:
    """Compare a run's axes with shuffled genes, gene clusters and Leiden."""
    from bioaxes.axes.evaluation.tables import evaluation_tables

    with terminal.progress_display() as progress:
        result = bioaxes.evaluate(run, complexes=complexes, progress=progress)
    tables = evaluation_tables(_atlas(run))
    _write(out, **tables)
    if result.recovery and result.recovery.file:
        terminal.show_files([result.recovery.file])
    for row in tables["verdicts"].to_dict("records"):
        click.echo(f"{click.style(row['verdict'], bold=True)}\n  {printable(row['evidence'])}")
    click.echo()
    measures = tables["measures"].rename(columns=lambda name: name.removesuffix("_value"))
    shown = ["name", "better", "real", "real_reference", "shuffled", "p", "verdict"]
    terminal.show_table(measures[shown], "Measures, as means over axes")
    if result.recovery:
        terminal.show_table(tables["recovery"], "Known complexes")
    for name in "groupings", "correlations", "degrees":
        terminal.show_table(tables[name])


@click.command()
@click.argument("run")
@options_from(StabilitySettings)
@_out
def stability(run: str, out: Path | None, **options: Any) -> None:
    """Measure how well a run's axes survive the loss of edges."""
    with terminal.progress_display() as progress:
        atlas = bioaxes.measure_stability(run, progress=progress, **options)
    _write(out, refits=atlas.refits(), **atlas.tables())
    terminal.show_table(atlas.refits())
    stable = (atlas.axes["stability"] > STABLE).sum()
    click.echo(f"{stable} of {len(atlas.axes)} axes have a stability above {STABLE}.")


@click.command()
@click.argument("run")
@_out
def themes(run: str, out: Path | None) -> None:
    """Show a run's compartments and themes, each with the share of axes that its name fits."""
    table = bioaxes.theme_table(_atlas(run))
    _write(out, themes=table)

    def name(rows: "pd.DataFrame", level: str) -> str:
        label, share = rows[[f"{level}_label", f"{level}_share"]].iloc[0]
        return printable(label) + (f" ({int(100 * share + 1e-6)}%)" if share > 0 else "")

    for _, rows in table.groupby("branch"):
        click.secho(name(rows, "branch"), bold=True)
        for theme, axes in rows.groupby("theme"):
            numbers = " ".join(map(str, axes["axis"][axes["support"] == "supported"]))
            listed = f"axes {numbers}" if numbers else "no supported axis"
            click.echo(f"  {theme:>3} {name(axes, 'theme')}: {listed}")


@click.command()
@click.argument("run")
@_out
def discoveries(run: str, out: Path | None) -> None:
    """Show machines' unlisted members, and axes that no term names."""
    found = bioaxes.discoveries(_atlas(run))
    _write(out, **found.tables())
    members = found.members[["symbol", "known", "binds", "of", "evidence", "axis", "label"]]
    terminal.show_table(members, "Members that their machine's term does not list", most=SHOWN)
    axes = found.axes[["axis", "support", "members", "edges", "evidence", "label"]]
    terminal.show_table(axes, "Dense, stable axes that no term names", most=SHOWN)


@click.command()
@click.argument("run")
@click.argument("gene")
@click.option("--method", metavar="axes|neighbours|propagation", help="[default: the best]")
@_out
def gene(run: str, gene: str, method: str | None, out: Path | None) -> None:
    """Show a gene's axes, and the functions suggested for it."""
    found = bioaxes.gene_profile(_atlas(run), gene, method=method)
    _write(out, axes=found.axes, terms=found.terms, suggestions=found.suggestions)
    terminal.show_table(found.axes, f"{found.gene['symbol']}: {found.gene['name']}", most=5)
    suggested = found.suggestions[["term", "precision", "partners", "axis", "name"]]
    terminal.show_table(suggested, f"Suggested by: {found.method}")


@click.command()
@click.argument("run")
@click.argument("term")
@_out
def term(run: str, term: str, out: Path | None) -> None:
    """Show a term's profile over the axes."""
    found = bioaxes.term_profile(_atlas(run), term)
    _write(out, axes=found.axes, genes=found.genes)
    terminal.show_table(found.axes, f"{found.term['term']}: {found.term['name']}", most=SHOWN)


@click.command()
@click.argument("run")
@click.argument("other")
@click.option("--by", metavar="genes|terms", help="[default: genes, or their orthologues]")
@click.option("--axis", type=int, help="Show this axis beside its counterpart, member by member.")
@_out
def compare(run: str, other: str, by: Any, axis: int | None, out: Path | None) -> None:
    """Match the axes of two runs."""
    found = bioaxes.compare(_atlas(run), _atlas(other), by=by)
    _write(out, matches=found.pairs)
    columns = ["axis", "other_axis", "relation", "similarity", "chance", "label", "other_label"]
    if axis is None:
        terminal.show_table(found.pairs[columns], f"By {found.common:,} {found.by}", most=SHOWN)
        click.echo(", ".join(f"{name}: {count}" for name, count in found.counts.items()))
    else:
        terminal.show_table(found.about(axis)[columns])
        _write(out, counterpart=(members := found.members(axis)))
        terminal.show_table(members, most=len(members))


COMMANDS = run, inspect, evaluate, stability, themes, discoveries, gene, term, compare

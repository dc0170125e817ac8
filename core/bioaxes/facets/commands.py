"""The `bioaxes facets` command."""

from typing import TYPE_CHECKING, Any

import click

from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, run_options
from bioaxes.data.settings import ReadSettings
from bioaxes.facets.settings import FacetsSettings, FacetsSources

if TYPE_CHECKING:
    from bioaxes.facets.result import Facets


@click.command("facets")
@options_from(FacetsSources, FacetsSettings, ReadSettings)
@run_options
def command(**options: Any) -> None:
    """Split a network into modules in several distinct ways, and save the run."""
    from bioaxes.facets.running import find_facets

    facets = terminal.compute(find_facets, **options)
    terminal.show_report(facets.report)
    _show(facets)


def _show(facets: "Facets") -> None:
    from bioaxes.facets.wording import convergence_sentence, scope_sentence

    click.echo(f"\n{scope_sentence(facets)}")
    terminal.show_table(facets.facets[["facet", "modules", "coverage", "label"]])
    click.echo(f"Largest Jaccard index between facets: {facets.summary['largest_jaccard']:.3f}.")
    click.echo(convergence_sentence(facets))
    if facets.gold is not None:
        terminal.show_table(facets.gold.drop(columns="facet"), "Against the gold standard")
    terminal.show_saved(facets)


COMMANDS = (command,)

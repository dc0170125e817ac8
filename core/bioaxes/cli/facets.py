"""The `bioaxes facets` command."""

from typing import TYPE_CHECKING, Any

import click

from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, run_options
from bioaxes.data.settings import ReadSettings
from bioaxes.facets.settings import FacetsSettings, FacetsSources

if TYPE_CHECKING:
    from bioaxes.facets.result import Facets


@click.command()
@options_from(FacetsSources, FacetsSettings, ReadSettings)
@run_options
def command(**options: Any) -> None:
    """Split a network into modules in several distinct ways, and save the run."""
    from bioaxes.store.facets import find_facets

    facets = terminal.compute(find_facets, **options)
    terminal.show_report(facets.report)
    _show(facets)


def _show(facets: "Facets") -> None:
    from bioaxes.facets.wording import convergence_sentence, scope_sentence

    click.echo(f"\n{scope_sentence(facets)}")
    for facet in facets.facets.to_dict("records"):
        label = "".join(filter(str.isprintable, facet["label"]))
        sizes = f"{facet['modules']:>4} modules {facet['coverage']:>6,} genes"
        click.echo(f"  facet {facet['facet']:<2} {sizes}  {label}")
    click.echo(f"Largest Jaccard index between facets: {facets.summary['largest_jaccard']:.3f}.")
    click.echo(convergence_sentence(facets))
    if facets.gold is not None:
        table = facets.gold.drop(columns="facet")
        click.echo(f"\n{table.to_string(index=False, float_format='{:.4f}'.format)}\n")
    click.echo(f"Saved as run {facets.record.id}. Browse it with: bioaxes")

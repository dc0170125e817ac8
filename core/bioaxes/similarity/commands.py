"""bioaxes similarity: score, train, evaluate and prepare."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from pydantic import create_model

from bioaxes.cli import terminal
from bioaxes.cli.options import options_from, run_options
from bioaxes.data.taxa import describe
from bioaxes.settings import Settings
from bioaxes.similarity.settings import (
    ANNOTATION_ROLES,
    METRICS,
    SHIPPED_RUN,
    AnnotationSettings,
    AnnotationSources,
    Method,
    SimilaritySettings,
    SimilaritySources,
)

if TYPE_CHECKING:
    from bioaxes.similarity.result import Similarity

SHOWN_METHODS = 10
MOST_NAMED_GENES = 1000


def _flags(*models: type[Settings]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add the models' flags, with one --annotations that can be repeated."""
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for model in models
        for name, field in model.model_fields.items()
        if name not in ANNOTATION_ROLES
    }
    formats = AnnotationSources.model_fields["annotations"].description
    annotations = click.option(
        "--annotations", multiple=True, metavar="FILE", help=f"{formats} Up to three times."
    )
    others = options_from(create_model("Flags", __base__=Settings, **fields))
    return lambda function: annotations(others(function))


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Imports and the gene table make many objects that all stay, and scanning them is slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # Or they would be scanned once more as Python exits.
        gc.enable()


@click.group()
def similarity() -> None:
    """Tell how alike genes are in function, by classic measures or deepSimDEF."""


@similarity.command()
@click.argument("named", metavar="[GENES]...", nargs=-1)
@click.option("--pairs", type=Path, metavar="FILE", help="Two genes in each row.")
@click.option("--run", help=f"The run with the model and annotations.  [default: {SHIPPED_RUN}]")
@click.option("--out", type=Path, metavar="PATH", help="Write here, not to standard output.")
@_flags(Method, AnnotationSources, AnnotationSettings)
@_without_cycle_collection()
def score(named: tuple[str, ...], pairs: Path | None, out: Path | None, **options: Any) -> None:
    """Score a file's pairs, or each pair of the GENES."""
    genes = " ".join(named).replace(",", " ").split()
    if bool(pairs) == bool(genes) or len(genes) == 1 or len(genes) > MOST_NAMED_GENES:
        raise click.UsageError(f"Give --pairs FILE, or from 2 to {MOST_NAMED_GENES} genes.")
    from bioaxes.atomic import check_writable
    from bioaxes.export.tables import write_files
    from bioaxes.similarity.running import score_pairs

    if out:
        out = out / "pairs.tsv" if out.is_dir() or not out.suffix else out
        if out.suffix.lower() not in (".tsv", ".txt", ".xlsx"):
            raise click.UsageError("--out is a folder, or a file that ends in .tsv or .xlsx.")
        check_writable(out.parent)
    with terminal.progress_display() as progress:
        scored = score_pairs(pairs or combinations(genes, 2), progress=progress, **options)
    table = scored.scores
    if out:
        content = scored.as_xlsx() if out.suffix.lower() == ".xlsx" else scored.as_tsv()
        write_files(out.parent, {out.name: content}, terminal.given_checksums())
    else:
        click.echo(scored.as_tsv(), nl=False)
    terminal.show_files(scored.inputs, err=not out)
    organism = f", as genes of {describe(scored.taxon)}" if scored.taxon else ""
    count = f"{table['score'].count():,} of {len(table):,} pairs scored by {scored.method}"
    reasons = " The column 'note' says why the others are not." * table["score"].hasnans
    click.echo(f"{count}{organism}.{reasons}", err=True)


@similarity.command()
@_flags(SimilaritySources, SimilaritySettings)
@run_options
def train(**options: Any) -> None:
    """Train deepSimDEF on pairs or a network's edges, and test it on held-out genes."""
    _run("train", options)


@similarity.command()
@_flags(SimilaritySources, SimilaritySettings)
@run_options
def evaluate(**options: Any) -> None:
    """Cross-validate deepSimDEF, the classic measures and two controls on unseen genes."""
    _run("evaluate", options)


@similarity.command()
@_flags(AnnotationSources, AnnotationSettings)
@run_options
def prepare(**options: Any) -> None:
    """Save a run with no model, to browse the classic measures. It needs no JAX."""
    _run("prepare", options)


def _run(goal: str, options: dict[str, Any]) -> None:
    from bioaxes.similarity.running import run_similarity

    result = terminal.compute(run_similarity, goal=goal, **options)
    terminal.show_files(result.inputs)
    if goal != "prepare":
        _show_scores(result)
    click.secho(f"\n{result.headline}", bold=True)
    terminal.show_saved(result)


def _show_scores(result: "Similarity") -> None:
    from bioaxes.similarity.metrics import by_method, leading

    table, summary = by_method(result.scores), result.summary
    shown = table.loc[leading(table.iloc[:, 0], SHOWN_METHODS)].rename(columns=METRICS)
    title = f"On {summary['test_pairs']:,} pairs of genes that training never saw"
    terminal.show_table(shown.reset_index().rename_axis(columns=None), title)
    click.echo(f"--out writes all {len(table)} methods.")


COMMANDS = (similarity,)

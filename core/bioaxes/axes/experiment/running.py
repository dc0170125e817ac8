"""Testing an experiment against an atlas's axes and the organism's gene sets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.experiment import findings, wording
from bioaxes.axes.experiment.conditions import place
from bioaxes.axes.experiment.entries import Matches, choices_in, entry_table, match
from bioaxes.axes.experiment.library import Sets, library_of, read_own_sets, widened
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.axes.experiment.testing import HIT_Q
from bioaxes.data.experiments.comparisons import Choice
from bioaxes.data.experiments.condition import Experiment
from bioaxes.data.experiments.reading import Source, read_experiment
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError


def enrich(
    atlas: Atlas,
    genes: Source,
    *,
    background: Source | None = None,
    sets: Path | str | None = None,
    column: str | None = None,
    cutoff: float | None = None,
    choose: Mapping[str, str] | str | None = None,
) -> Enrichment:
    """Find the axes and gene sets that an experiment touched, and the genes that belong with it.

    `genes` is a list, a ranking or a whole result table: a `Path`, a text, the genes one by one,
    values by gene, or a data frame. Several conditions are a dictionary of these, or several paths.

    Keywords:
        background: The genes that could have been on a list. A whole table brings its own.
        sets: A GMT of your own gene sets, to test too.
        column: The column to rank or cut by, in place of the usual one.
        cutoff: Test as a list the rows with at most this p, or at least this size of value.
        choose: The gene that an entry stands for, as in {"p21": "CDKN1A"}.

    >>> bioaxes.enrich(bioaxes.load("human"), "PSMA1 PSMA2 PSMB1 nonesuch").entries["used"].sum()
    np.int64(3)
    """
    if cutoff is not None and not 0 <= cutoff < np.inf:
        raise SettingError(f"--cutoff cannot be {cutoff}. Give a number from 0.", field="cutoff")
    # An iterator can be read only once, and saving reads it again.
    genes = list(genes) if isinstance(genes, Iterator) else genes
    background = list(background) if isinstance(background, Iterator) else background
    library, network = library_of(atlas), len(atlas.dataset.genes)
    choices = choices_in(choose) if isinstance(choose, str) else dict(choose or {})
    experiment = read_experiment(genes, library.index, Choice(column or "", cutoff))
    matches, reports = _match(experiment, atlas, choices, "list"), list(experiment.reports)
    drawn_from, given = library.is_known, experiment.conditions
    if background is not None:
        drawn_from = _background(background, atlas, choices, reports)
        if all(own.listed is None for own in given):
            reports[-1].unused_setting("--background", "a ranking is its own background")
        given = [own if own.listed is None else replace(own, is_whole=False) for own in given]
    conditions, uses = zip(*(place(own, matches, drawn_from) for own in given), strict=True)
    if all(own.listed is not None and own.listed[own.background].all() for own in conditions):
        raise SettingError(
            "The list is the whole background, so nothing is left to compare it with. Give a "
            "shorter list or a wider background.",
            field="background",
        )

    families = [library.sets]
    if sets is not None:
        reports.append(FileReport(role="sets", file=Path(sets).name))
        families.append([read_own_sets(Path(sets), library, reports[-1])])
    axes = Sets(findings.axis_names(atlas), widened(atlas.membership, len(library.genes)), network)
    symbols = library.symbols
    terms = pd.concat([findings.set_findings(families, axes, own, symbols) for own in conditions])
    if len(conditions) > 1:  # Or twenty conditions would give a quarter of a million rows.
        is_vast = terms["source"].str.match("GO |Reactome$")
        terms = terms[~is_vast | terms.index.isin(terms.index[terms["q"] <= HIT_Q])]
    return Enrichment(
        axes=pd.concat([findings.axis_findings(axes, own, symbols) for own in conditions]),
        terms=terms,
        entries=entry_table(matches, pd.concat(uses, ignore_index=True), library, network),
        understood=wording.understood(list(conditions), matches.species),
        columns=experiment.columns,
        reports=reports,
        conditions={own.name: own for own in conditions},
        atlas=atlas,
        library=library,
        sets=[own for family in families for own in family],
        matches=matches,
        asked={"genes": genes, "background": background, "sets": sets}
        | {"column": column, "cutoff": cutoff, "choose": choices},
    )


def _match(experiment: Experiment, atlas: Atlas, choices: dict[str, str], role: str) -> Matches:
    names = pd.Index(pd.concat([given.entries for given in experiment.conditions]).unique())
    matches = match(names, library_of(atlas), choices)
    if not (matches.genes >= 0).any() and not matches.options:
        examples = ", ".join(names[:3])[:80]
        own = ", ".join(atlas.genes.nlargest(2, "partners")["symbol"])
        raise SettingError(
            f"No gene of the {role} is in this network ({examples or 'it is empty'}). Check the "
            f"species: this run has genes such as {own}.",
            field="genes" if role == "list" else role,
        )
    return matches


def _background(
    source: Source, atlas: Atlas, choices: dict[str, str], reports: list[FileReport]
) -> Array:
    """Return which genes a list or table has, whatever their values, and add its report."""
    library = library_of(atlas)
    given = read_experiment(source, library.index, Choice(), role="background")
    matches = _match(given, atlas, choices, "background")
    missed = matches.names[matches.genes < 0]
    given.reports[-1].drop("no single gene", len(missed), missed, "names")
    reports += given.reports
    return np.bincount(matches.genes[matches.genes >= 0], minlength=len(library.genes)) > 0

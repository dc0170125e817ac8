"""Several seeded starts: which is best, and how well the others agree with it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from bioaxes.arrays import Array
from bioaxes.errors import SettingError
from bioaxes.facets.iteration import Search, Start
from bioaxes.facets.measures import Pairs, jaccard_table, largest_between
from bioaxes.progress import Progress, silent
from bioaxes.wording import plural

STARTING = "Seeded starts"


@dataclass(frozen=True)
class Starts:
    best: Start
    table: pd.DataFrame
    """One row for each start."""
    rounds: pd.DataFrame
    """One row for each round of each start."""
    facet_agreement: Array
    """For each of its facets, the mean Jaccard index with the nearest facet of another start."""
    module_agreement: Array
    """For each of its modules, the share of the other starts that chose the same proteins."""


def run_starts(search: Search, progress: Progress = silent) -> Starts:
    """Keep the start with the highest objective among those that fill every facet."""
    settings = search.settings
    starts: list[Start] = []
    if len(search.fuse.modules) < settings.facets:
        raise _too_few(search, len(search.fuse.modules))
    for rng in np.random.default_rng(settings.seed).spawn(settings.starts):
        progress(STARTING, len(starts) / settings.starts)
        starts.append(search.start(rng))
    kept = max(range(len(starts)), key=lambda n: (starts[n].filled, starts[n].objectives[-1]))
    best = starts[kept]
    if best.filled < settings.facets:
        raise _too_few(search, best.filled)

    own, rows, nearest = [Pairs(modules) for modules in search.facets_of(best.selection)], [], []
    for number, start in enumerate(starts):
        facets = [Pairs(modules) for modules in search.facets_of(start.selection)]
        alike = jaccard_table(own, facets)
        _, partner = linear_sum_assignment(alike, maximize=True)
        nearest.append(alike.max(axis=1))
        rows.append(
            {
                "start": number + 1,
                "kept": number == kept,
                "objective": start.objectives[-1],
                "orthogonality": search.orthogonality(start.selection),
                "quality": search.quality(start.selection),
                "rounds": len(start.objectives),
                "converged": start.converged,
                "facets": start.filled,
                "modules": len(start.selection.modules),
                "largest_jaccard": largest_between(jaccard_table(facets, facets)),
                "agreement": alike[np.arange(len(own)), partner].mean(),
                "same_terms": (partner[best.bundles] == start.bundles).mean(),
            }
        )
    others = [number for number in range(len(starts)) if number != kept]
    sets = search.protein_sets(best.selection)
    chosen = [set(search.protein_sets(starts[number].selection)) for number in others]
    progress(STARTING, 1)
    return Starts(
        best,
        pd.DataFrame(rows),
        _rounds(starts),
        _mean([nearest[number] for number in others], len(own)),
        _mean([np.array([genes in found for genes in sets]) for found in chosen], len(sets)),
    )


def _mean(rows: list[Array], length: int) -> Array:
    """Average the agreement with the other starts, or return NaN if there is no other."""
    return np.mean(rows, axis=0) if rows else np.full(length, np.nan)


def _rounds(starts: list[Start]) -> pd.DataFrame:
    rows = [
        (number, round_, moved, objective)
        for number, start in enumerate(starts, 1)
        for round_, (moved, objective) in enumerate(
            zip([None, *start.moved], start.objectives, strict=True), 1
        )
    ]
    table = pd.DataFrame(rows, columns=["start", "round", "moved", "objective"])
    return table.astype({"moved": "Int64"})


def _too_few(search: Search, most: int) -> SettingError:
    fewer = f"Ask for at most {most} with --facets, or give" if most > 1 else "Give"
    return SettingError(
        f"Too few annotated modules for {search.settings.facets} facets: among "
        f"{plural(search.found.genes.shape[1], 'gene')}, {plural(len(search.terms), 'term')} "
        f"{'has' if len(search.terms) == 1 else 'have'} three connected proteins, and FUSE finds "
        f"{plural(len(search.fuse.modules), 'module')} in them. {fewer} more to work with: "
        "--branch all, --evidence all, another --module-size, or a larger network or gene list.",
        field="facets",
    )

"""From a scope to the files of a saved run."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Sparse, pack, row_sizes
from bioaxes.facets import gold as scoring
from bioaxes.facets.iteration import Search
from bioaxes.facets.measures import Pairs, jaccard_table, largest_between
from bioaxes.facets.naming import facet_keywords, facet_label
from bioaxes.facets.scope import Scope
from bioaxes.facets.settings import FacetsSettings
from bioaxes.facets.starts import Starts, run_starts
from bioaxes.progress import Progress, silent

CANDIDATES, DESCRIBING = "Candidate modules", "Keywords and comparison"


def analyse(
    scope: Scope, settings: FacetsSettings, gold: Sparse | None = None, progress: Progress = silent
) -> dict[str, Any]:
    """Find the facets, and return the run's tables by file name."""
    progress(CANDIDATES, 0)
    search = Search(scope.adjacency, scope.members, scope.distances, settings)
    progress(CANDIDATES, 1)
    starts = run_starts(search, progress)
    progress(DESCRIBING, 0)
    selection = starts.best.selection
    found = search.facets_of(selection)
    # Facets are numbered by their coverage, so that most seeds give much the same order.
    order = np.argsort([-len(np.unique(modules.indices)) for modules in found], kind="stable")
    number_of, found = np.argsort(order, kind="stable") + 1, [found[facet] for facet in order]

    rows = np.argsort(number_of[selection.facet], kind="stable")
    chosen = search.candidates[selection.modules[rows]]
    modules = scope.terms.iloc[chosen.term].reset_index(drop=True)
    modules = modules.assign(
        facet=number_of[selection.facet[rows]],
        proteins=chosen.sizes,
        edges=chosen.edges,
        specificity=chosen.specificity,
        profit=selection.profit[rows],
        agreement=starts.module_agreement[rows],
    )
    terms = scope.terms.iloc[search.terms].assign(facet=number_of[starts.best.bundles])
    words = facet_keywords([own["name"].tolist() for _, own in modules.groupby("facet")])
    pairs = [Pairs(own) for own in found]
    facets = _facet_table(modules, words).assign(
        theme=scope.themes(chosen.term, modules["facet"].to_numpy() - 1),
        coverage=[int(own.covered.sum()) for own in pairs],
        terms=terms.groupby("facet").size().to_numpy(),
        agreement=starts.facet_agreement[order],
    )
    covered = sparse.diags_array(np.any([own.covered for own in pairs], axis=0), dtype=bool)
    edges = sparse.triu(covered @ scope.adjacency @ covered, format="csr")
    files = {
        "summary.json": _summary(scope, search, starts, facets)
        | {
            "covered_genes": len(np.unique(chosen.genes.indices)),
            "largest_jaccard": largest_between(jaccard_table(pairs, pairs)),
        },
        "genes.parquet": scope.genes.assign(partners=row_sizes(scope.adjacency)),
        "modules.parquet": modules,
        "facets.parquet": facets,
        "keywords.parquet": words,
        "terms.parquet": terms,
        "starts.parquet": starts.table,
        "rounds.parquet": starts.rounds,
        "matrices.npz": pack("members", chosen.genes) | pack("edges", edges),
    }
    if gold is not None:
        others = scoring.baselines(search, scope.members, np.random.default_rng([settings.seed, 1]))
        files["gold.parquet"] = scoring.compare(found, others, gold).assign(sets=gold.shape[0])
    progress(DESCRIBING, 1)
    return files


def _facet_table(modules: pd.DataFrame, words: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for facet, own in modules.groupby("facet"):
        ranked = words["keyword"][words["facet"] == facet].tolist()
        rows.append((facet, facet_label(ranked, own["name"].iloc[0]), " ".join(ranked), len(own)))
    return pd.DataFrame(rows, columns=["facet", "label", "keywords", "modules"])


def _summary(scope: Scope, search: Search, starts: Starts, facets: pd.DataFrame) -> dict[str, Any]:
    others = starts.table[~starts.table["kept"]]
    return {
        "facets": len(facets),
        "modules": int(facets["modules"].sum()),
        "genes": len(scope.genes),
        "edges": scope.adjacency.nnz // 2,
        "listed_genes": int(scope.genes["listed"].sum()),
        "branch": scope.branch,
        "terms": len(search.terms),
        "module_size": search.module_size,
        "candidates": len(search.found),
        "starts": len(starts.table),
        "rounds": len(starts.best.objectives),
        "converged": starts.best.converged,
        "objective": starts.best.objectives[-1],
        "agreement": float(others["agreement"].mean()) if len(others) else None,
        "same_terms": float(others["same_terms"].mean()) if len(others) else None,
    }

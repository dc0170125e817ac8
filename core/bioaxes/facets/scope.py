"""The part of a dataset that is decomposed: one branch of the terms, and some or all genes."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.data.dataset import Dataset
from bioaxes.data.ontology import GO_ID, Ontology
from bioaxes.errors import SettingError
from bioaxes.facets.distances import ontology_distances, overlap_distances

CELLULAR_PROCESS = "GO:0009987"
ALL = "all"
MOST_TERMS = 15_000


@dataclass(frozen=True)
class Scope:
    genes: pd.DataFrame
    adjacency: Sparse
    terms: pd.DataFrame
    """Columns term and name."""
    members: Sparse
    """terms × genes."""
    branch: str
    """The name of the term above all `terms`; empty if they were not restricted."""
    ontology: Ontology | None

    @classmethod
    def of(cls, dataset: Dataset, ontology: Ontology | None, branch: str | None) -> "Scope":
        """Keep the terms of a branch. Plain gene sets have no ontology."""
        terms, name = dataset.terms, ""
        if ontology is None and (branch or ALL).lower() != ALL:
            problem = "The annotations are gene sets outside GO. Leave out --branch."
            raise SettingError(problem, field="branch")
        if ontology is not None:
            above = _above(ontology, terms)
            if (root := _branch_root(ontology, branch, above)) is not None:
                terms = terms[above[:, [root]].toarray().ravel()]
                name = ontology.terms["name"].iloc[root]
        if len(terms) > MOST_TERMS:
            raise SettingError(
                f"There are {len(terms):,} terms, and the limit is {MOST_TERMS:,}. Choose a "
                "narrower --branch, or raise --min-genes.",
                field="min_genes",
            )
        # Ties between candidates go to the lower term ID.
        terms = terms.sort_values("term", kind="stable")
        members = dataset.term_genes[terms.index.to_numpy()]
        genes = dataset.genes.drop(columns="description").assign(
            listed=False, terms=dataset.term_genes.sum(axis=0), branch_terms=members.sum(axis=0)
        )
        return cls(genes, dataset.adjacency, terms.reset_index(drop=True), members, name, ontology)

    def around(self, listed: Array, steps: int) -> "Scope":
        """Keep the listed genes and all that are within some steps of them."""
        near = is_listed = np.isin(np.arange(len(self.genes)), listed)
        for _ in range(steps):
            near = near | (self.adjacency @ near)
        rows = np.flatnonzero(near)
        return replace(
            self,
            genes=self.genes.assign(listed=is_listed).iloc[rows].reset_index(drop=True),
            adjacency=self.adjacency[rows][:, rows],
            members=self.members[:, rows],
        )

    def distances(self, first: Array, second: Array) -> Array:
        """Return the functional distances between two lists of rows of `terms`."""
        if self.ontology is None:
            return overlap_distances(self.members, first, second)
        rows = self.ontology.locate(self.terms["term"])
        return ontology_distances(self.ontology.inherits_from, rows[first], rows[second])

    def themes(self, terms: Array, facet: Array) -> list[str]:
        """Name, for each facet, the GO term that best tells its modules from the others (by F1)."""
        facets = np.arange(facet.max() + 1)
        if self.ontology is None:
            return [""] * len(facets)
        own = (facet[:, None] == facets).astype(float)
        below = _above(self.ontology, self.terms.iloc[terms]).T @ own
        fit = 2 * below / (below.sum(axis=1, keepdims=True) + own.sum(axis=0))
        # Of terms that fit equally, the deepest says most.
        fit += 1e-9 * self.ontology.levels()[:, None]
        names: list[str] = self.ontology.terms["name"].iloc[fit.argmax(axis=0)].tolist()
        return names


def _above(ontology: Ontology, terms: pd.DataFrame) -> Sparse:
    """Return terms × the ontology: their is_a and part_of ancestors, and themselves."""
    itself = sparse.eye_array(len(ontology.terms), dtype=bool, format="csr")
    return ontology.propagate(itself[ontology.locate(terms["term"])])


def _branch_root(ontology: Ontology, branch: str | None, above: Sparse) -> int | None:
    in_use = set(above.indices.tolist())
    if not branch:
        usual = ontology.position.get(CELLULAR_PROCESS)
        return usual if usual in in_use else None
    if branch.lower() == ALL:
        return None
    names = {_plain(name): row for row, name in enumerate(ontology.terms["name"].tolist())}
    term = f"GO:{found[1]:0>7}" if (found := GO_ID.search(branch)) else branch
    root = ontology.position.get(term, names.get(_plain(branch)))
    if root is None:
        near = get_close_matches(_plain(branch), [n for n in names if names[n] in in_use], 1)
        remedy = "Give a GO ID, a term's name or 'all'."
        if near:
            remedy = f"Did you mean '{ontology.terms['name'].iloc[names[near[0]]]}'?"
        raise SettingError(f"The ontology has no term '{branch}'. {remedy}", field="branch")
    if root not in in_use:
        name, aspect = ontology.terms.iloc[root][["name", "namespace"]]
        raise SettingError(
            f"No term that was read lies under '{name}', a {_plain(aspect) or 'term'}. Check "
            "--aspect, or choose another --branch.",
            field="branch",
        )
    return root


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())

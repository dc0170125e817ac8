"""Findings with their names and samples: of a whole run, or of a part interpreted again."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_sizes
from bioaxes.directions.depth import depth_direction
from bioaxes.directions.findings import Findings, leaders
from bioaxes.directions.saved_inputs import SavedInputs
from bioaxes.directions.settings import LEVEL, Cut

KEPT_EIGENGENES = 150


class Region:
    def __init__(
        self,
        run: SavedInputs,
        rows: Array,
        findings: Findings,
        name: str = "",
        whole: "Region | None" = None,
    ) -> None:
        self.run, self.findings = run, findings
        self.rows = rows
        """The region's samples, as rows of the run's."""
        self.name = name
        """Empty for the whole run."""
        self.whole = whole or self
        """The region of all the run's samples."""
        self._eigengenes: dict[int, Array] = {}
        self._leaders: dict[Cut, pd.Series[int]] = {}

    @cached_property
    def genes(self) -> pd.DataFrame:
        """The informative genes, strongest first: gene, x, y, perhaps z, r, symbol and name."""
        names = self.run.all_genes.loc[self.findings.genes.index]
        genes = names[["gene"]].join(self.findings.genes).join(names[["symbol", "name"]])
        return genes.sort_values("r", ascending=False, kind="stable")

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The tested sets, best first. A part's also have their global direction and q."""
        names = self.run.all_sets.loc[self.findings.terms.index]
        terms = names[["term"]].join(self.findings.terms).join(names[["name", "id"]])
        if not self.name:
            return terms
        axes = list(self.run.points.columns)
        whole = self.whole.terms[[*axes, "p_published", "p", "q"]].reindex(terms.index)
        cosines = (whole[axes] * terms[axes]).sum(axis=1, skipna=False).clip(-1, 1)
        return terms.join(whole.add_prefix("global_")).assign(turn=np.degrees(np.arccos(cosines)))

    def significant(self, cut: Cut = "q") -> pd.DataFrame:
        """Return the terms that pass, best first by that measure."""
        passing = self.terms[self.terms[cut] < LEVEL]
        if cut == "p_published":
            return passing.sort_values([cut, "nes"], ascending=[True, False], kind="stable")
        return passing

    def leaders(self, cut: Cut = "q") -> "pd.Series[int]":
        """For each term that passes, the best one that has much the same genes and direction."""
        if cut not in self._leaders:
            passing = self.significant(cut)
            members = self.run.members[passing.index.to_numpy()][:, self.findings.genes.index]
            found = leaders(members, passing[self.run.points.columns].to_numpy())
            self._leaders[cut] = pd.Series(passing.index[found], passing.index)
        return self._leaders[cut]

    def distinct(self, cut: Cut = "q") -> pd.DataFrame:
        """Return the terms that pass and lead, with the number of others that are `alike`."""
        alike = self.leaders(cut).value_counts() - 1
        return self.significant(cut).join(alike.rename("alike"), how="inner")

    @cached_property
    def depth(self) -> tuple[Array, float] | None:
        """The direction in which the samples' depth rises, and its r, if it is known and varies."""
        if not self.run.depth:
            return None
        points = self.run.points.to_numpy()[self.rows]
        return depth_direction(self.run.depth["totals"][self.rows], points)

    def members(self, term: int) -> pd.DataFrame:
        """Return a tested set's informative genes, by their `share` of its eigengene."""
        rows, weights = self._weights(term)
        genes = self.genes.loc[rows].assign(share=weights.astype(float) ** 2)
        return genes.sort_values("share", ascending=False, kind="stable")

    def expression(self, gene: int) -> Array:
        return np.asarray(self.run.values_of(np.array([gene])).toarray()[0, self.rows])

    def eigengenes(self, terms: list[int]) -> Array:
        """Return terms × the region's samples, each row of length 1."""
        known = self._eigengenes.copy() if len(self._eigengenes) < KEPT_EIGENGENES else {}
        wanted = {term: self._weights(term) for term in terms if term not in known}
        if wanted:
            genes = np.unique(np.concatenate([rows for rows, _ in wanted.values()]))
            values = self.run.values_of(genes)
            for term, (rows, weights) in wanted.items():
                sums = (values[np.searchsorted(genes, rows)].T @ weights)[self.rows]
                known[term] = sums / np.linalg.norm(sums)
            self._eigengenes = known
        return np.array([known[term] for term in terms]).reshape(len(terms), len(self.rows))

    @cached_property
    def gene_lists(self) -> "pd.Series[str]":
        """Each tested set's informative genes, the weightiest first."""
        weights = self.findings.weights
        symbols = self.run.all_genes["symbol"][self.findings.genes.index].to_numpy()
        owners = np.repeat(np.arange(len(self.terms)), row_sizes(weights))
        ranked = symbols[weights.indices[np.lexsort((-np.abs(weights.data), owners))]]
        lists = [" ".join(ranked[start:end]) for start, end in pairwise(weights.indptr)]
        return pd.Series(lists, self.terms.index, "str")

    def tables(self) -> dict[str, pd.DataFrame]:
        folded = self.leaders()[self.leaders() != self.leaders().index]
        into = folded.map(self.terms["term"]).astype("str").reindex(self.terms.index, fill_value="")
        tables = {
            "terms": self.terms.assign(genes=self.gene_lists, folded_into=into),
            "genes": self.genes,
            "samples": self.run.samples.iloc[self.rows],
        }
        return {name: table.reset_index(drop=True) for name, table in tables.items()}

    def _weights(self, term: int) -> tuple[Array, Array]:
        weights, row = self.findings.weights, self.findings.terms.index.get_loc(term)
        entries = slice(*weights.indptr[row:][:2])
        return self.findings.genes.index.to_numpy()[weights.indices[entries]], weights.data[entries]

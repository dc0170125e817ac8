"""The result of the facets lens."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, row_members, row_sizes, unpack
from bioaxes.data.genes import AMBIGUOUS, GeneIndex
from bioaxes.data.report import Report
from bioaxes.data.run_genes import gene_index
from bioaxes.errors import SettingError
from bioaxes.facets.columns import COLUMNS, SUMMARY
from bioaxes.facets.measures import Pairs, coverage_table, jaccard_table
from bioaxes.facets.settings import FacetsSettings
from bioaxes.result import Result


class Facets(Result):
    """Several decompositions of one network. Facets and modules count from 1."""

    LENS = "facets"
    FILES = frozenset(
        ["summary.json", "input_report.json", "matrices.npz"]
        + [f"{name}.parquet" for name in COLUMNS if name != "gold"]
    )
    OPTIONAL_FILES = frozenset(["gold.parquet"])

    @property
    def headline(self) -> str:
        summary = self.summary
        return (
            f"{summary['facets']} facets, {summary['modules']:,} modules, "
            f"{summary['covered_genes']:,} of {summary['genes']:,} genes"
        )

    @cached_property
    def settings(self) -> FacetsSettings:
        return FacetsSettings.take(self.record.settings)

    @cached_property
    def report(self) -> Report:
        """What was read, mapped and dropped."""
        return Report.model_validate(self.bundle.json("input_report.json"))

    @cached_property
    def facets(self) -> pd.DataFrame:
        """One row for each facet, widest coverage first. The index is the facet's number."""
        facets = self.bundle.table("facets.parquet")
        return facets.set_axis(facets["facet"].to_numpy())

    @cached_property
    def modules(self) -> pd.DataFrame:
        """One row for each module, by facet and in the order of choice, indexed by its number."""
        modules = self.bundle.table("modules.parquet")
        modules.index += 1
        return modules.assign(module=modules.index)

    @cached_property
    def genes(self) -> pd.DataFrame:
        """The genes of the network, or of the neighbourhood that was decomposed."""
        return self.bundle.table("genes.parquet")

    @cached_property
    def gene_names(self) -> "pd.Series[str]":
        """A name by which `find_gene` finds each gene: its symbol, unless another has it too."""
        symbols = self.genes["symbol"]
        return symbols.mask(symbols.duplicated(keep=False), self.genes["gene"])

    @cached_property
    def keywords(self) -> pd.DataFrame:
        return self.bundle.table("keywords.parquet")

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The term bundles: each term that has a candidate, with its facet."""
        return self.bundle.table("terms.parquet")

    @cached_property
    def starts(self) -> pd.DataFrame:
        """Each start's objective, and its agreement with the one that was kept."""
        return self.bundle.table("starts.parquet")

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """The terms that moved, and the objective, in each round of each start."""
        return self.bundle.table("rounds.parquet")

    @cached_property
    def gold(self) -> pd.DataFrame | None:
        """The facets' and baselines' scores against the gold standard, if one was given."""
        return self.bundle.table("gold.parquet") if "gold.parquet" in self.bundle.files else None

    @cached_property
    def members(self) -> Sparse:
        """modules × genes. Module 1 is row 0."""
        return unpack("members", self._arrays)

    @cached_property
    def adjacency(self) -> Sparse:
        """genes × genes, with the edges between genes that are in modules."""
        upper = unpack("edges", self._arrays)
        return (upper + upper.T).tocsr()

    @cached_property
    def jaccard(self) -> pd.DataFrame:
        """facets × facets: the Jaccard index of the pairs of proteins that share a module."""
        return self._by_facet(jaccard_table(self._pairs, self._pairs))

    @cached_property
    def coverage_overlap(self) -> pd.DataFrame:
        """facets × facets: the share of the row's proteins that the column covers too."""
        return self._by_facet(coverage_table(self._pairs))

    def facet(self, facet: int) -> dict[str, Any]:
        """Return one row of `facets`."""
        return _row(self.facets, "facet", facet)

    def modules_of(self, facet: int) -> pd.DataFrame:
        return self.modules[self.modules["facet"] == int(self.facet(facet)["facet"])]

    def module(self, module: int) -> dict[str, Any]:
        """Return one row of `modules`."""
        return _row(self.modules, "module", module)

    def genes_of(self, module: int) -> pd.DataFrame:
        """Return a module's proteins, those with most partners `inside` it first."""
        rows = row_members(self.members, self.module(module)["module"] - 1)
        genes = self.genes.iloc[rows].assign(inside=row_sizes(self.adjacency[rows][:, rows]))
        return genes.sort_values("inside", ascending=False, kind="stable")

    def find_gene(self, name: str) -> int:
        """Return the row in `genes` of a symbol, ID or synonym."""
        row, _ = self._index.find(name.strip())
        if row < 0:
            problem = "names several genes" if row == AMBIGUOUS else "is not in this run's network"
            raise SettingError(f"'{name}' {problem}. Give a gene's symbol or ID.", field="gene")
        return row

    def modules_with(self, gene: str) -> pd.DataFrame:
        """Return a gene's modules in every facet."""
        return self.modules.take(self.members[:, [self.find_gene(gene)]].nonzero()[0])

    @cached_property
    def module_table(self) -> pd.DataFrame:
        """`modules` with each one's genes and symbols, separated by spaces."""
        rows = np.split(self.members.indices, self.members.indptr[1:-1])
        ids, symbols = (
            self.genes[column].str.replace(r"\s+", "_", regex=True).to_numpy()
            for column in ("gene", "symbol")
        )
        table = self.modules.assign(
            genes=[" ".join(ids[own]) for own in rows],
            symbols=[" ".join(symbols[own]) for own in rows],
        )
        first = ["facet", "term", "genes", "module", "name", "symbols"]
        return table[[*first, *table.columns.drop(first)]]

    def comparison(self) -> pd.DataFrame:
        """Return the paper's Table 2."""
        sizes = self.facets[["facet", "label", "modules", "coverage"]]
        jaccard = self.jaccard.add_prefix("jaccard_")
        return sizes.join(jaccard).join(self.coverage_overlap.add_prefix("overlap_"))

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = {"modules": self.module_table, "facets": self.facets}
        tables |= {"comparison": self.comparison(), "terms": self.terms, "keywords": self.keywords}
        tables |= {"starts": self.starts, "rounds": self.rounds}
        return tables if self.gold is None else tables | {"gold": self.gold}

    def check(self) -> None:
        numbers, genes = list(range(1, self.summary["facets"] + 1)), len(self.genes)
        fits = [
            self.facets.index.tolist() == numbers == self.modules["facet"].unique().tolist(),
            len(numbers) == self.settings.facets,
            self.members.shape == (len(self.modules), genes),
            self.adjacency.shape == (genes, genes),
            row_sizes(self.members).tolist() == self.modules["proteins"].tolist(),
            self.starts["kept"].sum() == 1,
            self.report.genes >= genes,
        ]
        for name, table in self.tables().items():
            fits.append(set(COLUMNS.get(name, "").split()) <= set(table.columns))
        fits.append(set(COLUMNS["genes"].split()) <= set(self.genes.columns))
        if not all(fits) or set(SUMMARY.split()) - self.summary.keys():
            raise ValueError("its tables do not fit together")

    @cached_property
    def _index(self) -> GeneIndex:
        return gene_index(self.genes)

    @cached_property
    def _arrays(self) -> Arrays:
        return self.bundle.arrays("matrices.npz")

    @cached_property
    def _pairs(self) -> list[Pairs]:
        return [Pairs(self.members[self.modules_of(n).index - 1]) for n in self.facets.index]

    def _by_facet(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, index=self.facets.index, columns=self.facets.index)


def _row(table: pd.DataFrame, kind: str, number: int) -> dict[str, Any]:
    if not 1 <= number <= len(table):
        problem = f"There is no {kind} {number}. This run has the {kind}s 1 to {len(table)}."
        raise SettingError(problem, field=kind)
    return {str(name): value for name, value in table.iloc[number - 1].items()}

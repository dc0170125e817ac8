"""The result of the axes lens."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Arrays, Matrix, Sparse, dense, row_members, unpack
from bioaxes.axes.age import age_columns, gene_ages
from bioaxes.axes.cell_map.grouping import GROUP_FILES, Grouping, group_axes
from bioaxes.axes.cell_map.layout import LAYOUT_FILE, fits_together, lay_out
from bioaxes.axes.evaluation_result import EVALUATION_FILE, Evaluation
from bioaxes.axes.geometry import stored_factor
from bioaxes.axes.members import (
    MEMBERS_FILE,
    find_members,
    member_columns,
    own_genes,
    ranked_members,
)
from bioaxes.axes.settings import AxesSettings
from bioaxes.axes.stability_result import NOT_MEASURED, REFITS_FILE, STABILITY_FILE, Stability
from bioaxes.axes.suggestions import METHODS
from bioaxes.axes.support import SUPPORT_FILE, verdicts
from bioaxes.data.dataset import Dataset
from bioaxes.data.genes import GeneIndex
from bioaxes.data.naming_sets import NAMING_FILES
from bioaxes.data.report import annotation_type
from bioaxes.data.run_orthologs import ORTHOLOG_FILES
from bioaxes.data.settings import ReadSettings
from bioaxes.errors import SettingError
from bioaxes.result import Result

SAME_AXIS = 0.999
"""The cosine from which two axes differ by no more than rounding."""


class Atlas(Result):
    """What each axis of one embedding means. Axes count from 0."""

    LENS = "axes"
    FILES = frozenset(
        {"summary.json", "fit.json", "baseline.json", "input_report.json"}
        | {f"{name}.npz" for name in ("input_matrices", "geometry", "association", "heatmaps")}
        | {f"input_{name}.parquet" for name in ("genes", "terms", "taxa")}
        | {f"{name}.parquet" for name in ("axes", "terms", "genes", "keywords")}
        | {"suggestions.json"}
    )
    OPTIONAL_FILES = frozenset(
        {EVALUATION_FILE, STABILITY_FILE, REFITS_FILE, MEMBERS_FILE, SUPPORT_FILE, *NAMING_FILES}
        | {*ORTHOLOG_FILES}
        | {f"{name}.{kind}" for name in ("embedding", "basis") for kind in ("npz", "parquet")}
        # Earlier runs have the last two, which nothing reads.
        | {*GROUP_FILES, LAYOUT_FILE, "themes.parquet", "theme_links.parquet"}
    )

    @property
    def headline(self) -> str:
        return "{genes:,} genes, {supported_axes:,} of {dimensions:,} axes supported".format_map(
            self.summary
        )

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset(self.bundle)

    @cached_property
    def settings(self) -> AxesSettings:
        return AxesSettings.take(self.record.settings)

    @cached_property
    def axes(self) -> pd.DataFrame:
        """One row for each axis, best supported first. The index is the axis's number."""
        axes = self._ungrouped_axes
        if LAYOUT_FILE in self.bundle.files:
            return axes
        return axes.assign(theme=pd.Series(self.grouping.theme, dtype="Int64"))

    @cached_property
    def _ungrouped_axes(self) -> pd.DataFrame:
        axes = self.bundle.table("axes.parquet")
        notes = [self.notes.of(axis) for axis in axes["axis"].tolist()]
        axes["computed_label"] = axes["label"]
        axes["label"] = [n.name or label for n, label in zip(notes, axes["label"], strict=True)]
        axes["note"] = [note.text for note in notes]
        axes["stability"] = self._mean_over_refits("cosines", len(axes))[axes["axis"]]
        axes = axes.set_axis(axes["axis"].to_numpy())
        axes = axes.join(age_columns(self.membership, self.dataset.orthologs, self.gene_ages))
        if self.record.format_version == 1:  # It keeps its own labels and verdicts.
            axes = axes.join(member_columns(self.membership, self.dataset.adjacency))
            unknown = pd.Series(index=axes.index, dtype="Int64")
            return axes.assign(label_source="", label_term="", label_genes=unknown)
        # The stability may have been measured since the run was saved.
        evidence = (axes[name].to_numpy() for name in ("support_q", "density", "stability"))
        return axes.assign(support=verdicts(*evidence))

    @cached_property
    def membership(self) -> Sparse:
        """axes × genes: each member's weight, which is 1 for an axis's leading member."""
        if self.record.format_version == 1:
            placed = self.geometry["axis"], self.geometry["loading"]
            return find_members(self.dataset.network, self.stored_basis, *placed)
        return unpack("members", self.bundle.arrays(MEMBERS_FILE))

    @cached_property
    def members(self) -> pd.DataFrame:
        """One row for each member of each axis, by axis and falling weight."""
        entries = self.membership.tocoo()
        order = np.lexsort((-entries.data, entries.row))
        genes = self.dataset.genes[["gene", "symbol"]].take(entries.col[order])
        table = genes.reset_index(drop=True).assign(
            weight=entries.data[order].astype(float).round(3)
        )
        table.insert(0, "axis", entries.row[order].astype(int))
        return table

    @cached_property
    def gene_ages(self) -> Array:
        """Each gene's age, as its place in `age.AGES`."""
        return gene_ages(self.dataset.orthologs, self.record.settings.get("taxon_class"))

    @cached_property
    def own_genes(self) -> Sparse:
        """axes × genes: the members of local axes, and otherwise the genes on each axis."""
        return own_genes(self.membership, self.geometry["axis"], self.settings.method)

    @cached_property
    def terms(self) -> pd.DataFrame:
        """One row for each tested term; its axis is missing unless significant."""
        terms = self.dataset.terms.join(self.bundle.table("terms.parquet"))
        return self._with_trust(terms, "term_stays")

    @cached_property
    def genes(self) -> pd.DataFrame:
        """One row for each gene, in the row order of `embedding` and `basis`."""
        genes = self.dataset.genes.join(self.bundle.table("genes.parquet"))
        return self._with_trust(genes, "gene_stays")

    @cached_property
    def keywords(self) -> pd.DataFrame:
        """Each axis's ranked keywords, whose source is its 'terms' or its 'genes'."""
        return self.bundle.table("keywords.parquet")

    @cached_property
    def grouping(self) -> Grouping:
        """The systems and compartments. A run that was saved without them gets them now."""
        if LAYOUT_FILE in self.bundle.files:
            return Grouping.stored(self.bundle, self.axes)
        return group_axes(self.dataset, self.membership, self._ungrouped_axes)

    @cached_property
    def map_layout(self) -> Arrays:
        """Where the map of the cell draws them, the axes and the members."""
        if LAYOUT_FILE in self.bundle.files:
            return self.bundle.arrays(LAYOUT_FILE)
        return lay_out(self.dataset.adjacency, self.membership, self.axes, self.grouping)

    @cached_property
    def suggestion_test(self) -> dict[str, Any]:
        """How often each way of suggesting functions was right about hidden genes."""
        measured: dict[str, Any] = self.bundle.json("suggestions.json")
        return measured

    @cached_property
    def embedding(self) -> Array:
        """E, genes × axes."""
        return dense(stored_factor(self.bundle, "embedding"))

    @cached_property
    def coordinates(self) -> Sparse:
        """E as a CSR matrix. Of a local atlas, that is far smaller."""
        return sparse.csr_array(stored_factor(self.bundle, "embedding"))

    @cached_property
    def basis(self) -> Array:
        """B, genes × axes. Those of local, ONMTF and NMTF have unit length."""
        return dense(self.stored_basis)

    @cached_property
    def stored_basis(self) -> Matrix:
        """B as the method gave it: CSR if that is local."""
        return stored_factor(self.bundle, "basis")

    @cached_property
    def geometry(self) -> Arrays:
        """Each axis's `position` on the map, its nearest `neighbours` and their `cosines`."""
        return self.bundle.arrays("geometry.npz")

    @cached_property
    def evaluation(self) -> Evaluation | None:
        """The result of `bioaxes.evaluate`, once that has run."""
        if EVALUATION_FILE not in self.bundle.files:
            return None
        return Evaluation.model_validate_json(self.bundle.read(EVALUATION_FILE))

    @cached_property
    def stability(self) -> Stability | None:
        """The result of `bioaxes.measure_stability`, once that has run."""
        if STABILITY_FILE not in self.bundle.files:
            return None
        return Stability(**self.bundle.arrays(STABILITY_FILE))

    @property
    def annotation_type(self) -> str:
        return annotation_type(self.dataset.report, self.record.settings["aspect"])

    @property
    def similarity_column(self) -> str:
        """The column of `axes` with their terms' mean similarity."""
        return "lin" if self.dataset.report.in_ontology else "gene_overlap"

    def axis(self, axis: int) -> "pd.Series[Any]":
        """Return one row of `axes`."""
        if axis not in self.axes.index:
            raise SettingError(
                f"There is no axis {axis}. This run has the axes 0 to {len(self.axes) - 1}.",
                field="axis",
            )
        return self.axes.iloc[self.axes.index.tolist().index(axis)]

    def terms_of(self, axis: int) -> pd.DataFrame:
        """Return an axis's terms, those that share most with its genes first."""
        return self.terms[self.terms["axis"] == axis].sort_values("overlap_p", kind="stable")

    def members_of(self, axis: int) -> pd.DataFrame:
        """Return an axis's members, as rows of `genes` with their `weight`, the leading first."""
        self.axis(axis)
        rows = ranked_members(self.membership, axis)
        weights = self.membership[[axis]].toarray()[0, rows]
        return self.genes.take(rows).assign(weight=weights.astype(float).round(3))

    def genes_of(self, axis: int) -> pd.DataFrame:
        """Return the genes whose nearest axis this is, by falling coordinate."""
        genes = self.genes[self.genes["axis"] == axis]
        return genes.sort_values("loading", ascending=False, kind="stable")

    def keywords_of(self, axis: int, source: str = "terms") -> pd.DataFrame:
        return self.keywords[(self.keywords["axis"] == axis) & (self.keywords["source"] == source)]

    def genes_with(self, term: str) -> pd.DataFrame:
        """Return the network's genes that a term annotates."""
        rows = np.flatnonzero(self.terms["term"] == term)
        return self.genes.iloc[row_members(self.dataset.term_genes, rows[0]) if len(rows) else []]

    def similarity(self, axis: int) -> pd.DataFrame:
        """Return the Lin similarity (outside GO: gene overlap) of an axis's terms, clustered."""
        self.axis(axis)
        rows, values = self.heatmap(axis)
        terms = self.terms["term"].iloc[rows]
        return pd.DataFrame(values, index=terms, columns=terms.rename(None))

    def heatmap(self, axis: int) -> tuple[Array, Array]:
        """Return `similarity` as arrays: the terms' rows, and the matrix."""
        sizes = self._heatmaps["sizes"]
        size, first, first_value = sizes[axis], sizes[:axis].sum(), np.square(sizes[:axis]).sum()
        values = self._heatmaps["values"][first_value : first_value + size * size]
        return self._heatmaps["terms"][first : first + size], values.reshape(size, size)

    def taxa_of(self, axis: int) -> pd.DataFrame:
        """Return the panel, with how many of an axis's terms are annotated in each taxon."""
        terms = self.dataset.term_taxa[self.terms_of(axis).index]
        return self.dataset.taxa.assign(terms=terms.sum(axis=0))

    def refits(self) -> pd.DataFrame:
        """Return one row for each fit that measured the stability."""
        if self.stability is None:
            raise SettingError(f"{NOT_MEASURED} Run: bioaxes stability {self.record.id}")
        return self.stability.fits(self.terms["axis"].notna().to_numpy())

    def tables(self, axis: int | None = None) -> dict[str, pd.DataFrame]:
        """Return the tables of the run, or of one axis, by name."""
        axes, terms, genes, words = self.axes, self.terms, self.genes, self.keywords
        members = self.members
        if axis is not None:
            members = members[members["axis"] == axis]
            axes, words = axes.loc[[self.axis(axis)["axis"]]], words[words["axis"] == axis]
            terms, genes = self.terms_of(axis), self.genes_of(axis)
        leading = {
            "axes": (axes, ["axis", "label", "support", "support_q", "stability", "members"]),
            "members": (members, []),
            "terms": (terms, ["term", "axis", "p", "q", "name"]),
            "genes": (genes.drop(columns="synonyms"), ["gene", "axis", "symbol"]),
            "keywords": (words.join(axes[["support", "support_q"]], on="axis"), []),
        }
        return {
            name: table[[*first, *table.columns.drop(first)]]
            for name, (table, first) in leading.items()
        }

    def matrices(self) -> Arrays:
        return {"basis": self.basis, "embedding": self.embedding}

    def full_summary(self) -> dict[str, Any]:
        return super().full_summary() | {"inputs": self.dataset.report.model_dump()}

    def gene_list_index(self) -> GeneIndex:
        return self.dataset.gene_index

    def same_axes(self, other: Result, axes: list[int]) -> dict[int, int]:
        if not isinstance(other, Atlas) or other.settings.method != self.settings.method:
            return {}
        rows = pd.Index(other.genes["gene"]).get_indexer(pd.Index(self.genes["gene"]))
        if len(rows) != len(other.genes) or (rows < 0).any():
            return {}
        own, theirs = self.coordinates, other.coordinates[rows][:, axes]
        lengths = np.sqrt(np.outer(theirs.power(2).sum(axis=0), own.power(2).sum(axis=0)))
        cosines = (theirs.T @ own).toarray() / np.maximum(lengths, 1e-30)
        found = zip(axes, cosines, strict=True)
        return {axis: int(row.argmax()) for axis, row in found if row.max() >= SAME_AXIS}

    def require_axis(self, axis: int) -> None:
        self.axis(axis)

    def check(self) -> None:
        genes, terms, axes = len(self.genes), len(self.terms), len(self.axes)
        dataset, heatmaps = self.dataset, self._heatmaps
        shapes: list[tuple[object, object]] = [
            (dataset.term_genes.shape, (terms, genes)),
            (dataset.adjacency.shape, (genes, genes)),
            (dataset.term_taxa.shape, (terms, len(dataset.taxa))),
            (stored_factor(self.bundle, "embedding").shape, (genes, axes)),
            (self.stored_basis.shape, (genes, axes)),
            (self.membership.shape, (axes, genes)),
            (dataset.orthologs.fits(), True),
            (dataset.naming_sets.genes.shape, (len(dataset.naming_sets.sets), genes)),
            (heatmaps["values"].shape, (np.square(heatmaps["sizes"]).sum(),)),
            (sorted(self.axes.index), list(range(self.summary["dimensions"]))),
            (
                self.terms["axis"].iloc[heatmaps["terms"]].tolist(),
                np.repeat(range(axes), heatmaps["sizes"]).tolist(),
            ),
            (fits_together(self.map_layout, self.grouping, self.axes, genes), True),
            (self.suggestion_test["methods"].keys() - METHODS.keys(), set()),
            ({"network", "annotations"} - self.record.inputs.keys(), set()),
        ]
        if self.stability:
            fits, arrays = len(self.stability.removed), self.stability.arrays().values()
            sizes = [(fits,), (fits, axes), (fits, genes), (fits, terms), (fits, terms)]
            shapes.append(([array.shape for array in arrays], sizes))
        if any(found != expected for found, expected in shapes):
            raise ValueError("its tables do not fit together")
        ReadSettings.take(self.record.settings)

    @cached_property
    def _heatmaps(self) -> Arrays:
        return self.bundle.arrays("heatmaps.npz")

    def _mean_over_refits(self, name: str, count: int) -> Array:
        if found := self.stability:
            return found.mean(getattr(found, name))
        if name == "cosines" and REFITS_FILE in self.bundle.files:
            return np.asarray(self.bundle.arrays(REFITS_FILE)[name].mean(axis=0), float)
        return np.full(count, np.nan)

    def _with_trust(self, rows: pd.DataFrame, stays: str) -> pd.DataFrame:
        shares = self._mean_over_refits(stays, len(rows))
        rows["stays"] = np.where(rows["axis"].isna(), np.nan, shares)
        return rows.join(self.axes[["support", "support_q"]], on="axis")

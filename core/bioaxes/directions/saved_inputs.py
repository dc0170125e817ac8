"""The inputs that a Directions run keeps, from which any part of it can be interpreted again."""

from functools import cached_property

import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, unpack
from bioaxes.data.report import FileReport
from bioaxes.directions.depth import normalised
from bioaxes.directions.findings import AXES
from bioaxes.directions.labels import usual_label
from bioaxes.directions.settings import DirectionsSettings
from bioaxes.directions.stored import StoredExpression
from bioaxes.errors import SettingError
from bioaxes.result import Result

DEPTH_FILE = "input_depth.npz"
"""Runs of version 0.1 lack it, and were not normalised."""


class SavedInputs(Result):
    """A run's samples, genes, gene sets and expression. `Directions` adds what was found."""

    @cached_property
    def settings(self) -> DirectionsSettings:
        return DirectionsSettings.take({"normalise": "none"} | self.record.settings)

    @cached_property
    def samples(self) -> pd.DataFrame:
        """Columns sample, x, y, perhaps z, and the labels."""
        return self.bundle.table("input_samples.parquet")

    @cached_property
    def points(self) -> pd.DataFrame:
        return self.samples[AXES[: len(self.summary["coordinates"])]]

    @cached_property
    def labels(self) -> pd.DataFrame:
        return self.samples.drop(columns=["sample", *self.points])

    @cached_property
    def usual_label(self) -> str:
        return usual_label(self.labels)

    @cached_property
    def all_genes(self) -> pd.DataFrame:
        """Every gene of the expression: gene, symbol, name, and the samples that `detected` it."""
        return self.bundle.table("input_genes.parquet")

    @cached_property
    def all_sets(self) -> pd.DataFrame:
        """Every set that some region could test: term, name and id."""
        return self.bundle.table("input_sets.parquet")

    @cached_property
    def members(self) -> Sparse:
        """`all_sets` × `all_genes`."""
        return unpack("members", self.bundle.arrays("input_sets.npz"))

    @cached_property
    def expression(self) -> StoredExpression:
        file, entries = self.bundle.files["input_expression.parquet"], self.all_genes["detected"]
        return StoredExpression(file, entries.to_numpy(), len(self.samples))

    @cached_property
    def depth(self) -> Arrays:
        """The samples' `totals`, and the `factors` that normalise them, if the run has those."""
        return self.bundle.arrays(DEPTH_FILE) if DEPTH_FILE in self.bundle.files else {}

    @property
    def factors(self) -> Array | None:
        factors = self.depth.get("factors")
        return None if factors is None or (factors == 1).all() else factors

    def values_of(self, genes: Array) -> Sparse:
        """Return the normalised expression of these genes, which must be in ascending order."""
        return normalised(self.expression.of(genes), self.factors)

    @cached_property
    def reports(self) -> list[FileReport]:
        """What was read, mapped and dropped."""
        return [FileReport.model_validate(file) for file in self.bundle.json("input_report.json")]

    def find_term(self, text: str) -> int:
        """Return the row in `all_sets` of a set's term, ID or name."""
        return _find(self.all_sets[["term", "id", "name"]], text, "term", "gene set")

    def find_gene(self, text: str) -> int:
        return _find(self.all_genes[["gene", "symbol"]], text, "gene", "gene")

    def find_label(self, text: str) -> str:
        """Return a label's name, by default the usual one's, or '' if there is none."""
        if text and text not in self.labels:
            known = ", ".join(self.labels.columns[:12]) or "none"
            problem = f"There is no label '{text[:60]}'. The labels are: {known}."
            raise SettingError(problem, field="label")
        return text or self.usual_label


def _find(names: pd.DataFrame, text: str, field: str, kind: str) -> int:
    text = text.strip()
    for is_exact in True, False:
        for _, own in names.items():
            is_named = own == text if is_exact else own.str.lower() == text.lower()
            if is_named.any():
                return int(is_named.argmax())
    raise SettingError(f"This run has no {kind} '{text[:80]}'. Check the spelling.", field=field)

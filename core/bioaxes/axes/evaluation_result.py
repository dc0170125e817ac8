"""What an evaluation finds."""

from typing import Any

from pydantic import BaseModel, model_validator

from bioaxes.data.report import FileReport

EVALUATION_FILE = "evaluation.json"
VERSION = 2
BETTER_P = 0.01
"""Stricter than the usual 0.05, as there are a dozen measures and axes may share genes."""
BETTER, NO_BETTER, UNTESTED, TOO_FEW = (
    "better than shuffled",
    "no better than shuffled",
    "better than shuffled, untested",
    "too few axes to tell",
)


class Grouping(BaseModel):
    """One way to group terms: by axes, by clusters of genes, or by axes after a shuffle."""

    name: str
    groups: int
    terms_pct: float
    groups_pct: float
    coherence: float | None
    """The mean, over groups with several terms, of their mean pairwise similarity."""


class Contrast(BaseModel):
    """The means over axes of a measure and of its reference."""

    value: float
    reference: float
    p: float | None
    """For the value being the better of the two, by a paired t-test over the axes."""
    axes: int | None = None


class Measure(BaseModel):
    name: str
    against: str
    higher_is_better: bool
    real: Contrast | None
    shuffled: Contrast | None
    p: float | None = None
    """For real genes beating shuffled ones, both in the value and in its lead on the reference."""

    @property
    def verdict(self) -> str:
        if self.real is None or self.shuffled is None:
            return TOO_FEW
        if self.p is not None:
            return BETTER if self.p <= BETTER_P else NO_BETTER
        sign = 1 if self.higher_is_better else -1
        gain = sign * (self.real.value - self.shuffled.value)
        of_reference = sign * (self.real.reference - self.shuffled.reference)
        return UNTESTED if gain > max(of_reference, 0) else NO_BETTER


class Correlation(BaseModel):
    """Of the terms' conservation degree with another of their properties."""

    name: str
    pearson: float | None
    spearman: float | None


class Degree(BaseModel):
    """The terms with one conservation degree, and their medians."""

    degree: int
    group: str
    terms: int
    genes: float
    level: float
    distance: float


class Modules(BaseModel):
    """One method's modules, and how well they fit each known complex."""

    count: int
    """Of those with three genes or more."""
    resolution: float | None = None
    f1: list[float]
    """Each complex's best F1 with a module that shares three of its genes, or else 0."""


class KnownComplex(BaseModel):
    complex: str
    name: str
    genes: int
    axis: int | None
    """The one that fits it best."""
    shared: int


class Recovery(BaseModel):
    """Known complexes, beside the axes' members and Leiden's clusters."""

    file: FileReport | None
    """The account of the user's file. Without one, the complexes are those of GO CC."""
    complexes: list[KnownComplex]
    methods: dict[str, Modules]
    """By the keys of `RECOVERY_METHODS`."""

    @property
    def source(self) -> str:
        return self.file.file if self.file else "GO CC"


RECOVERY_METHODS = {
    "axes": "Axes",
    "weighted": "Leiden, weighted",
    "plain": "Leiden, plain",
    "pooled": "All Leiden runs pooled",
    "shuffled": "Axes, genes shuffled",
}


class Evaluation(BaseModel):
    version: int
    groupings: list[Grouping]
    """The axes, the gene clusters, and last the axes after the shuffle."""
    measures: list[Measure]
    correlations: list[Correlation]
    degrees: list[Degree]
    supported_when_shuffled: int | None = None
    recovery: Recovery | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Read a file without a version. Its means are over pairs, and its tests are of ranks.

        The p-values are left out, as they do not test the means that stand beside them. The first
        measure, the similarity within an axis, takes the mean over axes from the groupings.
        """
        if not isinstance(stored, dict) or "version" in stored:
            return stored
        measures = []
        for row in stored.get("measures", []):
            is_alike = not row["name"].startswith(("Path", "Cosine", "Network distance"))
            is_within = "of different axes" not in row["name"]
            untested = {k: row[k] and row[k] | {"p": None} for k in ("real", "shuffled")}
            measures.append(row | untested | {"higher_is_better": is_alike == is_within})
        for genes, at in ("real", 0), ("shuffled", -1):
            if measures and measures[0][genes]:
                measures[0][genes]["value"] = stored["groupings"][at]["coherence"]
        return stored | {"version": 1, "measures": measures}

"""What an evaluation finds."""

from pydantic import BaseModel

EVALUATION_FILE = "evaluation.json"


class Grouping(BaseModel):
    """One way to group terms: by axes, by clusters of genes, or by axes after a shuffle."""

    name: str
    groups: int
    terms_pct: float
    groups_pct: float
    coherence: float | None
    """The mean, over groups with several terms, of their mean pairwise similarity."""


class Contrast(BaseModel):
    """The means of two samples, and a one-sided Mann–Whitney p for their difference."""

    value: float
    reference: float
    p: float


class Measure(BaseModel):
    name: str
    against: str
    real: Contrast | None
    shuffled: Contrast | None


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


class Evaluation(BaseModel):
    groupings: list[Grouping]
    measures: list[Measure]
    correlations: list[Correlation]
    degrees: list[Degree]

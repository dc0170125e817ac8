"""The settings of the axes lens."""

import math
from importlib.util import find_spec
from typing import Literal, Self

from pydantic import Field

from bioaxes.errors import SettingError
from bioaxes.settings import Settings

GENES_PER_AXIS = 30
USUAL_DIMENSIONS = 500
MOST_DIMENSIONS = 2000
REFITS = 5
METHODS = {"local": "Local", "onmtf": "ONMTF", "nmtf": "NMTF", "deepwalk": "DeepWalk"}
"""The embeddings that bioaxes computes itself, and how their names are written."""
REMOVED = 0.1
"""The share of the edges that each refit for an axis's stability lacks."""
LARGER_LOSSES = 0.2, 0.35, 0.5
STABLE = 0.8


class AxesSettings(Settings):
    """How to embed the network and test its axes."""

    method: Literal["local", "onmtf", "nmtf", "deepwalk", "outside"] = Field(
        "local",
        title="Method",
        description="Local finds protein machines, at every scale. ONMTF is the paper's, with "
        "nearly orthogonal axes, and NMTF looser; DeepWalk is signed; outside is your own.",
    )
    dimensions: int | None = Field(
        None,
        ge=2,
        le=MOST_DIMENSIONS,
        title="Dimensions",
        description="Axes. Local finds up to 1,500, and this keeps the strongest. The other "
        "methods take one for about 30 genes, up to 500.",
    )
    threshold: float = Field(
        0.05,
        gt=0,
        le=0.5,
        title="Term threshold",
        description="Largest q at which a term is attached to its axis.",
    )
    draws: int = Field(
        100_000,
        ge=1,
        le=10_000_000,
        title="Draws",
        description="Shuffles of the gene labels in the association test.",
    )
    sides: Literal["one", "two"] = Field(
        "one",
        title="Test sides",
        description="With two, large negative coordinates count too: for signed embeddings.",
    )
    information: Literal["structural", "annotation"] = Field(
        "structural",
        title="Information content",
        description="For Lin similarity: from a term's descendants, or from its annotated genes.",
    )
    seed: int = Field(
        0,
        ge=0,
        lt=2**32,
        title="Seed",
        description="The same seed gives the same result. Local axes need none.",
    )

    def fitted(self, genes: int, outside: int | None = None) -> Self:
        """Fix the number of axes for a network, and refuse what cannot give a result.

        The local method finds its own number. `outside` is that of the user's own embedding.
        """
        if self.method == "deepwalk" and not find_spec("gensim"):
            problem = "DeepWalk needs gensim. Use Python 3.13 or earlier, or: pip install gensim"
            raise SettingError(problem, field="method")
        if self.method == "outside" and not outside:
            raise SettingError("This method needs a file. Give --embedding.", field="embedding")
        if outside and self.dimensions not in (None, outside):
            problem = f"The embedding has {outside} dimensions. Leave out --dimensions."
            raise SettingError(problem, field="dimensions")
        usual = max(2, min(USUAL_DIMENSIONS, int(float(f"{genes / GENES_PER_AXIS:.1g}"))))
        axes = outside or self.dimensions or usual
        if axes > genes:
            raise SettingError(
                f"{axes:,} axes were asked for, but the network has only {genes:,} connected "
                f"genes. Lower --dimensions: {usual} would suit it.",
                field="dimensions",
            )
        if self.method == "local" and not outside:
            self.require_draws(self.dimensions or 2)
            return self
        self.require_draws(axes)
        return self.model_copy(
            update={"dimensions": axes, "method": "outside" if outside else self.method}
        )

    def require_draws(self, axes: int) -> None:
        needed = math.ceil(round(axes / self.threshold, 6))
        if self.draws < needed:
            raise SettingError(
                f"With {self.draws:,} draws, a term on one of {axes:,} axes cannot reach "
                f"q ≤ {self.threshold:g}. Raise --draws to at least {needed}.",
                field="draws",
            )


class StabilitySettings(Settings):
    refits: int = Field(
        REFITS, ge=1, le=100, title="Refits", description="Fits without a tenth of the edges."
    )
    starts: int = Field(
        3,
        ge=0,
        le=100,
        title="Starts",
        description="Fits of the whole network from other seeds. Local has none.",
    )


class ExperimentSettings(Settings):
    """How to read an experiment's table."""

    column: str = Field(
        "", title="Column", description="The column to rank or cut by, in place of the usual one."
    )
    cutoff: float | None = Field(
        None,
        ge=0,
        title="Cut-off",
        description="Test as a list the rows with at most this p, or at least this size of value.",
    )
    choose: str = Field("", description="The genes that entries stand for: p21=CDKN1A;p27=CDKN1B.")


class AxesView(ExperimentSettings):
    """What an atlas's figures and tables show."""

    axis: int | None = Field(
        None, ge=0, description="The axis that a heatmap, network, taxa or table shows."
    )
    highlight: str = Field(
        "",
        description="A keyword, term ID or gene to light up; for a pair, two term IDs and a comma.",
    )
    measure: str = Field(
        "",
        description="The measure of a heatmap's terms: lin (the default), resnik, jiang, grasm, "
        "aic or simdef. A Similarity run also takes deepsimdef (its default), simgic and simui.",
    )
    show: Literal["supported", "all"] = Field(
        "supported", description="Whether chance-level axes are included."
    )

    colour: str = Field(
        "age",
        pattern="^(age|class|support|stability|values)$",
        description="What colours the axes: age, support, stability, values, or terms' class.",
    )
    values: str = Field(
        "", description="A file of genes and numbers, to colour the map of the cell."
    )
    theme_number: int | None = Field(None, ge=0, description="The theme (system) to show close up.")
    compartment: int | None = Field(None, ge=0, description="The compartment to show close up.")
    zoom: str = Field(
        "",
        pattern=r"^(-?[0-9]{1,6}(\.[0-9]+)?(,-?[0-9]{1,6}(\.[0-9]+)?){3,4})?$",
        description="The part of the map to show, as in the Overview's address: x,y,width,height.",
    )
    gene: str = Field("", description="The gene to show, by any of its names.")
    term: str = Field("", description="The term to show.")
    method: Literal["axes", "neighbours", "propagation"] | None = Field(
        None, description="What ranks suggested functions. By default the best on this run."
    )
    genes: str = Field("", description="A gene list, ranking or result table: a file, or a text.")
    background: str = Field("", description="The genes that could have been on the list.")
    sets: str = Field("", description="A GMT of your own gene sets, to test too.")
    condition: str = Field("", description="Which of an experiment's conditions to show.")
    direction: str = Field("", pattern="^(up|down|)$", description="Which side of it: up or down.")
    other: str = Field("", description="The run to compare with.")
    other_axis: int | None = Field(None, ge=0, description="The other run's axis to show.")
    by: Literal["genes", "orthologs", "terms"] | None = Field(
        None, description="What to compare runs by, or to find axes in other species by."
    )
    age: str = Field("", description="The age, or by terms the taxon class, whose axes to list.")
    degree: int | None = Field(None, ge=1, description="The conservation degree to list.")
    relation: Literal[
        "all", "match", "nested", "split", "merge", "only in first", "only in second"
    ] = Field("all", description="Which of a comparison's links to show.")

    @property
    def needed_axis(self) -> int:
        if self.axis is None:
            raise SettingError("This shows one axis. Give --axis.", field="axis")
        return self.axis

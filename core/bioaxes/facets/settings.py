"""The parameters of the facets lens."""

from pathlib import Path
from typing import Any

from pydantic import Field

from bioaxes.data.settings import Sources
from bioaxes.settings import Settings

MOST_FACETS = 12


def _as_for_axes(name: str) -> Any:
    return Field(None, description=Sources.model_fields[name].description)


class FacetsSources(Settings):
    """The input files. Each replaces the matching part of a species."""

    species: str | None = _as_for_axes("species")
    network: Path | None = _as_for_axes("network")
    annotations: Path | None = Field(
        None, description="gene2go, GAF, GMT, NCBI2Reactome, or a table of genes and terms."
    )
    ontology: Path | None = _as_for_axes("ontology")
    genes: Path | None = _as_for_axes("genes")
    gene_list: Path | None = Field(
        None,
        title="Gene list",
        description="A file of genes, or a table with a column of them, to decompose around.",
    )
    gold: Path | None = Field(
        None,
        title="Gold standard",
        description="Known complexes or pathways, as GMT, to score the facets against.",
    )


class FacetsSettings(Settings):
    """How to split the network."""

    facets: int = Field(
        6, ge=2, le=MOST_FACETS, title="Facets", description="How many decompositions to find."
    )
    branch: str | None = Field(
        None,
        max_length=300,
        title="GO branch",
        description="The term, by ID or name, below which terms are used, or 'all'. "
        "By default cellular process, where the terms have it.",
    )
    around: str = Field(
        "",
        max_length=200_000,
        title="Around genes",
        description="Decompose only the neighbourhood of these genes, between spaces or commas.",
    )
    steps: int = Field(
        1,
        ge=0,
        le=3,
        title="Steps",
        description="How far the neighbourhood reaches from the listed genes; 0 keeps only them.",
    )
    module_size: int | None = Field(
        None,
        ge=3,
        le=200,
        title="Module size",
        description="Proteins that a module may have before its size counts against it. By "
        "default 50, or less in a small network.",
    )
    starts: int = Field(
        10, ge=1, le=100, title="Starts", description="Seeded starts, of which the best is kept."
    )
    seed: int = Field(0, ge=0, title="Seed", description="The same seed gives the same facets.")
    budget: float = Field(
        3,
        gt=0,
        le=100,
        title="Budget",
        description="What each protein can pay to the modules of one facet. More allows overlap.",
    )
    module_cost: float = Field(
        1, ge=0, le=1000, title="Module cost", description="The revenue that a module must exceed."
    )
    penalty: float = Field(
        1,
        ge=0,
        le=100,
        title="Cross-facet penalty",
        description="The weight of a module's likeness to the modules of other facets.",
    )
    function_weight: float = Field(
        0.091,
        ge=0,
        le=1,
        title="Function weight",
        description="The weight of distance in GO, against that of distance in the network.",
    )
    orthogonality_weight: float = Field(
        0.5,
        ge=0,
        le=1,
        title="Orthogonality weight",
        description="The weight of distinct facets, against good modules, in choosing a start.",
    )
    tolerance: int = Field(
        5,
        ge=1,
        title="Tolerance",
        description="A start has converged once fewer terms than this change facet in a round.",
    )
    max_rounds: int = Field(
        30, ge=1, le=200, title="Most rounds", description="Rounds after which a start stops."
    )

    def size_among(self, annotated_genes: int) -> int:
        """Return the module size. In a small network, one module of 50 would swallow the rest."""
        return self.module_size or min(max(annotated_genes // self.facets, 10), 50)


class FacetsView(Settings):
    """What a figure or table shows."""

    facet: int | None = Field(None, ge=1, description="The facet to show, counted from 1.")
    module: int | None = Field(None, ge=1, description="The module to show, counted from 1.")
    gene: str = Field("", max_length=200, description="The gene to show, by symbol or ID.")
    atlas: str = Field(
        "",
        description="The run whose axes are set beside the modules; by default their organism's.",
    )
    axis: int | None = Field(None, ge=0, description="The axis whose overlaps to list.")

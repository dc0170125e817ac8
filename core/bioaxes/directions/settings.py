"""The files, parameters and views of the Directions lens."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.data.taxa import SPECIES
from bioaxes.settings import Settings

LEVEL = 0.05
FEWEST_SAMPLES = 20
BY_LABEL = "label"
Units = Literal["auto", "linear", "log", "log2", "log10"]
Normalise = Literal["auto", "totals", "none"]
Cut = Literal["q", "p", "p_published"]
Plane = Literal["xy", "xz", "yz"]


class DirectionsSources(Settings):
    """The input files."""

    expression: Path | None = Field(
        None,
        title="Expression",
        description="A table with samples in rows or columns, a 10x folder or its zip, or .h5ad.",
    )
    embedding: Path | None = Field(
        None,
        title="Embedding",
        description="A table of samples and 2 or 3 coordinates; other columns become labels. "
        "Without it, that in the .h5ad or the labels is used, or else a UMAP is computed.",
    )
    gene_sets: Path | None = Field(
        None,
        title="Gene sets",
        description="GMT, GAF, gene2go or a table of genes and terms. With --species, its GO "
        "annotations by default, and the word 'reactome' gives its pathways.",
    )
    labels: Path | None = Field(
        None, title="Sample labels", description="A table of samples and their types, times, etc."
    )
    species: str | None = Field(
        None, title="Species", description=f"Gives the gene sets: one of {', '.join(SPECIES)}."
    )
    genes: Path | None = Field(
        None,
        title="Gene table",
        description="gene_info, or a table that links the expression's and the sets' gene IDs.",
    )
    ontology: Path | None = Field(
        None, title="Ontology", description="OBO file, in place of the shipped GO."
    )

    @field_validator("species")
    @classmethod
    def _known_species(cls, name: str | None) -> str | None:
        return Sources._known_species(name)


class DirectionsSettings(Settings):
    """How the files are read, and the method's parameters."""

    keep_all_genes: bool = Field(
        False,
        title="Keep all genes",
        description="Skip SCMarker and the association threshold, for genes already chosen.",
    )
    correlation: Literal["pearson", "spearman"] = Field(
        "pearson",
        title="Correlation",
        description="What a direction maximises. Spearman resists outliers, and is slower.",
    )
    units: Units = Field(
        "auto",
        title="Units",
        description="linear is counts or TPM; log, log2 and log10 are of 1 + x, and are undone.",
    )
    normalise: Normalise = Field(
        "auto",
        title="Depth",
        description="auto divides counts by each sample's total, and keeps your own normalisation. "
        "totals always divides. none is the paper's way, which finds depth along with function.",
    )
    samples_in: Literal["auto", "rows", "columns"] = Field(
        "auto", title="Samples are in", description="The expression table's orientation."
    )
    shared_samples: bool = Field(
        False,
        title="Use shared samples",
        description="Leave out samples that the expression or the embedding lacks.",
    )
    coordinates: str | None = Field(
        None,
        title="Coordinates",
        description="The embedding's columns, as 'tsne1,tsne2', a key of the .h5ad's obsm, or "
        "'new' to compute a UMAP.",
    )
    layer: str | None = Field(
        None,
        title="Layer",
        description="The .h5ad's matrix: X, raw or a layer. By default counts, raw, then X.",
    )
    aspect: Literal["BP", "MF", "CC"] = Field(
        "BP", title="GO terms", description="Process, function or component; not for a GMT."
    )
    evidence: str = Field(
        "all",
        title="Evidence codes",
        description="GO evidence codes to keep, separated by commas, or 'all'.",
    )
    min_genes: int = Field(
        4, ge=2, le=500, title="Smallest set", description="Fewest informative genes in a set."
    )
    max_genes: int = Field(
        300, ge=2, le=1000, title="Largest set", description="Most informative genes in a set."
    )
    bandwidth: float = Field(
        0.25,
        ge=0.01,
        le=100,
        title="Peak width",
        description="The kernel that finds a gene's modes. SCMarker advises 0.5 for TPM.",
    )
    draws: int = Field(
        10_000,
        ge=100,
        le=1_000_000,
        title="Random sets",
        description="Random sets of each size for a small p; more only for close calls.",
    )
    seed: int = Field(0, ge=0, lt=2**32, title="Seed", description="Of the random sets and UMAP.")

    @field_validator("aspect", mode="before")
    @classmethod
    def _any_case(cls, aspect: Any) -> str:
        return ReadSettings._any_case(aspect)

    @field_validator("evidence")
    @classmethod
    def _known_codes(cls, text: str) -> str:
        return ReadSettings._known_codes(text)

    @field_validator("max_genes")
    @classmethod
    def _above_the_smallest(cls, most: int, about: ValidationInfo) -> int:
        if most < about.data.get("min_genes", 0):
            raise ValueError("It must be at least --min-genes")
        return most


class DirectionsView(Settings):
    """What a figure or table shows."""

    term: str = Field("", title="Function", description="Colour by this set's eigengene.")
    gene: str = Field("", title="Gene", description="Colour by this gene's expression.")
    label: str = Field("", title="Label", description="The label that colours and groups samples.")
    colour: str = Field(
        "", title="Colour", description="'label' colours by it even if a term or gene is chosen."
    )
    atlas: str = Field(
        "", title="Atlas", description="The run whose axes are tested; by default the organism's."
    )
    region: str = Field(
        "",
        title="Region",
        description="Interpret only these samples: 'cell_type=B|NK', or a polygon 'x,y;x,y;x,y'.",
    )
    cut: Cut = Field(
        "q", title="Significance", description=f"Show the functions with this below {LEVEL}."
    )
    plane: Plane = Field("xy", title="Plane", description="The side of a 3D embedding to show.")

"""Runs of the Directions lens."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from bioaxes import paths
from bioaxes.bundle import Files
from bioaxes.data.inputs import InputFile, default_files, species_files, starter_files
from bioaxes.data.taxa import SPECIES
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import DirectionsSettings, DirectionsSources, Normalise, Units
from bioaxes.errors import SettingError
from bioaxes.progress import Progress, silent
from bioaxes.settings import options_in, with_options
from bioaxes.store import runs
from bioaxes.store.saving import compute_once
from bioaxes.store.stages import Stages

VERSION = 2
"""Raise it whenever a run's result changes, and rebuild the shipped run."""

EXAMPLE = {
    "expression": paths.STARTER / "pbmc_lognorm.tsv.gz",
    "embedding": paths.STARTER / "pbmc_cells.tsv.gz",
    "species": "human",
}


@with_options(DirectionsSources, DirectionsSettings)
def find_directions(
    *,
    expression: Path | str | None = None,
    embedding: Path | str | None = None,
    gene_sets: Path | str | None = None,
    labels: Path | str | None = None,
    species: str | None = None,
    genes: Path | str | None = None,
    ontology: Path | str | None = None,
    keep_all_genes: bool = False,
    correlation: Literal["pearson", "spearman"] = "pearson",
    units: Units = "auto",
    normalise: Normalise = "auto",
    samples_in: Literal["auto", "rows", "columns"] = "auto",
    shared_samples: bool = False,
    coordinates: str | None = None,
    layer: str | None = None,
    aspect: Literal["BP", "MF", "CC"] = "BP",
    evidence: str = "all",
    min_genes: int = 4,
    max_genes: int = 300,
    bandwidth: float = 0.25,
    draws: int = 10_000,
    seed: int = 0,
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Directions:
    """Find which functions point where in an embedding of samples, and save the run.

    It needs the `expression`, and `gene_sets` or a `species`. Returns the `Directions`, whose
    tables are `terms`, `genes` and `samples`.

    >>> from bioaxes.paths import STARTER
    >>> found = bioaxes.find_directions(
    ...     expression=STARTER / "pbmc_lognorm.tsv.gz",
    ...     embedding=STARTER / "pbmc_cells.tsv.gz",
    ...     species="human",
    ... )
    >>> found.terms.columns[:3].tolist()
    ['term', 'x', 'y']
    """
    options = options_in(locals(), DirectionsSources, DirectionsSettings)
    sources, settings = DirectionsSources.take(options), DirectionsSettings.take(options)
    folder = _compute(sources, settings, species_files, Stages(progress, fresh=fresh), name=name)
    return runs.of_kind(Directions, folder)


def precompute(parent: Path, progress: Progress = silent) -> None:
    _compute(
        DirectionsSources.checked(EXAMPLE),
        DirectionsSettings.checked({}),
        starter_files,
        Stages(progress, fresh=True),
        title="Blood cells (PBMC) · GO BP",
        target=parent / "pbmc",
    )


def _compute(
    sources: DirectionsSources,
    settings: DirectionsSettings,
    files_of: Callable[[str], dict[str, InputFile]],
    stages: Stages,
    *,
    name: str | None = None,
    title: str = "",
    target: Path | None = None,
) -> Path:
    inputs = _input_files(sources, files_of(sources.species) if sources.species else {})

    def compute() -> tuple[Files, str]:
        from bioaxes.directions.analysis import analyse

        files = analyse(inputs, settings, SPECIES.get(sources.species or ""), stages.progress)
        return files, title or _default_name(sources, inputs, settings)

    recorded = settings.model_dump() | {"species": sources.species}
    return compute_once(
        "directions",
        inputs,
        recorded,
        compute,
        version=VERSION,
        stages=stages,
        name=name,
        target=target,
    )


def _input_files(sources: DirectionsSources, species: dict[str, InputFile]) -> dict[str, InputFile]:
    """Take the user's files first, then the species', then the shipped ones."""
    from bioaxes.directions.tenx import parts_beside

    if sources.expression is None:
        raise SettingError("No expression given. Give --expression.", field="expression")
    given = {role: value.expanduser() for role, value in sources if isinstance(value, Path)}
    given |= parts_beside(given["expression"])
    usual = default_files() | species
    files = {role: usual[role] for role in ("genes", "ontology")}
    if "annotations" in species:
        files["gene_sets"] = species["annotations"]
    if str(sources.gene_sets).lower() == "reactome" and "reactome" in species:
        files["gene_sets"] = species["reactome"]
        del given["gene_sets"]
    if "gene_sets" not in files | given:
        if sources.species:
            problem = f"{sources.species} is not downloaded yet. Run: bioaxes download"
            raise SettingError(f"{problem} {sources.species}", field="species")
        raise SettingError("No gene sets given. Give --gene-sets or --species.", field="gene_sets")
    inputs = {role: InputFile.at(path) for role, path in given.items()}
    return inputs | {role: file for role, file in files.items() if role not in given}


def _default_name(
    sources: DirectionsSources, inputs: dict[str, InputFile], settings: DirectionsSettings
) -> str:
    data = Path(sources.expression or "").resolve().name.partition(".")[0]
    sets = inputs["gene_sets"].name.partition(".")[0] if sources.gene_sets else ""
    parts = [data, sets or f"GO {settings.aspect}"]
    return " · ".join(parts + ["Spearman"] * (settings.correlation == "spearman"))

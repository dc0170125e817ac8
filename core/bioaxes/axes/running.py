"""From input files to a saved atlas.

The stages are imported only when a run is computed, so that an unchanged rerun loads no compiler.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from bioaxes.arrays import matrix_digest
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.cost import refuse_if_too_large, seconds_needed
from bioaxes.axes.geometry import stored_factor
from bioaxes.axes.settings import METHODS, AxesSettings
from bioaxes.bundle import Files
from bioaxes.data.dataset import Dataset
from bioaxes.data.inputs import FilesOf, resolve, species_files, with_naming
from bioaxes.data.report import Report, annotation_type
from bioaxes.data.settings import EXPERIMENTAL, ReadSettings, Sources
from bioaxes.data.taxa import TaxonClass
from bioaxes.errors import SettingError
from bioaxes.progress import (
    ASSOCIATION,
    DESCRIBING,
    EMBEDDING,
    REFITTING,
    SUPPORT,
    WALKS,
    Progress,
    silent,
)
from bioaxes.settings import options_in, refuse_unknown, with_options
from bioaxes.store import runs
from bioaxes.store.cache import stage_key
from bioaxes.store.datasets import (
    DatasetRequest,
    read_inputs,
    require_terms,
    subject_of,
    unusual_settings,
)
from bioaxes.store.saving import compute_once
from bioaxes.store.stages import Stages, earlier

VERSIONS = {
    "embedding": 1,
    "members": 1,
    "refits": 1,
    "support": 1,
    "association": 3,
    "baseline": 1,
    "suggestions": 3,
    "atlas": 5,
}
"""Raise a stage's version whenever its result changes, and rebuild precomputed/."""

MOST_LOST = 0.1
"""The share of the genes that a method may leave out."""
MODELS = Sources, ReadSettings, AxesSettings


@dataclass(frozen=True)
class Request(DatasetRequest):
    """All that determines an atlas."""

    settings: AxesSettings

    @classmethod
    def of(cls, options: dict[str, Any], files_of: FilesOf = species_files) -> "Request":
        refuse_unknown(options, *MODELS)
        settings = AxesSettings.take(options)
        inputs, reading = resolve(Sources.take(options), ReadSettings.take(options), files_of)
        return cls(with_naming(inputs, reading.taxon, files_of), reading, settings)

    @property
    def extent(self) -> dict[str, bool]:
        is_local = self.settings.method == "local" and "embedding" not in self.inputs
        return {"whole": is_local, "naming": True}


@with_options(*MODELS)
def run(
    *,
    species: str | None = None,
    network: Path | str | None = None,
    annotations: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    descriptions: Path | str | None = None,
    panel: Path | str | None = None,
    orthologs: Path | str | None = None,
    embedding: Path | str | None = None,
    aspect: Literal["BP", "MF", "CC"] = "BP",
    evidence: str = EXPERIMENTAL,
    min_genes: int = 4,
    taxon: int | None = None,
    taxon_class: TaxonClass | None = None,
    columns: str | None = None,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    method: Literal["local", "onmtf", "nmtf", "deepwalk", "outside"] = "local",
    dimensions: int | None = None,
    threshold: float = 0.05,
    draws: int = 100_000,
    sides: Literal["one", "two"] = "one",
    information: Literal["structural", "annotation"] = "structural",
    seed: int = 0,
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Atlas:
    """Compute an atlas from a `species`, or from a `network` and its `annotations`, and save it.

    Returns the `Atlas`, whose tables are `axes`, `members`, `terms`, `genes` and `keywords`.

    >>> atlas = bioaxes.run(species="mouse")
    >>> atlas.axes["support"].iloc[0]
    'supported'
    """
    request = Request.of(options_in(locals(), *MODELS))
    return runs.of_kind(Atlas, compute(request, name=name, fresh=fresh, progress=progress))


@with_options(*MODELS)
def inspect(
    *,
    species: str | None = None,
    network: Path | str | None = None,
    annotations: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    descriptions: Path | str | None = None,
    panel: Path | str | None = None,
    orthologs: Path | str | None = None,
    embedding: Path | str | None = None,
    aspect: Literal["BP", "MF", "CC"] = "BP",
    evidence: str = EXPERIMENTAL,
    min_genes: int = 4,
    taxon: int | None = None,
    taxon_class: TaxonClass | None = None,
    columns: str | None = None,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    method: Literal["local", "onmtf", "nmtf", "deepwalk", "outside"] = "local",
    dimensions: int | None = None,
    threshold: float = 0.05,
    draws: int = 100_000,
    sides: Literal["one", "two"] = "one",
    information: Literal["structural", "annotation"] = "structural",
    seed: int = 0,
    progress: Progress = silent,
) -> Report:
    """Read the inputs of `run`, whose settings it also takes, and compute nothing.

    Returns the `Report` of what was read, mapped and dropped, file by file.

    >>> bioaxes.inspect(species="mouse", method="onmtf").genes
    9975
    """
    request = Request.of(options_in(locals(), *MODELS))
    return read_inputs(request, Stages(progress)).report


def compute(
    request: Request,
    *,
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
    target: Path | None = None,
) -> Path:
    """Compute what is missing of a run. Return its folder: `target`, or one named by content."""
    stages = Stages(progress, fresh=fresh)
    dataset = read_inputs(request, stages)
    settings = fitted_settings(request, dataset)
    return compute_once(
        "axes",
        request.inputs,
        request.reading.model_dump() | settings.model_dump(),
        lambda: _atlas_files(request, dataset, settings, stages),
        version=[VERSIONS, request.held] if request.held else VERSIONS,
        stages=stages,
        name=name,
        target=target,
    )


def _atlas_files(
    request: Request, dataset: Dataset, settings: AxesSettings, stages: Stages
) -> tuple[Files, str]:
    from bioaxes.axes import stages as work
    from bioaxes.axes.interpretation import baseline, interpret
    from bioaxes.axes.refits import local_refits
    from bioaxes.semantics.keywords import stemmer

    progress, seed, keys = stages.progress, settings.seed, _stage_keys(dataset, settings)

    def embed() -> Files:
        refuse_if_too_large(dataset.report, settings)
        return work.embed(dataset, settings, progress)

    def refit() -> Files:
        return local_refits(dataset.network, stored_factor(stages.bundle, "basis"), seed, progress)

    def on_the_side() -> Files:
        stemmer()  # The keywords will need it, and it is slow to import.
        return baseline(dataset, settings.information)

    # Much of the embedding runs on one core, which leaves the other for this.
    baseline_key = _key("baseline", request.inputs_key, settings.information)
    begun = stages.begin(baseline_key, on_the_side)
    stages.get(EMBEDDING, keys[EMBEDDING], embed)
    stages.get("Members", keys["members"], lambda: work.gather_members(dataset, stages.bundle))
    if settings.method == "local":
        stages.get(REFITTING, keys[REFITTING], refit)
    stages.get(SUPPORT, keys[SUPPORT], lambda: work.judge(dataset, stages.bundle, seed, progress))
    stages.get(
        ASSOCIATION,
        keys[ASSOCIATION],
        lambda: work.attach_terms(dataset, stages.bundle, settings, progress),
    )
    progress(DESCRIBING, 0)
    stages.get(
        "Suggested functions",
        keys["suggestions"],
        lambda: work.suggestion_test(dataset, stages.bundle, seed),
    )
    stages.get("Random similarity", baseline_key, begun)
    results = interpret(dataset, stages.bundle, settings)
    progress(DESCRIBING, 1)
    staged = {name: stages.bundle.read(name) for name in stages.bundle.files}
    return staged | results, default_name(request, dataset.report, settings)


def fitted_settings(request: Request, dataset: Dataset) -> AxesSettings:
    """Check the settings against the data."""
    report, method = dataset.report, request.settings.method
    if dataset.embedding is not None and method not in ("local", "onmtf", "outside"):
        raise SettingError("Give --method or --embedding, not both.", field="method")
    if report.genes_outside > MOST_LOST * (total := report.genes + report.genes_outside):
        raise SettingError(
            f"This method embeds only the largest connected part of a network, and would lose "
            f"{report.genes_outside:,} of {total:,} genes. Use --method local, which keeps every "
            "part, or give a network of one part.",
            field="method",
        )
    require_terms(dataset, request.reading)
    outside = None if dataset.embedding is None else dataset.embedding.shape[1]
    return request.settings.fitted(report.genes, outside)


def remaining_seconds(dataset: Dataset, settings: AxesSettings) -> dict[str, float]:
    """Estimate the time of each stage that no earlier result can stand in for."""
    keys = _stage_keys(dataset, settings)
    keys[WALKS] = keys[EMBEDDING]
    seconds = seconds_needed(dataset.report, settings).items()
    return {stage: time for stage, time in seconds if not (stage in keys and earlier(keys[stage]))}


def _stage_keys(dataset: Dataset, settings: AxesSettings) -> dict[str, str]:
    seed, terms = settings.seed, matrix_digest(dataset.term_genes)
    how: list[Any] = [settings.method, settings.dimensions, seed * (settings.method != "local")]
    if dataset.embedding is not None:
        how.append(hashlib.sha256(dataset.embedding.tobytes()).hexdigest())
    embedding = _key("embedding", matrix_digest(dataset.network), *how)
    members = _key("members", embedding)
    return {
        EMBEDDING: embedding,
        "members": members,
        REFITTING: _key("refits", embedding, seed),
        SUPPORT: _key("support", members, matrix_digest(dataset.naming_sets.genes), seed),
        ASSOCIATION: _key("association", embedding, terms, settings.draws, settings.sides, seed),
        "suggestions": _key("suggestions", embedding, terms, seed),
    }


def _key(stage: str, *parts: Any) -> str:
    return stage_key(stage, VERSIONS[stage], *parts)


def default_name(request: Request, report: Report, settings: AxesSettings) -> str:
    """Name a run by its organism and size, and by the settings that are not the usual ones."""
    terms = annotation_type(report, request.reading.aspect)
    method = "" if settings.method == "local" else f"{METHODS.get(settings.method, 'outside')} "
    size = [f"{settings.dimensions} {method}axes"] if settings.dimensions else []
    parts = [subject_of(request, report), *size, terms]
    return ", ".join(parts + unusual_settings(request, settings, {"dimensions", "method"}))

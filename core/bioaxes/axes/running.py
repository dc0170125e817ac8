"""From input files to a saved atlas.

Stages import their code only when they run, so that an unchanged rerun starts no compiler.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from bioaxes.arrays import pattern_digest
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.cost import refuse_if_too_large, seconds_needed
from bioaxes.axes.settings import AxesSettings
from bioaxes.bundle import Files
from bioaxes.data.dataset import Dataset
from bioaxes.data.inputs import resolve
from bioaxes.data.report import Report, annotation_type
from bioaxes.data.settings import EXPERIMENTAL, ReadSettings, Sources
from bioaxes.data.taxa import TaxonClass
from bioaxes.errors import SettingError
from bioaxes.progress import (
    ASSOCIATION,
    DESCRIBING,
    EMBEDDING,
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
    "association": 1,
    "baseline": 1,
    "suggestions": 2,
    "atlas": 3,
}
"""Raise a stage's version whenever its result changes, and rebuild precomputed/."""

MODELS = Sources, ReadSettings, AxesSettings


@dataclass(frozen=True)
class Request(DatasetRequest):
    """All that determines an atlas."""

    settings: AxesSettings

    @classmethod
    def of(cls, options: dict[str, Any]) -> "Request":
        refuse_unknown(options, *MODELS)
        settings = AxesSettings.take(options)
        return cls(*resolve(Sources.take(options), ReadSettings.take(options)), settings)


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
    embedding: Path | str | None = None,
    aspect: Literal["BP", "MF", "CC"] = "BP",
    evidence: str = EXPERIMENTAL,
    min_genes: int = 4,
    taxon: int | None = None,
    taxon_class: TaxonClass | None = None,
    columns: str | None = None,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    method: Literal["onmtf", "nmtf", "deepwalk", "outside"] = "onmtf",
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

    Returns the `Atlas`, whose tables are `axes`, `terms`, `genes` and `keywords`.

    >>> atlas = bioaxes.run(species="mouse")
    >>> len(atlas.axes), atlas.axes["support"].iloc[0]
    (300, 'supported')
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
    embedding: Path | str | None = None,
    aspect: Literal["BP", "MF", "CC"] = "BP",
    evidence: str = EXPERIMENTAL,
    min_genes: int = 4,
    taxon: int | None = None,
    taxon_class: TaxonClass | None = None,
    columns: str | None = None,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    method: Literal["onmtf", "nmtf", "deepwalk", "outside"] = "onmtf",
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

    >>> bioaxes.inspect(species="mouse").genes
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
        version=VERSIONS,
        stages=stages,
        name=name,
        target=target,
    )


def _atlas_files(
    request: Request, dataset: Dataset, settings: AxesSettings, stages: Stages
) -> tuple[Files, str]:
    progress = stages.progress
    _costly_stages(dataset, settings, stages)
    progress(DESCRIBING, 0)
    from bioaxes.axes.interpretation import baseline, interpret, suggestion_test

    baseline_key = _key("baseline", request.inputs_key, settings.information)
    begun = stages.begin(baseline_key, lambda: baseline(dataset, settings.information))
    stages.get(
        "Suggested functions",
        _key("suggestions", _stage_keys(dataset, settings)[0], pattern_digest(dataset.term_genes)),
        lambda: suggestion_test(dataset, stages.bundle, settings.seed),
    )
    stages.get("Random similarity", baseline_key, begun)
    results = interpret(dataset, stages.bundle, settings)
    progress(DESCRIBING, 1)
    staged = {name: stages.bundle.read(name) for name in stages.bundle.files}
    return staged | results, default_name(request, dataset.report, settings)


def fitted_settings(request: Request, dataset: Dataset) -> AxesSettings:
    """Check the settings against the data."""
    require_terms(dataset, request.reading)
    if dataset.embedding is not None and request.settings.method not in ("onmtf", "outside"):
        raise SettingError("Give --method or --embedding, not both.", field="method")
    outside = None if dataset.embedding is None else dataset.embedding.shape[1]
    return request.settings.fitted(dataset.report.genes, outside)


def remaining_seconds(dataset: Dataset, settings: AxesSettings) -> dict[str, float]:
    """Estimate the time of each stage that no earlier result can stand in for."""
    seconds = seconds_needed(dataset.report, settings)
    parts = (WALKS, EMBEDDING), (ASSOCIATION, SUPPORT)
    for key, names in zip(_stage_keys(dataset, settings), parts, strict=True):
        if earlier(key):
            seconds = {stage: time for stage, time in seconds.items() if stage not in names}
    return seconds


def _stage_keys(dataset: Dataset, settings: AxesSettings) -> tuple[str, str]:
    """Return the keys of the embedding and of the association test."""
    network, terms = pattern_digest(dataset.adjacency), pattern_digest(dataset.term_genes)
    how: list[Any] = [settings.method, settings.dimensions, settings.seed]
    if dataset.embedding is not None:
        how.append(hashlib.sha256(dataset.embedding.tobytes()).hexdigest())
    embedding = _key("embedding", network, *how)
    return embedding, _key("association", embedding, terms, settings.draws, settings.sides)


def _costly_stages(dataset: Dataset, settings: AxesSettings, stages: Stages) -> None:
    def embed() -> Files:
        refuse_if_too_large(dataset.report, settings)
        from bioaxes.axes.stages import embed

        return embed(dataset, settings, stages.progress)

    def attach() -> Files:
        from bioaxes.axes.stages import attach_terms

        return attach_terms(dataset, stages.bundle, settings, stages.progress)

    embedding_key, association_key = _stage_keys(dataset, settings)
    stages.get(EMBEDDING, embedding_key, embed)
    stages.get(ASSOCIATION, association_key, attach)


def _key(stage: str, *parts: Any) -> str:
    return stage_key(stage, VERSIONS[stage], *parts)


def default_name(request: Request, report: Report, settings: AxesSettings) -> str:
    """Name a run by its organism and size, and by the settings that are not the usual ones."""
    terms = annotation_type(report, request.reading.aspect)
    parts = [subject_of(request, report), f"{settings.dimensions} axes", terms]
    return ", ".join(parts + unusual_settings(request, settings, {"dimensions"}))

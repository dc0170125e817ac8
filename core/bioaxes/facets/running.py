"""From input files to a saved run of the facets lens."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np

from bioaxes.arrays import Sparse
from bioaxes.bundle import Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.data.gene_lists import gene_index, read_gene_list
from bioaxes.data.inputs import InputFile, resolve, starter_file, starter_files
from bioaxes.data.ontology import read_ontology
from bioaxes.data.report import FileReport, annotation_type
from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.errors import InputError
from bioaxes.facets.result import Facets
from bioaxes.facets.scope import Scope
from bioaxes.facets.settings import FacetsSettings, FacetsSources
from bioaxes.progress import Progress, silent
from bioaxes.settings import refuse_unknown
from bioaxes.store import runs
from bioaxes.store.datasets import (
    DatasetRequest,
    read_inputs,
    require_terms,
    subject_of,
    unusual_settings,
)
from bioaxes.store.saving import compute_once
from bioaxes.store.stages import Stages
from bioaxes.wording import plural

VERSION = 1
"""Raise it whenever the result changes, and rebuild the shipped run."""

MODELS = FacetsSources, FacetsSettings, ReadSettings
SHIPPED = "facets-human"


def find_facets(
    *, name: str | None = None, fresh: bool = False, progress: Progress = silent, **options: Any
) -> Facets:
    """Split a network into several distinct sets of modules, save the run, and return it.

    The options are the flags of `bioaxes facets`: `species`, or `network` and `annotations`;
    `facets`, `branch`, `around`, `gold` and so on. With `fresh`, no earlier result is reused.

    >>> found = find_facets(species="mouse", facets=4, starts=2)
    >>> found.facets.index.tolist()
    [1, 2, 3, 4]
    """
    refuse_unknown(options, *MODELS)
    if isinstance(options.get("around"), list | tuple):
        options["around"] = " ".join(map(str, options["around"]))
    sources, settings = FacetsSources.take(options), FacetsSettings.take(options)
    request = DatasetRequest(*resolve(Sources.take(options), ReadSettings.take(options)))
    given = {"gene_list": sources.gene_list, "gold": sources.gold}
    own = {role: InputFile.at(path.expanduser()) for role, path in given.items() if path}
    folder = _compute(request, own, settings, Stages(progress, fresh=fresh), name=name)
    return runs.of_kind(Facets, folder)


def precompute(parent: Path, progress: Progress = silent) -> None:
    """Compute the human run from the shipped inputs, scored against Reactome's pathways."""
    shutil.rmtree(parent / SHIPPED, ignore_errors=True)
    inputs = resolve(Sources(species="human"), ReadSettings(), starter_files)
    own = {"gold": starter_file("reactome_human.gmt.gz")}
    request, stages = DatasetRequest(*inputs), Stages(progress, fresh=True)
    _compute(request, own, FacetsSettings(), stages, target=parent / SHIPPED)


def _compute(
    request: DatasetRequest,
    own: dict[str, InputFile],
    settings: FacetsSettings,
    stages: Stages,
    **where: Any,
) -> Path:
    return compute_once(
        "facets",
        request.inputs | own,
        request.reading.model_dump() | settings.model_dump(),
        lambda: _files(request, own, settings, stages),
        version=VERSION,
        stages=stages,
        **where,
    )


def _files(
    request: DatasetRequest, own: dict[str, InputFile], settings: FacetsSettings, stages: Stages
) -> tuple[Files, str]:
    from bioaxes.facets.analysis import analyse

    dataset = read_inputs(request, stages)
    require_terms(dataset, request.reading)
    report = dataset.report.model_copy(deep=True)
    ontology = read_ontology(request.inputs["ontology"].path) if report.in_ontology else None
    scope = Scope.of(dataset, ontology, (settings.branch or "").strip())
    lists: list[Path | str] = [own["gene_list"].path] if "gene_list" in own else []
    if lists := lists + [settings.around] * bool(settings.around.strip()):
        scope = _neighbourhood(scope, lists, settings.steps, report.files)
    gold = _gold(own["gold"], scope, dataset, report.files) if "gold" in own else None
    values = analyse(scope, settings, gold, stages.progress)
    files = encode(values | {"input_report.json": report.model_dump()})
    return files, _default_name(request, dataset, scope, settings)


def _neighbourhood(
    scope: Scope, lists: list[Path | str], steps: int, reports: list[FileReport]
) -> Scope:
    index, rows = gene_index(scope.genes), []
    for genes in lists:
        found = read_gene_list(genes, index, role="gene_list")
        if not len(found.rows):
            raise InputError(
                found.report.file,
                f"none of its genes ({', '.join(found.unrecognised[:3]) or 'it has none'}) is in "
                "the network. Give symbols or IDs of the same organism: a few with --around, or "
                "a file with --gene-list.",
                field="gene_list" if isinstance(genes, Path) else "around",
            )
        reports.append(found.report)
        rows.append(found.rows)
    return scope.around(np.concatenate(rows), steps)


def _gold(file: InputFile, scope: Scope, dataset: Dataset, reports: list[FileReport]) -> Sparse:
    from bioaxes.facets.gold import read_gold

    report = FileReport(role="gold", file=file.name, sha256=file.sha256)
    sets = read_gold(file.path, dataset.genes, scope.genes, dataset.report.taxon, report)
    report.release = file.release
    reports.append(report)
    return sets


def _default_name(
    request: DatasetRequest, dataset: Dataset, scope: Scope, settings: FacetsSettings
) -> str:
    subject = subject_of(request, dataset.report)
    listed = scope.genes["symbol"][scope.genes["listed"]].tolist()
    if listed:
        subject += " around "
        subject += " ".join(listed) if len(listed) <= 3 else plural(len(listed), "gene")
    terms = scope.branch or annotation_type(dataset.report, request.reading.aspect)
    changed = unusual_settings(request, settings, {"facets", "branch", "around"})
    return ", ".join([subject, f"{settings.facets} facets", terms, *changed])

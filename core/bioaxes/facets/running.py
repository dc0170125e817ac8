"""From input files to a saved run of the facets lens."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from bioaxes.arrays import Sparse
from bioaxes.bundle import Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.data.gene_lists import read_gene_list
from bioaxes.data.genes import GeneIndex
from bioaxes.data.inputs import InputFile, resolve, starter_file, starter_files
from bioaxes.data.ontology import read_ontology
from bioaxes.data.report import FileReport, annotation_type
from bioaxes.data.settings import EXPERIMENTAL, ReadSettings, Sources
from bioaxes.data.taxa import TaxonClass
from bioaxes.errors import InputError
from bioaxes.facets.result import Facets
from bioaxes.facets.scope import Scope
from bioaxes.facets.settings import FacetsSettings, FacetsSources
from bioaxes.progress import Progress, silent
from bioaxes.settings import options_in, with_options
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

VERSION = 3
"""Raise it whenever the result changes, and rebuild the shipped run."""

MODELS = FacetsSources, FacetsSettings, ReadSettings
SHIPPED = "facets-human"


@with_options(*MODELS)
def find_facets(
    *,
    species: str | None = None,
    network: Path | str | None = None,
    annotations: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    gene_list: Path | str | None = None,
    gold: Path | str | None = None,
    facets: int = 6,
    branch: str | None = None,
    around: str | Sequence[str] = "",
    steps: int = 1,
    module_size: int | None = None,
    starts: int = 10,
    seed: int = 0,
    budget: float = 3,
    module_cost: float = 1,
    penalty: float = 1,
    function_weight: float = 0.091,
    orthogonality_weight: float = 0.5,
    tolerance: int = 5,
    max_rounds: int = 30,
    aspect: Literal["BP", "MF", "CC"] = "BP",
    evidence: str = EXPERIMENTAL,
    min_genes: int = 4,
    taxon: int | None = None,
    taxon_class: TaxonClass | None = None,
    columns: str | None = None,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Facets:
    """Split a network into modules in several distinct ways, and save the run.

    Returns the `Facets`, whose main tables are `facets` and `modules`.

    >>> found = bioaxes.find_facets(species="mouse", around=["Trp53"], facets=3, starts=2)
    >>> found.facets.index.tolist()
    [1, 2, 3]
    """
    options = options_in(locals(), *MODELS)
    if isinstance(around, list | tuple):
        options["around"] = " ".join(map(str, around))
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
        scope = _neighbourhood(scope, dataset.gene_index, lists, settings.steps, report.files)
    gold = _gold(own["gold"], scope, dataset, report.files) if "gold" in own else None
    values = analyse(scope, settings, gold, stages.progress)
    files = encode(values | {"input_report.json": report.model_dump()})
    return files, _default_name(request, dataset, scope, settings)


def _neighbourhood(
    scope: Scope, index: GeneIndex, lists: list[Path | str], steps: int, reports: list[FileReport]
) -> Scope:
    rows = []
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

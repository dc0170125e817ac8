"""Scoring pairs of genes, and the Similarity lens's runs."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from bioaxes import extras
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.compact_arrays import compacted
from bioaxes.data import READERS_VERSION, taxa
from bioaxes.data.inputs import FilesOf, species_files, starter_files
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.progress import READING, Progress, silent
from bioaxes.settings import flag, options_in, with_options
from bioaxes.similarity.corpus import VECTORS_FILE, Corpus
from bioaxes.similarity.inputs import PRETRAINING, Inputs
from bioaxes.similarity.pair_files import read_pairs
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scored_pairs import ScoredPairs, by_one_measure
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import (
    ANNOTATION_ROLES,
    MODEL,
    SHIPPED_RUN,
    AnnotationSettings,
    AnnotationSources,
    Aspect,
    Combination,
    Goal,
    MeasureName,
    Method,
    SimilaritySettings,
    SimilaritySources,
    WithOrWithout,
)
from bioaxes.store import runs
from bioaxes.store.cache import stage_key
from bioaxes.store.saving import compute_once
from bioaxes.store.stages import Stages

VERSIONS = {"definitions": 1, "run": 2}
"""Raise one whenever its result changes, and rebuild the shipped run."""

SCORING = Method, AnnotationSources, AnnotationSettings
LEARNING = SimilaritySources, SimilaritySettings


@with_options(*SCORING)
def score_pairs(
    pairs: Path | str | pd.DataFrame | Iterable[tuple[Any, Any]],
    *,
    run: Similarity | str | Path | None = None,
    measure: MeasureName | None = None,
    combine: Combination | None = None,
    aspect: Aspect = "all",
    iea: WithOrWithout = "with",
    species: str | None = None,
    annotations: Path | str | Sequence[Path | str] | None = None,
    annotations_2: Path | str | None = None,
    annotations_3: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    bigrams: Path | str | None = None,
    evidence: str | None = None,
    relations: Literal["is_a,part_of", "is_a"] | None = None,
    taxon: int | None = None,
    columns: str | None = None,
    progress: Progress = silent,
) -> ScoredPairs:
    """Score the `pairs` of genes in a file, in a table's first two columns, or in a list.

    The annotations are those of `species` or `annotations`, or else those of `run`, by default
    the shipped human one. A run's `evidence` and `relations` are fixed. Returns `ScoredPairs`,
    whose `table` has a row for each pair, with its own columns first.

    >>> scored = bioaxes.score_pairs([("TP53", "MDM2"), ("TP53", "NOSUCH")], measure="simgic")
    >>> scored.table["score"].notna().tolist()
    [True, False]
    """
    options = _one_role_each(options_in(locals(), *SCORING))
    sources, settings = AnnotationSources.take(options), AnnotationSettings.take(options)
    method, report = Method.take(options), FileReport(role="pairs", file="The list")
    progress(READING, 0)
    given = read_pairs(pairs, settings.columns, report)
    if not sources.model_fields_set:
        if unused := settings.model_fields_set - {"iea", "columns"}:
            problem = (
                f"{flag(unused.pop())} needs --annotations or --species, as a run's are fixed."
            )
            raise SettingError(problem)
        scorer = runs.of_kind(Similarity, run or SHIPPED_RUN).scorer(**method.model_dump())
        return by_one_measure(scorer, given, [report], progress)

    inputs, model, stages = Inputs(sources, settings, with_pairs=False), None, Stages(progress)
    corpus = Corpus(Bundle(inputs.corpus(given.genes)), lambda: _definitions(inputs, stages))
    if method.measure == MODEL or (run and not method.measure):
        lender = runs.of_kind(Similarity, run or SHIPPED_RUN)
        theirs = {role: file.sha256 for role, file in lender.record.inputs.items()}
        if any(theirs.get(r) != inputs.wording_checksums.get(r) for r in ("ontology", "bigrams")):
            problem = f"Run {lender.record.id} has term vectors from another ontology or bigrams."
            raise SettingError(f"{problem} Give the same files, or train a model on these.")
        model = lender.needed_model.for_corpus(corpus, lender.corpus)
    scorer = Scorer(corpus, model, method)
    reports = [report, *(own for own in inputs.reports.values() if own.rows)]
    return by_one_measure(scorer, given, reports, progress)


@with_options(*LEARNING)
def train_similarity(
    *,
    species: str | None = None,
    annotations: Path | str | Sequence[Path | str] | None = None,
    annotations_2: Path | str | None = None,
    annotations_3: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    bigrams: Path | str | None = None,
    pairs: Path | str | None = None,
    network: Path | str | None = None,
    iea: WithOrWithout = "with",
    evidence: str = "all",
    relations: Literal["is_a,part_of", "is_a"] = "is_a,part_of",
    taxon: int | None = None,
    columns: str | None = None,
    aspect: Aspect = "all",
    target: str | None = None,
    negatives: Literal["uniform", "matched", "both"] | None = None,
    vectors: Literal["pretrained", "random"] = "pretrained",
    overlaps: WithOrWithout = "with",
    folds: int = 10,
    epochs: int = 60,
    seed: int = 0,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Similarity:
    """Train deepSimDEF on `pairs` or on a network's edges, and save the run.

    Returns the `Similarity`, with its `model` and its `scores` on one block of held-out genes.

    >>> trained = bioaxes.train_similarity(species="mouse", aspect="CC", epochs=1)
    >>> trained.model is not None
    True
    """
    options = options_in(locals(), *LEARNING)
    return run_similarity(goal="train", name=name, fresh=fresh, progress=progress, **options)


@with_options(*LEARNING)
def evaluate_similarity(
    *,
    species: str | None = None,
    annotations: Path | str | Sequence[Path | str] | None = None,
    annotations_2: Path | str | None = None,
    annotations_3: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    bigrams: Path | str | None = None,
    pairs: Path | str | None = None,
    network: Path | str | None = None,
    iea: WithOrWithout = "with",
    evidence: str = "all",
    relations: Literal["is_a,part_of", "is_a"] = "is_a,part_of",
    taxon: int | None = None,
    columns: str | None = None,
    aspect: Aspect = "all",
    target: str | None = None,
    negatives: Literal["uniform", "matched", "both"] | None = None,
    vectors: Literal["pretrained", "random"] = "pretrained",
    overlaps: WithOrWithout = "with",
    folds: int = 10,
    epochs: int = 60,
    seed: int = 0,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Similarity:
    """Cross-validate deepSimDEF, the classic measures and the controls, and save the run.

    Returns the `Similarity`, whose `scores` sum up each method's `fold_scores` on unseen genes.

    >>> tested = bioaxes.evaluate_similarity(species="mouse", aspect="CC", folds=2, epochs=1)
    >>> tested.fold_scores["fold"].nunique()
    2
    """
    options = options_in(locals(), *LEARNING)
    return run_similarity(goal="evaluate", name=name, fresh=fresh, progress=progress, **options)


@with_options(Goal, *LEARNING)
def run_similarity(
    *,
    goal: Literal["train", "evaluate", "prepare"] = "train",
    species: str | None = None,
    annotations: Path | str | Sequence[Path | str] | None = None,
    annotations_2: Path | str | None = None,
    annotations_3: Path | str | None = None,
    ontology: Path | str | None = None,
    genes: Path | str | None = None,
    bigrams: Path | str | None = None,
    pairs: Path | str | None = None,
    network: Path | str | None = None,
    iea: WithOrWithout = "with",
    evidence: str = "all",
    relations: Literal["is_a,part_of", "is_a"] = "is_a,part_of",
    taxon: int | None = None,
    columns: str | None = None,
    aspect: Aspect = "all",
    target: str | None = None,
    negatives: Literal["uniform", "matched", "both"] | None = None,
    vectors: Literal["pretrained", "random"] = "pretrained",
    overlaps: WithOrWithout = "with",
    folds: int = 10,
    epochs: int = 60,
    seed: int = 0,
    min_score: int = 400,
    interactions: Literal["physical", "all"] = "physical",
    name: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Similarity:
    """Save a run whose `goal` is to train, to evaluate, or only to prepare the classic measures.

    Returns the `Similarity`. A prepared one has no model, and needs no JAX.

    >>> bioaxes.run_similarity(goal="prepare", species="mouse").model is None
    True
    """
    options = options_in(locals(), Goal, *LEARNING)
    return _run(options, species_files, Stages(progress, fresh=fresh), name=name)


def precompute(parent: Path, progress: Progress = silent) -> None:
    """Train the human model on the shipped inputs, whatever has been downloaded."""
    shutil.rmtree(parent / SHIPPED_RUN, ignore_errors=True)
    stages = Stages(progress, fresh=True)
    _run({"species": "human"}, starter_files, stages, target=parent / SHIPPED_RUN)


def _run(options: dict[str, Any], files_of: FilesOf, stages: Stages, **saving: Any) -> Similarity:
    options = _one_role_each(options)
    settings, goal = SimilaritySettings.take(options), Goal.take(options).goal
    if goal != "prepare":
        for module in "jax", "optax":
            extras.require(module, "learn", "Training", field="goal")
    sources = SimilaritySources.take(options)
    if goal == "prepare" and sources.pairs:
        raise SettingError(
            "With no training, --pairs would not be read. Leave it out, and then score the file "
            "in the run's tab “File of pairs”, or with: bioaxes similarity score",
            field="pairs",
        )
    inputs = Inputs(sources, settings, with_pairs=goal != "prepare", files_of=files_of)
    folder = compute_once(
        "similarity",
        inputs.files,
        inputs.settings.model_dump() | {"goal": goal},
        lambda: _compute(inputs, settings, goal, stages),
        version=VERSIONS,
        stages=stages,
        **saving,
    )
    return runs.of_kind(Similarity, folder)


def _compute(
    inputs: Inputs, settings: SimilaritySettings, goal: str, stages: Stages
) -> tuple[Files, str]:
    from bioaxes.similarity.evaluation import Task

    stages.progress(READING, 0)
    rows, target = (None, "") if goal == "prepare" else inputs.pairs(settings)
    files = inputs.corpus(rows)
    corpus = Corpus(Bundle(files), lambda: _definitions(inputs, stages))
    report = inputs.reports.get(inputs.pairs_role)
    task = Task(corpus, rows, target, settings, report) if rows is not None and report else None
    stages.progress(READING, 1)
    files |= encode({VECTORS_FILE: compacted("vectors", corpus.exact_vectors())})
    files["definitions.npz"] = stages.bundle.read("definitions.npz")
    if "bigrams" in inputs.files:
        inputs.reports["bigrams"] = FileReport(**stages.bundle.json("bigrams.json"))

    summary: dict[str, Any] = {"genes": len(corpus.annotated), "terms": len(corpus.terms)}
    named = inputs.files.get("annotations") or next(reversed(inputs.files.values()))
    name = taxa.short_name(corpus.taxon).capitalize() if corpus.taxon else _stem(named.name)
    if task and report:
        tested = settings.folds if goal == "evaluate" else 1
        learnt, figures = task.cross_validate(Corpus(Bundle(files)), tested, stages.progress)
        files, summary = files | learnt, summary | figures
        name = f"{name} network" if report.role == "network" else _stem(report.file)
        name += f", {settings.folds}-fold evaluation" if goal == "evaluate" else ", deepSimDEF"
    else:
        name += ", classic measures"
    accounts = [report.model_dump() for report in inputs.reports.values()]
    return files | encode({"summary.json": summary, "inputs.json": accounts}), name


def _definitions(inputs: Inputs, stages: Stages) -> Bundle:
    key = stage_key(
        "definitions", VERSIONS["definitions"], READERS_VERSION, inputs.wording_checksums
    )
    return stages.get(PRETRAINING, key, lambda: inputs.definitions(stages.progress))


def _one_role_each(options: dict[str, Any]) -> dict[str, Any]:
    """Spread a list of annotation files over annotations, annotations_2 and annotations_3."""
    if isinstance(files := options.get("annotations"), list | tuple):
        if len(files) > len(ANNOTATION_ROLES):
            raise SettingError("Give at most three --annotations files. Join the others into one.")
        options = options | {"annotations": None} | dict(zip(ANNOTATION_ROLES, files, strict=False))
    return options


def _stem(file: str) -> str:
    return file.split(".")[0] or file

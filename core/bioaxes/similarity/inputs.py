"""From a species and the user's files to a corpus, its definitions and the pairs to learn from."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import pandas as pd

from bioaxes.bundle import Files, encode
from bioaxes.data.genes import Gene
from bioaxes.data.inputs import FilesOf, InputFile, default_files, species_files
from bioaxes.data.networks import read_interactions
from bioaxes.data.ontology import Ontology, read_ontology, read_wording
from bioaxes.data.report import FileReport
from bioaxes.data.taxa import SPECIES, describe
from bioaxes.errors import SettingError
from bioaxes.progress import Progress
from bioaxes.semantics.definitions import define
from bioaxes.similarity.bigrams import read_bigrams
from bioaxes.similarity.pair_files import read_valued_pairs
from bioaxes.similarity.reading import read_corpus
from bioaxes.similarity.settings import (
    ANNOTATION_ROLES,
    AnnotationSettings,
    AnnotationSources,
    SimilaritySettings,
)

PRETRAINING = "Term embeddings"


class Inputs:
    """The files by role, each with the account of what has been read from it."""

    def __init__(
        self,
        sources: AnnotationSources,
        settings: AnnotationSettings,
        *,
        with_pairs: bool,
        files_of: FilesOf = species_files,
    ) -> None:
        self.files = _choose(sources, with_pairs, files_of)
        taxon = SPECIES[sources.species] if sources.species else settings.taxon
        if taxon and settings.reading().taxon not in (None, taxon) and sources.species:
            problem = (
                f"--taxon is {describe(settings.taxon or 0)} but --species is {sources.species}."
            )
            raise SettingError(f"{problem} Give only one.", field="taxon")
        self.settings = settings.model_copy(update={"taxon": taxon})
        self._described: list[Gene] = []
        self.reports = {
            role: FileReport(role=role, file=file.name, sha256=file.sha256, release=file.release)
            for role, file in self.files.items()
        }

    @property
    def pairs_role(self) -> str:
        return "pairs" if "pairs" in self.files else "network"

    @property
    def wording_checksums(self) -> dict[str, str]:
        """Of the files that determine the term embeddings."""
        return {
            role: self.files[role].sha256 for role in ("ontology", "bigrams") if role in self.files
        }

    @cached_property
    def ontology(self) -> Ontology:
        ontology, report = read_ontology(self.files["ontology"].path), self.reports["ontology"]
        report.format, report.release, report.rows = "OBO", ontology.release, len(ontology.terms)
        return ontology

    def pairs(self, settings: SimilaritySettings) -> tuple[pd.DataFrame, str]:
        """Return the columns a, b and value, and the value's name if the file has any."""
        path, report = self.files[self.pairs_role].path, self.reports[self.pairs_role]
        if self.pairs_role == "pairs":
            return read_valued_pairs(path, settings.columns, settings.target, report)
        if settings.target:
            problem = "--target names a column of --pairs, and a network has only its edges."
            raise SettingError(f"{problem} Give the file as --pairs.", field="target")
        found = read_interactions(path, self.settings.reading(), report)
        self.settings = self.settings.model_copy(
            update={"taxon": self.settings.taxon or found.taxon}
        )
        self._described = found.genes
        return found.pairs.assign(value=1.0), ""

    def corpus(self, pairs: pd.DataFrame | None) -> Files:
        names = pd.Series(dtype="str") if pairs is None else pd.concat([pairs["a"], pairs["b"]])
        paths = {role: file.path for role, file in self.files.items()}
        wanted = pd.Index(names.unique())
        with ThreadPoolExecutor(1) as pool:  # Arrow reads the ontology on another core meanwhile.
            ontology = pool.submit(lambda: self.ontology)
            return read_corpus(
                paths, ontology, self.settings, self.reports, wanted, self._described
            )

    def definitions(self, progress: Progress) -> Files:
        """Compute the term vectors, with the bigrams' report, so that both are cached together."""
        progress(PRETRAINING, 0)
        bigrams, files = None, {}
        if "bigrams" in self.files:
            bigrams = read_bigrams(self.files["bigrams"].path, self.reports["bigrams"])
            files = encode({"bigrams.json": self.reports["bigrams"].model_dump()})
        wording = read_wording(self.files["ontology"].path, self.ontology)
        progress(PRETRAINING, 0.2)
        definitions = define(self.ontology, *wording, bigrams)
        if bigrams is not None and not definitions.second_order.together.nnz:
            problem = "None of the bigrams has a word of GO's definitions. Give English ones."
            raise SettingError(problem, field="bigrams")
        progress(PRETRAINING, 1)
        return files | encode({"definitions.npz": definitions.arrays()})


def _choose(
    sources: AnnotationSources, with_pairs: bool, files_of: FilesOf
) -> dict[str, InputFile]:
    given = sources.model_dump(exclude={"species"}, exclude_none=True)
    if {"pairs", "network"} <= given.keys():
        raise SettingError("Give --pairs or --network, not both.", field="network")
    files = default_files() | (files_of(sources.species) if sources.species else {})
    files = {role: file for role, file in files.items() if role in type(sources).model_fields}
    if given.keys() & ANNOTATION_ROLES:
        files.pop("annotations", None)
    files |= {role: InputFile.at(path.expanduser()) for role, path in given.items()}
    for role in ["pairs", "network"] if not with_pairs else ["network"] * ("pairs" in files):
        files.pop(role, None)
    if not files.keys() & ANNOTATION_ROLES:
        if sources.species:
            problem = f"{sources.species} is not downloaded yet. Run: bioaxes download "
            raise SettingError(problem + sources.species, field="species")
        raise SettingError("Give --annotations or --species.", field="annotations")
    if with_pairs and not files.keys() & {"pairs", "network"}:
        raise SettingError("Give --pairs or --network to learn from, or --species.", field="pairs")
    return files

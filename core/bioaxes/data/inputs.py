"""From a species and the user's own files to the files that are read."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from bioaxes import paths
from bioaxes.data.files import checksum
from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.data.taxa import SPECIES, describe
from bioaxes.errors import SettingError

ROLES = tuple(role for role in Sources.model_fields if role != "species")
STARTER_SPECIES = "human", "mouse"

STARTER_RELEASES = {
    "go-basic.obo.gz": "",
    "gene_info.gz": "org.Hs.eg.db 3.16 (human), babelgene 22.9 (mouse)",
    "gene2go.gz": "gene2go 2022-09 (human), UniProt-GOA 2019-01 (mouse)",
    "term_taxa.tsv.gz": "UniProt-GOA 2019-01, gene2go 2022-09, Swiss-Prot 2014-01",
    "human.edges.tsv.gz": "BioGRID, release unstated",
    "mouse.edges.tsv.gz": "BioGRID, release unstated",
    "reactome_human.gmt.gz": "Reactome, as in MSigDB 7.5.1",
    "hallmark_human.gmt.gz": "MSigDB 7.5.1",
    "pbmc_lognorm.tsv.gz": "Zheng et al. 2017, 10x Genomics, as in scanpy 1.11.5",
    "pbmc_cells.tsv.gz": "Zheng et al. 2017, 10x Genomics, as in scanpy 1.11.5",
}


@dataclass(frozen=True)
class InputFile:
    path: Path
    sha256: str
    release: str
    name: str

    @classmethod
    def at(cls, path: Path) -> "InputFile":
        release = STARTER_RELEASES.get(path.name, "") if path.parent == paths.STARTER else ""
        return cls(path, checksum(path), release, path.name)


FilesOf = Callable[[str], dict[str, InputFile]]
"""Gives a species' files by their role."""


def starter_file(name: str) -> InputFile:
    return InputFile.at(paths.STARTER / name)


def default_files() -> dict[str, InputFile]:
    files = {"ontology": "go-basic.obo.gz", "genes": "gene_info.gz", "panel": "term_taxa.tsv.gz"}
    return {role: starter_file(name) for role, name in files.items()}


def downloads_folder() -> Path:
    return paths.home() / "downloads"


def manifest_path(species: str) -> Path:
    return downloads_folder() / f"{species}.json"


def species_files(species: str) -> dict[str, InputFile]:
    """Return a species' downloaded files by role, or else the shipped ones, or else none."""
    if not manifest_path(species).exists():
        return starter_files(species)
    files = {}
    for role, entry in json.loads(manifest_path(species).read_bytes()).items():
        path = downloads_folder() / entry["file"]
        if not path.exists() or checksum(path) != entry["sha256"]:
            raise SettingError(
                f"{path.name} has changed since it was downloaded. Run: bioaxes download {species}",
                field="species",
            )
        files[role] = InputFile(path, entry["sha256"], entry["release"], path.name)
    return files


def starter_files(species: str) -> dict[str, InputFile]:
    if species not in STARTER_SPECIES:
        return {}
    files = {"network": f"{species}.edges.tsv.gz", "annotations": "gene2go.gz"}
    files |= {"reactome": "reactome_human.gmt.gz"} if species == "human" else {}
    return {role: starter_file(name) for role, name in files.items()}


def resolve(
    sources: Sources,
    settings: ReadSettings,
    files_of: FilesOf = species_files,
) -> tuple[dict[str, InputFile], ReadSettings]:
    """Fill in the files that the user did not give, and the species' taxon."""
    files = default_files()
    taxon = settings.taxon
    if sources.species:
        if taxon not in (None, SPECIES[sources.species]):
            raise SettingError(
                f"--taxon is {describe(taxon)} but --species is {sources.species}. Give only one.",
                field="taxon",
            )
        taxon = SPECIES[sources.species]
        files |= files_of(sources.species)
    for role in ROLES:
        path: Path | None = getattr(sources, role)
        if role == "annotations" and str(path).lower() == "reactome" and "reactome" in files:
            files[role] = files["reactome"]
        elif path is not None:
            files[role] = InputFile.at(path.expanduser())
    for role in "network", "annotations":
        if role not in files:
            raise _missing(role, sources.species)
    chosen = {role: files[role] for role in ROLES if role in files}
    return chosen, settings.model_copy(update={"taxon": taxon})


def with_naming(
    inputs: dict[str, InputFile], taxon: int | None, files_of: FilesOf = species_files
) -> dict[str, InputFile]:
    """Add a species' pathways to its GO annotations, or the reverse, to name the axes.

    A user's own annotations get no addition, so that they alone decide what is supported.
    """
    for species in (name for name, own in SPECIES.items() if own == taxon):
        with suppress(SettingError):  # A damaged download matters only to runs that use it.
            files = files_of(species)
            for tested, other in permutations(files.keys() & {"annotations", "reactome"}, 2):
                if files[tested].sha256 == inputs["annotations"].sha256:
                    return inputs | {"naming": files[other]}
    return inputs


def _missing(role: str, species: str | None) -> SettingError:
    if species:
        problem = f"{species} is not downloaded yet. Run: bioaxes download {species}"
        return SettingError(problem, field="species")
    problem = f"No {role} given. Give --network and --annotations, or --species."
    return SettingError(problem, field=role)

"""A run that is being set up in a form: where it starts from, and what it would take."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from bioaxes.axes import cost
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.held_inputs import with_held_inputs
from bioaxes.axes.running import Request, fitted_settings, remaining_seconds
from bioaxes.axes.settings import AxesSettings
from bioaxes.bundle import Bundle
from bioaxes.data.dataset import Dataset
from bioaxes.data.inputs import ROLES, InputFile, default_files, species_files, with_naming
from bioaxes.data.report import Report
from bioaxes.data.settings import ReadSettings
from bioaxes.data.taxa import SPECIES
from bioaxes.errors import BioaxesError, SettingError
from bioaxes.progress import EMBEDDING
from bioaxes.record import InputRecord
from bioaxes.store import known_files, runs, stages
from bioaxes.store.datasets import held_files


@dataclass(frozen=True)
class Start:
    """What a form is filled in with: 'files', 'species:NAME' or 'run:ID'."""

    inputs: dict[str, InputFile]
    settings: dict[str, Any]
    species: str | None = None
    reactome: InputFile | None = None
    """The species' pathways, which can stand in for its GO annotations."""
    atlas: Atlas | None = None
    """The run that is recomputed."""

    @classmethod
    def named(cls, start: str) -> "Start":
        kind, _, name = start.partition(":")
        if kind == "run" and runs.find(name):
            atlas = runs.of_kind(Atlas, runs.opened(name))
            record = atlas.record
            inputs = {role: known_files.locate(file) for role, file in record.inputs.items()}
            settings = dict(record.settings)
            species = next((s for s, taxon in SPECIES.items() if taxon == settings["taxon"]), "")
            own = _species_files(species)
            if "reactome" in own and own["reactome"].sha256 == inputs["annotations"].sha256:
                inputs["annotations"], settings["aspect"] = own["annotations"], "reactome"
            return cls(inputs, settings, reactome=own.get("reactome"), atlas=atlas)
        if kind == "species" and name in SPECIES:
            own = default_files() | _species_files(name)
            return cls(own, {}, name, own.pop("reactome", None))
        if start != "files":
            raise SettingError("The run or species to start from is not here. Choose another.")
        return cls(default_files(), {})

    @property
    def optional(self) -> set[str]:
        """The roles of the files that a run can do without, or take from the shipped ones."""
        usual = default_files()
        own = (
            r for r, file in self.inputs.items() if r not in usual or file.sha256 != usual[r].sha256
        )
        return set(own) - {"network", "annotations"}

    def request(
        self,
        uploads: dict[str, InputRecord],
        options: dict[str, Any],
        removed: Collection[str] = (),
    ) -> Request:
        """Apply the user's files and settings. The aspect may also be 'reactome'."""
        inputs = {role: file for role, file in self.inputs.items() if role not in removed}
        inputs = default_files() | inputs if removed else inputs
        inputs |= {role: known_files.locate(file) for role, file in uploads.items()}
        if "embedding" in uploads:
            options = options | {"method": "outside"}
        elif options.get("method") != "outside":
            inputs.pop("embedding", None)
        elif "embedding" not in inputs:
            options = options | {"method": None}
        if self.species and not {"network", "annotations"} <= uploads.keys():
            options = {"taxon": SPECIES[self.species]} | options
        elif self.species and "descriptions" not in uploads:  # Nothing is left of the species.
            inputs.pop("descriptions", None)
        if is_reactome := options.get("aspect") == "reactome":
            options = options | {"aspect": None}
            if "annotations" not in uploads:
                if self.reactome is None:
                    raise SettingError(
                        "Reactome's pathways are not here. Choose other terms.", field="aspect"
                    )
                inputs["annotations"] = self.reactome
        settings, reading = AxesSettings.take(options), ReadSettings.take(options)
        chosen = {role: inputs[role] for role in ROLES if role in inputs}
        if "annotations" in chosen:
            chosen = with_naming(chosen, reading.taxon)
        request = Request(chosen, reading, settings)
        if self.atlas is None:
            return request
        has_other_files = bool(uploads or removed) or is_reactome != (
            self.settings["aspect"] == "reactome"
        )
        return with_held_inputs(request, self.atlas, has_other_files=has_other_files)


def _species_files(species: str) -> dict[str, InputFile]:
    """A damaged download counts as none, so that the form offers to fetch it again."""
    try:
        return species_files(species)
    except SettingError:
        return {}


@dataclass(frozen=True)
class Preview:
    report: Report
    error: BioaxesError | None = None
    dimensions: int = 0
    seconds: float = 0
    memory: float = 0
    reuses_embedding: bool = False


def preview(request: Request) -> Preview | None:
    """Say what a run would use and take, or None if its inputs have not been read yet."""
    files = held_files(request.held) if request.held else stages.earlier(request.inputs_key)
    if files is None:
        for role, file in request.inputs.items():
            if not file.path.is_file():
                raise SettingError(
                    f"{file.name} is not on this computer, or has changed. Upload it, or keep the "
                    "run's other files and the settings for reading them.",
                    field=role,
                )
        return None
    dataset = Dataset(Bundle(files))
    try:
        settings = fitted_settings(request, dataset)
        seconds = remaining_seconds(dataset, settings)
        embeds = EMBEDDING in seconds
        if embeds:
            cost.refuse_if_too_large(dataset.report, settings)
    except BioaxesError as error:
        return Preview(dataset.report, error)
    memory = cost.memory_needed(dataset.report, settings, embedding=embeds)
    return Preview(
        dataset.report, None, settings.dimensions or 0, sum(seconds.values()), memory, not embeds
    )

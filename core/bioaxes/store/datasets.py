"""A network with its annotations, read once for all the lenses and runs that use it."""

from dataclasses import dataclass, field

from bioaxes.bundle import Files
from bioaxes.data import READERS_VERSION, taxa
from bioaxes.data.dataset import Dataset
from bioaxes.data.inputs import InputFile
from bioaxes.data.report import Report
from bioaxes.data.settings import ReadSettings
from bioaxes.errors import InputError
from bioaxes.progress import READING
from bioaxes.settings import Settings
from bioaxes.store import runs
from bioaxes.store.cache import stage_key
from bioaxes.store.saving import input_records
from bioaxes.store.stages import Stages
from bioaxes.wording import capitalised


@dataclass(frozen=True)
class DatasetRequest:
    """The files to read, by role, and what to keep of them."""

    inputs: dict[str, InputFile]
    reading: ReadSettings
    held: str = field(default="", kw_only=True)
    """A saved run whose dataset stands in for these files, which are not on this computer."""

    @property
    def extent(self) -> dict[str, bool]:
        """The options of `read_dataset` by which a lens asks for more than the usual."""
        return {}

    @property
    def inputs_key(self) -> str:
        if self.held:  # A stranger's dataset must never pass for what the files would give.
            return stage_key("held", READERS_VERSION, self.held)
        files = {role: record.model_dump() for role, record in input_records(self.inputs).items()}
        return stage_key("inputs", READERS_VERSION, files, self.reading.model_dump() | self.extent)


def read_inputs(request: DatasetRequest, stages: Stages) -> Dataset:
    def read() -> Files:
        if request.held:
            return held_files(request.held)
        from bioaxes.data.reading import read_dataset

        return read_dataset(request.inputs, request.reading, stages.progress, **request.extent)

    return Dataset(stages.get(READING, request.inputs_key, read))


def held_files(run: str) -> Files:
    """Return the files of the dataset that a saved run holds."""
    result = runs.opened(run)
    outside = "embedding.parquet" if "embedding" in result.record.inputs else None
    names = (name for name in result.bundle.files if name.startswith("input_") or name == outside)
    return {name: result.bundle.read(name) for name in names}


def require_terms(dataset: Dataset, reading: ReadSettings) -> None:
    if not dataset.report.terms:
        report = next(file for file in dataset.report.files if file.role == "annotations")
        reasons = "; ".join(f"{d.count:,} {d.unit}: {d.reason}" for d in report.dropped)
        raise InputError(
            report.file,
            f"no term has {reading.min_genes} genes in the network. Change the setting "
            f"that dropped them, or give other annotations. Dropped were {reasons}.",
            field="annotations",
        )


def subject_of(request: DatasetRequest, report: Report) -> str:
    """Name a network by its organism, or else by its file."""
    network = request.inputs["network"].name.split(".")[0]
    return capitalised(taxa.short_name(report.taxon) if report.taxon in taxa.TAXA else network)


def unusual_settings(request: DatasetRequest, settings: Settings, named: set[str]) -> list[str]:
    """Spell out what is not at its default, but for the settings that are `named` already."""
    unusual = settings.model_dump(exclude_defaults=True, exclude=named)
    unusual |= request.reading.model_dump(exclude_defaults=True, exclude={"aspect", "taxon"})
    return [f"{setting.replace('_', ' ')} {value}" for setting, value in unusual.items()]

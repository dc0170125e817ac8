"""Computing a sweep's points by the stages of a run. Nothing here touches a disk."""

from dataclasses import dataclass

from bioaxes.axes.cost import refuse_if_too_large
from bioaxes.axes.interpretation import baseline, interpret
from bioaxes.axes.settings import AxesSettings
from bioaxes.axes.stages import attach_terms, embed, gather_members, judge
from bioaxes.bundle import Bundle, Files
from bioaxes.data.dataset import Dataset
from bioaxes.embedding.ppmi import Ppmi, ppmi
from bioaxes.progress import Progress, silent
from bioaxes.sweep.results import Numbers


@dataclass(frozen=True)
class Shared:
    """What all points of a dataset have in common."""

    files: Files
    x: Ppmi | None
    """The PPMI matrix. The local method has no use for it."""


def prepare(inputs: Files, largest: AxesSettings, progress: Progress = silent) -> Shared:
    dataset = Dataset(Bundle(inputs))
    refuse_if_too_large(dataset.report, largest)
    x = None if largest.method == "local" else ppmi(dataset.network, progress=progress)
    return Shared(inputs | baseline(dataset, largest.information), x)


def measure(shared: Shared, settings: AxesSettings, progress: Progress = silent) -> Numbers:
    stages = Bundle(shared.files)
    dataset = Dataset(stages)
    stages |= Bundle(embed(dataset, settings, progress, shared.x))
    stages |= Bundle(gather_members(dataset, stages))
    stages |= Bundle(judge(dataset, stages, settings.seed, progress))
    stages |= Bundle(attach_terms(dataset, stages, settings, progress))
    summary = Bundle(interpret(dataset, stages, settings)).json("summary.json")
    return Numbers.model_validate(summary)

"""The points that a sweep still needs, and computing them on this machine."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

from bioaxes.axes.cost import memory_needed, refuse_if_too_large, seconds_needed
from bioaxes.axes.settings import AxesSettings
from bioaxes.bundle import Files
from bioaxes.progress import WALKS, Progress
from bioaxes.sweep.results import Numbers, Study

SWEEP = "Sweep"

Results = Generator[tuple[Study, AxesSettings, Numbers], None, None]


@dataclass(frozen=True)
class Batch:
    """Points of one dataset."""

    study: Study
    points: list[AxesSettings]

    @property
    def inputs(self) -> Files:
        bundle = self.study.dataset.bundle
        return {name: bundle.read(name) for name in bundle.files}

    @property
    def largest(self) -> AxesSettings:
        """The point that needs the most memory."""
        return max(self.points, key=partial(memory_needed, self.study.dataset.report))

    def seconds(self, point: AxesSettings) -> dict[str, float]:
        """Estimate the time of each stage that a point does not share."""
        seconds = seconds_needed(self.study.dataset.report, point)
        return {stage: time for stage, time in seconds.items() if stage != WALKS}


class Meter:
    """Reports the share of a sweep's estimated time that has passed."""

    def __init__(self, batches: list[Batch], progress: Progress) -> None:
        self.total = sum(sum(b.seconds(point).values()) for b in batches for point in b.points)
        self.done, self.progress = 0.0, progress

    def show(self, extra: float = 0) -> None:
        self.progress(SWEEP, min((self.done + extra) / self.total, 1))

    def within(self, seconds: dict[str, float], stage: str, done: float) -> None:
        """Show the progress of one stage of an unfinished point."""
        if stage in seconds:
            earlier = list(seconds.values())[: list(seconds).index(stage)]
            self.show(sum(earlier) + done * seconds[stage])

    def finish(self, seconds: dict[str, float]) -> None:
        self.done += sum(seconds.values())
        self.show()


def compute_locally(batches: list[Batch], progress: Progress) -> Results:
    """Compute one point at a time: each uses all cores."""
    for batch in batches:
        refuse_if_too_large(batch.study.dataset.report, batch.largest)
    from bioaxes.sweep.points import measure, prepare

    meter = Meter(batches, progress)
    for batch in batches:
        shared = prepare(batch.inputs, batch.largest, progress)
        for point in batch.points:
            seconds = batch.seconds(point)
            yield batch.study, point, measure(shared, point, partial(meter.within, seconds))
            meter.finish(seconds)
        del shared  # Two datasets' PPMI matrices may not fit in memory together.

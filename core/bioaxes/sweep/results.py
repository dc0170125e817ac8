"""A sweep's saved points, and the dimensionality that they suggest."""

import hashlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import pandas as pd
from pydantic import BaseModel, ValidationError

from bioaxes import paths
from bioaxes.arrays import matrix_digest
from bioaxes.atomic import write_file
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.settings import METHODS, AxesSettings
from bioaxes.data import taxa
from bioaxes.data.dataset import Dataset
from bioaxes.store.cache import stage_key

VERSION = 2
"""Raise it whenever a run's `Numbers` change, and rebuild precomputed/sweeps/."""

LEVEL = 0.97
RULE = (
    f"The suggestion is the smallest size that captures at least {LEVEL:.0%} as many terms as the "
    "median of the larger sizes, of which there must be two or more."
)


class Numbers(BaseModel):
    """What a point keeps of a run's summary."""

    rse: float
    terms_pct: float
    axes_pct: float
    lin: float | None = None
    supported_axes: int
    annotated_axes: int
    attached_terms: int
    overlap: float
    lin_random: float | None = None


class Point(Numbers):
    method: str
    dimensions: int
    ontology: str
    """A digest of what Lin similarity was measured on."""


def own_sweeps() -> Path:
    return paths.home() / "sweeps"


class Study:
    """The points on one network and its terms that differ only in method and dimensions."""

    def __init__(self, dataset: Dataset, settings: AxesSettings) -> None:
        self.dataset, self.settings = dataset, settings
        digests = matrix_digest(dataset.network), matrix_digest(dataset.term_genes)
        common = settings.model_dump(exclude={"method", "dimensions"})
        self.key = stage_key("sweep", VERSION, *digests, common)

    @property
    def name(self) -> str:
        report = self.dataset.report
        if report.taxon in taxa.TAXA:
            return taxa.short_name(report.taxon)
        return next(file.file for file in report.files if file.role == "network").split(".")[0]

    @cached_property
    def ontology(self) -> str:
        if not self.dataset.report.in_ontology:
            return ""
        # Rounded, as a logarithm's last digits differ between machines.
        information = self.dataset.information(self.settings.information).astype("<f2")
        content = matrix_digest(self.dataset.ancestors).encode() + information.tobytes()
        return hashlib.sha256(content).hexdigest()[:16]

    def saved(self) -> dict[tuple[str, int], Point]:
        """Return the points by method and size, the user's in place of shipped ones."""
        points = {}
        for folder in paths.PRECOMPUTED / "sweeps", own_sweeps():
            for file in (folder / self.key).glob("*.json"):
                # A damaged point is a missing one: the next sweep computes it again.
                with suppress(OSError, ValidationError):
                    point = Point.model_validate_json(file.read_bytes())
                    if point.method in METHODS:
                        points[point.method, point.dimensions] = point
        return points

    def save(self, settings: AxesSettings, numbers: Numbers) -> Point:
        place = settings.model_dump(include={"method", "dimensions"})
        point = Point(**place, **numbers.model_dump(), ontology=self.ontology)
        file = own_sweeps() / self.key / f"{point.method}-{point.dimensions}.json"
        write_file(file, f"{point.model_dump_json()}\n".encode())
        return point

    def table(self, points: list[Point]) -> pd.DataFrame:
        points = sorted(points, key=lambda p: (list(METHODS).index(p.method), p.dimensions))
        columns = ["dataset", "method", "dimensions", *Numbers.model_fields]
        rows = [point.model_dump() | {"dataset": self.name} for point in points]
        return pd.DataFrame(rows, columns=columns).astype({"lin": float, "lin_random": float})


def points_for(atlas: Atlas) -> pd.DataFrame:
    """Return every saved point that differs from an atlas only in method and dimensions."""
    study = Study(atlas.dataset, atlas.settings)
    return study.table(list(study.saved().values()))


def suggested(points: pd.DataFrame) -> dict[str, int]:
    """Apply `RULE` to one dataset's points. Methods without a suggestion are left out."""
    sizes = {}
    for method, rows in points.groupby("method", sort=False):
        captured = rows.set_index("dimensions")["terms_pct"].sort_index()
        for row, size in enumerate(captured.index[:-2]):
            # Compare with the median of the larger sizes: their best could be one lucky point.
            if 0 < captured.iloc[row] >= LEVEL * captured.iloc[row + 1 :].median():
                sizes[str(method)] = int(size)
                break
    return sizes

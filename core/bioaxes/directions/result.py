"""A saved run of the Directions lens."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.bundle import Bundle
from bioaxes.directions.findings import Findings
from bioaxes.directions.region import Region
from bioaxes.directions.saved_inputs import DEPTH_FILE, SavedInputs
from bioaxes.directions.selection import select
from bioaxes.record import RunRecord

if TYPE_CHECKING:
    from bioaxes.directions.apart import Apart

KEPT_REGIONS = 16
_TERM_NUMBERS = ["p_published", "p", "q", "size", "score", "nes", "effect"]


class Directions(SavedInputs):
    """Which genes and functions point where in an embedding.

    >>> import bioaxes
    >>> run = bioaxes.load("pbmc")
    >>> run.terms.columns[:6].tolist()
    ['term', 'x', 'y', 'p_published', 'p', 'q']
    """

    LENS = "directions"
    FILES = frozenset(
        ["summary.json", "input_report.json", "input_sets.npz", "weights.npz"]
        + [f"input_{name}.parquet" for name in ("expression", "genes", "samples", "sets")]
        + ["genes.parquet", "terms.parquet"]
    )
    OPTIONAL_FILES = frozenset([DEPTH_FILE])

    def __init__(self, bundle: Bundle, record: RunRecord) -> None:
        super().__init__(bundle, record)
        self._regions: dict[str, Region] = {}
        self._apart: dict[tuple[object, ...], Apart] = {}
        self._one_at_a_time = threading.Lock()
        self.working: tuple[str, float] | None = None
        """The stage and progress of the region that is being interpreted."""

    @property
    def headline(self) -> str:
        return (
            f"{self.summary['samples']:,} samples, {self.summary['informative_genes']:,} genes, "
            f"{self.summary['q']:,} of {self.summary['tested_sets']:,} sets significant"
        )

    @cached_property
    def whole(self) -> Region:
        return Region(self, np.arange(len(self.samples)), Findings.of(self.bundle))

    @property
    def genes(self) -> pd.DataFrame:
        """The informative genes, strongest first."""
        return self.whole.genes

    @property
    def terms(self) -> pd.DataFrame:
        """The tested sets, best first."""
        return self.whole.terms

    def region(self, text: str) -> Region:
        """Interpret some samples again: 'cell_type=B|NK', or a polygon 'x,y;x,y;x,y'."""
        if not text:
            return self.whole
        if known := self._regions.get(text):
            return known
        rows, name = select(text, self.points, self.labels)
        with self._one_at_a_time:  # Several parts of a page ask for the same region at once.
            if text not in self._regions:
                part = Region(self, rows, self._interpret(rows), name, self.whole)
                recent = dict(list(self._regions.items())[1 - KEPT_REGIONS :])
                self._regions = recent | {text: part}
            return self._regions[text]

    def apart(self, label: str = "", *, region: str = "", atlas: str = "") -> "Apart":
        """Find the functions and axes that set each class of a label, or one region, apart.

        >>> import bioaxes
        >>> found = bioaxes.load("pbmc").apart(region="cell_type=CD19+ B")
        >>> found.significant["name"].iloc[0]
        'B cell receptor signaling pathway'
        """
        from bioaxes.directions.apart import groups_of, set_apart
        from bioaxes.directions.axis_sets import axis_sets, find_atlas

        label, axes = "" if region else self.find_label(label), find_atlas(self, atlas)
        key = label, region, axes  # An atlas whose labels were edited is another object.
        if known := self._apart.get(key):
            return known
        groups = groups_of(self, label, region)
        with self._one_at_a_time:
            if key not in self._apart:
                self.working = "Comparing with the other samples", 0
                try:
                    found = set_apart(self, groups, axis_sets(self, axes) if axes else None)
                finally:
                    self.working = None
                self._apart = dict(list(self._apart.items())[1 - KEPT_REGIONS :]) | {key: found}
            return self._apart[key]

    def knows_apart(self, label: str, region: str) -> bool:
        """Tell whether `apart` has answered for these samples before."""
        wanted = "" if region else label or self.usual_label, region
        return any(key[:2] == wanted for key in self._apart)

    def samples_in(self, region: str) -> pd.DataFrame:
        """Return a region's rows of `samples`, without interpreting it."""
        rows = select(region, self.points, self.labels)[0] if region else slice(None)
        return self.samples.iloc[rows].reset_index(drop=True)

    def knows_region(self, text: str) -> bool:
        """Tell whether `region` would answer at once."""
        return not text or text in self._regions

    def _interpret(self, rows: Array) -> Findings:
        def report(stage: str, done: float) -> None:
            self.working = stage, done

        try:
            report("Reading the expression", 0)
            from bioaxes.directions.pie import check_points, interpret

            check_points(points := self.points.to_numpy()[rows])
            return interpret(
                self.expression.load()[:, rows],
                points,
                self.members,
                symbols=self.all_genes["symbol"].tolist(),
                settings=self.settings,
                factors=None if self.factors is None else self.factors[rows],
                progress=report,
            )
        finally:
            self.working = None

    def tables(self) -> dict[str, pd.DataFrame]:
        return self.whole.tables()

    def check(self) -> None:
        found, axes = self.whole.findings, list(self.points.columns)
        numbers = self.points, found.genes[[*axes, "r"]], found.terms[[*axes, *_TERM_NUMBERS]]
        names = self.all_genes[["gene", "symbol", "name"]], self.all_sets, self.samples[["sample"]]
        values = self.expression.load().data
        fits = (
            len(axes) in (2, 3)
            and self.members.shape == (len(self.all_sets), len(self.all_genes))
            and found.weights.shape == (len(found.terms), len(found.genes))
            and len(found.weights.data) == len(found.weights.indices)
            and found.terms.index.is_unique
            and found.genes.index.is_unique
            and found.genes.index.is_monotonic_increasing
            and all(np.isfinite(table.to_numpy(float)).all() for table in numbers)
            and all(
                (table.dtypes == "str").all() and table.notna().all(axis=None) for table in names
            )
            and all(kind in ("str", "float64") for kind in self.labels.dtypes)
            and self.depth.keys() in (set(), {"totals", "factors"})
            and all(own.shape == (len(self.samples),) for own in self.depth.values())
            and all(np.isfinite(own).all() for own in self.depth.values())
            and (self.factors is None or (self.factors.dtype == "f4" and self.factors.min() > 0))
            and (values > 0).all()
            and np.isfinite(values).all()
            and {"units", "units_account", "p", "p_published", "steps"} <= self.summary.keys()
        )
        if not (fits and self.reports and self.settings):
            raise ValueError("its parts do not fit together")

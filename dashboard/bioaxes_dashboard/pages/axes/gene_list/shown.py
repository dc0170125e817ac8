"""The analysis in the address, and which part of it is open."""

from contextlib import suppress
from functools import cached_property
from typing import Any

import pandas as pd

from bioaxes.axes.experiment.items import enrichment
from bioaxes.axes.experiment.result import best_of
from bioaxes.axes.settings import AxesView
from bioaxes.errors import BioaxesError
from bioaxes_dashboard.state import Place

TABS = "axes", "sets", "candidates", "entries"


class Shown:
    """A condition or finding that the analysis lacks, as after a new cut-off, gives the first."""

    def __init__(self, place: Place) -> None:
        self.place, self.view = place, place.view(AxesView)
        self.found = found = enrichment(place.atlas, self.view)
        self.condition = found.conditions.get(self.view.condition) or found.condition()
        self.hits, self.terms = (
            table[table["condition"] == self.condition.name]
            for table in (found.hits, found.term_hits)
        )

    @cached_property
    def tab(self) -> str:
        if self.place.tab in TABS:
            return self.place.tab
        has_only_sets = self.hits.empty and len(self.terms) and self.view.axis is None
        return "sets" if self.view.term or has_only_sets else "axes"

    @cached_property
    def finding(self) -> "pd.Series[Any] | None":
        if self.tab not in ("axes", "sets"):
            return None
        view, hits = self.view, self.hits if self.tab == "axes" else self.terms
        if view.term or view.axis is not None:
            with suppress(BioaxesError):
                return self.found.finding(self.condition.name, view.direction, view.axis, view.term)
        return best_of(hits) if len(hits) else None

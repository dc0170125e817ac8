"""How a finding looks, and what it says and does under the pointer."""

from typing import Any

import numpy as np
import pandas as pd

from bioaxes.axes.experiment.conditions import DOWN, UP, Condition
from bioaxes.figures.chart import Spec
from bioaxes.figures.style import DIVERGING, Style
from bioaxes.figures.text import markup, wrap
from bioaxes.wording import sentence_case

LEGEND = {UP: "Up", DOWN: "Down", "": "Enriched"}


def colour_of(direction: str, style: Style) -> str:
    ends = {DOWN: DIVERGING[style.theme][0], UP: DIVERGING[style.theme][-1]}
    return ends.get(direction, style.colours.accent)


def effects(findings: pd.DataFrame, condition: Condition) -> tuple["pd.Series[float]", str]:
    """Return how far each finding moved, below 0 if down, and in which unit."""
    if condition.listed is None:
        return findings["shift"], "Mean normal score"
    signs = np.where(findings["direction"] == DOWN, -1, 1)
    return findings["fold"].map(np.log2) * signs, "log₂ fold enrichment"


def name_of(finding: Any) -> str:
    """Name a row of the axes or of the terms."""
    return str(finding["label"]) if "axis" in finding else sentence_case(finding["name"])


def q_text(q: float) -> str:
    return f"q = {q:.0e}".replace("e-0", "e-") if q < 0.001 else f"q = {q:.2g}"


def opened_by(finding: Any) -> dict[str, Any]:
    """Return the view that shows a finding."""
    view = {key: finding.get(key) for key in ("axis", "term", "condition", "direction", "tab")}
    return view | {"axis": None if view["axis"] is None else int(view["axis"])}


def pointer(findings: pd.DataFrame) -> Spec:
    """The part of a trace that makes each point explain, and open, its finding."""
    rows, hovers = findings.to_dict("records"), []
    for row in rows:
        lines = [
            f"Axis {row['axis']}" if "axis" in row else row["source"],
            ", ".join(filter(None, [row["condition"], row["direction"], q_text(row["q"])])),
            f"{row['genes']} of its {row['size']} genes",
            *wrap(" ".join(row["symbols"].split()[:8]), 26),
        ]
        hovers.append(f"<b>{markup(wrap(name_of(row), 26))}</b><br>{markup(lines)}")
    clicks = [{"query": opened_by(row)} for row in rows]
    return {"hovertext": hovers, "hoverinfo": "text", "customdata": clicks}

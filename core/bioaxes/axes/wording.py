"""How an axis is named in titles, tooltips and files."""

from typing import Any

import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.labels import LEADING_GENES
from bioaxes.figures.chart import Spec
from bioaxes.figures.text import markup, q_value, unbroken, wrap


def verdict(row: "pd.Series[Any] | dict[Any, Any]") -> str:
    """Say how far a row's axis can be trusted. It goes wherever an axis is named."""
    if row["support"] == support.UNCHARACTERISED:
        return support.UNCHARACTERISED
    if pd.isna(row["support_q"]):
        return "no terms, so no support"
    return f"{row['support']}, q {q_value(row['support_q'])}"


def axis_title(axis: "pd.Series[Any]") -> str:
    return f"Axis {axis['axis']}: {axis['label']} ({unbroken(verdict(axis))})"


def label_basis(axis: "pd.Series[Any] | dict[Any, Any]") -> str:
    """Say how many members a label is true of, and where it is from. Format 1 does not know."""
    source = axis["label_source"]
    if source == LEADING_GENES:
        return "its leading members; no function is claimed"
    return source and f"{axis['label_genes']} of {axis['members']} members, {source}"


def axis_hovers(axes: pd.DataFrame) -> list[str]:
    """Describe each axis for a tooltip."""
    columns = [
        "axis",
        "label",
        "support",
        "support_q",
        "terms",
        "members",
        "stability",
    ]
    hovers = []
    for axis in axes[[*columns, "age"]].to_dict("records"):
        lines = [verdict(axis), f"members: {axis['members']}, terms: {axis['terms']}"]
        if pd.notna(axis["stability"]):
            lines.insert(1, f"stability {axis['stability']:.2f}")
        lines.append(f"age: {axis['age']}")
        name = markup(wrap(f"Axis {axis['axis']}: {axis['label']}", 26))
        hovers.append(f"<b>{name}</b><br>{markup(lines)}")
    return hovers


def axis_links(axes: pd.DataFrame) -> Spec:
    """The part of a trace that makes each of its points explain, and lead to, an axis."""
    return {
        "customdata": [{"axis": axis} for axis in axes["axis"].tolist()],
        "hovertext": axis_hovers(axes),
        "hoverinfo": "text",
    }

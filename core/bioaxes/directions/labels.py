"""Sample labels as classes."""

import re

import numpy as np
import pandas as pd

UNLABELLED = "no label"
MOST_NUMBERED_CLASSES = 30
_TELLING = re.compile(r"(?i)type|annot|tissue|cluster|leiden|louvain|label|group|state")


def classes_of(values: pd.Series) -> pd.Categorical | None:
    """Return a label's classes in natural order, or None if it is a measurement."""
    levels = values.dropna().unique()
    if values.dtype.kind == "f":
        if len(levels) > MOST_NUMBERED_CLASSES or (levels % 1).any():
            return None
        names = {level: f"{level:.0f}" for level in np.sort(levels)}
    else:
        names = {level: level for level in sorted(levels, key=_naturally)}
    texts = values.map(names).fillna(UNLABELLED)
    order = dict.fromkeys([*names.values(), *[UNLABELLED] * bool(values.isna().any())])
    return pd.Categorical(texts, list(order))


def usual_label(labels: pd.DataFrame) -> str:
    """Choose what colours the samples at first: cell types if there are any."""

    def merit(name: str) -> tuple[bool, bool, bool]:
        is_classes = classes_of(labels[name]) is not None
        return is_classes, bool(_TELLING.search(name)), "type" in name.lower()

    return max(labels.columns, key=merit, default="")


def _naturally(name: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]

"""Sample labels as classes."""

import re

import pandas as pd

UNLABELLED = "no label"
MOST_NUMBERED_CLASSES = 30
_TELLING = re.compile(r"(?i)type|annot|tissue|cluster|leiden|louvain|label|group|state")


def classes_of(values: pd.Series) -> "pd.Categorical[str] | None":
    """Return a label's classes in natural order, or None if it is a measurement."""
    codes, levels = pd.factorize(values, sort=True)
    if values.dtype.kind == "f":
        if len(levels) > MOST_NUMBERED_CLASSES or (levels.to_numpy() % 1).any():
            return None
        order = names = [f"{level:.0f}" for level in levels]
    else:
        order = sorted(names := levels.tolist(), key=_naturally)
    order = list(dict.fromkeys(order + [UNLABELLED] * bool(values.isna().any())))
    places = pd.Index(order).get_indexer(pd.Index([*names, UNLABELLED]))
    return pd.Categorical.from_codes(places[codes], pd.Index(order))


def usual_label(labels: pd.DataFrame) -> str:
    """Choose what colours the samples at first: cell types if there are any."""

    def merit(name: str) -> tuple[bool, bool, bool]:
        is_classes = classes_of(labels[name]) is not None
        return is_classes, bool(_TELLING.search(name)), "type" in name.lower()

    return max(labels.columns, key=merit, default="")


def _naturally(name: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]

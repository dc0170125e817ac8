"""Sample labels as classes."""

import re

import pandas as pd

from bioaxes.arrays import Array

UNLABELLED = "no label"
MOST_CLASSES = 200
FEW_NUMBERS = 30
"""Up to this many different whole numbers are classes, whatever they count."""
_TELLING = re.compile(r"(?i)type|annot|tissue|cluster|leiden|louvain|label|group|state")
_CLUSTERS = re.compile(r"(?i)clust|leiden|louvain|snn_res")
_COUNTED = re.compile(r"(?i)count|^n(_|gene|feature|umi)|\bage|day|hour|time")


def classes_of(values: pd.Series) -> "pd.Categorical[str] | None":
    """Return a label's classes in natural order, or None if it is a measurement."""
    codes, levels = pd.factorize(values, sort=True)
    if values.dtype.kind == "f":
        if not _number_classes(levels.to_numpy(), str(values.name)):
            return None
        order = names = [f"{level:.0f}" for level in levels]
    else:
        order = sorted(names := levels.tolist(), key=_naturally)
    order = list(dict.fromkeys(order + [UNLABELLED] * bool(values.isna().any())))
    places = pd.Index(order).get_indexer(pd.Index([*names, UNLABELLED]))
    return pd.Categorical.from_codes(places[codes], pd.Index(order))


def class_name(label: str, name: str) -> str:
    """A bare number needs its label to be understood."""
    return f"{label} {name}" if name[:1].isdigit() else name


def usual_label(labels: pd.DataFrame) -> str:
    """Choose what colours the samples at first: cell types if there are any."""

    def merit(name: str) -> tuple[bool, bool, bool]:
        is_classes = classes_of(labels[name]) is not None
        return is_classes, bool(_TELLING.search(name)), "type" in name.lower()

    return max(labels.columns, key=merit, default="")


def _number_classes(levels: Array, label: str) -> bool:
    """Tell clusters from measurements: by their name, or as they are numbered without gaps."""
    if len(levels) > MOST_CLASSES or (levels % 1).any():
        return False
    if len(levels) <= FEW_NUMBERS or _CLUSTERS.search(label):
        return True
    is_numbering = levels[0] in (0, 1) and levels[-1] - levels[0] == len(levels) - 1
    return bool(is_numbering and not _COUNTED.search(label))


def _naturally(name: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]

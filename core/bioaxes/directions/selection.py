"""The samples that a region's text names: some classes of a label, or a polygon."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.labels import class_name, classes_of
from bioaxes.errors import SettingError

MOST_CORNERS = 500


def select(text: str, points: pd.DataFrame, labels: pd.DataFrame) -> tuple[Array, str]:
    """Return the samples' rows, and a name for them.

    The text is 'label=one|another', or 'x,y;x,y;x,y' with 'xz:' before it for another plane.
    """
    for label in labels.columns:
        if text.startswith(f"{label}="):
            return _of_classes(labels[label], text.removeprefix(f"{label}="))
    plane, _, corners = text.rpartition(":")
    try:
        polygon = np.array([corner.split(",") for corner in corners.split(";")], float)
        flat = points[list(plane or "xy")].to_numpy()
    except (ValueError, KeyError):
        polygon = flat = np.empty((0, 0))
    fits = 3 <= len(polygon) <= MOST_CORNERS and polygon.shape[1] == flat.shape[1] == 2
    if not fits or not (np.abs(polygon) < 1e15).all():
        known = f" The labels are {', '.join(labels.columns[:8])}." if labels.shape[1] else ""
        raise SettingError(
            f"'{text[:60]}' is not a region. Give label=class, or a polygon's corners as "
            f"x,y;x,y;x,y.{known}",
            field="region",
        )
    return np.flatnonzero(inside(flat, polygon)), "the lassoed region"


def inside(points: Array, polygon: Array) -> Array:
    """Tell which points a polygon holds: a ray from them crosses an odd number of its edges."""
    (x, y), odd = points.T, np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, 1, axis=0), strict=True):
        if y0 != y1:
            odd ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return odd


def _of_classes(label: pd.Series, wanted: str) -> tuple[Array, str]:
    classes = classes_of(label)
    if classes is None:
        raise SettingError(f"{label.name} has no classes. Choose another label.", field="region")
    names = [wanted] if wanted in classes.categories else wanted.split("|")
    if unknown := [name for name in names if name not in classes.categories]:
        raise SettingError(
            f"{label.name} has no class '{unknown[0][:60]}'. Choose from "
            f"{', '.join(classes.categories[:12])}.",
            field="region",
        )
    return np.flatnonzero(classes.isin(names)), class_name(str(label.name), " and ".join(names))

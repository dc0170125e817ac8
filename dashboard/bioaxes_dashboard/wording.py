"""The library's words, as the dashboard says them."""

import re

from bioaxes.axes.settings import AxesSettings
from bioaxes.data.settings import ReadSettings
from bioaxes.export.settings import ExportSettings
from bioaxes.settings import flag

ROLES = {
    "network": "Network",
    "annotations": "Annotations",
    "ontology": "Ontology",
    "genes": "Gene table",
    "descriptions": "Descriptions",
    "panel": "Taxon panel",
    "embedding": "Embedding",
}
_TITLES = {flag(role): title for role, title in ROLES.items()} | {
    flag(name): field.title
    for model in (AxesSettings, ReadSettings, ExportSettings)
    for name, field in model.model_fields.items()
    if field.title
}
_TITLES["--species"] = "Start from"


def for_form(message: str) -> str:
    """Name settings as the form does, not by their flags."""
    return re.sub(
        r"--[a-z-]+", lambda m: f"“{_TITLES[m[0]]}”" if m[0] in _TITLES else m[0], message
    )


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(round(seconds if seconds < 10 else 5 * round(seconds / 5)), 1)} s"
    return f"about {seconds / 60:.0f} min" if seconds < 5400 else f"about {seconds / 3600:.1f} h"

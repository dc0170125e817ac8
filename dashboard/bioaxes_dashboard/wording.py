"""The library's words, as the dashboard says them."""

import re

from pydantic.fields import FieldInfo

from bioaxes.settings import Settings, flag

ROLES = {
    "network": "Network",
    "annotations": "Annotations",
    "ontology": "Ontology",
    "genes": "Gene table",
    "descriptions": "Descriptions",
    "panel": "Taxon panel",
    "embedding": "Embedding",
}


def title_of(name: str, field: FieldInfo) -> str:
    return field.title or ROLES.get(name) or name.replace("_", " ").capitalize()


def _models(base: type[Settings]) -> list[type[Settings]]:
    return [model for kind in base.__subclasses__() for model in (kind, *_models(kind))]


def for_form(message: str) -> str:
    """Name settings as the forms do, not by their flags."""

    def titled(match: re.Match[str]) -> str:
        fields = (item for kind in _models(Settings) for item in kind.model_fields.items())
        titles = (title_of(name, field) for name, field in fields if flag(name) == match[0])
        return f"“{title}”" if (title := next(titles, None)) else match[0]

    return re.sub(r"--[a-z-]+", titled, message)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(round(seconds if seconds < 10 else 5 * round(seconds / 5)), 1)} s"
    return f"about {seconds / 60:.0f} min" if seconds < 5400 else f"about {seconds / 3600:.1f} h"

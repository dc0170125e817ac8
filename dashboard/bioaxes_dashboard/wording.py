"""The library's words, as the dashboard says them."""

import re
from pathlib import Path

from pydantic.fields import FieldInfo

from bioaxes.axes.settings import AxesSettings, AxesView, StabilitySettings
from bioaxes.data.settings import DownloadSettings, ReadSettings, Sources
from bioaxes.directions.settings import DirectionsSettings, DirectionsSources
from bioaxes.export.settings import ExportSettings
from bioaxes.facets.running import MODELS as FACETS_MODELS
from bioaxes.lenses import LensName, view_model
from bioaxes.settings import Settings, flag, value_type
from bioaxes.similarity.settings import Goal, SimilaritySettings, SimilaritySources
from bioaxes.sweep.settings import SweepSettings
from bioaxes_dashboard.state import Place

RUN_MODELS: dict[LensName, tuple[type[Settings], ...]] = {
    "axes": (AxesSettings, ReadSettings, Sources),
    "directions": (DirectionsSources, DirectionsSettings),
    "facets": FACETS_MODELS,
    "similarity": (Goal, SimilaritySources, SimilaritySettings),
}
"""The models that each lens's run form is made from."""
_OTHER_FORMS: dict[str, tuple[type[Settings], ...]] = {
    "evaluation": (SweepSettings, StabilitySettings),
    "gene-list": (AxesView,),
}
ROLES = {
    "network": "Network",
    "annotations": "Annotations",
    "naming": "Sets for naming",
    "ontology": "Ontology",
    "genes": "Gene table",
    "descriptions": "Descriptions",
    "panel": "Taxon panel",
    "orthologs": "Orthologues",
    "embedding": "Embedding",
}


def title_of(name: str, field: FieldInfo) -> str:
    role = ROLES.get(name) if value_type(field) is Path else None
    return field.title or role or name.replace("_", " ").capitalize()


def for_form(message: str, page: str) -> str:
    """Replace the flags in a message with the titles that they have in a page's forms."""
    lens = Place(page=page).lens
    models = [*_OTHER_FORMS.get(page, ()), *RUN_MODELS[lens], view_model(lens)]
    models += [DownloadSettings, ExportSettings]
    titles: dict[str, str] = {}
    for model in models:
        for name, field in model.model_fields.items():
            titles.setdefault(flag(name), f"“{title_of(name, field)}”")
    return re.sub(r"--[a-z0-9-]+", lambda match: titles.get(match[0], match[0]), message)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(round(seconds if seconds < 10 else 5 * round(seconds / 5)), 1)} s"
    return f"about {seconds / 60:.0f} min" if seconds < 5400 else f"about {seconds / 3600:.1f} h"

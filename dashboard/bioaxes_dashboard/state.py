"""What the address bar says, and the run that it names."""

from functools import lru_cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, ValidationError, field_validator

from bioaxes.axes.atlas import Atlas
from bioaxes.errors import StorageError
from bioaxes.store import runs

FIRST_RUN = "human"
Tab = Literal["heatmap", "keywords", "terms", "network", "genes", "taxa", "types"]


class Place(BaseModel):
    """One view. All of it but the theme is in the URL, so it can be shared and gone back to."""

    page: str = ""
    run: str = FIRST_RUN
    start: str = "species:human"
    aspect: str = ""
    axis: str = ""
    tab: Tab | None = None
    highlight: str = ""
    names: Literal["some", "all"] = "some"
    show: Literal["supported", "all"] = "supported"
    theme: Literal["light", "dark"] = "light"

    @field_validator("tab", "names", "show", "theme", mode="wrap")
    @classmethod
    def _default_if_odd(cls, value: Any, check: Any, about: Any) -> Any:
        try:
            return check(value)
        except ValidationError:
            return cls.model_fields[about.field_name].default

    @property
    def atlas(self) -> Atlas:
        return open_run(self.run)

    def link(self, **changes: Any) -> str:
        """Return the URL of this view with some changes."""
        return link(**self.model_dump(exclude_defaults=True, exclude={"theme"}) | changes)


def link(page: str = "", **query: Any) -> str:
    stated = {name: value for name, value in query.items() if value not in (None, "")}
    return f"/{page}?{urlencode(stated)}".removesuffix("?")


def export_link(run: str, item: str) -> str:
    return f"/api/export/{run}/{item}"


def open_run(run: str) -> Atlas:
    folder = runs.find(run)
    if folder is None:
        raise StorageError(f"There is no run '{run[:80]}'. It may have been deleted.")
    return _open(folder, max(path.stat().st_mtime_ns for path in folder.glob("*.json")))


@lru_cache(maxsize=6)
def _open(folder: Path, changed: int) -> Atlas:
    """Keep a run's tables in memory until it is edited or replaced."""
    return runs.load(folder)

"""What the address bar says, and the runs that it names."""

from typing import Any, Literal, TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from bioaxes.axes.atlas import Atlas
from bioaxes.lenses import LENSES, LensName
from bioaxes.result import Result, result_class
from bioaxes.settings import Settings
from bioaxes.store import runs

R = TypeVar("R", bound=Result)
S = TypeVar("S", bound=Settings)

EXAMPLES: dict[LensName, str] = {
    "axes": "human",
    "directions": "pbmc",
    "facets": "facets-human",
    "similarity": "similarity-human",
}
"""The shipped run that each lens opens on."""


class Place(BaseModel):
    """What the user is looking at. Except for the theme and the counters, it is all in the URL."""

    model_config = ConfigDict(extra="allow")

    page: str = ""
    run: str = EXAMPLES["axes"]
    """The atlas. It is kept on the other lenses' pages, which link to its axes."""
    result: str = ""
    """The run on another lens's page."""
    start: str = "species:human"
    aspect: str = ""
    axis: str = ""
    tab: str = ""
    highlight: str = ""
    names: Literal["some", "all"] = "some"
    show: Literal["supported", "all"] = "supported"
    theme: Literal["light", "dark"] = "light"
    edits: int = 0
    """Goes up when the user renames, labels or deletes something."""
    visit: int = 0
    """Goes up when the user moves to another page or run."""

    @field_validator("names", "show", "theme", "edits", "visit", mode="wrap")
    @classmethod
    def _default_if_odd(cls, value: Any, check: Any, about: Any) -> Any:
        try:
            return check(value)
        except ValidationError:
            return cls.model_fields[about.field_name].default

    @property
    def lens(self) -> LensName:
        return next((lens for lens in LENSES if lens == self.page), "axes")

    @property
    def shown_run(self) -> str:
        """The ID of the run that the page is about."""
        return self.run if self.lens == "axes" else self.result or EXAMPLES[self.lens]

    @property
    def shown(self) -> Result:
        return self.open(result_class(self.lens))

    @property
    def atlas(self) -> Atlas:
        return open_atlas(self.run)

    def open(self, kind: type[R]) -> R:
        """Return the run that the page is about."""
        return runs.of_kind(kind, runs.opened(self.shown_run))

    @property
    def query(self) -> dict[str, Any]:
        """The URL's parameters, without those that are empty or at their defaults."""
        stated = self.model_dump(exclude_defaults=True, exclude={"page", "theme", "edits", "visit"})
        return {name: value for name, value in stated.items() if value != ""}

    def view(self, model: type[S]) -> S:
        """Read a lens's view from the URL."""
        return model.take(self.query)

    def link(self, **changes: Any) -> str:
        """Return this view's URL with some changes. navigation.js applies only those after `#`."""
        return f"{link(self.page, **self.query | changes)}#{','.join(changes)}"


def link(page: str = "", /, **query: Any) -> str:
    stated = {name: value for name, value in query.items() if value not in (None, "")}
    return f"/{page}?{urlencode(stated)}".removesuffix("?")


def run_link(result: Result, page: str = "", **query: Any) -> str:
    """Return the URL that opens a run: an atlas on `page`, any other on its lens's."""
    if result.LENS == "axes":
        return link(page, run=result.record.id, **query)
    return link(result.LENS, result=result.record.id, **query)


def export_link(run: str, item: str) -> str:
    return f"/api/export/{run}/{item}"


def open_atlas(run: str) -> Atlas:
    return runs.of_kind(Atlas, runs.opened(run))

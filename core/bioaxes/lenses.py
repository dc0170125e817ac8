"""The four lenses. Each has one module in store, export and cli, under its own name."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Literal, get_args

from bioaxes.settings import Settings

if TYPE_CHECKING:
    from bioaxes.result import Result

LensName = Literal["axes", "directions", "facets", "similarity"]
LENSES: tuple[LensName, ...] = get_args(LensName)


def lens_module(package: str, lens: LensName) -> ModuleType:
    return import_module(f"bioaxes.{lens}.{package}")


def result_class(lens: LensName) -> type["Result"]:
    module, name = ("atlas", "Atlas") if lens == "axes" else ("result", lens.capitalize())
    found: type[Result] = getattr(import_module(f"bioaxes.{lens}.{module}"), name)
    return found


def view_model(lens: LensName) -> type[Settings]:
    """Return the settings that choose what a lens's figures and tables show."""
    settings = import_module(f"bioaxes.{lens}.settings")
    found: type[Settings] = getattr(settings, f"{lens.capitalize()}View")
    return found

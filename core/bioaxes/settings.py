"""The base of the parameter models, which also drive flags, form fields and cache keys."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from types import NoneType
from typing import Any, Literal, ParamSpec, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator
from pydantic.fields import FieldInfo

from bioaxes.errors import SettingError

P = ParamSpec("P")
R = TypeVar("R")

_COMMON_HELP = {
    "name": "The run's name in the dashboard.",
    "fresh": "Compute it all, reusing no earlier result.",
    "progress": "Called with a stage's name and the share of it that is done.",
}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _number_as_typed(cls, value: Any, about: ValidationInfo) -> Any:
        """Read 0,01 as a fraction, and 100,000 or 100.000 as a count."""
        kind = value_type(cls.model_fields[about.field_name or ""])
        if not isinstance(value, str) or kind not in (int, float):
            return value
        is_grouped = re.fullmatch(r"[1-9]\d{0,2}([,.\s]\d{3})+", value := value.strip())
        if kind is int:
            return re.sub(r"\D", "", value) if is_grouped else value
        if is_grouped and "," in value:
            raise ValueError("Its comma may mark thousands or decimals. Write it without one")
        return value.replace(",", ".")

    @classmethod
    def checked(cls, values: dict[str, Any]) -> Self:
        """Build the model, leaving None at its default, with one-line errors."""
        try:
            return cls(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            problem = first["msg"].removeprefix("Value error, ").replace("Input should", "It must")
            problem = problem.partition(", unable to parse")[0]
            if first["type"] == "extra_forbidden":
                problem = f"There is no such setting. Choose from {', '.join(cls.model_fields)}"
            is_number = re.fullmatch(r"-?\d[\d.,e-]*", str(first["input"]))
            given = first["input"] if is_number else repr(first["input"])
            raise SettingError(f"{flag(name)} cannot be {given}. {problem}.", field=name) from None

    @classmethod
    def take(cls, values: dict[str, Any]) -> Self:
        """Build the model from those of the values that are its own."""
        return cls.checked({name: values[name] for name in cls.model_fields if name in values})


def fields_of(*models: type[Settings]) -> dict[str, FieldInfo]:
    """Return the models' fields by name. Of two with one name, the first counts."""
    fields: dict[str, FieldInfo] = {}
    for model in models:
        fields = fields | model.model_fields | fields
    return fields


def refuse_unknown(options: Iterable[str], *models: type[Settings]) -> None:
    """Catch a misspelt option, which `take` would pass over."""
    _refuse_all_but(fields_of(*models), options)


def _refuse_all_but(known: Collection[str], options: Iterable[str]) -> None:
    if unknown := [name for name in options if name not in known]:
        raise SettingError(f"There is no setting '{unknown[0]}'. Choose from {', '.join(known)}.")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def value_type(field: FieldInfo) -> Any:
    """Return a field's type without its `| None`."""
    options = get_args(field.annotation)
    return options[0] if NoneType in options else field.annotation


def choices(field: FieldInfo) -> tuple[str, ...]:
    """Return the values that a field is limited to, if it is."""
    return get_args(value_type(field)) if get_origin(value_type(field)) is Literal else ()


def with_options(*models: type[Settings]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Decorate a public function whose keywords include the fields of these models.

    Each keyword's help is added to the docstring, and a misspelt one raises a `SettingError`.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        known = inspect.signature(function).parameters

        @wraps(function)
        def checked(*data: P.args, **options: P.kwargs) -> R:
            _refuse_all_but(known, options)
            return function(*data, **options)

        helps = _COMMON_HELP | {name: own.description for name, own in fields_of(*models).items()}
        lines = [f"    {name}: {helps[name]}" for name in known if name in helps]
        checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Keywords:", *lines])
        return checked

    return decorate


def options_in(arguments: Mapping[str, Any], *models: type[Settings]) -> dict[str, Any]:
    """Pick the models' fields out of a function's `locals()`, but for those that are None."""
    return {name: arguments[name] for name in fields_of(*models) if arguments[name] is not None}

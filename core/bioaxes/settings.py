"""The base of the parameter models, which also drive flags, form fields and cache keys."""

from collections.abc import Iterable
from types import NoneType
from typing import Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from bioaxes.errors import SettingError


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def checked(cls, values: dict[str, Any]) -> Self:
        """Build the model, leaving None at its default, with one-line errors."""
        try:
            return cls(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            problem = first["msg"].removeprefix("Value error, ").replace("Input should", "It must")
            if first["type"] == "extra_forbidden":
                problem = f"There is no such setting. Choose from {', '.join(cls.model_fields)}"
            raise SettingError(
                f"{flag(name)} cannot be {first['input']!r}. {problem}.", field=name
            ) from None

    @classmethod
    def take(cls, values: dict[str, Any]) -> Self:
        """Build the model from those of the values that are its own."""
        return cls.checked({name: values[name] for name in cls.model_fields if name in values})


def refuse_unknown(options: Iterable[str], *models: type[Settings]) -> None:
    """Catch a misspelt option, which `take` would pass over."""
    known = dict.fromkeys(name for model in models for name in model.model_fields)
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

"""Command-line flags, made from the parameter models."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from bioaxes.settings import Settings, choices, flag, value_type

F = TypeVar("F", bound=Callable[..., Any])

_PLACEHOLDERS = {"int": "N", "float": "X", "Path": "FILE", "str": "TEXT"}


def options_from(*models: type[Settings]) -> Callable[[F], F]:
    """Add one flag for each field. Values stay text: the model checks them."""

    def decorate(command: F) -> F:
        fields = [item for model in models for item in model.model_fields.items()]
        for name, field in reversed(fields):
            default = f"  [default: {field.default}]" if field.default not in (None, "") else ""
            if field.annotation is bool:
                command = click.option(flag(name), is_flag=True, help=field.description)(command)
                continue
            command = click.option(
                flag(name),
                metavar="|".join(choices(field)) or _PLACEHOLDERS[value_type(field).__name__],
                help=f"{field.description}{default}",
            )(command)
        return command

    return decorate

"""Command-line flags, made from the parameter models."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from bioaxes.settings import Settings, choices, fields_of, flag, value_type

F = TypeVar("F", bound=Callable[..., Any])

_PLACEHOLDERS = {"int": "N", "float": "X", "Path": "FILE", "str": "TEXT"}


def options_from(*models: type[Settings]) -> Callable[[F], F]:
    """Add one flag for each field. Values stay text: the model checks them."""

    def decorate(command: F) -> F:
        for name, field in reversed(fields_of(*models).items()):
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


def out_folder(description: str) -> Callable[[F], F]:
    def check(context: click.Context, option: click.Parameter, out: Path | None) -> Path | None:
        is_table = out and out.suffix.lower() in (".tsv", ".csv", ".txt", ".xlsx")
        if out and not out.is_dir() and (is_table or out.exists()):
            raise click.BadParameter(f"{out} names a file. Give a folder for the tables.")
        return out

    return click.option("--out", type=Path, metavar="DIR", callback=check, help=description)


def run_options(command: F) -> F:
    """Add the flags of every command that saves a run. `terminal.compute` takes them."""
    for option in (
        click.option("--fresh", is_flag=True, help="Compute it all, reusing no earlier result."),
        out_folder("Also write plain tables here."),
        click.option("--name", help="The run's name in the dashboard."),
    ):
        command = option(command)
    return command

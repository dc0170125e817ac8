"""The `bioaxes` command: the library's commands, and with none of them the dashboard."""

import click

from bioaxes.cli.main import Commands, commands


@click.group(
    cls=Commands,
    commands=commands.commands,
    params=list(commands.params),
    context_settings=commands.context_settings,
    invoke_without_command=True,
)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8050, or else a free one]")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to serve on.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.pass_context
def main(context: click.Context, port: int | None, host: str, no_browser: bool) -> None:
    """Tell what the axes of a protein network's embedding mean.

    With no command, open the dashboard.
    """
    if context.invoked_subcommand is None:
        from bioaxes_dashboard.server import serve

        serve(host, port, open_browser=not no_browser)

"""The `shopping-copilot` command."""

import io
import sys

import typer

from copilot.base.errors import CopilotError
from copilot.cli import catalog
from copilot.cli.chat import chat
from copilot.cli.check import check
from copilot.cli.embed import embed
from copilot.cli.evaluate import evaluate
from copilot.cli.kit import kit
from copilot.cli.serve import serve
from copilot.cli.terminal import remark

app = typer.Typer(
    help="A conversational shopping copilot.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (serve, chat, evaluate, check, embed, kit):
    app.command()(command)
app.add_typer(catalog.app, name="catalog")


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        # A stray byte in a pipe, or a title that the terminal cannot encode, should not end the program.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except CopilotError as error:
        remark(str(error))
        sys.exit(1)

import sys
from collections.abc import Iterator
from contextlib import suppress

import typer

from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.base.text import shortened
from copilot.cli.terminal import CatalogOption, open_copilot, printable, remark
from copilot.dialogue.comparison import price_label, rating_label
from copilot.engine.reply import Reply
from copilot.models.embeddings import semantic_status
from copilot.models.llm.client import chat_settings
from copilot.records.turn import Choice

_PROMPT = "You: "
_TITLE_CHARACTERS = 90


def chat(catalog: CatalogOption = None) -> None:
    """Chat in the terminal. Also reads one message a line from a pipe."""
    copilot = open_copilot(catalog)
    if not copilot.pipeline.ranker.semantic:
        status = semantic_status(copilot.catalog)
        remark(status.sentence + " The embed command turns it on." * status.can_build)
    conversation = copilot.chat(settings=chat_settings())
    for message in _typed() if sys.stdin.isatty() else _piped():
        if message.strip().lower() in ("quit", "exit"):
            break
        if message.strip():
            _show(conversation.say(message))


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() editing and history)
    remark('Say what you are looking for. You can also say "more", "undo", "start over" or "quit".')
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input(_PROMPT)
    typer.echo()


def _piped() -> Iterator[str]:
    # Of an overlong line, just enough is kept for the copilot to refuse it.
    while line := sys.stdin.readline(MESSAGE_CHARACTERS + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(MESSAGE_CHARACTERS)
        if shown := printable(line):
            typer.echo(_PROMPT + shown)
        yield line.removesuffix("\n")


def _show(reply: Reply) -> None:
    turn = reply.turn
    typer.secho(f"Copilot: {printable(turn.message)}", bold=True)
    # After thanks or a question about a product, the list on the screen still stands.
    if turn.searched or turn.patch.command == "undo":
        for number, product in enumerate(reply.products, 1):
            title = shortened(printable(product.title), _TITLE_CHARACTERS) or "(no title)"
            facts = (product.brand, price_label(product), rating_label(product), product.id)
            typer.echo(f"{number:>4}. {title}")
            typer.secho(f"      {printable(' | '.join(filter(None, facts)))}", dim=True)
    footnotes = {
        "Understood": [chip.label for chip in reply.understood],
        "You could say": [_counted(answer) for answer in turn.answers if len(turn.answers) > 1],
        "You could loosen": [choice.label for choice in turn.loosenings],
        "Note": list(turn.trace.notes),
    }
    for name, items in footnotes.items():
        if items:
            typer.secho(f"{name}: {printable(' | '.join(items))}", fg="cyan")
    typer.echo()


def _counted(answer: Choice) -> str:
    return answer.label if answer.count is None else f"{answer.label} ({answer.count:,})"

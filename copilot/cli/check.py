"""The `check` command."""

from pathlib import Path
from typing import Annotated

import typer

from copilot.base.text import shortened
from copilot.cli.terminal import open_copilot, printable


def check(
    catalog: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Replay on this catalog.", show_default="each case's own")
    ] = None,
) -> None:
    """Replay the review page's cases against the current code, and say which pass."""
    from copilot.evaluation.labels import counted
    from copilot.evaluation.review.cases import check_cases, own_catalog
    from copilot.evaluation.review.reports import load_all

    cases, skipped = load_all("cases")
    if not cases and not skipped:
        typer.echo("There are no cases yet. Mark a reply as wrong in the chat, and make it a case on the review page.")
        return
    chosen, passed = open_copilot(catalog) if catalog else None, 0
    for result in check_cases(cases, lambda fingerprint: chosen or own_catalog(fingerprint)):
        passed += not result.faults
        said = printable(shortened(result.case.turns[-1].said, 70))
        typer.echo(f"{'FAIL' if result.faults else 'pass'}  {printable(result.case.id)}  {said}")
        for fault in result.faults:
            typer.echo(f"      {printable(fault)}")
    for sentence in skipped:
        typer.echo(f"FAIL  {printable(sentence)}")
    total = len(cases) + len(skipped)
    typer.echo(f"{passed:,} of {counted(total, 'case')} passed.")
    raise typer.Exit(int(passed < total))

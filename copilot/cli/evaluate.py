"""The `evaluate` command."""

from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import SESSION_ROWS
from copilot.cli.terminal import CatalogOption, open_copilot, printable, progress_bar
from copilot.evaluation import labels
from copilot.evaluation.choices import DEFAULT_COUNT, AgentName, Draw, ShopperName, StageName
from copilot.evaluation.metrics import Metrics, by_scenario, intervals, latency, measure
from copilot.evaluation.records import Run


def evaluate(
    catalog: CatalogOption = None,
    sessions: Annotated[
        Path | None, typer.Option(help="Sessions in the organizer's format.", show_default="drawn from the catalog")
    ] = None,
    output: Annotated[Path, typer.Option(help="Where to write the organizer's results.")] = Path("results.json"),
    agent: Annotated[
        AgentName, typer.Option(help="The copilot under the challenge's policy or the chat's, or the baseline.")
    ] = "agent",
    shopper: Annotated[
        ShopperName | None, typer.Option(help="Who speaks.", show_default="the one the sessions were written for")
    ] = None,
    without: Annotated[StageName | None, typer.Option(help="A stage to switch off.")] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=SESSION_ROWS, help="Sessions to play.", show_default=f"all, or {DEFAULT_COUNT} drawn"),
    ] = None,
    draw: Annotated[Draw, typer.Option(help="How targets are drawn when there is no sessions file.")] = "popular",
    seed: Annotated[int, typer.Option(min=0, help="Seeds the drawn sessions and the reworded shopper.")] = 0,
) -> None:
    """Play simulated shoppers, print the scores, and save the run for the dashboard."""
    from copilot.evaluation.results import results_json
    from copilot.evaluation.run_files import run_path
    from copilot.evaluation.trials import Sample, Trial, record_trial

    _check_output(output, [path for path in (catalog, sessions) if path])
    copilot = open_copilot(catalog)
    if sessions:
        sample = Sample.read(copilot, sessions, count)
    else:
        sample = Sample.drawn(copilot, count or DEFAULT_COUNT, seed, draw)
    with progress_bar() as progress:
        recording = record_trial(copilot, sample, Trial(agent, shopper, without, seed), progress)
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    _report(console, recording.run)
    try:
        storage.write_atomically(output, results_json(recording.run))
        console.print(f"Results: {output}")
    finally:
        console.print(f"Run, for the dashboard: {run_path(recording.save().id)}")


def _check_output(output: Path, inputs: list[Path]) -> None:
    """Before the sessions are played, so that a slip costs no time."""
    if not output.parent.is_dir():
        raise CopilotError(f"There is no folder {output.parent} to write {output.name} in.")
    if output.exists() and not output.is_file():
        raise CopilotError(f"--output needs the name of a file, and {output} is not one.")
    if output.resolve() in map(Path.resolve, inputs):
        raise CopilotError(f"--output would overwrite {output}, which this run reads.")


def _report(console: Console, run: Run) -> None:
    overall = measure(run.outcomes)
    figures = (Column(name, justify="right") for name in ("Sessions", "Hit rate", "MRR", "MTTC", "Score"))
    table = Table("Scenario", *figures, box=box.SIMPLE_HEAD)
    for scenario, metrics in by_scenario(run.outcomes).items():
        table.add_row(scenario, *_cells(metrics))
    table.add_row("overall", *_cells(overall), style="bold")
    console.print(printable("; ".join(labels.provenance(run))))
    console.print(table)
    if interval := intervals(run.outcomes)["score"]:
        console.print(f"Score {overall.score:.3f}, 95% interval {interval[0]:.3f} to {interval[1]:.3f}.")
    median, slow = latency(run.outcomes, [50, 95])
    console.print(f"A turn takes {median:.1f} ms at the median and {slow:.1f} ms at the 95th percentile.")
    if errors := sum(outcome.errors for outcome in run.outcomes):
        console.print(f"The agent failed on {labels.counted(errors, 'turn')}, counted as empty; the run file has why.")
    if note := labels.caveat(run):
        console.print(note)


def _cells(metrics: Metrics) -> list[str]:
    figures = (f"{metrics.hit_rate:.3f}", f"{metrics.mrr:.3f}", f"{metrics.mttc:.2f}", f"{metrics.score:.3f}")
    return [f"{metrics.count:,}", *figures]

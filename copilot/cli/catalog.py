"""The Catalog page's steps, on the command line."""

import shlex
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from copilot.base.errors import CopilotError
from copilot.base.money import money
from copilot.base.progress import portion
from copilot.catalog.choices import HOST, Choices
from copilot.catalog.store import import_catalog
from copilot.cli.terminal import CatalogOption, printable, progress_bar
from copilot.engine.core import Copilot
from copilot.engine.official import download_official
from copilot.engine.overview import overview_of, sample_row
from copilot.models.embeddings import semantic_status

app = typer.Typer(help="Look at a catalog, download the official one, or bring your own.", no_args_is_help=True)

FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A shop's export, or any table: CSV, Excel, JSON, XML or Parquet.")
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD=COLUMN", help="Correct a match, as in title=Name. FIELD= leaves it out. Repeatable."),
]
HeaderOption = Annotated[int | None, typer.Option(min=1, metavar="ROW", help="The row that holds the column names.")]
CurrencyOption = Annotated[str | None, typer.Option(metavar="CODE", help="The prices' currency, as in EUR.")]
AfreshOption = Annotated[bool, typer.Option("--afresh", help="Set aside earlier corrections for these columns.")]
_KINDS_SHOWN = 12


@app.command()
def show(catalog: CatalogOption = None) -> None:
    """Show a catalog's size, kinds and prices, and how full each field is."""
    with progress_bar() as progress:
        copilot = Copilot.open(catalog, progress=progress)
    _describe(copilot)


@app.command()
def preview(
    file: FileArgument,
    column: ColumnOption = None,
    header: HeaderOption = None,
    currency: CurrencyOption = None,
    afresh: AfreshOption = False,
) -> None:
    """Show how a file would be read, and its first products. Stores nothing."""
    from copilot.catalog import reading
    from copilot.catalog.columns import FIELDS

    found = reading.preview(file, Choices(_chosen(column), header, currency, afresh), HOST)
    _say(f"{file.name}: {found.description}.")
    if found.header:
        typer.echo(f"The column names are in row {found.header}; correct that with --header ROW.")
    if not found.is_currency_known:
        typer.echo(f"The file names no currency, so prices are in {found.currency}; correct that with --currency CODE.")
    if found.is_remembered:
        typer.echo("Earlier corrections for these columns apply; set them aside with --afresh.")
    if found.matched is not None:
        _section("Fields and their columns", {field: found.matched.get(field, "(none)") for field in FIELDS})
        typer.echo("Correct a match with --column FIELD=COLUMN.")
    for number, product in enumerate(found.products, 1):
        _section(f"Product {number}", {label: text for label, text in sample_row(product).items() if text})
    if found.problem:
        raise CopilotError(found.problem)


@app.command("import")
def import_(
    file: FileArgument,
    column: ColumnOption = None,
    header: HeaderOption = None,
    currency: CurrencyOption = None,
    afresh: AfreshOption = False,
) -> None:
    """Convert and index a file, and say how to use it."""
    choices = Choices(_chosen(column), header, currency, afresh)
    with progress_bar() as progress:
        stored = import_catalog(file, choices=choices, progress=portion(progress, 0, 0.2))
        copilot = Copilot(stored, progress=portion(progress, 0.2, 1))
    _describe(copilot)
    _suggest("serve", "--catalog", file)


@app.command()
def download() -> None:
    """Download the official catalog and public sessions, check the SHA-256 and index them."""
    with progress_bar() as progress:
        official = download_official(progress)
    _describe(Copilot(official.catalog))
    _suggest("serve", "--catalog", official.catalog.parquet)
    _suggest("evaluate", "--catalog", official.catalog.parquet, "--sessions", official.sessions)


def _chosen(options: list[str] | None) -> dict[str, str]:
    if malformed := [option for option in options or [] if "=" not in option]:
        raise CopilotError(f"--column takes FIELD=COLUMN, as in title=Name, not “{malformed[0]}”.")
    pairs = (option.split("=", 1) for option in options or [])
    return {field.strip().lower(): name for field, name in pairs}


def _describe(copilot: Copilot) -> None:
    catalog, overview = copilot.catalog, overview_of(copilot.index)
    _say(catalog.name + " (invented products)" * catalog.invented)
    facts = {"Products": f"{catalog.size:,}", "Kinds": f"{len(overview.kinds):,}", "Brands": f"{overview.brands:,}"}
    if overview.prices:
        facts["Prices"] = "{} to {}, median {}".format(
            *(money(overview.prices[end], copilot.index.currency) for end in (0, 2, 1))
        )
    _rows(facts)
    _section("Commonest kinds", {kind: f"{count:,}" for kind, count in islice(overview.kinds.items(), _KINDS_SHOWN)})
    _section("Prices", {band: f"{count:,}" for band, count in overview.price_bands.items()})
    _section("Products that have each field", {field: f"{share:.0%}" for field, share in overview.filled.items()})
    typer.echo()
    report = catalog.report
    bad_rows = [f"Bad rows left out: {report.bad_rows:,}.", *report.problems] if report.bad_rows else []
    for line in (*report.remarks(), *bad_rows, semantic_status(catalog).sentence):
        _say(line)


def _section(heading: str, rows: dict[str, str]) -> None:
    if rows:
        typer.echo(f"\n{heading}")
        _rows(rows)


def _rows(rows: dict[str, str]) -> None:
    width = max(map(len, rows))
    for label, text in rows.items():
        typer.echo(f"  {label:{width}}  {printable(text)}")


def _say(text: str) -> None:
    typer.echo(printable(text))


def _suggest(command: str, *arguments: str | Path) -> None:
    typer.echo(f"\nNext: python -m copilot {command} {printable(shlex.join(map(str, arguments)))}")

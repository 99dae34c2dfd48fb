import shutil
from pathlib import Path
from typing import Annotated

import typer

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.cli.terminal import printable

_PACKAGE_INIT = '''\
"""Written by `shopping-copilot kit`. The agent runs on the copy of the copilot in vendor/."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "vendor"))
'''
# The agent needs no pages, commands or demo catalog, and must not know how it is evaluated.
_LEFT_OUT = ("__pycache__", "__main__.py", "app", "cli", "demo", "evaluation", "ui")
_APP_LIBRARIES = ("altair", "rich", "streamlit", "typer")


def kit(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where to write starter/.")] = Path("dist"),
) -> None:
    """Write a starter/ folder for the organizer's kit. It is self-contained, and replaces the kit's own."""
    target = folder.absolute() / "starter"
    try:
        if target.exists() and not _is_ours(target):
            raise CopilotError(f"{target} was not written by this command; move it away or name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CopilotError(f"Could not write to {folder}: {error.strerror or error}.") from error
    with storage.draft_folder(target) as draft:
        _fill(draft)
    typer.echo(f"Wrote {printable(str(target))}. Put it in the kit in place of starter/, then from the kit's root run:")
    typer.echo("  pip install -r starter/requirements.txt")


def _fill(starter: Path) -> None:
    ignored = shutil.ignore_patterns(".*", *_LEFT_OUT)
    shutil.copytree(storage.PACKAGE, starter / "vendor" / "copilot", ignore=ignored)
    shutil.copy(storage.PACKAGE.parent / "starter" / "agent.py", starter)
    (starter / "__init__.py").write_text(_PACKAGE_INIT)
    lines = storage.bundled("requirements.txt").read_text().splitlines(keepends=True)
    needed = (line for line in lines if line.partition("==")[0] not in _APP_LIBRARIES)
    (starter / "requirements.txt").write_text("".join(needed))


def _is_ours(starter: Path) -> bool:
    return (starter / "vendor" / "copilot" / "settings.py").is_file()

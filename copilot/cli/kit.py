import shutil
from pathlib import Path
from typing import Annotated

import typer

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.cli.kit_contents import AGENT, ROOT, agent_needs
from copilot.cli.terminal import printable

_PACKAGE_INIT = '''\
"""Written by `shopping-copilot kit`. The agent runs on the copy of the copilot in vendor/."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "vendor"))

import copilot  # Checks the Python version.
'''
_INSTALL = "python -m pip install -r starter/requirements.txt"
_EVALUATE = "python -m evaluator.local_evaluator --catalog data/catalog.jsonl --dataset {} --output results.json"
_PUBLIC, _FINAL = _EVALUATE.format("data/public_set.jsonl"), _EVALUATE.format("FINAL.jsonl")


def kit(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where to write starter/.")] = Path("dist"),
) -> None:
    """Write a starter/ folder for the organizer's kit. It is self-contained, and replaces the kit's own."""
    target = folder.absolute() / "starter"
    with storage.writing_to(folder):
        if target.exists() and not _is_ours(target):
            raise CopilotError(f"{target} was not written by this command; move it away or name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
    with storage.draft_folder(target) as draft:
        _fill(draft)
    typer.echo(f"Wrote {printable(str(target))}. Put it in the kit in place of starter/.")
    typer.echo(f"Then, from the kit's root, with Python 3.11 (or 3.12 to 3.14):\n  {_INSTALL}\n  {_PUBLIC}")
    typer.echo("For the final 800 sessions, run the same from your frozen commit with their file as --dataset.")
    typer.echo("Keep results.json and the commit's hash. The folder's README.md has these steps.")


def _fill(starter: Path) -> None:
    files, requirements = agent_needs()
    for source in files:
        copy = starter / "vendor" / source.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    shutil.copyfile(AGENT, starter / "agent.py")
    readme = Path(__file__).with_name("kit_readme.md").read_text("utf-8")
    (starter / "README.md").write_text(readme.format(install=_INSTALL, evaluate=_PUBLIC, final=_FINAL), "utf-8")
    (starter / "__init__.py").write_text(_PACKAGE_INIT, "utf-8")
    (starter / "requirements.txt").write_text("".join(map(_for_a_new_python, requirements)), "utf-8")


def _for_a_new_python(requirement: str) -> str:
    """An older Python then installs nothing and reaches the agent's plain message, rather than pip's long one."""
    pin, _, marker = requirement.partition(";")
    return f'{pin}; python_version >= "3.11"' + f" and ({marker.strip()})" * bool(marker) + "\n"


def _is_ours(starter: Path) -> bool:
    return (starter / "vendor" / "copilot" / "settings.py").is_file()

"""Where files live, and how they are written so that a kill or a full disk leaves nothing half-done."""

import getpass
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from copilot.base.errors import CopilotError

PACKAGE = Path(__file__).resolve().parents[1]


def bundled(name: str) -> Path:
    """A top-level file or folder of the project. A wheel carries these inside the package."""
    installed = PACKAGE / "app"
    return (installed if installed.is_dir() else PACKAGE.parent) / name


def home() -> Path:
    """COPILOT_HOME or the user's data folder; a private temporary folder where that cannot be written."""
    chosen = Path(os.environ.get("COPILOT_HOME") or user_data_path("shopping-copilot", appauthor=False)).expanduser()
    try:
        chosen.mkdir(parents=True, exist_ok=True)
        if os.access(chosen, os.W_OK):
            return chosen
    except OSError:
        pass
    owner = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    fallback = Path(tempfile.gettempdir()) / f"shopping-copilot-{owner}"
    fallback.mkdir(mode=0o700, exist_ok=True)
    if isinstance(owner, int) and fallback.lstat().st_uid != owner:
        raise CopilotError(f"{fallback} belongs to another user; set COPILOT_HOME to a folder that you can write.")
    return fallback


def folder(name: str) -> Path:
    path = home() / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def write_atomically(path: Path, content: bytes) -> None:
    draft: Path | None = None
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".draft")
        draft = Path(name)
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft:
            with suppress(OSError):
                draft.unlink()
        raise CopilotError(f"Could not save {path.name}: {error.strerror or error}.") from error


def locked(target: Path) -> FileLock:
    """Held while `target` is checked and built, so that a second process waits and then finds it ready."""
    return FileLock(target.with_name(f".{target.name}.lock"))


@contextmanager
def draft_folder(target: Path) -> Iterator[Path]:
    """A folder that becomes `target` only once the block finishes. Hold `locked(target)` around it."""
    draft = target.with_name(f".{target.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        yield draft
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
    except OSError as error:
        raise CopilotError(f"Could not write to {target.parent}: {error.strerror or error}.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)

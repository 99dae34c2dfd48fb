"""Where files live, and how they are written so that a kill or a full disk leaves nothing half-done."""

import errno
import getpass
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Self

from filelock import FileLock
from platformdirs import user_data_path

from copilot.base.errors import CopilotError
from copilot.base.limits import MEGABYTE

PACKAGE = Path(__file__).resolve().parents[1]
_in_temporary_home = ContextVar("in_temporary_home", default=False)


class StorageError(CopilotError):
    """A folder cannot be written, or its disk is full."""


def bundled(name: str) -> Path:
    """A top-level file or folder of the project. A wheel carries these inside the package."""
    installed = PACKAGE / "app"
    return (installed if installed.is_dir() else PACKAGE.parent) / name


def home() -> Path:
    """COPILOT_HOME, or else the user's data folder. Only the latter gives way to a temporary folder."""
    if _in_temporary_home.get():
        return _temporary_home()
    if not (chosen := os.environ.get("COPILOT_HOME")):
        try:
            return _writable(user_data_path("shopping-copilot", appauthor=False))
        except OSError:
            return _temporary_home()
    try:
        return _writable(Path(os.path.expanduser(chosen)))  # noqa: PTH111 (Path's own raises for an unknown user)
    except OSError as error:
        cause = _cause(error, Path(chosen))
        raise StorageError(f"COPILOT_HOME is set to {chosen}, which cannot be written: {cause}.") from error


@contextmanager
def temporary_home() -> Iterator[None]:
    """For work that stores nothing of a user's. Other threads, and this one after the block, are unaffected."""
    token = _in_temporary_home.set(True)
    try:
        yield
    finally:
        _in_temporary_home.reset(token)


def folder(name: str) -> Path:
    path = home() / name
    with writing_to(path):
        path.mkdir(parents=True, exist_ok=True)
    return path


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Turns the block's failure to write into one sentence."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Could not write to {place}: {_cause(error, place)}.") from error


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
        cause = _cause(error, path.parent)
        if draft:
            with suppress(OSError):
                draft.unlink()
        raise StorageError(f"Could not save {path.name}: {cause}.") from error


class _Lock(FileLock):
    def __enter__(self) -> Self:
        with writing_to(Path(self.lock_file).parent):
            return super().__enter__()


def locked(target: Path) -> FileLock:
    """Held while `target` is checked and built, so that a second process waits and then finds it ready."""
    return _Lock(target.with_name(f".{target.name}.lock"))


@contextmanager
def draft_folder(target: Path) -> Iterator[Path]:
    """A folder that becomes `target` only once the block finishes. Hold `locked(target)` around it."""
    draft = target.with_name(f".{target.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        with writing_to(target.parent):
            draft.mkdir()
            yield draft
            shutil.rmtree(target, ignore_errors=True)
            draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _writable(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    if not os.access(path, os.W_OK | os.X_OK):
        raise PermissionError(errno.EACCES, "")
    return path


def _temporary_home() -> Path:
    owner = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    advice = "set COPILOT_HOME to a folder that you can write"
    try:
        path = Path(tempfile.gettempdir()) / f"shopping-copilot-{owner}"
        path.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Not even a temporary folder can be written; {advice}.") from error
    if isinstance(owner, int) and path.lstat().st_uid != owner:
        raise StorageError(f"{path} belongs to another user; {advice}.")
    return path


def _cause(error: OSError, place: Path) -> str:
    """The system's own few words. PyArrow and DuckDB wrap them in more, and NumPy leaves them out."""
    if error.errno in (errno.EEXIST, errno.ENOTDIR):
        return "A file is in the way"
    if error.errno:
        return os.strerror(error.errno)
    with suppress(OSError):
        if os.strerror(errno.ENOSPC) in str(error) or shutil.disk_usage(place).free < MEGABYTE:
            return os.strerror(errno.ENOSPC)
    return f"The write was cut short ({error})"

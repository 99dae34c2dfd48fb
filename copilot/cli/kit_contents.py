"""What the agent needs, found by following its imports, so that the kit's folder holds that and no more."""

import ast
import re
from collections.abc import Iterator
from importlib.metadata import packages_distributions
from pathlib import Path

from copilot.base import storage

ROOT = storage.PACKAGE.parent
AGENT = ROOT / "starter" / "agent.py"
# Imported only once an LLM is asked, which the agent never does.
_NEVER_RUN = {"copilot.models.llm.reranking", "copilot.models.llm.understanding"}
# Loaded by its path, never imported.
_UNIMPORTED = {"duckdb-extension-fts"}


def agent_needs() -> tuple[set[Path], list[str]]:
    """The package's files, and the lines of requirements.txt."""
    modules: set[Path] = set()
    imported: set[str] = set()
    waiting = [AGENT]
    while waiting:
        for name in set(_imports_of(waiting.pop())) - imported - _NEVER_RUN:
            imported.add(name)
            if name.partition(".")[0] == "copilot" and (source := _source_of(name)):
                modules.add(source)
                waiting.append(source)
    data = {path for path in storage.PACKAGE.rglob("*") if _is_data(path) and _package_of(path) in modules}
    providers = packages_distributions()
    libraries = _UNIMPORTED | {_canonical(library) for name in imported for library in providers.get(name, ())}
    lines = storage.bundled("requirements.txt").read_text("utf-8").splitlines()
    return modules | data, [line for line in lines if _canonical(line.partition("==")[0]) in libraries]


def _imports_of(source: Path) -> Iterator[str]:
    """Every dotted name that it may import, inside functions too, and the packages above each."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            above = node.module.split(".") if isinstance(node, ast.ImportFrom) and node.module else []
            for parts in (above + alias.name.split(".") for alias in node.names):
                yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))


def _source_of(name: str) -> Path | None:
    path = ROOT.joinpath(*name.split("."))
    # Where the disk ignores case, the class `Product` would otherwise pass for a module.
    found = (source for source in (path / "__init__.py", path.with_suffix(".py")) if source.is_file())
    return next(found, None) if name.islower() else None


def _is_data(path: Path) -> bool:
    inside = path.relative_to(storage.PACKAGE)
    # A wheel keeps the pages and the demo catalog in app/.
    is_other = inside.parts[0] == "app" or any(part.startswith(".") for part in inside.parts)
    return path.is_file() and path.suffix not in (".py", ".pyc") and not is_other


def _package_of(path: Path) -> Path:
    return next(marker for folder in path.parents if (marker := folder / "__init__.py").is_file())


def _canonical(library: str) -> str:
    return re.sub("[-_.]+", "-", library).lower()

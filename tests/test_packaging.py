import ast
import re
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, packages_distributions

import pytest

from tests.cli.running import COMMAND, ROOT, environment

EXTRAS = ("semantic", "llm")
# Loaded by its path, never imported.
UNIMPORTED = {"duckdb-extension-fts"}


def pins(extra=None):
    return (ROOT / (f"requirements-{extra}.txt" if extra else "requirements.txt")).read_text().split()


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked as pip would."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_carries_the_package_and_the_app_and_nothing_else(site):
    app = {f"pages/{path}" for path in files_under(ROOT / "pages")}
    app |= {"streamlit_app.py", ".streamlit/config.toml", "data/demo.parquet", "requirements.txt"}
    expected = {path.as_posix() for path in files_under(ROOT / "copilot")} | {f"app/{name}" for name in app}
    assert {path.as_posix() for path in files_under(site / "copilot")} == expected
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"copilot", "starter"}


def test_the_wheel_declares_the_command_and_exactly_the_requirements_files(site):
    wheel = PathDistribution(next(site.glob("*.dist-info")))
    expected = pins() + [f"{pin}; extra == '{extra}'" for extra in EXTRAS for pin in pins(extra)]
    assert sorted(wheel.requires) == sorted(expected)
    assert wheel.entry_points["shopping-copilot"].value == "copilot.cli:main"


def test_the_wheel_chats_and_writes_the_kit_away_from_the_checkout(site, demo, tmp_path):
    def run(*arguments, typed=""):
        variables = environment(PYTHONPATH=site, PYTHONDONTWRITEBYTECODE=1)
        return subprocess.check_output([*COMMAND, *arguments], input=typed, text=True, cwd=tmp_path, env=variables)

    assert demo.chat().say("boots").products[0].id in run("chat", typed="boots")
    run("kit")
    assert (tmp_path / "dist" / "starter" / "agent.py").read_bytes() == (ROOT / "starter" / "agent.py").read_bytes()


def test_the_requirements_are_what_the_source_imports():
    sources = [ROOT / "streamlit_app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "copilot").rglob("*.py")]
    modules = set()
    for node in (node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    providers = packages_distributions()
    imported = {providers[name][0] for name in modules - sys.stdlib_module_names - {"copilot", "starter"}}
    required = {pin.partition("==")[0] for extra in (None, *EXTRAS) for pin in pins(extra)}
    assert {re.sub("[_.]", "-", name.lower()) for name in imported} == required - UNIMPORTED

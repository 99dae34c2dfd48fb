import ast
import re
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, packages_distributions
from itertools import product

import pytest
from packaging.requirements import Requirement

from copilot.cli.kit_contents import agent_needs
from tests.cli.running import COMMAND, ROOT, environment

EXTRAS = ("semantic", "llm")
# Loaded by its path, never imported.
UNIMPORTED = {"duckdb-extension-fts"}
# With whether onnxruntime has a wheel there.
PLATFORMS = [
    ({"sys_platform": system, "platform_machine": machine, "platform_release": release}, has_wheel)
    for system, machine, release, has_wheel in [
        ("linux", "x86_64", "6.1.0-22-amd64", True),
        ("linux", "aarch64", "5.15.122.1-microsoft-standard-WSL2", True),
        ("win32", "AMD64", "10", True),
        ("darwin", "arm64", "23.0.0", True),
        ("darwin", "arm64", "25.2.0", True),
        ("darwin", "arm64", "22.6.0", False),
        ("darwin", "arm64", "21.1.0", False),
        ("darwin", "x86_64", "24.3.0", False),
    ]
]


def pins(extra=None):
    lines = (ROOT / (f"requirements-{extra}.txt" if extra else "requirements.txt")).read_text().splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


def installed_from(requirements, **platform):
    return {f"{pin.name}{pin.specifier}" for pin in requirements if not pin.marker or pin.marker.evaluate(platform)}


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
    app |= {"streamlit_app.py", ".streamlit/config.toml", "requirements.txt"}
    app |= {"data/demo.parquet", "data/demo_shoppers.jsonl"}
    expected = {path.as_posix() for path in files_under(ROOT / "copilot")} | {f"app/{name}" for name in app}
    assert {path.as_posix() for path in files_under(site / "copilot")} == expected
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"copilot", "starter"}


def test_the_wheel_declares_the_command_and_exactly_the_requirements_files(site):
    wheel = PathDistribution(next(site.glob("*.dist-info")))
    for extra, (platform, _) in product(("", *EXTRAS), PLATFORMS):
        declared = installed_from(map(Requirement, wheel.requires), extra=extra, **platform)
        assert declared == installed_from(pins() + pins(extra), **platform)
    assert wheel.entry_points["shopping-copilot"].value == "copilot.cli:main"


def test_the_wheel_chats_and_writes_the_kit_away_from_the_checkout(site, demo, tmp_path):
    def run(*arguments, typed=""):
        variables = environment(PYTHONPATH=site, PYTHONDONTWRITEBYTECODE=1)
        return subprocess.check_output([*COMMAND, *arguments], input=typed, text=True, cwd=tmp_path, env=variables)

    assert demo.chat().say("boots").products[0].id in run("chat", typed="boots")
    run("kit")
    assert (tmp_path / "dist" / "starter" / "agent.py").read_bytes() == (ROOT / "starter" / "agent.py").read_bytes()
    vendored = {ROOT / path for path in files_under(tmp_path / "dist" / "starter" / "vendor")}
    assert vendored == agent_needs()[0]


def test_the_requirements_are_what_the_source_imports():
    sources = [ROOT / "streamlit_app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "copilot").rglob("*.py")]
    modules = set()
    for node in (node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    providers = packages_distributions()
    # Where the encoder's libraries are not installed, their modules' names stand for them.
    imported = {providers.get(name, [name])[0] for name in modules - sys.stdlib_module_names - {"copilot", "starter"}}
    required = {pin.name for extra in (None, *EXTRAS) for pin in pins(extra)}
    assert {re.sub("[_.]", "-", name.lower()) for name in imported} == required - UNIMPORTED


@pytest.mark.parametrize(("platform", "has_wheel"), PLATFORMS)
def test_the_encoders_libraries_are_asked_for_only_where_they_have_wheels(platform, has_wheel):
    assert len(installed_from(pins("semantic"), **platform)) == len(pins("semantic")) * has_wheel


@pytest.mark.parametrize("module", ["copilot", "starter.agent"])
def test_an_older_python_gets_one_plain_line(module):
    code = f"import sys; sys.version_info, sys.version = (3, 10, 4), '3.10.4 (main)'; import {module}"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "Shopping Copilot needs Python 3.11 to 3.14, and this is Python 3.10.4.\n"

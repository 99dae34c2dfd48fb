import json
import re
import subprocess
import sys
from importlib.metadata import packages_distributions, requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from starter.agent import Agent
from tests.cli.running import ROOT, environment, run
from tests.cli.test_chat import write_catalog

COMMAND = "python -m evaluator.local_evaluator --catalog data/catalog.jsonl --dataset data/public_set.jsonl"
MESSAGES = ["lether boots under $90", "no suede", "is the first waterproof?", "ich brauche etwas", "a hat"]
SHOP = 'id,title,description,price\nS1,Caf\u00e9 boots,<p>Soft <b>suede</b></p>,"USD 1,200.50"\n'
# Runs the agent as if nothing but the folder's requirements were installed.
EVALUATOR = """
import json, sys
from importlib.machinery import PathFinder
absent, messages = json.loads(sys.argv[1])
find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *more: None if name in absent else find(name, *more)
from starter.agent import Agent
replies = [[agent.respond("one", text, 1, 10) for text in messages] for agent in (Agent(), Agent("data/shop.csv"))]
print(json.dumps([replies, sys.modules["copilot"].__file__]))
"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    kit = tmp_path_factory.mktemp("kit")
    result = run("kit", kit)
    assert result.returncode == 0
    return kit, result.stdout


def requirements_of(kit):
    return [Requirement(line) for line in (kit / "starter" / "requirements.txt").read_text().splitlines()]


def with_dependencies(requirements):
    for requirement in requirements:
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)
            yield from with_dependencies(map(Requirement, requires(requirement.name) or ()))


def modules_of(libraries):
    providers = packages_distributions()
    return {name for name in providers if set(libraries) & set(map(canonicalize_name, providers[name]))}


def test_the_folder_runs_as_starter_agent_on_its_own_requirements(written, home):
    kit, _ = written
    (kit / "data").mkdir()
    catalog = write_catalog(kit / "data" / "catalog.jsonl", "Straw hat", "Leather boots")
    (shop := kit / "data" / "shop.csv").write_bytes(SHOP.encode())
    allowed = modules_of(list(with_dependencies(requirements_of(kit)))) | {"copilot", "starter"}
    given = json.dumps([sorted(packages_distributions().keys() - allowed - sys.stdlib_module_names), MESSAGES])

    output = subprocess.check_output([sys.executable, "-c", EVALUATOR, given], cwd=kit, env=environment(PYTHONPATH=""))
    replies, source = json.loads(output)
    indexes = set(home.glob("indexes/[!.]*"))
    assert source.startswith(str(kit.resolve()))
    assert replies[0][0]["recommendations"][0] == {"parent_asin": "P1"}
    assert replies == [
        [agent.respond("one", text, 1, 10) for text in MESSAGES] for agent in map(Agent, (catalog, shop))
    ]
    # Neither copy discards the other's index as outdated.
    assert indexes == set(home.glob("indexes/[!.]*")) != set()


def test_it_requires_only_what_its_own_files_use_and_none_of_the_apps_libraries(written):
    kit, _ = written
    source = "".join(path.read_text("utf-8") for path in (kit / "starter").rglob("*.py"))
    required = {canonicalize_name(requirement.name) for requirement in requirements_of(kit)}
    imported = set(re.findall(r"^ *(?:import|from) (\w+)", source, re.MULTILINE))
    for library in required - {"duckdb-extension-fts"}:
        assert modules_of([library]) & imported, library
    assert not (required | imported) & {"altair", "jinja2", "pandas", "requests", "rich", "streamlit", "typer"}


def test_it_holds_nothing_that_knows_a_target(written):
    vendor = written[0] / "starter" / "vendor"
    assert not {path.name for path in vendor.rglob("*")} & {"evaluation", "ui", "cli", "demo", "training", "app"}
    for path in vendor.rglob("*.py"):
        for word in ("ground_truth", "sample_id", "target_id", "public_set"):
            assert word not in path.read_text("utf-8"), path


def test_the_output_the_folder_and_the_docs_give_the_real_command(written):
    kit, output = written
    pages = (kit / "starter" / "README.md", ROOT / "docs" / "evaluation.md")
    for text in (output, *(page.read_text("utf-8") for page in pages)):
        for needed in (COMMAND, "Python 3.11", "800", "hash"):
            assert needed in text


def test_an_older_python_installs_nothing_and_so_reaches_the_agents_message(written):
    assert not any(pin.marker.evaluate({"python_version": "3.10"}) for pin in requirements_of(written[0]))


def test_it_replaces_its_own_folder_and_no_other(tmp_path):
    run("kit", tmp_path)
    (stale := tmp_path / "starter" / "vendor" / "copilot" / "stale.py").touch()
    assert run("kit", tmp_path).returncode == 0
    assert not stale.exists()

    (theirs := tmp_path / "kit" / "starter" / "agent.py").parent.mkdir(parents=True)
    theirs.write_text("their work")
    result = run("kit", tmp_path / "kit")
    assert (result.returncode, theirs.read_text()) == (1, "their work")
    assert "move it away" in result.stderr

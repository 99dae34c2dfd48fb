import json
import shutil
import subprocess
import sys

from starter.agent import Agent
from tests.cli.running import environment, run
from tests.cli.test_chat import write_catalog

EVALUATOR = """
import json, sys
sys.modules.update(dict.fromkeys(["altair", "rich", "streamlit", "typer"]))
from starter.agent import Agent
agent = Agent()
agent.reset("one", {})
print(json.dumps([agent.respond("one", "leather boots", 1, 10), sys.modules["copilot"].__file__]))
"""


def test_the_folder_runs_as_starter_agent_without_the_project_or_the_apps_libraries(tmp_path):
    assert run("kit", tmp_path / "out").returncode == 0
    kit = tmp_path / "kit"
    (kit / "data").mkdir(parents=True)
    catalog = write_catalog(kit / "data" / "catalog.jsonl", "Straw hat", "Leather boots")
    shutil.move(tmp_path / "out" / "starter", kit)

    variables = environment(PYTHONPATH="", COPILOT_HOME=tmp_path / "home")
    reply, source = json.loads(subprocess.check_output([sys.executable, "-c", EVALUATOR], cwd=kit, env=variables))
    assert reply["recommendations"][0] == {"parent_asin": "P1"}
    assert reply == Agent(catalog).respond("one", "leather boots", 1, 10)
    assert source.startswith(str(kit.resolve()))
    requirements = (kit / "starter" / "requirements.txt").read_text()
    assert "duckdb==" in requirements
    assert "streamlit" not in requirements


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

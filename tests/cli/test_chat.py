import json

import pytest

from copilot.base.limits import MESSAGE_CHARACTERS
from tests.boutique import last_reply
from tests.cli.running import run
from tests.models.llm.standin import StandIn, completion


def write_catalog(path, *titles):
    path.write_text(
        "".join(json.dumps({"parent_asin": f"P{n}", "title": text}) + "\n" for n, text in enumerate(titles))
    )
    return path


def test_piped_messages_are_one_conversation(demo):
    messages = ["black boots under $80", "actually, make them brown"]
    result = run("chat", typed="\n\n".join([*messages, "thanks", "quit", "never read"]))
    expected = last_reply(demo, *messages)

    first, second, thanks = result.stdout.split("You: ")[1:4]
    assert result.returncode == 0
    assert expected.message in second
    places = [second.index(product.id) for product in expected.products]
    assert places == sorted(places) != []
    assert "up to $80" in first
    assert "   1. " not in thanks
    assert "never read" not in result.stdout
    assert "invented products" in result.stderr
    assert "Semantic matching" in result.stderr


def test_a_catalogs_text_cannot_steer_the_terminal(tmp_path):
    catalog = write_catalog(tmp_path / "shop.jsonl", "[bold]Boots[/red] :smile: \x1b]0;title\x07\x9b2J\rfake\u202e")
    output = run("chat", "--catalog", catalog, typed="boots\n", FORCE_COLOR=1).stdout
    assert "1. [bold]Boots[/red] :smile: ]0;title 2J fake\n" in output
    assert not set(output) & set("\x1b\x07\x9b\u202e")


def test_it_carries_on_after_stray_bytes_an_overlong_line_and_a_title_it_cannot_print(tmp_path):
    catalog = write_catalog(tmp_path / "shop.jsonl", "Kraź boots")
    typed = f"\udc81\udc8d\n{'hat ' * MESSAGE_CHARACTERS}\nboots"
    result = run("chat", "--catalog", catalog, typed=typed, PYTHONIOENCODING="cp1252")
    assert result.stdout.count("Copilot: ") == 3
    assert f"{MESSAGE_CHARACTERS:,}" in result.stdout
    assert "1. Kra? boots" in result.stdout


def test_bad_rows_are_reported(tmp_path):
    catalog = write_catalog(tmp_path / "shop.jsonl", "Boots", "Hat")
    catalog.write_text(catalog.read_text() + "{broken\n")
    assert "line 3" in run("chat", "--catalog", catalog).stderr


def test_the_rerank_switch_is_honoured_and_the_llms_note_is_shown(demo):
    with StandIn() as llm:
        llm.replies = [completion({"order": [2, 1]})]
        settings = {"COPILOT_LLM_BASE_URL": llm.url, "COPILOT_LLM_MODEL": "stand-in", "COPILOT_LLM_RERANK": 1}
        result = run("chat", typed="boots\n", **settings)
    assert "Note: The LLM reranked the top 20." in result.stdout


@pytest.mark.parametrize("command", ["chat", "embed"])
def test_a_missing_catalog_gets_one_line(command, tmp_path):
    result = run(command, "--catalog", tmp_path / "absent.jsonl")
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "absent.jsonl" in line

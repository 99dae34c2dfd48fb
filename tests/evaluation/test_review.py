import json

import pytest
from typer.testing import CliRunner

from copilot import CopilotError
from copilot.cli import app
from copilot.evaluation.people import record_game
from copilot.evaluation.review import reports
from copilot.evaluation.review.corrections import terms_of, with_missed
from copilot.evaluation.review.reports import Correction, Term, load_all, make_case, new_report, send
from copilot.evaluation.review.training_lines import training_line
from copilot.evaluation.review.troubles import sum_up
from copilot.evaluation.run_files import all_runs
from tests.evaluation.shop import saved_chat
from training.reader.messages import parse


@pytest.fixture(autouse=True)
def no_reports(runs_folder):
    for path in [*runs_folder.parent.glob("reports/*"), *runs_folder.parent.glob("cases/*")]:
        path.unlink()


def report_of(shop, *messages, terms=(), product=None):
    chat = saved_chat(shop, *messages)
    return new_report(chat, len(messages), "shop", Correction(tuple(terms), product, "That one"))


def test_a_report_holds_no_later_turn_nor_the_chats_id_and_is_kept_once(shop, runs_folder):
    chat = saved_chat(shop, "boots", "red ones", "my secret")
    report = new_report(chat, 2, "shop", Correction(), "too dark")
    send(report)
    send(report)
    assert load_all("reports") == ([report], [])
    assert report.turns == chat.turns[:2]
    assert chat.id not in next(runs_folder.parent.glob("reports/*.json")).read_text()
    with pytest.raises(CopilotError, match="needs a corrected chip"):
        make_case(report)


def test_reports_past_the_limit_are_refused(shop, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_BYTES", 100)
    with pytest.raises(CopilotError, match="fill this server's"):
        send(report_of(shop, "boots"))
    assert load_all("reports") == ([], [])


def test_damaged_and_newer_files_are_named_and_fail_the_check(shop, runs_folder):
    make_case(report_of(shop, "black boots by Alderway", product="P00"))
    (sound,) = runs_folder.parent.glob("cases/*.json")
    sound.with_name("newer.json").write_text(json.dumps(json.loads(sound.read_text()) | {"format": 2}))
    sound.with_name("torn.json").write_text("{")
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == 1
    for words in ("newer.json was saved by a newer version", "torn.json is damaged", "1 of 3 cases passed"):
        assert words in result.output


def test_check_reads_the_messages_afresh_and_says_which_cases_pass(shop):
    mended = report_of(shop, "boots", "not red", terms=[Term("color", "red", "red", "wanted", "excluded")])
    make_case(mended)
    assert CliRunner().invoke(app, ["check"]).exit_code == 0
    wrong = report_of(shop, "red boots", terms=[Term("color", "red", "red", "wanted", "absent")])
    too_dear = report_of(shop, "boots under $25", "thanks", product="P15")
    for case in (wrong, too_dear):
        send(case)
        make_case(case)
    assert load_all("reports") == ([], [])
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == 1
    for words in (f"pass  {mended.id}", f"FAIL  {wrong.id}", "“red” should be left out", "“Budget: up to $25” ruled"):
        assert words in result.output


def test_what_was_missed_gets_the_copilots_own_names(shop):
    terms = with_missed(shop, terms_of(saved_chat(shop, "red boots").turns[0]), "Wool, red", "excluded")
    assert {(term.value, term.read, term.meant) for term in terms} == {
        ("boots", "wanted", "wanted"),
        ("red", "wanted", "excluded"),
        ("wool", "absent", "excluded"),
    }


@pytest.mark.parametrize(
    ("messages", "term", "marked"),
    [
        (["red boots"], ("color", "red", "red", "wanted", "excluded"), "[red](avoid) [boots](want)"),
        (["red\nboots [!]"], ("color", "red", "red", "wanted", "absent"), "[red](mention) [boots](want) (!)"),
        (["red boots", "red"], ("color", "red", "red", "wanted", "absent"), "[red](drop)"),
        (["boots", "not red"], ("color", "red", "red", "excluded", "wanted"), "not [red](want)"),
    ],
)
def test_a_corrected_reading_is_a_training_message(shop, messages, term, marked):
    line = training_line(report_of(shop, *messages, terms=[Term(*term)]))
    assert line.endswith(f" | {marked}")
    assert parse(line).context.state.item.values("kind") == ["boots"] * (len(messages) - 1)


def test_a_correction_that_relabels_no_word_is_no_training_message(shop):
    assert training_line(report_of(shop, "boots", product="P15")) is None
    assert training_line(report_of(shop, "boots", terms=[Term("color", "red", "red", "absent", "wanted")])) is None


def test_the_summary_counts_each_conversation_once(shop):
    chat = saved_chat(shop, "purple boots", "under $2")
    record_game(shop.catalog, "P00", saved_chat(shop, "purple zorblax sweaters").turns, "game")
    troubles = sum_up([new_report(chat, number, "shop", Correction()) for number in (1, 2)], all_runs()[0])
    assert troubles.conversations == troubles.given_up["purple"] == 2
    assert (troubles.words, troubles.no_result) == ({"zorblax": 1}, {"under $2": 1})

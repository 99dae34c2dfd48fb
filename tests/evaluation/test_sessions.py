import gzip
import json
from collections import Counter

import pytest

from copilot import CopilotError
from copilot.evaluation import sessions
from copilot.evaluation.sessions import draw_sessions, read_sessions
from tests.evaluation.shop import session_row, write_lines


def test_it_reads_the_organizers_rows_plain_or_gzipped(shop, tmp_path):
    profile = {"average_prior_rating": None, "preference_tags": ["fit"], "summary": "Cares about fit."}
    row = session_row("boundary", "P03", user_profile=profile, category_bucket="clothing", difficulty_bucket="easy")
    plain, packed = write_lines(tmp_path / "s.jsonl", [row]), tmp_path / "s.jsonl.gz"
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    (read,) = read_sessions(plain, shop.index)
    assert (read.sample_id, read.scenario_type, read.target_id, read.user_profile) == ("s1", "boundary", "P03", profile)
    assert read_sessions(packed, shop.index) == [read]


def test_a_file_from_a_windows_editor_with_numbers_for_ids_is_read(shop, tmp_path):
    (tmp_path / "s.jsonl").write_text(f"{json.dumps(session_row(sample_id=7))}\r\n\r\n", "utf-8-sig")
    assert [(read.sample_id, read.target_id) for read in read_sessions(tmp_path / "s.jsonl", shop.index)] == [
        ("7", "P00")
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["s2"], "not a JSON object; each line should hold one whole session"),
        ({"sample_id": "s2", "scenario_type": "buying"}, "ground_truth is missing"),
        (session_row("haggling", sample_id="s2"), "scenario_type is wrong"),
        (session_row(), "the sample_id s1 is used twice"),
        (session_row(target="NOPE", sample_id="s2"), "the target NOPE is not in this catalog"),
        (session_row(sample_id="s2", opening="x" * 2_001), "opening is wrong"),
    ],
)
def test_one_bad_row_refuses_the_file_with_its_line_and_cause(shop, tmp_path, row, cause):
    with pytest.raises(CopilotError, match=rf"^s\.jsonl, line 2: {cause}"):
        read_sessions(write_lines(tmp_path / "s.jsonl", [session_row(), row]), shop.index)


@pytest.mark.parametrize(("text", "cause"), [("\n", " has no sessions"), ('\n{"sample', ", line 2: not valid JSON")])
def test_an_empty_or_cut_file_is_refused(shop, tmp_path, text, cause):
    (tmp_path / "s.jsonl").write_text(text)
    with pytest.raises(CopilotError, match=rf"^s\.jsonl{cause}"):
        read_sessions(tmp_path / "s.jsonl", shop.index)


@pytest.mark.parametrize(("limit", "value"), [("SESSION_ROWS", 2), ("SESSIONS_BYTES", 200)])
def test_a_file_past_a_limit_is_refused(shop, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(sessions, limit, value)
    rows = [session_row(sample_id=f"s{number}") for number in range(3)]
    assert len(read_sessions(write_lines(tmp_path / "s.jsonl", rows[:2]), shop.index)) == 2
    with pytest.raises(CopilotError, match="more than the limit"):
        read_sessions(write_lines(tmp_path / "s.jsonl", rows), shop.index)


def test_a_draw_is_seeded_and_has_the_challenges_mix(shop):
    drawn = draw_sessions(shop.index, 40, seed=1)
    assert drawn == draw_sessions(shop.index, 40, seed=1) != draw_sessions(shop.index, 40, seed=2)
    mix = Counter(session.scenario_type for session in drawn)
    assert mix == {"buying": 16, "browsing": 16, "intent_override": 6, "boundary": 2}
    assert len({session.target_id for session in drawn}) == 40


def test_only_a_popular_draw_favours_the_much_rated_product(shop):
    def share(draw):
        return sum(session.target_id == "P07" for session in draw_sessions(shop.index, 500, draw=draw)) / 500

    assert share("popular") > 0.8
    assert share("even") < 0.1

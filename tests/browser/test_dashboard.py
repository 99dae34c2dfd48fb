"""A judge's visit to the dashboard."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from copilot import Copilot
from copilot.evaluation.background import play_trials
from copilot.evaluation.comparison import VERDICTS, paired
from copilot.evaluation.first_runs import DEMO_SHOPPERS, SIDE_BY_SIDE
from copilot.evaluation.metrics import measure
from copilot.evaluation.results import results_json
from copilot.evaluation.trials import Sample, Trial
from tests.engine.release import Release
from tests.evaluation.served import choose, served_shop
from tests.evaluation.shop import LISTINGS, run_of, session_row, write_lines

pytestmark = pytest.mark.usefixtures("patience_for_workers")


@pytest.fixture(scope="module")
def shop(browser, tmp_path_factory):
    with served_shop(tmp_path_factory.mktemp("dashboard")) as served:
        yield served


def figures(page):
    return page.get_by_test_id("stMetricValue")


def figures_of(run):
    metrics = measure(run.outcomes)
    return [f"{metrics.score:.3f}", f"{metrics.hit_rate:.1%}", f"{metrics.mrr:.3f}", f"{metrics.mttc:.2f}"]


def visit(page, shop, run):
    page.goto(f"{shop.url}/dashboard?run={run.id}")
    expect(figures(page)).to_have_text(figures_of(run))


def press(page, name):
    page.get_by_role("button").filter(has_text=name).filter(visible=True).click()


def expect_labels(page, *labels):
    for label in labels:
        expect(page.locator(".stMarkdownBadge").get_by_text(label, exact=True)).to_be_visible()


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def test_a_first_visit_plays_ours_and_the_baseline_even_if_the_visitor_leaves(start_server, new_page, tmp_path):
    server = start_server(COPILOT_CATALOG=write_lines(tmp_path / "shop.jsonl", LISTINGS))
    leaver = new_page()
    leaver.goto(f"{server.url}/dashboard")
    expect(leaver.get_by_text("First runs on this catalog")).to_be_visible()
    leaver.close()

    page = new_page()
    page.goto(f"{server.url}/dashboard")
    expect(page.get_by_text(re.compile(r"^200 sessions, drawn by popularity, seed 0; score")).first).to_be_visible()
    expect(figures(page)).to_have_text([re.compile(r"\d")] * 4)
    expect(page.locator(".stVegaLiteChart").first).to_contain_text("MTTC")
    expect(page).to_have_url(re.compile("run=first-"))
    page.locator(".st-key-open-scripted button").click()
    expect(page.get_by_text("vs baseline")).to_have_count(4)
    expect_labels(page, "Copilot, challenge policy", "scripted shopper", "shop.jsonl (48 products)")


def test_the_demo_catalog_carries_a_caveat_and_one_click_plays_the_official_sessions(
    start_server, page, tmp_path, monkeypatch, request
):
    release = Release()
    request.addfinalizer(release.stop)
    monkeypatch.setenv("COPILOT_HOME", str(tmp_path))
    demo = Copilot.open()
    trials = [Trial(agent, shopper) for agent in ("agent", "baseline") for shopper in SIDE_BY_SIDE]
    play_trials(demo, Sample.read(demo, DEMO_SHOPPERS, 2), trials)
    page.goto(f"{start_server(tmp_path, COPILOT_OFFICIAL_URL=release.url).url}/dashboard")
    caveat = page.get_by_text("These are not the challenge's scores")
    expect(caveat).to_be_visible()
    expect(figures(page)).to_have_text([re.compile(r"\d")] * 6)
    assert not release.requests

    press(page, "Use the official catalog and run")
    expect(page.get_by_text("On Official challenge catalog (12 products)")).to_be_visible()
    expect(page.get_by_text("1 session, public_set.jsonl").filter(visible=True)).to_have_count(2)
    expect(caveat).to_have_count(0)


def test_the_figures_charts_and_downloads_are_the_runs_own(shop, page):
    visit(page, shop, shop.ours)
    change = measure(shop.ours.outcomes).score - measure(shop.baseline.outcomes).score
    expect(page.get_by_test_id("stMetricDelta").first).to_contain_text(f"{change:+.3f}")
    expect(page.get_by_text(re.compile(r"^95% interval"))).to_have_count(4)
    expect(page.locator(".stVegaLiteChart svg.marks")).to_have_count(
        7 + any(not outcome.hit for outcome in shop.ours.outcomes)
    )
    expect(page.get_by_text("may not be comparable")).to_have_count(0)

    press(page, "Download")
    assert downloaded(page, "results.json") == results_json(shop.ours)
    rows = csv.DictReader(downloaded(page, "Sessions as CSV").decode("utf-8-sig").splitlines())
    assert [row["target"] for row in rows] == [outcome.target_id for outcome in shop.ours.outcomes]


def test_two_runs_are_compared_session_by_session_with_links_into_the_inspector(shop, page):
    visit(page, shop, shop.ours)
    page.get_by_role("tab", name="Session by session").click()
    verdicts = [pair.verdict for pair in paired(shop.ours, shop.baseline)]
    for verdict in VERDICTS:
        expect(page.get_by_text(f"{verdict} ({verdicts.count(verdict)})")).to_be_visible()
    link = page.get_by_role("table").get_by_role("link").first
    turn, rank = re.findall(r"\d+", link.inner_text())
    with page.context.expect_page() as opened:
        link.click()
    expect(opened.value.get_by_text(f"Found on turn {turn}, at number {rank} in the list.")).to_be_visible()
    opened.value.close()

    choose(page, "Compared with", "written shoppers")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("their shoppers differ.*they share no sessions"))


def test_real_people_stand_beside_the_simulated_shoppers(shop, page):
    visit(page, shop, shop.ours)
    expect(page.locator(".stVegaLiteChart").last).to_contain_text("real people")
    choose(page, "Run", "real people")
    expect_labels(page, "real people", "1 session, played in the app")
    page.get_by_role("tab", name="Session by session").click()
    expect(page.get_by_role("table").get_by_role("link")).to_have_text("Turn 1, rank 1")
    for words in ("black leather boots by Alderway", "Alderway Black Leather Boots"):
        expect(page.get_by_role("table")).to_contain_text(words)
    page.get_by_role("tab", name="Reading").click()
    expect(page.locator(".stVegaLiteChart").first).to_contain_text("Must have")


def test_each_stage_is_measured_on_request(shop, page):
    visit(page, shop, shop.ours)
    page.get_by_role("tab", name="Ablations").click()
    press(page, "Measure each stage")
    for table, stage in ((0, "questions"), (0, "shortlist"), (1, "precision route"), (1, "profile")):
        expect(page.get_by_role("table").nth(table)).to_contain_text(f"Without {stage}")
    expect(page.get_by_text("What each stage adds: chat policy")).to_be_visible()
    expect(page.get_by_role("button", name="Measure each stage")).to_have_count(0)


def test_a_run_started_on_the_page_is_shown_after_a_trip_to_another_page(shop, page):
    visit(page, shop, shop.ours)
    press(page, "New run")
    choose(page, "Agent", "chat policy")
    press(page, "Start")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    page.get_by_role("link", name="Inspector").click()
    expect(page.get_by_text("Target, hidden from the copilot")).to_be_visible()
    page.get_by_role("link", name="Dashboard").click()
    expect_labels(page, "200 sessions, drawn by popularity, seed 0", "Copilot, chat policy")


def test_a_broken_sessions_file_is_named_and_a_mended_one_then_plays(shop, page):
    line = json.dumps(session_row(opening="black leather boots by Alderway"))
    visit(page, shop, shop.ours)
    press(page, "New run")
    page.get_by_role("radio", name="Upload").click()
    choose(page, "Agent", "chat policy")
    upload(page, "mine.jsonl", f"{line}\n{line[:20]}".encode())
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("mine.jsonl, line 2: not valid JSON")
    expect(figures(page)).to_have_text(figures_of(shop.ours))

    upload(page, "mended.jsonl", line.encode())
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Start")
    expect_labels(page, "1 session, mended.jsonl", "written shoppers", "Copilot, chat policy")


def test_a_broken_results_file_loses_nothing_and_a_sound_one_opens_without_transcripts(shop, page):
    content, saved = results_json(run_of((2, 3), None)), set((shop.server.home / "runs").glob("imported-*"))
    visit(page, shop, shop.ours)
    press(page, "Open results")
    upload(page, "cut.json", content[:60])
    expect(page.get_by_role("alert")).to_contain_text("cut.json, line 4: not valid JSON")
    expect(figures(page)).to_have_text(figures_of(shop.ours))
    assert set((shop.server.home / "runs").glob("imported-*")) == saved

    upload(page, "results.json", content)
    expect(figures(page)).to_have_text(["0.390", "50.0%", "0.167", "6.50"])
    expect(page.get_by_text("has no transcripts")).to_be_visible()

    press(page, "Delete")
    press(page, "Delete this run")
    expect(page).to_have_url(re.compile(f"run={shop.ours.id}"))
    assert set((shop.server.home / "runs").glob("imported-*")) == saved


def test_a_damaged_run_file_is_named_and_the_rest_still_open(shop, page):
    damaged = shop.server.home / "runs" / "torn.zip"
    damaged.write_bytes(b"PK")
    visit(page, shop, shop.ours)
    page.get_by_text("1 run file skipped and left untouched").click()
    expect(page.get_by_text("torn.zip is damaged.")).to_be_visible()
    assert damaged.read_bytes() == b"PK"
    damaged.unlink()

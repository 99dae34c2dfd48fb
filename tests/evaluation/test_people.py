from concurrent.futures import ThreadPoolExecutor

from copilot.evaluation import people
from copilot.evaluation.people import record_game
from copilot.evaluation.run_files import list_runs, load_transcript, run_path


def game(shop, *messages):
    chat = shop.chat()
    return [chat.say(message).turn for message in messages]


def runs_on(shop):
    return list_runs(shop.catalog.fingerprint)[0]


def test_after_an_undo_the_target_stands_where_it_stood_before(shop):
    record_game(shop.catalog, "P15", game(shop, "boots under $25", "sweaters instead", "undo"), "game")
    (run,) = runs_on(shop)
    first, second, undone = (step.standing for step in load_transcript(run, run.outcomes[0].sample_id).steps)
    assert undone == first != second


def test_games_won_and_given_up_gather_in_one_run_each_once(shop):
    won, given_up = game(shop, "sweaters", "black boots by Alderway"), game(shop, "boots under $25", "thanks")
    for _ in range(2):
        record_game(shop.catalog, "P00", won, "secret-1")
        record_game(shop.catalog, "P15", given_up, "secret-2")
    record_game(shop.catalog, "P15", [], "never started")
    (run,) = runs_on(shop)
    hit, miss = run.outcomes
    assert (run.agent, run.shopper, hit.hit_turn, hit.rank, miss.hit) == ("chat", "people", 2, 1, False)
    assert [step.turn for step in load_transcript(run, hit.sample_id).steps] == won
    assert "Budget: up to $25" in load_transcript(run, miss.sample_id).steps[-1].standing.reason
    assert "secret" not in repr(run)
    assert list_runs("another catalog") == ([], [])


def test_a_game_won_after_the_tenth_turn_is_a_miss(shop):
    record_game(shop.catalog, "P00", game(shop, *["sweaters"] * 10, "black boots by Alderway"), "slow")
    assert not runs_on(shop)[0].outcomes[0].hit


def test_players_who_finish_together_are_all_kept(shop):
    turns = game(shop, "black boots")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: record_game(shop.catalog, "P00", turns, name), "abcdef"))
    assert [len(run.outcomes) for run in runs_on(shop)] == [6]


def test_a_damaged_or_full_run_is_left_alone_and_another_is_begun(shop, monkeypatch):
    monkeypatch.setattr(people, "GAMES_IN_A_RUN", 2)
    turns = game(shop, "black boots")
    record_game(shop.catalog, "P00", turns, "first")
    damaged = run_path(runs_on(shop)[0].id)
    damaged.write_bytes(b"torn")
    for name in "abca":
        record_game(shop.catalog, "P00", turns, name)
    assert damaged.read_bytes() == b"torn"
    assert [len(run.outcomes) for run in runs_on(shop)] == [1, 2]

"""The trained reader: its spans, its doubt, and its figures on the voices that it was not fitted on."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copilot.memory.labels import flipped
from copilot.understanding import parser
from copilot.understanding.word_vectors import WEIGHTS
from tests.boutique import ids
from training.reader.composing import Composer
from training.reader.examples import example_of
from training.reader.measuring import measure, share
from training.reader.messages import FOLDER, KEPT_ASIDE, load_messages


def test_spans_lie_on_the_message_as_it_was_typed(talk):
    message = "Héllo! Blk lether BOOTS, w/o suede, under $1,200"
    found = [(message[span.start : span.end], span.value, span.role) for span in talk(message).turn.trace.spans]
    assert found == [
        ("Blk", "black", "want"),
        ("lether", "leather", "want"),
        ("BOOTS", "boots", "want"),
        ("suede", "suede", "avoid"),
        ("under $1,200", "1200.0 USD", "max"),
    ]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(
        st.sampled_from(["boots", "no", "İ", "½", "$5", "size 8", "#2", "👗", "黑色", "w/o", '"', "-"])
        | st.text(max_size=6),
        max_size=8,
    )
)
def test_every_span_is_inside_the_message(boutique, pieces):
    chat, message = boutique.chat(), " ".join(pieces)
    chat.say("boots")
    assert all(0 <= span.start < span.end <= len(message) for span in chat.say(message).turn.trace.spans)


@pytest.fixture
def torn(monkeypatch):
    """The model gives wool these chances of being wanted and avoided."""

    def tear(want, avoid):
        def tag(*arguments, real=parser.tag):
            terms, acts = real(*arguments)
            chances = dict.fromkeys(terms[0].chances, 0.0) | {"want": want, "avoid": avoid, "mention": 1 - want - avoid}
            role = "want" if want > avoid else "avoid"
            doubted = {"role": role, "confidence": max(want, avoid), "chances": chances}
            return [replace(one, **doubted) if one.term.value == "wool" else one for one in terms], acts

        monkeypatch.setattr(parser, "tag", tag)

    return tear


def test_a_term_that_is_in_doubt_only_ranks(talk, torn):
    torn(want=0.1, avoid=0.5)
    reply = talk("a sweater, and then there is wool")
    assert ("sweater-wool" in ids(reply), [chip.label for chip in reply.understood]) == (
        True,
        ["sweaters", "ideally not wool"],
    )


def test_where_a_wrong_guess_would_reverse_the_meaning_it_asks(boutique, torn):
    torn(want=0.5, avoid=0.45)
    chat = boutique.chat()
    reply = chat.say("a sweater, and then there is wool")
    assert reply.message.endswith("Wool, or no wool?")
    assert [answer.label for answer in reply.turn.answers] == ["Wool", "No wool"]
    assert "sweater-wool" not in ids(chat.apply(reply.turn.answers[1].patch, "No wool"))


def test_a_chip_flips_between_want_and_avoid(boutique):
    chat = boutique.chat()
    reply = chat.say("suede boots")
    for label in ("no suede", "suede"):
        reply = chat.apply(flipped(next(chip for chip in reply.understood if chip.value == "suede")), "Flip")
        assert {chip.label for chip in reply.understood} == {"boots", label}


def test_the_shipped_weights_give_the_figures_that_ship_with_them():
    """It fails if the features or the word lists drift far from what the weights were fitted on."""
    aside = [message for message in load_messages() if message.voice in KEPT_ASIDE]
    stated, figures = json.loads((WEIGHTS / "words_alone.json").read_bytes()), measure(aside, None)
    assert stated["kept_aside"] == len(aside)
    for name, tally in figures.items():
        assert share(tally) == pytest.approx(share(stated[name]), abs=0.015)
    assert share(figures["messages"]) > 0.85


def test_the_weights_are_small_and_no_pickles():
    assert {path.suffix for path in WEIGHTS.iterdir()} == {".npz", ".json"}
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10_000_000


def test_the_training_messages_are_called_model_written_and_can_all_be_drawn():
    assert all(path.read_text("utf-8").startswith("# Model-written") for path in FOLDER.iterdir())
    composer = Composer(load_messages()[::10], 0)
    drawn = [composer.message() for _ in range(2_000)]
    assert not any(set(message.text) & set("{}<>[]") for message in drawn)
    assert all(len(example_of(message).roles) for message in drawn[:200])

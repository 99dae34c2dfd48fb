import numpy as np
import pytest

from copilot import lexicon
from copilot.lexicon.styling import listed, pairing, piece_of, places_of, singular, situations
from copilot.understanding.situations import FILE, fingerprint


def attributes(names):
    return {lexicon.concepts()[name].attribute for name in names}


def test_situations_name_only_what_the_word_lists_know():
    assert len(situations()) > 300
    assert {*listed("common"), *pairing()["occasions"].values()} <= situations().keys()
    basics = [piece_of(fields) for pieces in pairing()["basics"].values() for fields in pieces]
    for piece in [*basics, *(piece for each in situations().values() for piece in each.pieces)]:
        assert attributes(piece.kinds) == {"kind"}
        assert attributes(piece.wants) <= {"style", "material", "feature", "use", "color"}
        assert piece.why.endswith(".") and piece.wearer in (None, "women", "men")
    for each in situations().values():
        assert 1 <= each.formality <= 5 and len(each.said) >= 4 and each.pieces
        assert attributes(each.colors) <= {"color"} and "audience" not in attributes(each.avoid)
        assert attributes(filter(None, [each.wearer])) <= {"audience"}


@pytest.mark.parametrize("table", ["colors", "leather"])
def test_every_colour_has_partners(table):
    colors = {name for name, concept in lexicon.concepts().items() if concept.attribute == "color"}
    assert pairing()[table].keys() == colors
    assert {name for entry in pairing()[table].values() for name in lexicon.entries(entry)} <= colors


@pytest.mark.parametrize("table", ["goes_with", "goes_with_women", "goes_with_men"])
def test_kinds_go_with_other_kinds(table):
    for kind, entry in pairing()[table].items():
        assert attributes([kind, *lexicon.entries(entry)]) == {"kind"}
        assert kind not in lexicon.entries(entry)


def test_the_shipped_vectors_are_those_of_the_texts():
    with np.load(FILE) as stored:
        assert stored["fingerprint"] == fingerprint(), "Run python -m training.situations"


def test_places_and_names_of_kinds():
    assert (places_of("dresses"), places_of("loafers"), places_of("totes")) == ({"top", "bottom"}, {"feet"}, {"bags"})
    assert list(map(singular, ["dresses", "scarves", "t-shirts", "ties", "chinos", "loafers"])) == [
        "dress", "scarf", "t-shirt", "tie", "chinos", "loafers",
    ]  # fmt: skip

from copilot import lexicon
from copilot.ui.chat.drawings import _DRAWINGS, drawing_for, print_for


def test_drawings_name_only_known_kinds():
    assert {kind for drawing in _DRAWINGS[:-1] for kind in drawing.kinds.split(", ")} <= set(lexicon.concepts())


def test_every_kind_in_the_demo_catalog_has_a_drawing(demo):
    assert [kind for kind in demo.index.kind_counts() if drawing_for(kind, "") is drawing_for(None, "")] == []


def test_the_title_picks_the_cut_and_the_print():
    assert drawing_for("dresses", "Long Sleeve Dress") != drawing_for("dresses", "Sleeveless Dress")
    assert (print_for("Striped Tee"), print_for("Sprint Shorts")) == ("stripes", None)

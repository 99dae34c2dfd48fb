from copilot.memory.reducer import reduce
from copilot.records.patch import Budget, Patch, Want
from copilot.records.state import Item

BOOTS, SHOES, BAGS = (Want("kind", name) for name in ("boots", "shoes", "bags"))
BLACK, NAVY, BLUE = (Want("color", name) for name in ("black", "navy", "blue"))
LEATHER, WATERPROOF = Want("material", "leather"), Want("feature", "waterproof")


def test_one_patch_adds_replaces_removes_and_excludes():
    before = Item(wants=(BOOTS, BLACK, LEATHER))
    patch = Patch(add=(WATERPROOF,), replace=(NAVY,), remove=(LEATHER,), exclude=(Want("brand", "Nike"),))
    after = reduce(before, patch)
    assert set(after.wants) == {BOOTS, NAVY, WATERPROOF}
    assert after.exclusions == patch.exclude
    assert set(after.withdrawn) == {BLACK, LEATHER}


def test_a_change_of_mind_reopens_only_its_own_question():
    before = Item(wants=(BOOTS, BLACK), settled=("color", "size"))
    assert reduce(before, Patch(remove=(BLACK,))).settled == ("size",)


def test_taking_back_a_colour_takes_back_its_shades():
    assert reduce(Item(wants=(BOOTS, NAVY)), Patch(remove=(BLUE,))).wants == (BOOTS,)


def test_a_broader_kind_does_not_undo_a_narrower():
    assert reduce(Item(wants=(BOOTS,)), Patch(replace=(SHOES,))).wants == (BOOTS,)


def test_a_switch_drops_the_old_budget_but_a_correction_keeps_it():
    before = Item(wants=(BOOTS, BLACK), exclusions=(LEATHER,), budget=Budget(high=80))
    switched, corrected = (reduce(before, Patch(replace=(BAGS,), correction=flag)) for flag in (False, True))
    assert (switched.wants, switched.budget, switched.exclusions) == ((BAGS,), Budget(), (LEATHER,))
    assert (corrected.wants, corrected.budget) == ((BLACK, BAGS), Budget(high=80))


def test_a_long_chat_forgets_loose_words_before_anything_else():
    state = Item(wants=(BOOTS, BLACK))
    for number in range(100):
        state = reduce(state, Patch(add=(Want("word", f"word{number}"),)))
    assert len(state.wants) == 60
    assert (*state.wants[:2], state.wants[-1].value) == (BOOTS, BLACK, "word99")

from copilot.memory.reducer import reduce, reduce_state
from copilot.records.patch import Budget, Patch, Want
from copilot.records.state import Item, State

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


def test_a_switch_keeps_the_limits_but_not_what_belongs_to_another_department():
    before = Item(wants=(BOOTS, BLACK, Want("size", "8")), exclusions=(LEATHER,), budget=Budget(high=80))
    after = reduce(before, Patch(replace=(BAGS,)))
    assert (after.wants, after.budget, after.exclusions) == ((BLACK, BAGS), Budget(high=80), (LEATHER,))


def test_a_new_item_starts_from_what_is_shared_and_leaves_the_earlier_one():
    women = Want("audience", "women")
    first, _ = reduce_state(State(), Patch(replace=(BOOTS, BLACK, women), budget=Budget(high=80)))
    second, changed = reduce_state(first, Patch(replace=(BAGS,), opens=True))
    assert (second.items[0], second.item.wants, second.item.budget, list(changed)) == (
        first.item,
        (women, BAGS),
        Budget(),
        [1],
    )


def test_the_oldest_items_are_forgotten():
    state = State()
    for number in range(30):
        state, _ = reduce_state(state, Patch(replace=(BAGS, Want("word", str(number))), opens=True))
    assert [item.values("word") for item in state.items] == [[str(number)] for number in range(10, 30)]


def test_a_long_chat_forgets_loose_words_before_anything_else():
    state = Item(wants=(BOOTS, BLACK))
    for number in range(100):
        state = reduce(state, Patch(add=(Want("word", f"word{number}"),)))
    assert len(state.wants) == 60
    assert (*state.wants[:2], state.wants[-1].value) == (BOOTS, BLACK, "word99")

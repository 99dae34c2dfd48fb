from copilot.ui.chat.tour import plan_tour, steps_taken


def test_the_demo_catalog_carries_the_whole_tour(demo):
    titles = ["A vague request", "Narrowing it down", "A question", "A change of mind", "Advice", "An outfit"]
    assert [step.title for step in plan_tour(demo)] == titles


def test_another_shop_is_toured_through_what_it_sells(teapot_shop):
    tour, chat = plan_tour(teapot_shop), teapot_shop.chat()
    messages = {step.title: step.message for step in tour}
    assert "teapots" in messages["A vague request"]
    assert {"A question", "A change of mind", "Advice"} <= messages.keys() and "An outfit" not in messages
    assert all(chat.say(step.message).products for step in tour)


def test_a_message_of_the_visitors_own_ends_the_tour(teapot_shop):
    tour, chat = plan_tour(teapot_shop), teapot_shop.chat()
    chat.say(tour[0].message)
    assert steps_taken(tour, chat.turns) == 1
    chat.say("cheapest first")
    assert steps_taken(tour, chat.turns) == 0

from copilot.ui.chat.examples import _WRITTEN, examples_for


def test_the_demo_catalog_satisfies_every_written_example(demo):
    assert tuple(example.prompt for example in examples_for(demo)) == _WRITTEN


def test_another_shop_gets_examples_of_what_it_sells(teapot_shop):
    examples = examples_for(teapot_shop)
    assert [example.prompt for example in examples] == [
        "Teapots under $15",
        "Show me belts",
        "Belts under $15\nActually, up to $30",
    ]
    assert [example.card.product.title.split()[1] for example in examples] == ["Teapot", "Belt", "Belt"]

"""Messages that take the outfit on show, or ask its price, as a whole."""

from copilot.lexicon.styling import listed
from copilot.records.patch import Patch
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Reading
from copilot.understanding.references import ABOUT_PRODUCTS
from copilot.understanding.tagger import AVOIDED, WANTED

_WHOLE = {"all", "whole", "look"}
_MAY_BE_TAKEN = 0.25
_OF_A_SUM = {"total", "altogether", "sum"}


def read_of_the_whole(parse: Parse, context: Context) -> Reading | None:
    """None of any other message."""
    is_of_all = not parse.words.isdisjoint(_WHOLE | listed("together") | listed("outfit"))
    singles_out = parse.having("pointer") or parse.having("kind") or parse.having("price")
    changes = any(one.term.meanings and one.role in (*WANTED, *AVOIDED) for one in parse.terms)
    if not (context.is_outfit and is_of_all) or singles_out or changes:
        return None
    likeliest = max(ABOUT_PRODUCTS, key=parse.acts.__getitem__)
    worn = [Patch(choose=shelf[0]) for shelf in context.shelves.values() if shelf]
    if worn and likeliest == "choose" and parse.acts[likeliest] > _MAY_BE_TAKEN:
        return Reading(Patch(choose=worn[0].choose, others=tuple(worn[1:])), aside="choice")
    asks_the_price = any(one.term.value == "budget" for one in parse.having("topic", "ask")) or parse.words & _OF_A_SUM
    is_asked = parse.act in ("question", "range", "recap") and "each" not in parse.words
    # An outfit that is put together again, unchanged, gives its sum.
    return Reading(Patch(look=context.look)) if asks_the_price and is_asked else None

"""A message to its spans: the word lists find the terms, the model gives their roles, and rules keep the numbers."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.index.sizes import find_sizes
from copilot.models.encoder import MESSAGE_PIECES, Encoder
from copilot.records.patch import Want
from copilot.records.span import Span
from copilot.understanding import quantities
from copilot.understanding.goods import is_a_clothes_shop
from copilot.understanding.lengths import find_lengths
from copilot.understanding.names import Names
from copilot.understanding.parse import Parse
from copilot.understanding.prices import find_prices
from copilot.understanding.quotes import find_quotes
from copilot.understanding.reading import Context
from copilot.understanding.references import find_pointers
from copilot.understanding.spelling import Speller
from copilot.understanding.tagger import AVOIDED, WANTED, Tagged, tag
from copilot.understanding.terms import find_terms
from copilot.understanding.tokens import Token, as_typed, in_english, is_foreign, tokenize
from copilot.understanding.wanting import QUERY_TERMS, SURE

_SPEAKING = {"i", "im", "my", "me", "you", "please", "need", "want", "looking", "no", "not", "without", "?"}
_JOINING = {"a", "an", "the", "and", "or", "of", "for", "in", "on", "to", "with"}
# What throws work away, or ignores the message, needs more than to be the likeliest act.
_DOUBTED = 0.8
_LEAST_CHANCE = {"restart": 0.8, "undo": 0.7, "reject": 0.6, "enough": 0.6, "goodbye": 0.6, "knowledge": 0.5}
_BARE_TERMS = {"kind", "audience", "color", "material", "style", "feature", "use", "brand"}


class Parser:
    def __init__(self, index: Index) -> None:
        self._index, self.names, self.speller = index, Names(index), Speller(index)
        self.currency = index.currency

    def parse(self, message: str, context: Context, encoder: Encoder | None) -> tuple[Parse | None, dict[str, str]]:
        """The parse, or None of a message with no words; and the typos that were mended."""
        typed = as_typed(message)
        quotes = find_quotes(message, typed, self._index)
        tokens, corrections = in_english(_with_quotes_as_one_word(typed, quotes)), dict[str, str]()
        if is_foreign(tokens):
            tokens = self.speller.without_strangers(tokens)
        else:
            tokens, corrections = self.speller.mended(tokens)
        if not any(token.is_word for token in tokens):
            return None, {}
        terms = find_terms(tokens, partial(self.names.term, brand_expected=context.expects("brand", message)))
        # The encoder knows only English, and only the shopper's own words are to be read.
        pieces = (
            encoder.read(message) if encoder and not (quotes or any(token.translated for token in tokens)) else None
        )
        pieces = pieces if pieces and len(pieces.vectors) < MESSAGE_PIECES else None
        parse = Parse(message, tokens, *tag(tokens, terms, context, pieces))
        parse = parse if parse.acts[parse.act] >= _LEAST_CHANCE.get(parse.act, 0) else _without_act(parse)
        # A brand that is an everyday word is found only where the sentence shows it to be one.
        parse = _wanting(parse, parse.having("brand", "none"))
        parse = _wanting(parse, _doubted_though_bare(parse))
        parse = _wanting(parse, _dropped_for_nothing(parse, context))
        if quotes:
            parse = as_a_search(parse)
        elif self._only_names_things(parse, context):
            parse = as_a_search(_all_wanted(parse))
        return self._with_numbers(parse.claiming(quotes), context), corrections

    def meanings(self, want: Want) -> list[Want]:
        if want.attribute == "size":
            return [Want("size", size.name) for size in find_sizes(want.value)]
        tokens = self.speller.mended(tokenize(want.value))[0]
        terms = find_terms(tokens, partial(self.names.term, brand_expected=want.attribute == "brand"))
        return [
            found for term in terms for found in term.meanings or [Want("word", term.text)] * (term.attribute == "word")
        ]

    def _with_numbers(self, parse: Parse, context: Context) -> Parse:
        """The surer a rule, the sooner it claims its stretch."""
        sizes = find_sizes(parse.message)
        if context.shown:
            parse = parse.claiming(find_pointers(parse, context))
        parse = parse.claiming(self.names.skus(parse))
        if not (context.shown and parse.act == "question"):
            parse = parse.claiming(find_lengths(parse, context))
        parse = parse.claiming(quantities.find_ages(parse))
        parse = parse.claiming(quantities.find_plain_sizes(parse, context, sizes))
        parse = parse.claiming(quantities.find_measured(parse))
        parse = parse.claiming(quantities.find_ratings(parse))
        parse = parse.claiming(quantities.find_other_sizes(parse, context, sizes))
        expected = context.expects("budget", parse.message) or bool(
            context.shown and parse.message.strip(" .?").isdigit()
        )
        parse = parse.claiming(find_prices(parse, self._index.corpus, self.currency, expected=expected))
        return parse.claiming(self.names.part_numbers(parse))

    def _only_names_things(self, parse: Parse, context: Context) -> bool:
        """A term said alone is a want, and so is an opening typed as into a search box, such as "hello kitty"."""
        terms, corpus = [one.term for one in parse.terms], self._index.corpus
        if len(terms) == 1 and terms[0].attribute in _BARE_TERMS:
            return parse.act not in ("question", "instead", "also", "back")
        if context.item.wants or len(terms) > QUERY_TERMS or not any(term.is_content for term in terms):
            return False
        if any(one.role not in ("none", "mention", *WANTED) and one.confidence > SURE for one in parse.terms):
            return False
        if parse.act not in ("search", "goods") and (len(terms) == 1 or parse.acts[parse.act] > 0.95):
            return False
        is_a_title = (corpus.fields[corpus.places([token.word for token in parse.tokens])] == Field.TITLE.value).any()
        return bool(is_a_title) or (not is_a_clothes_shop(self._index) and parse.words.isdisjoint(_SPEAKING))


def _all_wanted(parse: Parse) -> Parse:
    """There, "case" and "maker" are things like any other."""

    def as_a_thing(one: Tagged) -> Tagged:
        is_a_word = one.term.attribute in ("filler", "topic", "person") and one.term.text not in _JOINING
        return replace(one, term=replace(one.term, attribute="word", value=one.term.text)) if is_a_word else one

    parse = replace(parse, terms=list(map(as_a_thing, parse.terms)))
    return _wanting(
        parse,
        [
            one
            for one in parse.terms
            if one.role in ("none", "mention", "card", "ask", "drop", "avoid", "less") or one.confidence < 0.9
        ],
    )


def _with_quotes_as_one_word(typed: list[Token], quotes: list[Span]) -> list[Token]:
    """The model reads the shopper's own words, with "this" where a listing is quoted."""
    own = [token for token in typed if not any(quote.start <= token.start < quote.end for quote in quotes)]
    return sorted(
        [*own, *(Token(quote.start, quote.end, "this", "this") for quote in quotes)], key=lambda token: token.start
    )


def _without_act(parse: Parse) -> Parse:
    return replace(parse, acts=parse.acts | {parse.act: 0.0})


def as_a_search(parse: Parse) -> Parse:
    kept = parse.act in ("instead", "also", "goods")
    return (
        parse
        if kept
        else replace(parse, acts=dict.fromkeys(parse.acts, 0.0) | {"search": 1.0, "retract": parse.acts["retract"]})
    )


def _doubted_though_bare(parse: Parse) -> list[Tagged]:
    """A "not" ends with its sentence, so a last one of nothing but terms wants them: "Not pink. Navy or green"."""
    sentences = [list(part) for stop, part in groupby(parse.terms, lambda one: one.term.text == ".") if not stop]
    last = sentences[-1] if sentences[1:] else []
    is_bare = all(one.term.meanings for one in last[::2]) and all(one.term.text == "or" for one in last[1::2])
    return [one for one in last[::2] if is_bare and one.confidence < _DOUBTED and one.role in (*WANTED, *AVOIDED)]


def _dropped_for_nothing(parse: Parse, context: Context) -> list[Tagged]:
    """The only kind of an opening message is hardly taken back, if it may as well be wanted."""
    if context.item.wants or parse.having("kind", *WANTED):
        return []
    return [one for one in parse.having("kind", "drop") if one.confidence < _DOUBTED]


def _wanting(parse: Parse, chosen: list[Tagged]) -> Parse:
    def wanted(one: Tagged) -> Tagged:
        return replace(one, role="want", confidence=1.0, chances=dict.fromkeys(one.chances, 0.0) | {"want": 1.0})

    return replace(parse, terms=[wanted(one) if one in chosen else one for one in parse.terms]) if chosen else parse

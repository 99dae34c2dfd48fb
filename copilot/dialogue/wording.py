"""What the copilot says after a search. Every claim is a count from it, or something that the shopper said."""

from collections.abc import Sequence
from itertools import pairwise

from copilot import lexicon
from copilot.base.money import money
from copilot.base.text import joined, plural, quoted, shortened
from copilot.dialogue.questions import Question
from copilot.dialogue.showing import Search
from copilot.memory.labels import SORT_LABELS, budget_label, chip_changes, exclusion_label, name_as_said, want_label
from copilot.memory.reducer import is_shrug, is_switch
from copilot.records.patch import Attribute, Patch, Topic, Want
from copilot.records.state import Item
from copilot.records.turn import Turn
from copilot.search.constraints import grouped
from copilot.search.filters import Filtered
from copilot.search.pricing import AROUND_TOLERANCE, is_limited
from copilot.understanding.reading import Reading

ASK: dict[Topic, tuple[str, ...]] = {
    "kind": ("What sort of thing did you have in mind?", "What kind are you after?"),
    "audience": ("Who is it for?", "Who are you shopping for?"),
    "budget": ("Do you have a budget in mind?", "How much would you like to spend?"),
    "color": ("Any colour in mind?", "Which colour would you like?"),
    "material": ("Any preference on material?", "Does the material matter to you?"),
    "use": ("What's the occasion?", "What will you use it for?"),
    "style": ("Is there a style you lean towards?", "Any particular look?"),
    "feature": ("Is there a feature you need?", "Any must-haves?"),
    "size": ("What size do you need?",),
    "brand": ("Any brand you like?",),
    "other": ("What else matters to you?", "Anything else I should know?", "Any other detail you have in mind?"),
}
_ABOUT = {"sort": "Which sort", "sleeve": "Which sleeves", "display": "Which display", "rise": "Which waist"}
_OR_ANYTHING = ("Or tell me what else matters.", "Other details help too.", "Or add anything else.")
_ADJECTIVE_ORDER: tuple[Attribute, ...] = ("measure", "feature", "color", "brand", "material", "style", "use")
_TITLE_CHARACTERS = 70
_MOST_NAMED = 3
_MOST_DESCRIBED = 5
_FEW = 5


def search_reply(
    before: Turn, turn: Turn, search: Search, question: Question, reading: Reading, title: str, variant: int
) -> str:
    """`title` is the first product's. `variant` varies the wording by turn, the same on every replay."""
    pairs = [f"“{typed}” as “{meant}”" for typed, meant in reading.corrections[:_MOST_NAMED]]
    missed = reading.unsure and is_shrug(reading.patch, before.item, turn.item)
    sentences = [
        f"I read {joined(pairs)}." if pairs else "",
        *reading.remarks,
        "I didn't catch a new detail there." if missed else _acknowledgement(before.item, turn, title, variant),
        _all_shown(search.filtered) if search.ran_out else _outcome(before, turn, search.filtered, variant),
        _unmet(before.item, search),
        _sold_out(search, title),
        question.text or (_question(question, variant) if question.topic else _top_pick(before, turn, title)),
    ]
    return " ".join(filter(None, sentences))


def describe(wants: Sequence[Want]) -> str:
    """ "waterproof black or navy hiking boots with pockets for women"."""
    adjectives, suffixes, noun = [], [], "products"
    for group in (constraint.wants for constraint in grouped([want for want in wants if want.attribute != "word"])):
        attribute, concept = group[0].attribute, lexicon.concept_of(*group[0].key)
        text = joined(map(name_as_said, group), "or")
        if attribute == "kind":
            noun = text if text.endswith("s") else f"{text} items"
        elif attribute in ("audience", "size", "quote"):
            suffixes.append({"audience": f"for {text}", "size": f"in size {text}"}.get(attribute, "with those words"))
        elif attribute == "feature" and ": " in text:
            suffixes.append(f"({text})")
        elif concept and concept.suffix:
            suffixes.append(concept.suffix)
        else:
            adjectives.append((_ADJECTIVE_ORDER.index(attribute), text))
    suffixes = sorted(dict.fromkeys(suffixes), key=lambda suffix: suffix.startswith("for"))
    own_words = [want.value for want in wants if want.attribute == "word"]
    if len(own_words) == 1 and noun != "products":
        noun = f"{own_words[0]} {noun}"
    elif own_words:
        suffixes.append(f"that mention {quoted(own_words)}")
    before = [word for _, text in sorted(adjectives) for word in text.split() if not _repeats(word, noun)]
    return " ".join([*before, noun, *suffixes])


def _repeats(word: str, noun: str) -> bool:
    """ "Low heels", not "low heel heels" or "heeled heels"."""
    return not {word, plural(word), f"{word.removesuffix('ed')}s"}.isdisjoint(noun.split()) and word != "or"


def _acknowledgement(before: Item, turn: Turn, title: str, variant: int) -> str:
    patch, after = turn.patch, turn.item
    if patch.command == "start_over":
        return "Starting fresh."
    came, went = (
        [label for label in labels if not label.startswith("also:")] for labels in chip_changes(before, after)
    )
    if patch.pin and title:
        return f"I've put “{shortened(title, _TITLE_CHARACTERS)}” first, with others like it."
    if patch.like:
        return "Here are more like that one."
    if is_switch(before, patch):
        left = [label for label in went if label not in before.values("kind")]
        dropped = f", so I've dropped {_listed(left)}." if left else "."
        return f"Switching to {joined(after.values('kind'), 'or')}{dropped}"
    came = _with_its_use(came, after)
    went = [label for label in went if f"no {label}" not in came and f"not {label}" not in came]
    if came and went:
        new, old = _listed(came), _listed(went)
        return _pick((f"Okay, {new} rather than {old}.", f"Sure: {new} instead of {old}."), variant)
    if went:
        allowed = [want_label(want) for want in before.exclusions if want not in after.exclusions]
        return (
            f"I've stopped ruling out {_listed(allowed)}." if len(allowed) == len(went) else f"Dropped {_listed(went)}."
        )
    if came and before.wants:
        return f"{_pick(('Okay', 'Got it', 'Noted'), variant)}: {_listed(came)}."
    loose = [want for want in after.wants if want.guessed and want not in before.wants]
    if before.wants and 0 < len(loose) <= _MOST_NAMED:
        return f"I'm favouring listings that mention {quoted((want.value for want in loose), 'or')}."
    if patch == Patch() and turn.moved_by_profile:
        return "I've moved up the ones that suit your profile."
    if patch.dismiss:
        return "I won't show those again." if len(patch.dismiss) > 1 else "I won't show that one again."
    return _pick(("That's fine.", "No problem.", "We'll leave that open."), variant) if patch.no_preference else ""


def _outcome(before: Turn, turn: Turn, filtered: Filtered, variant: int) -> str:
    patch, item = turn.patch, turn.item
    held = [want for constraint in filtered.held for want in constraint.wants]
    paging = patch.command in ("more", "reject")
    if not turn.product_ids:
        if paging and (filtered.count or item.dismissed):
            return "That's everything I have for this search."
        return f"I have no {describe(held)}{_limits(item, Item())}." + " Shall I loosen something?" * bool(
            turn.loosenings
        )
    if is_limited(item.budget) and not filtered.count:
        return (
            f"I have no {describe(held)} priced {budget_label(item.budget, item.currency)}. These have no price listed."
        )
    if filtered.substituted and item.values("kind") != before.item.values("kind"):
        return f"I have no {joined(item.values('kind'), 'or')} as such, so these are the nearest things to them."
    # Most listings give no size, so failing to confirm one is no failure of the search.
    sizes = [constraint.label for constraint in filtered.relaxed if constraint.attribute == "size"]
    newly_relaxed = set(turn.relaxed) - set(before.relaxed)
    if sizes and newly_relaxed == set(sizes) and len(filtered.relaxed) == 1:
        found = _tally(held, item, before.item, filtered.count, variant)
        return f"{found} None of those confirms {sizes[0]}, so I've set it aside; check before you buy."
    if newly_relaxed:
        closest = describe(held if len(held) <= _MOST_DESCRIBED else held[:1]) + _limits(item, before.item)
        missing = _listed(turn.relaxed)
        return f"No one listing confirms all of that, so I've set aside {missing}. These are the closest {closest}."
    near_misses = sum(shelf.near_misses for shelf in turn.shelves)
    matches = len(turn.product_ids) - near_misses
    if (paging or is_shrug(patch, before.item, item)) and not matches:
        return "You've seen every match, so these are near misses."
    if paging and near_misses:
        last = "This is the last match" if matches == 1 else f"These are the last {matches} matches"
        return f"{last}; the rest are near misses."
    if paging:
        return _pick(("Here are some others.", "Here's a fresh set."), variant)
    if patch.pin or patch.like:
        return ""
    if is_shrug(patch, before.item, item):
        return "I've brought out some new ones." if set(turn.product_ids) - set(before.product_ids) else ""
    if filtered.substituted:
        return "These are the nearest I have."
    if not item.values("kind", firm=True) and all(want.attribute in ("use", "audience") for want in held):
        purposes = [want for want in item.wants if want.attribute in ("use", "audience")][:_MOST_NAMED]
        ideas = describe([*purposes, Want("kind", "ideas")])
        ideas += f", starting with {joined(item.values('kind'))}" * bool(item.values("kind"))
        return f"Here are some {ideas}{_limits(item, before.item)}."
    if len(filtered.relaxed) > len(sizes):
        return _pick(("These are the closest.", "Here are the best matches."), variant)
    return _tally(held, item, before.item, filtered.count, variant) + " The rest are near misses." * bool(near_misses)


def _all_shown(filtered: Filtered) -> str:
    seen = f"You've seen all {filtered.count:,}" if filtered.count > 1 else "That's everything I have for this search"
    return f"There are no more matches. {seen}, so I've left these on show."


def _sold_out(search: Search, title: str) -> str:
    if search.sold_out == (0,):
        return f"“{shortened(title, _TITLE_CHARACTERS)}” is sold out."
    numbers = [f"#{place + 1}" for place in search.sold_out]
    return f"{joined(numbers)} {'are' if numbers[1:] else 'is'} sold out." if numbers else ""


def _unmet(before: Item, search: Search) -> str:
    """A nice-to-have is the first thing to give way. It is said once."""
    is_said = {want_label(want) for want in before.wants}.issuperset(search.unmet)
    return f"No match confirms {_listed(search.unmet)}, so I've let that go." if not is_said else ""


def _tally(held: list[Want], item: Item, before: Item, count: int, variant: int) -> str:
    if count == 1 or len(held) > _MOST_DESCRIBED:
        found = "I found only one match" if count == 1 else f"I found {count:,} matches"
    else:
        opening = _pick(("I found", "There are", "I have"), variant) + " only" * (count < _FEW)
        found = f"{opening} {count:,} {describe(held)}"
    found += _limits(item, before)
    return found + (f", {SORT_LABELS[item.sort]}." if item.sort != "relevance" and not before.wants else ".")


def _limits(item: Item, before: Item) -> str:
    """After a first search, the acknowledgement has named any new exclusion."""
    price = budget_label(item.budget, item.currency)
    if item.budget.around is not None and not is_limited(item.budget) and item.budget != before.budget:
        price = f"favouring prices within {AROUND_TOLERANCE:.0%} of {money(item.budget.around, item.currency)}"
    limits = [price, *map(exclusion_label, () if before.wants else item.exclusions)]
    return f" ({', '.join(filter(None, limits))})" if any(limits) else ""


def _question(question: Question, variant: int) -> str:
    topic = question.about or question.topic or "other"
    ask = _pick(ASK[topic], variant)
    options = [want.value for choice in question.answers for want in choice.patch.replace]
    if question.subject:
        named = joined([option.rpartition(": ")[2] for option in options[:_MOST_NAMED]], "or")
        ask = f"{_ABOUT.get(question.subject, f'What about {question.subject}')}: {named}?"
    elif len(options) == 1 and topic == "kind":
        ask = f"Is it {options[0]} you're after?"
    elif len(options) > 1 and topic == "audience":
        ask = f"{ask[:-1]}: {joined(options, 'or')}?"
    elif len(options) > 1 and topic != "size":
        named = joined(options[:_MOST_NAMED])
        ask = _pick((f"I'm seeing {named}. {ask}", f"The choices include {named}. {ask}"), variant)
    return f"{ask} {_pick(_OR_ANYTHING, variant)}" if topic != question.topic else ask


def _with_its_use(labels: list[str], item: Item) -> list[str]:
    """ "Running" and "shoes" are said as one."""
    for place, (use, kind) in enumerate(pairwise(labels)):
        if use in item.values("use") and kind in item.values("kind"):
            return [*labels[:place], f"{use} {kind}", *labels[place + 2 :]]
    return labels


def _top_pick(before: Turn, turn: Turn, title: str) -> str:
    if not turn.top_pick or turn.patch.pin:
        return ""
    if before.top_pick and before.product_ids[0] == turn.product_ids[0]:
        return "My pick is still the first."
    return f"The first is clearly the closest: “{shortened(title, _TITLE_CHARACTERS)}”."


def _listed(labels: Sequence[str]) -> str:
    extra = len(labels) - _MOST_NAMED
    return joined(labels if extra <= 1 else [*labels[:_MOST_NAMED], f"{extra} more"])


def _pick(options: Sequence[str], variant: int) -> str:
    return options[variant % len(options)]

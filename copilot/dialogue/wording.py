"""What the copilot says. Every claim is a count from the search or something that the shopper said."""

from collections.abc import Sequence

from copilot.dialogue.labels import SORT_LABELS, budget_label, describe_wants, state_changes, want_label
from copilot.dialogue.patch import Budget, Patch, Topic
from copilot.dialogue.questions import Question
from copilot.dialogue.reducer import is_switch
from copilot.dialogue.state import State
from copilot.limits import MESSAGE_CHARACTERS
from copilot.search.filters import Filtered
from copilot.search.pricing import AROUND_TOLERANCE
from copilot.text import joined, money, shortened
from copilot.understanding.reading import Reading

_ASK: dict[Topic, tuple[str, ...]] = {
    "kind": ("What sort of thing did you have in mind?", "What kind of piece are you after?"),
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
_NAMED_RELAXATIONS = 3


def search_reply(reading: Reading, before: State, after: State, filtered: Filtered, shown: int, variant: int) -> str:
    sentences = [_corrections(reading), _acknowledgement(reading.patch, before, after, variant)]
    return " ".join(filter(None, [*sentences, _outcome(reading.patch, after, filtered, shown, variant)]))


def question_text(question: Question, variant: int) -> str:
    if question.topic is None:
        return ""
    ask = _pick(_ASK[question.topic], variant)
    options = [
        choice.label if question.about in ("brand", "size") else choice.label.lower()
        for choice in question.answers[:-1]
    ]
    if len(options) < 2 or question.about in ("budget", "size"):
        return ask
    if question.topic == "other":
        return f"{ask} {joined(options[:3], 'or').capitalize() if question.about != 'brand' else joined(options[:3], 'or')}, for instance."
    if question.about == "audience":
        return f"{ask[:-1]}: {joined(options, 'or')}?"
    return _pick(
        (f"I'm seeing {joined(options[:3])} most. {ask}", f"{ask} There's {joined(options[:3])} here."), variant
    )


def top_pick_text(title: str) -> str:
    return f"The first is clearly the closest: {shortened(title, 70).rstrip('.')}."


def aside_reply(reading: Reading, departments: Sequence[str], has_list: bool) -> str:
    stock = joined([*departments, "more"]) if departments else "the products in this catalog"
    match reading.aside:
        case "greeting":
            return f"Hello! I can help you find {stock}. What are you shopping for?"
        case "thanks":
            return (
                "You're welcome! The list is still here if you want to change anything."
                if has_list
                else "You're welcome!"
            )
        case "help":
            return (
                f"I'm a shopping assistant for {stock}. Tell me what you want in your own words; you can change your mind, "
                "set a budget, or ask about anything I show. What are you shopping for?"
            )
        case "service":
            return (
                "I only know the listings, so I can't help with orders, delivery or returns. The shop's own page will."
            )
        case "which":
            return "Which would you like?"
        case "not_carried":
            return f"Sorry, this shop doesn't carry “{reading.subject}”. It has {stock}. Would any of those help?"
        case "too_long":
            return f"That message is over {MESSAGE_CHARACTERS:,} characters, so I haven't read it. Could you send the gist?"
    return (
        "Sorry, I couldn't make that out. I read English, and product words in Spanish, French, Indonesian and Chinese. "
        "What kind of product are you after?"
    )


def undo_reply(undone: State, restored: State | None) -> str:
    if restored is None:
        return "There's nothing to undo yet."
    back, gone = state_changes(undone, restored)
    parts = [f"dropped {joined(gone)}" if gone else "", f"brought back {joined(back)}" if back else ""]
    return f"Undone: {joined(filter(None, parts)) or 'here is the previous list'}."


def _corrections(reading: Reading) -> str:
    pairs = [f"“{typed}” as “{meant}”" for typed, meant in reading.corrections[:4]]
    return f"I read {joined(pairs)}." if pairs else ""


def _acknowledgement(patch: Patch, before: State, after: State, variant: int) -> str:
    if patch.command == "start_over":
        return "Starting fresh."
    came, went = (
        [label for label in labels if not label.startswith("also:")] for labels in state_changes(before, after)
    )
    if is_switch(before, patch):
        left = [label for label in went if label not in before.values("kind")]
        return f"Switching to {joined(after.values('kind'), 'or')}" + (
            f", and leaving behind {joined(left)}." if left else "."
        )
    if patch.like:
        return "Here are more like that one."
    if came and went:
        return _pick(
            (f"Sure: {joined(came)} instead of {joined(went)}.", f"Swapped {joined(went)} for {joined(came)}."), variant
        )
    if went:
        return f"Dropped {joined(went)}."
    if came and (before.wants or after.exclusions):
        shown = came if before.wants else [label for label in came if label.startswith(("no ", "not "))]
        return f"{_pick(('Got it', 'Noted', 'Okay'), variant)}: {joined(shown)}."
    if patch.dismiss:
        return "I won't show those again." if len(patch.dismiss) > 1 else "I won't show that one again."
    return _pick(("No problem.", "That's fine.", "We'll leave that open."), variant) if patch.no_preference else ""


def _outcome(patch: Patch, state: State, filtered: Filtered, shown: int, variant: int) -> str:
    held = [want for constraint in filtered.held for want in constraint.wants]
    budget = budget_label(state.budget)
    if patch.pin:
        return "That one is at the top of the list."
    if not shown:
        if patch.command in ("more", "reject") and filtered.count:
            return "That's everything I have for this search."
        within = f" at {budget}" if budget else ""
        return f"I have no {describe_wants(held)}{within} that fit. I can loosen something if you like."
    if not held and not filtered.relaxed and state.budget == Budget():
        return (
            ""
            if state.like
            else _pick(("Here are a few ideas to start with.", "Here's a mix to look through."), variant)
        )
    if not filtered.count:
        return f"None of the {describe_wants(held)} has a listed price of {budget}. These have no price listed."
    if filtered.relaxed:
        missing = joined(
            [constraint.label for constraint in filtered.relaxed[:_NAMED_RELAXATIONS]]
            + ["the rest"] * (len(filtered.relaxed) > _NAMED_RELAXATIONS)
        )
        return f"No listing says it all, so I've set aside {missing}. These are the closest {describe_wants(held)}."
    if patch.command in ("more", "reject"):
        return _pick(("Here are some others.", "How about these?"), variant)
    if patch.no_preference and not (patch.add or patch.replace):
        return "I've kept the best few and brought out some new ones."
    return _tally(state, filtered, variant)


def _tally(state: State, filtered: Filtered, variant: int) -> str:
    held = [want for constraint in filtered.held for want in constraint.wants]
    details = [
        want_label(want) for want in held if want.attribute in ("style", "feature", "use", "size", "word", "quote")
    ]
    if filtered.count == 1:
        found = "One listing matches all of that"
    else:
        found = f"{_pick(('I found', 'There are', 'That leaves') if variant else ('I found',), variant)} {filtered.count:,} {describe_wants(held).replace('jewelry', 'pieces of jewelry').replace('clothing', 'clothes')}"
        found += f" matching {joined(details)}" if 0 < len(details) <= 3 else " matching all that" if details else ""
    if state.budget.around is not None:
        found += f", favouring prices within {AROUND_TOLERANCE:.0%} of {money(state.budget.around)}"
    elif state.budget != Budget():
        found += f", {budget_label(state.budget)}"
    return found + (f", {SORT_LABELS[state.sort]}." if state.sort != "relevance" else ".")


def _pick(options: Sequence[str], variant: int) -> str:
    """Varied from turn to turn, and the same on every replay."""
    return options[variant % len(options)]

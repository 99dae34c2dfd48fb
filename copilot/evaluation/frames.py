"""The sentences around a shopper's facts. What is said is chosen in shoppers.py; only the wording lives here."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Frames:
    """For each move, the sentences to choose from."""

    require: tuple[str, ...]
    mention: tuple[str, ...]
    explore: tuple[str, ...]
    override: tuple[str, ...]
    decline: tuple[str, ...]
    nudge: tuple[str, ...]
    tell: tuple[str, ...]
    exhausted: tuple[str, ...]
    # What stands between two facts.
    joints: tuple[str, ...]
    attribute_words: dict[str, str] = field(default_factory=dict)


SCRIPTED = Frames(
    require=("I'm looking for {category}. A key requirement is: {fact}.",),
    mention=("I'm looking for {category}. {fact}",),
    explore=("I'm looking for {category}, but I'm still exploring.",),
    override=("Actually, ignore my earlier preference. What I need is: {fact}.",),
    decline=("I don't have a preference for {attribute}; please use your judgment.",),
    nudge=("Those options are not quite right yet. Ask me about one specific attribute.",),
    tell=("For that, what matters is: {fact}.",),
    exhausted=("I don't have an additional preference for {attribute}.",),
    joints=("; ",),
)

REWORDED = Frames(
    require=(
        "Hi! Can you help me find {category}? It has to have this: {fact}.",
        "{fact} is a must for me, and I'm shopping for {category}.",
        "need {category} - {fact}",
        "I'd like to buy {category} today. The one thing I won't budge on is {fact}.",
        "Do you carry {category}? Only ones that say “{fact}”, please.",
        "Show me {category} ({fact}).",
        "Good morning. I am after {category}, and {fact} is essential.",
        "{category}, ideally today. Deal-breaker if it's missing: {fact}",
        "Time to replace my old one, so: {category}. Top of my list is {fact}.",
    ),
    mention=(
        "I was thinking of {category}, maybe with {fact}.",
        "{category} please. {fact} would be nice.",
        "Have you got any {category}? I'm leaning towards {fact}.",
        "{fact} caught my eye, somewhere in {category}.",
        "hey, shopping for {category}... {fact}, I guess",
        "Could you pull up {category}? For now let's say {fact}.",
        "Let's start with {category}. One idea I had: {fact}",
    ),
    explore=(
        "Just having a look at {category} for now.",
        "What have you got in {category}? I haven't made up my mind.",
        "{category}, nothing specific yet",
        "I'm curious about {category}, open to ideas.",
        "Hello! Could I see some {category}? No idea what I want so far.",
        "Window shopping today. Maybe {category}?",
        "Not sure where to begin, but somewhere around {category}.",
        "Inspire me with {category}.",
    ),
    override=(
        "Scratch that. {fact} is what really counts.",
        "I've changed my mind: go with {fact} instead.",
        "On second thoughts, forget what I said before. It must be {fact}.",
        "wait, never mind the earlier thing - {fact}",
        "Sorry, change of plan! The priority now is {fact}.",
        "{fact}. That replaces what I told you at first.",
        "Hmm, let me take that back. I'd rather have {fact}.",
        "Please disregard my first wish; the real requirement is {fact}.",
    ),
    decline=(
        "No strong feelings about {attribute}, you choose.",
        "I'll leave {attribute} up to you.",
        "Honestly, I'm easy on {attribute}.",
        "{attribute}? Whatever you think is best.",
        "Couldn't say. Surprise me.",
        "doesn't matter to me",
    ),
    nudge=(
        "Not quite. Is there something you'd like to ask me?",
        "I don't see it there. What do you need to know?",
        "Hmm, none of these. Try asking me a question.",
        "nope, keep going",
        "Those miss the mark, I'm afraid.",
    ),
    tell=(
        "I care about {fact}.",
        "{fact}",
        "Good question. I'd say {fact}.",
        "It should have {fact}, if possible.",
        "Well, {fact} - that's the main thing.",
        "The one I have in mind says “{fact}”.",
        "oh right, {fact} pls",
        "Let me think... {fact}. Does that help?",
        "Look out for {fact}, thanks!",
        "{fact} would do it for me.",
    ),
    exhausted=(
        "Nothing more to add on {attribute}.",
        "I can't think of anything for {attribute}.",
        "That's all I've got, really.",
        "No, nothing comes to mind.",
        "I have no view on {attribute} beyond what I've said.",
        "dunno",
    ),
    joints=(" and ", ", plus ", ", and also ", ". Also ", " / ", ", ", " as well as "),
    attribute_words={
        "category": "the type",
        "color": "the colour",
        "budget": "price",
        "feature": "features",
        "use_case": "the occasion",
        "other": "the rest",
    },
)

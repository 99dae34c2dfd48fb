"""Things said about the conversation or the list rather than about a product: undo, more, cheaper, "you pick"."""

import re
import statistics
from dataclasses import replace
from typing import TypeVar

import numpy as np

from copilot.dialogue.patch import Attribute, Budget, Command, Intent, Patch, Sort, Topic, Want
from copilot.index.catalog_index import Index
from copilot.understanding.reading import Aside, Context

Name = TypeVar("Name")

_END = r"(?=(?: please| thanks| again)* ?(?:[,.;!?]|$))"
_THESE = r"(?:these|those|them)"
_COMMANDS: dict[Command, str] = {
    "start_over": r"start (?:all )?(?:over|again|afresh|fresh|from scratch)|begin again|(?:forget|clear|scrap|wipe) (?:about )?(?:everything|it all|all (?:of )?(?:that|this|filters))"
    rf"|(?:reset|restart)(?: everything| (?:the )?(?:chat|search))?{_END}|new (?:search|chat)|clean slate|back to square one",
    "undo": rf"undo(?: that| the last \w+)?|(?:go|step) back(?: a step| one| to (?:the )?(?:previous|last|earlier) \w+| to before)?{_END}|^back{_END}|take that back|revert(?: that)?",
    "reject": rf"(?:none|neither) of {_THESE}(?: (?:work|are \w+|appeal|will do))?|(?:dont|not) (?:really )?(?:like|want|love|feeling) (?:any of )?{_THESE}(?! \w+ (?:ones|ones))"
    rf"|not {_THESE}|(?:hate|dislike) (?:all of )?{_THESE}|(?:arent|not) (?:quite |really )?(?:right|it|what i (?:want|wanted|meant|had in mind|was after))(?: yet)?"
    rf"|nothing (?:here|there|i like|grabs me|catches my eye)|{_THESE} are (?:all )?(?:ugly|awful|wrong|no good|terrible)|try again|^none{_END}",
    "more": rf"(?:show|see|give|got|have|load|any)(?: me)?(?: some| a few| any)? (?:more|others|other ones|different ones){_END}|^more{_END}|^next(?: page| ten| 10| ones)?{_END}"
    rf"|(?:more|other|different|further) (?:options|results|choices|suggestions|ideas|products|ones)|(?:what|anything|something) (?:else|different)(?: (?:do you have|is there|have you got|you got))?{_END}|keep (?:going|them coming)",
}
_SORTS: dict[Sort, str] = {
    "rating": r"(?:best|top|highest|highly|well|better|higher)[ -](?:rated|reviewed|ratings?|reviews)|(?:good|great) (?:reviews|ratings)|by (?:rating|reviews|stars)",
    "popularity": r"most (?:popular|reviewed|reviews)|best[ -]?sell(?:ers?|ing)|by popularity|popular(?: ones)?",
    "price_high": r"most expensive|priciest|dearest|highest price|(?:price )?high to low",
    "price_low": r"cheapest|least expensive|lowest price|(?:by )?(?:price )?low to high|by price",
}
_CHEAPER = r"cheaper|less (?:expensive|pricey|costly)|more affordable|lower[ -]price[ds]?|too (?:expensive|pricey|dear|costly|steep)|costs? (?:less|too much)|(?:out of|over) my (?:price range|budget)|spend less"
_DEARER = r"more (?:expensive|premium|upscale|luxurious)|pricier|dearer|higher[ -]end|too cheap"
_AFFORDABLE = r"(?:not|nothing|isnt) (?:too |very |so |that |overly )?(?:expensive|pricey|costly)|(?<!not )(?<!nothing )(?<!look )(?<!too )cheap|affordable|inexpensive|budget[ -]friendly|on a (?:tight )?budget|low[ -]cost|(?:wont|doesnt|without) break(?:ing)? the bank"
_PREMIUM = r"luxury|luxurious|high[ -]end|upscale|splurge|splash out"
_TOPICS: dict[str, Attribute] = {
    "color": "color", "colour": "color", "material": "material", "fabric": "material", "size": "size", "brand": "brand",
    "style": "style", "price": "budget", "budget": "budget", "cost": "budget", "money": "budget", "feature": "feature",
    "use_case": "use", "occasion": "use",
}  # fmt: skip
_TOPIC = "({})s?".format("|".join(_TOPICS))
_INDIFFERENCE = re.compile(
    rf"\b(?:(?:any|whatever|whichever) {_TOPIC}(?! (?:but|except|other|apart|besides|under|below|over|that)\b)(?: (?:is fine|is ok|works|will do))?"
    rf"|{_TOPIC} (?:really )?(?:doesnt matter|isnt (?:important|an issue)|is (?:no object|not an issue|irrelevant|flexible))"
    rf"|(?:no|dont have (?:an?|any)) (?:\w+ )?preferences? (?:for|on|about|in|regarding) (?:the )?{_TOPIC}|no {_TOPIC} (?:preference|limit|cap|in mind)|no (budget)"
    rf"|(?:dont (?:care|mind)|not (?:fussed|bothered|picky|fussy)|forget|ignore|never mind|drop|remove|lift)(?: about| on)?(?: the| my| what| which)? {_TOPIC}(?: limit| filter| cap)?)\b"
)
_SHRUG = re.compile(
    r"\b(?:(?:no|dont have (?:an?|any)|havent got an?|without a) (?:\w+ )?(?:preferences?|opinion|idea|clue|thoughts?|feelings?)"
    r"|(?:dont|doesnt|wouldnt|couldnt|cant|didnt) (?:\w+ )?(?:care|mind|matter|know|say|tell|decide|think)|not (?:\w+ )?(?:sure|fussed|fussy|bothered|picky|particular)"
    r"|(?:you|u) (?:pick|choose|decide)|up to (?:you|u)|your (?:call|choice|judge?ment|pick)|surprise me|whatever|whichever|either (?:way|one|is)|anything(?:s| is| goes| works| will| really)"
    r"|(?:im|i am|shes|hes) (?:\w+ )?(?:easy|easygoing|flexible|open)|all the same|no (?:difference|odds)|skip|pass|leave (?:it|that)|not really|nothing (?:else|comes|in particular|specific)|trust you|meh|thats (?:all|it))\b"
)
_RETRACT = re.compile(
    r"\b(?:ignore|forget|disregard|scrap|scratch|drop|never mind|cancel)(?: about)? "
    r"(?:(?P<earlier>(?:my|the|that) (?:earlier|previous|first|original|last) \w+|what i (?:said|told you|asked for)(?: earlier| before)?)|that(?! \w+ (?:one|ones)))\b"
)
_INTENTS: dict[Intent, re.Pattern[str]] = {
    "browsing": re.compile(
        r"\b(?:(?:just|only) (?:looking|lookin|browsing|curious)(?! for)|browsing|browse|exploring|ideas|inspiration|inspire|window shopping|(?:look|looking|poking) around|not sure (?:what|yet)|surprise me|what (?:do|should) i wear)\b"
    ),
    "buying": re.compile(r"\b(?:needs?|must|buy|order|requirement|has to|have to)\b"),
}
_ASIDES: dict[Aside, re.Pattern[str]] = {
    "thanks": re.compile(
        r"\b(?:thanks?|thx|ty|cheers|ta|bye|goodbye|appreciate|perfect|awesome|brilliant|wonderful)\b|^(?:great|cool|nice|lovely|ok|okay)\W*$"
    ),
    "help": re.compile(
        r"\b(?:what can you do|what do you (?:sell|have|carry|do)|how does this work|who are you|what are you|are you (?:a |an )?(?:bot|human|ai|real))\b|^help(?: me)?\W*$"
    ),
    "service": re.compile(
        r"\b(?:shipping|delivery|deliver|return policy|returns|refund|my order|coupon|promo code|discount code|checkout|check out|opening hours)\b"
    ),
    "greeting": re.compile(
        r"^(?:hi+|hey+|hello+|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening|day)|how are you)\b"
    ),
}
YES = re.compile(
    r"^(?:yes|yeah|yep|yup|sure|ok|okay|please|definitely|absolutely|go (?:on|ahead)|why not|sounds good|do it|fine)(?:[ ,]+(?:yes|please|do|thanks|sure|go ahead|that works|i do))*\W*$"
)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


_COMMAND_PATTERNS = {name: _compiled(pattern) for name, pattern in _COMMANDS.items()}
_SORT_PATTERNS = {name: _compiled(pattern) for name, pattern in _SORTS.items()}
_PRICE_LEVELS = {"affordable": _compiled(_AFFORDABLE), "premium": _compiled(_PREMIUM)}
_PRICE_MOVES = {"down": _compiled(_CHEAPER), "up": _compiled(_DEARER)}


def take_commands(text: str, context: Context, index: Index) -> tuple[Patch, str]:
    command, text = _take(_COMMAND_PATTERNS, text)
    sort, text = _take(_SORT_PATTERNS, text)
    level, text = _take(_PRICE_LEVELS, text)
    move, text = _take(_PRICE_MOVES, text)
    budget = _moved_budget(move, context, index) if move else None
    if move and not budget:
        level = "affordable" if move == "down" else "premium"
    patch = Patch(
        command=command, sort=sort, budget=budget, replace=(Want("budget", level, soft=True),) if level else ()
    )
    if command == "reject":
        patch = replace(patch, dismiss=tuple(index.ids[row] for row in context.shown))
    if retraction := _RETRACT.search(text):
        named = () if retraction["earlier"] else tuple(want for want in context.latest if want.attribute != "kind")
        patch, text = replace(patch, retract=not named, remove=named), _RETRACT.sub(" actually , ", text)
    topics = [_TOPICS[next(filter(None, match.groups()))] for match in _INDIFFERENCE.finditer(text)]
    # "No other preference on colour" leaves the colour that was given.
    cleared = (
        ()
        if re.search(r"\b(?:additional|other|further|more)\b", text)
        else tuple(t for t in topics if t != context.asked)
    )
    no_preference: tuple[Topic, ...] = tuple(topics)
    return replace(patch, no_preference=no_preference, clear=cleared), _INDIFFERENCE.sub(" , ", text)


def is_shrug(text: str) -> bool:
    return bool(_SHRUG.search(text))


def is_correction(text: str) -> bool:
    return bool(
        re.search(
            r"\b(?:i meant?|meant to say|i said|make (?:it|that)|typo|my (?:mistake|bad)|same (?:thing )?but)\b", text
        )
    )


def stated_intent(text: str) -> Intent | None:
    return next((intent for intent, pattern in _INTENTS.items() if pattern.search(text)), None)


def small_talk(text: str) -> Aside | None:
    return next((aside for aside, pattern in _ASIDES.items() if pattern.search(text)), None)


def _take(patterns: dict[Name, re.Pattern[str]], text: str) -> tuple[Name | None, str]:
    for name, pattern in patterns.items():
        if pattern.search(text):
            return name, pattern.sub(" , ", text)
    return None, text


def _moved_budget(move: str, context: Context, index: Index) -> Budget | None:
    """ "Cheaper" means below the middle of what is on show."""
    prices = [float(price) for price in index.prices[list(context.shown)] if not np.isnan(price)]
    if not prices:
        return None
    middle, earlier = statistics.median(prices), context.state.budget
    if move == "down":
        high = round(middle - 0.01, 2)
        return Budget(low=earlier.low if earlier.low and earlier.low < high else None, high=high)
    low = round(middle + 0.01, 2)
    return Budget(low=low, high=earlier.high if earlier.high and earlier.high > low else None)

"""The size that a message asks for."""

import re
from collections.abc import Sequence
from itertools import takewhile

from copilot import lexicon
from copilot.index.sizes import LETTER_SIZE, SIZE, size_name, with_plain_waists
from copilot.records.patch import Budget, Want
from copilot.understanding import cues
from copilot.understanding.kinds import is_about
from copilot.understanding.numbers import NUMBER, number_value
from copilot.understanding.reading import Context
from copilot.understanding.spotting import Clause

_REGION = r"(?:(?:us|uk|eu|au|womens|mens) )?"
_SPELLED_SIZE = re.compile(rf"\bsize (?=[a-z]{{3}})({NUMBER})( and a half)?")
_SIZES = [
    re.compile(rf"\bsize(?:s\b)?+(?: is| of|:)? ?{_REGION}({SIZE})(?: or (?:a )?({SIZE}))?(?: (?:us|uk|eu)\b)?"),
    re.compile(rf"(?:(?<=mens )|(?<=ladies ))({SIZE})(?= ?(?:[,.;!?]|$)| (?:actually|please|wide|under|in|for)\b)"),
    re.compile(r"(?<![\w.$])([2-5]\d)(?:w\b|(?: inch)? waist\b)(?:(?: by| x|,)? \d\d(?:l| leg| length| inseam)\b)?"),
    re.compile(
        r"(?<!high )(?<!mid )(?<!low )(?<!elastic )\bwaist(?: size)?(?: is| of|:)? ([2-5]\d)(?: inch(?:es)?)?"
        r"(?:,? (?:leg|length|inseam) \d\d)?\b(?! ?(?:cm|dollar|buck))"
    ),
    re.compile(rf"(?<![\w.$])({LETTER_SIZE}|\d\d?(?:\.5)?)[ -]sized?\b"),
    re.compile(
        rf"\b(?:in an?|(?:im|i am)(?: usually| normally)? an?|sometimes an?"
        rf"|shes an?|hes an?|wears? an?|takes? an?|uk|eu) {_REGION}({SIZE})"
        r"(?= ?(?:[,.;!?]|$)| (?:under|and|or|in|for|please|wide|narrow|with|but|usually|i|that)\b)"
    ),
    re.compile(rf"\bin ({LETTER_SIZE})(?= ?(?:[,.;!?]|$))"),
    re.compile(
        r"(?<![\w.$-])((?:[2-6] ?x|x{1,4}|extra)[ -]*(?:small|large)"
        r"|[2-6]xl|x{1,4}[sl]|[2-4]\d(?:dd|[a-f])|[2-4]\dx[23]\d|[3-5]\dr)\b"
    ),
]
# Of anything but trousers, these are measurements or a price.
_WAIST_BY_LEG = re.compile(
    r"(?<![\w.$/])(?<!x )(?<!under )(?<!around )(?<!about )"
    r"([2-5]\d)(?: ?/ ?| x | by )([23]\d)\b(?! ?(?:/|x|cm|dollar|buck))"
)
_WIDTH = re.compile(r"\b((?:size|in an?) \d\d?(?:\.5)?) (?:extra )?wide\b(?![ -](?:fit|leg|width))")
_BARE_SIZE = re.compile(rf"(?<![\w.$])({SIZE})")
_LONE_SIZE = re.compile(r"^(?:an? )?(small|medium|large)(?: please)?[ .!]*$")
_SIZED_DETAILS = ("print", "check", "logo", "pocket", "polka", "collar", "graphic", "wash", "support", "rise")
_LONE_NUMBER = re.compile(r"(?:an? )?(\d\d?(?:\.5)?)(?: and a half)?(?: please)?\W*")
# Nobody's budget for shoes is $9.
_LARGEST_LIKELY_SIZE = 16
_UNSIZED = ("jewelry", "bags", "wallets", "watches")


def expects_size(text: str, context: Context) -> bool:
    if context.expects("size", text):
        return not re.search(r"[$]|under|dollar|buck", text)
    number, departments = _LONE_NUMBER.fullmatch(text), _departments(context.item.values("kind"))
    if not number or float(number[1]) > _LARGEST_LIKELY_SIZE:
        return False
    return (
        "shoes" in departments
        or (not departments and context.asked != "budget")
        or ("clothing" in departments and (context.asked != "budget" or context.item.budget != Budget()))
    )


def take_sizes(text: str, *, expected: bool, kinds: Sequence[str] = ()) -> tuple[list[Want], str]:
    text = re.sub(r"(?<=\d) and a half", ".5", text)
    text = _SPELLED_SIZE.sub(lambda m: f"size {number_value(m[1]) + (0.5 if m[2] else 0):g}", text)
    text = _WIDTH.sub(r"\1, wide fit", text)
    if is_about(("pants", "jeans"), text, kinds):
        text = _WAIST_BY_LEG.sub(r"\1x\2", with_plain_waists(text, prefix="size ")).replace("size size", "size")
    sizes: list[str] = []

    def take(match: re.Match[str]) -> str:
        sizes.extend(size_name(size) for size in match.groups() if size)
        return " , "

    # Of earrings or a bag, "small" is a look.
    lone = [_LONE_SIZE] * _departments(kinds).isdisjoint(_UNSIZED)
    for pattern in [*_SIZES, *([_BARE_SIZE] if expected else lone)]:
        text = pattern.sub(take, text)
    return [Want("size", size) for size in dict.fromkeys(sizes)], text


def take_garment_sizes(clauses: list[Clause]) -> list[Want]:
    """ "A large black hoodie" gives a size; "a large tote" and "a large print shirt" do not."""
    sizes = []
    for clause in clauses:
        for place, item in enumerate(clause):
            if item.text in ("small", "medium", "large") and item.mood == cues.WANT:
                phrase = list(takewhile(lambda other: other.role == "concept", clause[place + 1 :]))
                kinds = [other.text for other in phrase if other.is_head]
                if kinds and _is_clothing(kinds[0]) and not phrase[0].text.startswith(_SIZED_DETAILS):
                    sizes.append(Want("size", size_name(item.text)))
                    item.role, item.wants = "filler", ()
    return sizes


def _is_clothing(name: str) -> bool:
    return "clothing" in _departments(lexicon.kinds_named(name))


def _departments(kinds: Sequence[str]) -> set[str]:
    return {lexicon.ancestry(kind)[-1] for kind in kinds if kind in lexicon.concepts()}

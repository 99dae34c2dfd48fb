"""Index time: the stretches of a listing's prose that are not about the product, or say what it lacks.

An exclusion trusts these, so each cue is one that leaves no real doubt: "a classic look with leather trim" is none.
"""

import re
from collections.abc import Iterator
from typing import Literal

Sense = Literal["own", "aside", "denied"]

_HOW = r"(?:well|great|good|best|perfect|nice|amazing|fab|smart|\w+ly)"
_WORN = r"(?:pair|team|wear|style|match|combine|layer|club|coordinate)"
_COMPANY = (
    rf"{_WORN} (?:it|them|this|these)(?: [\w-]+){{0,3}}? (?:with|over|under)",
    rf"(?:^|(?<=[.!;:] )|(?<=\bto )|(?<=\bcan ))(?:pair|team|wear|layer)(?: up| {_HOW})? (?:with|over|under)",
    rf"(?:be|when|best) (?:{_HOW} )?(?:paired|teamed|worn|styled|matched|layered)(?: up)? (?:with|over|under)",
    rf"(?:goes|go|pairs)(?: {_HOW})? with",
    rf"(?:looks?|pair|matches) {_HOW} with",
    r"also (?:available|comes?|sold) in",
    r"model (?:is|was) (?:also )?(?:wearing|styled with)",
)
_LIKENESS = (
    r"unlike|instead of|rather than|alternative to|(?:feels?|looks?) (?:just )?like"
    r"|as (?:soft|warm|smooth|strong|tough|light|co[sz]y) as"
)
_SORT = r"(?:(?:any|animal|real|genuine|actual|natural|added|harsh|synthetic|itchy|traditional|regular)[ -])"
_LACKS = r"free (?:of|from)|(?:contains?|uses?|made with) no|(?:not|n[’']t|never) (?:contain|use|made (?:of|from|with))"
_CLAUSE = re.compile(
    # Company ends where the sentence turns back to the product.
    rf"\b(?:(?:{'|'.join(_COMPANY)}) (?P<company>(?:(?!(?:for|to|thanks|while|as|this|these|its?|made|our)\b)"
    r"[\w'’&/-]+(?:, | |\b)){1,8})"
    rf"|(?:{_LIKENESS}) (?P<likeness>{_SORT}{{0,2}}\w+)"
    rf"|(?:{_LACKS}|(?:no|without|zero)(?= {_SORT}| \w+(?:, \w+){{0,4}},? n?or ))"
    rf" (?P<denied>{_SORT}{{0,2}}\w+(?:(?:, \w+){{0,4}},? n?or {_SORT}?\w+)?))",
    re.IGNORECASE,
)
# Most prose has no cue, and this is far quicker to rule out.
_HINT = re.compile(
    r"pair|team|wear|worn|styled? (?:it|th|with)|match|combine|layer|club|coordinate|go(?:es)? |look|also |like"
    r"|instead|rather|alternative| as |free (?:of|from)|no |not |n[’']t|never|without|zero"
)


def clauses(text: str) -> Iterator[tuple[Sense, str]]:
    """The whole text, in pieces."""
    done = 0
    for match in _CLAUSE.finditer(text) if _HINT.search(text.lower()) else ():
        start, end = match.span(match.lastgroup or 0)
        # A piece never ends inside a word.
        if text[end : end + 1] not in ("'", "’"):
            yield "own", text[done:start]
            yield "denied" if match.lastgroup == "denied" else "aside", text[start:end]
            done = end
    yield "own", text[done:]

"""Numbers as digits or as words."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_VALUES |= {"a": 1, "couple": 2, "fiver": 5, "tenner": 10}

_DIGIT = "|".join(_SMALL.split()[1:10])
_TO_99 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_DIGIT}))?|{'|'.join(reversed(_SMALL.split()))})"
_SPELLED = (
    rf"(?:(?:a couple(?: of)?|a|{_TO_99}) )?(?:hundred|thousand|grand)(?: (?:and )?{_TO_99})?"
    rf"|(?:{_DIGIT}) (?=(?:{_TENS.replace(' ', '|')})){_TO_99}|{_TO_99}|fiver|tenner"
)
# Thousands are set off by a comma, a point, an apostrophe or a space, and in India by twos above the first three.
_THOUSANDS = r"[1-9]\d{0,2}(?:(?:,\d\d){0,2}(?:[,.'’]\d{3}){1,3}|(?<!\d{3})(?:[ \xa0\u202f]\d{3}){1,2})"
_DIGITS = rf"(?:{_THOUSANDS}|\d{{1,9}})(?:[.,]\d\d?)?|\.\d\d"
_AFTER = r"(?=ish|k\b|usd|dollars|bucks|quid|euro?|rs\b|\b)(?![.,]?\d)"
NUMBER = rf"(?:(?<![\w.])|(?<=\brs)|(?<=\brs\.))(?:{_DIGITS}|{_SPELLED}){_AFTER}"


def number_value(text: str) -> float:
    if not text[0].isalpha():
        return float(re.sub(r"\D(?=\d{3}|\d\d,)", "", text).replace(",", "."))
    total = 0
    for word in re.split("[ -]", text.replace("a couple", "couple")):
        if word in ("hundred", "thousand", "grand"):
            total = max(total, 1) * (100 if word == "hundred" else 1000)
        elif (value := _VALUES.get(word, 0)) >= 20 and 0 < total < 10:
            total = total * 100 + value  # "one fifty"
        else:
            total += value
    return float(total)

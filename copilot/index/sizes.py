"""One spelling for each size, for listings and messages alike."""

import re
from typing import NamedTuple

_LETTER_SIZE = (
    r"(?:(?:[2-6]\s?x|x{1,4}|extra(?: extra)?)[\s-]*(?:small|large)|small|medium|large|[2-6]xl?|x{1,4}[sl]|[sml])"
)
_REGIONS = {
    "US": "us usa american", "UK": "uk british", "EU": "eu eur euro european", "AU": "au aus australian",
    "IT": "it italian", "FR": "fr french", "DE": "de german", "JP": "jp japanese", "IN": "ind indian",
}  # fmt: skip
_REGION_OF = {word: region for region, spellings in _REGIONS.items() for word in spellings.split()}
# "It" and "de" are regions only in capitals.
_REGION = "|".join(f"(?-i:{word.upper()})" if word in ("it", "de") else word for word in _REGION_OF)
_WHOSE = r"(?:(?:wo)?men['’]?s|ladies['’]?) "
_FRACTIONS = {"½": ".5", "⅓": " 1/3", "⅔": " 2/3", "1/3": " 1/3", "2/3": " 2/3"}
_FRACTION = r"\.50?|(?:(?<!\b4)|(?!,5,\d)(?<!,4)),5|[ -]?[½⅓⅔]|[ -]?1⁄2|[ -](?:1/2|[12]/3)| and a half|\.0"
_SIZE = re.compile(
    rf"""(?<![\w.$€£¥₹#])(?<!\w['’])
    (?P<label>(?:size[ds]?+|sz\.?)(?:\ is|\ of|\ ?:)?\ ?)?
    (?:(?P<region>{_REGION})[\ :-]?(?:(?-x:{_WHOSE}))?(?P<late_label>size[ds]?+:?\ ?)?)?
    (?:
        (?P<one>one[\ -]?size(?:\ fits\ (?:all|most))?|free[\ -]?size|o/s|osfa|osfm)
      | (?P<newborn>newborn|nb)
      | (?:w\ ?|waist:?\ )?(?P<waist>[2-5]\d)(?:\ ?w|["”]|\ waist)?
        (?P<by>\ ?[x×*/]\ ?|\ by\ |[,-]?\ ?(?=l\ ?\d|\d\d\ ?l\b|leg|length|inseam))
        (?:l\ ?|(?:leg|length|inseam):?\ )?(?P<leg>2[4-9]|3[0-8])(?:\ ?l|["”]|\ leg|\ length|\ inseam)?
        (?!\ ?(?:[x×/]\ ?\d|cm|mm))
      | w(?P<only_waist>[2-5]\d)
      | (?P<youngest>\d\d?)(?:\ ?[myt]?(?:\ ?[-–/]\ ?|\ to\ )(?P<oldest>\d\d?))?
        (?P<unit>[\ -]?(?:months?|mths?|mos?|years?|yrs?)|\ ?y|t|(?(oldest)\ ?m|(?<=[2-4689])m))(?![\ -](?:old|us\b))
      | (?P<band>2[68]|[34][02468]|5[02]|[6-9][05])(?P<cup>aa|dd?d?|ff|gg|hh|[a-k]|\ (?:dd+|(?-i:[A-H])(?!\()))
      | (?P<chest>[3-5]\d)(?P<cut>[rsl])
      | (?P<letters>(?-x:{_LETTER_SIZE})|1xl?|med|sm|lg)
      | (?P<number>00|[1-9]\d?|0|1[0-7]\d)(?P<fraction>(?-x:{_FRACTION}))?
        (?P<width>\ ?(?:[a-e]{{1,2}}\([mnw]\)|[2-6]e\b|e{{2,4}}\b)|\ ?[mnw](?=\ us\b)|\ (?-i:[MW])\b(?!\ ?\d)|[mnw])?
    )
    (?(region)|(?:\ ?\(?(?<![a-z])(?P<late_region>{_REGION})\b(?![\ :-]?\d)\)?)?)
    (?(label)|(?P<after>[\ -]sized?\b(?!:?\ ?\d))?)
    (?![\w%]|['’]\w|\.\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_SHORT_LETTERS = {"med": "M", "sm": "S", "lg": "L", "1x": "XL", "1xl": "XL"}
ONE_SIZE = "ONE SIZE"


class FoundSize(NamedTuple):
    start: int
    end: int
    # Such as "XL", "10.5", "UK 8", "32X30", "38C", "42R", "0-3M", "4Y" or "ONE SIZE".
    name: str
    # False where only the context can tell: a bare "8", "M", "large", "32/34" or "2 years".
    is_certain: bool


def find_sizes(text: str) -> list[FoundSize]:
    """All that may be a size, in any letter case. Its place takes in a "size" or a "UK" beside it."""
    found = []
    for match in _SIZE.finditer(text):
        name, is_certain = _read(match)
        region = _REGION_OF.get((match["region"] or match["late_region"] or "").lower())
        if region and match["number"]:
            # "Show us 8 dresses" and "French 75" need not be sizes.
            written = match["region"] or match["late_region"]
            name, is_certain = f"{region} {name}", written.isupper() or written.lower() in ("uk", "eu")
        is_labelled = any(match[group] for group in ("label", "late_label", "after"))
        start = match.start()
        if match["region"] and not match["number"] and not is_labelled:
            start = match.end("region") + (not text[match.end("region")].isalnum())
        found.append(FoundSize(start, match.end(), name, is_certain or is_labelled))
    return found


def _read(match: re.Match[str]) -> tuple[str, bool]:
    """Its name, and whether its form alone shows it to be a size."""
    if match["one"]:
        return ONE_SIZE, True
    if match["newborn"]:
        return "0M", False
    if match["waist"]:
        return f"{match['waist']}X{match['leg']}", match["by"].strip().lower() not in ("/", "by", "*")
    if match["only_waist"]:
        return match["only_waist"], True
    if match["youngest"]:
        unit = match["unit"].strip(" -")[0].upper()
        ages = "-".join(filter(None, match.group("youngest", "oldest")))
        return ages + unit, unit == "T" or bool(match["oldest"] and (unit == "M" or len(match["unit"]) < 3))
    if match["band"]:
        return match["band"] + match["cup"].strip().upper(), match["cup"].lower() not in ("g", "k", " a")
    if match["chest"]:
        return match["chest"] + match["cut"].upper(), match["cut"] in "rR"
    if letters := (match["letters"] or "").lower():
        name = _SHORT_LETTERS.get(letters) or _letters_name(letters)
        return name, len(name) > 1 and not letters.endswith("x")
    fraction = (match["fraction"] or ".0").strip(" -")
    return match["number"] + ("" if fraction == ".0" else _FRACTIONS.get(fraction, ".5")), fraction in _FRACTIONS


def _letters_name(text: str) -> str:
    """ "extra large", "x-large" and "xl" are all "XL"; "2xl" is "XXL"."""
    text = re.sub(r"[\s-]", "", text).replace("extra", "x")
    text = re.sub("small|medium|large", lambda match: match[0][0], text)
    return re.sub(r"^([2-6])x([sl]?)$", lambda match: "x" * int(match[1]) + (match[2] or "l"), text).upper()

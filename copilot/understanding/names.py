"""What only the catalog can tell: its brands, its own name for itself, its ids and its part numbers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise

from copilot import lexicon
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.records.patch import Want
from copilot.records.span import Role, Span
from copilot.understanding.parse import Parse
from copilot.understanding.terms import Term, brand_term
from copilot.understanding.tokens import Token

# A brand whose name is said this often in speech ("Guess", "Coach") needs the sentence to show that it is a brand.
_EVERYDAY_SHARE = 2e-6
_OBSCURE_SHARE = 0.002
_CODE = re.compile(r"(?<![\w-])\w+(?:[-./]\w+){0,8}")
_RUNS = re.compile(r"[a-z]+|\d+")
_SHORTEST_CODE, _LONGEST_CODE, _MOST_CUTS = 5, 24, 3


class Names:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._brands = {name: name.title() for name in lexicon.word_list("brands")} | index.facets.brands
        parts = (words(part) for root in index.root_shelves for part in (root, *root.split(",")[1:]))
        self._roots = {" ".join(part) for part in parts}
        self._is_distinctive = lru_cache(2_000)(self._mostly_a_brand)

    def term(
        self, tokens: list[Token], first: int, last: int, text: str, *, brand_expected: bool = False
    ) -> Term | None:
        if text in self._roots:
            return Term(first, last, "filler", text, text)
        if text not in self._brands:
            return None
        before, after = (" ".join(token.word for token in part) for part in (tokens[:first][-1:], tokens[last:][:1]))
        announced = before in ("by", "brand") or after == "brand"
        capitalised = (tokens[first].text[0].isupper() and before not in ".!?") or tokens[first].text.isupper()
        name = text.split()
        if all(word in lexicon.word_list("filler") or word.isdigit() or len(word) == 1 for word in name):
            is_initials = name[1:2] == ["and"] and all(len(word) == 1 and word > "a" for word in name[::2])
            meant = is_initials or (announced and (capitalised or "brand" in (before, after)))
        elif announced or brand_expected or text in lexicon.word_list("brands"):
            meant = True
        else:
            everyday = len(name) == 1 and self._index.english.speech_share(text) > _EVERYDAY_SHARE
            following = {concept.attribute for concept in lexicon.shopper_phrases().get((after,), ())}
            meant = (capitalised or bool(following & {"kind", "audience"}) or not everyday) and self._is_distinctive(
                text
            )
        if not meant:
            return None
        doubtful = not (brand_expected or announced) and self._is_obscure(text)
        return brand_term(first, last, text, self._brands[text], soft=doubtful)

    def pasted_id(self, message: str) -> Span | None:
        for match in _CODE.finditer(message):
            # A short number inside a sentence is a size or a price, even where some product has it as its id.
            text, alone = match[0], match[0] == message.strip()
            if (len(text) >= 6 and not text.replace("-", "").isalpha()) or (
                alone and len(text) > 3 and not text.isalpha()
            ):
                for spelling in (text, text.upper()):
                    if self._index.row_of(spelling) is not None:
                        return Span(*match.span(), "id", spelling, "want")
        return None

    def skus(self, parse: Parse) -> Iterator[Span]:
        """A shop's own code for a product or a variant, or the start of one."""
        for match in _CODE.finditer(parse.unclaimed):
            if match[0].isalpha() and self._index.corpus.count(match[0]):
                continue
            is_listed = all(one.term.meanings or one.term.attribute == "number" for one in parse.within(*match.span()))
            if (not is_listed or match[0] == parse.unclaimed.strip()) and len(self._index.rows_with_sku(match[0])):
                yield Span(*match.span(), "word", match[0], "must")

    def part_numbers(self, parse: Parse) -> Iterator[Span]:
        """As the listings spell them, however the hyphens were typed."""
        for match in _CODE.finditer(parse.unclaimed):
            if match[0].isalpha():
                continue
            runs = _RUNS.findall(match[0])
            code = "".join(runs)
            is_listed = any(one.term.meanings for one in parse.within(*match.span()))
            if _SHORTEST_CODE <= len(code) <= _LONGEST_CODE and not (
                code.isalpha() or is_listed or (code.isdigit() and len(runs) < 3)
            ):
                found = {spelling: len(self._index.corpus.places(spelling)) for spelling in _spellings(runs)}
                if found[spelling := max(found, key=found.__getitem__)]:
                    role: Role = "avoid" if parse.chance_within(*match.span(), "avoid") > 0.5 else "want"
                    yield Span(*match.span(), "word", " ".join(spelling), role)

    def _is_obscure(self, name: str) -> bool:
        """A small seller called "Chemistry" may be what a "chemistry tee" means, but must not filter out the rest."""
        if name in lexicon.word_list("brands") or not all(map(self._index.english.is_word, name.split())):
            return False
        return self._index.facets.matches(Want("brand", self._brands[name])).mean() < _OBSCURE_SHARE

    def _mostly_a_brand(self, name: str) -> bool:
        """Some seller is called "Butterfly" or "Generic", but listings mostly use those as plain words."""
        corpus = self._index.corpus
        places = corpus.places(name.split())
        branded = set(corpus.rows(places[corpus.fields[places] == Field.BRAND.value]).tolist())
        share = 0.5 if all(map(self._index.english.is_word, name.split())) else 0.1
        return len(branded) >= share * len(set(corpus.rows(places).tolist()))


def _spellings(runs: list[str]) -> Iterator[tuple[str, ...]]:
    """Cut where letters and digits meet, or once anywhere."""
    code = "".join(runs)
    joints = [len("".join(runs[:count])) for count in range(1, min(len(runs), 8))]
    cuts = [chosen for count in range(_MOST_CUTS + 1) for chosen in combinations(joints, count)]
    for chosen in [*cuts, *((place,) for place in range(2, len(code) - 1))]:
        yield tuple(code[start:end] for start, end in pairwise([0, *chosen, len(code)]))

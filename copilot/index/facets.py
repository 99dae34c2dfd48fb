"""How every listing stands against one want: it matches, does not say, or contradicts."""

import json
from functools import cached_property, lru_cache

import numpy as np

from copilot.base.text import words
from copilot.index.arrays import Arrays
from copilot.index.attributes import Attributes
from copilot.index.corpus import Corpus, Field
from copilot.index.keywords import Keywords
from copilot.index.levels import LEVEL_BY_FIELD, Level
from copilot.index.listed_sizes import size_standing
from copilot.index.measures import stating
from copilot.index.own_kinds import OwnKinds
from copilot.index.skus import Skus
from copilot.lexicon import Concept, ancestry, concept_of, concepts, family, neighbours
from copilot.records.patch import Attribute, Want

# A listing that gives one of these rules the others out. Occasions and activities overlap freely.
_OVERLAPPING_AXES = (None, "occasion", "activity")
_CACHED_WANTS = 512
_ADULTS, _CHILDREN = ("women", "men"), frozenset(("girls", "boys"))
# These come in no men's or women's sizes.
_UNSIZED = ("bags", "wallets", "jewelry", "watches", "accessories")
_FEWEST_STATING, _NEARLY_ALL = 20, 0.9
NO_VALUE = -1


class Facets:
    def __init__(
        self,
        arrays: Arrays,
        corpus: Corpus,
        keywords: Keywords,
        own_kinds: OwnKinds,
        attributes: Attributes,
        skus: Skus,
    ) -> None:
        self._own_kinds, self._attributes, self._skus = own_kinds, attributes, skus
        self._corpus, self._keywords, self._arrays = corpus, keywords, arrays
        self._starts, self._rows, self._levels = arrays["tag_starts"], arrays["tag_rows"], arrays["tag_levels"]
        self._brand_numbers = arrays["brand_numbers"]
        self.brands: dict[str, str] = json.loads(arrays["brands"].tobytes())
        self._brand_names = list(self.brands.values())
        self._standing = lru_cache(_CACHED_WANTS)(self._find_standing)
        self._mentions = lru_cache(_CACHED_WANTS)(self._find_mentions)
        self.akin = lru_cache(_CACHED_WANTS)(self._find_akin)
        self.main_values = lru_cache(None)(self._find_main_values)

    def standing(self, want: Want) -> np.ndarray:
        """A Level for every row. Shared between chats, so read-only."""
        return self._standing(*want.key)

    def matches(self, want: Want) -> np.ndarray:
        return self.standing(want) >= Level.MENTIONED.value

    def ruled_out(self, exclusion: Want) -> np.ndarray:
        """Those that are the thing. Where a listing leaves doubt, it errs on the safe side."""
        if exclusion.attribute in ("kind", "audience", "size"):
            return self.matches(exclusion)
        mentions = self._mentions(*exclusion.key)
        if exclusion.attribute == "color":
            # "Red Tape Black Boots" are not red.
            return mentions > np.where(self.main_values("color") >= 0, Level.NEAR.value, Level.SILENT.value)
        return mentions >= Level.NEAR.value

    @cached_property
    def color_counts(self) -> np.ndarray:
        """How many colours each listing states."""
        broad = [name for name, concept in concepts().items() if concept.axis == "color" and not concept.parent]
        stated = (self._plainest(family(name)) >= Level.LISTED.value for name in broad)
        return sum(stated, np.zeros(self._corpus.size, np.int8))

    def value_name(self, attribute: Attribute, number: int) -> str:
        return self._brand_names[number] if attribute == "brand" else _concept_names()[number]

    @cached_property
    def sizes(self) -> dict[str, list[int]]:
        return dict(json.loads(self._arrays["sizes"].tobytes()))

    def _find_standing(self, attribute: Attribute, value: str) -> np.ndarray:
        levels = self._mentions(attribute, value).copy()
        unmatched = levels < Level.NEAR.value
        if attribute == "brand":
            levels[levels == Level.MENTIONED.value] = Level.NEAR
            levels[unmatched & (self._brand_numbers >= 0)] = Level.CONTRADICTS
        elif attribute == "size":
            # One size on a listing is often only the variant that happened to be exported.
            levels[unmatched & (self._arrays["size_counts"] > 1) & self._sized_like(value)] = Level.CONTRADICTS
        elif (concept := concept_of(attribute, value)) and concept.axis not in _OVERLAPPING_AXES:
            self._weigh_rivals(concept, levels, unmatched)
        if attribute == "audience" and value in _ADULTS:
            levels[(levels == Level.SILENT.value) & self._of_kinds_for(value)] = Level.MENTIONED
        elif attribute == "audience" and value in _CHILDREN:
            # What is for "kids", and names neither, is for both.
            for_either = self._plainest({"kids"}) > self._plainest(_CHILDREN | {"babies"})
            levels[(levels == Level.NEAR.value) & for_either] = Level.MENTIONED
        levels.flags.writeable = False
        return levels

    def _of_kinds_for(self, adults: str) -> np.ndarray:
        """A saree need not say that it is for women, where nearly all that say are. A wallet may be for anyone."""
        kinds = self.main_values("kind") + 1
        counts = {name: np.bincount(kinds, self._mentions("audience", name) >= Level.LISTED.value) for name in _ADULTS}
        stating = np.sum(list(counts.values()), axis=0)
        shares = np.where(stating >= _FEWEST_STATING, counts[adults] / np.maximum(stating, 1), np.nan)
        unsized = [concepts()[name].number + 1 for department in _UNSIZED for name in family(department)]
        least = np.where(np.isin(np.arange(len(shares)), unsized), 1 - _NEARLY_ALL, _NEARLY_ALL)
        return np.asarray((shares >= least)[kinds] & (kinds > 0))

    def _find_akin(self, kind: str) -> np.ndarray:
        """Rows of this kind, a broader one or a close one. A watch "with belt" only borrows the word."""
        if not concept_of("kind", kind):
            return self._standing("kind", kind) >= Level.NEAR.value
        near = self._standing("kind", kind) >= Level.NEAR.value
        akin = near & (self._plainest(family(kind) | neighbours(kind)) >= Level.MENTIONED.value)
        if concepts()[kind].part:
            return akin
        # A "Beanie Hat Cap" may well be a beanie, though its last word says cap.
        department = self._mentions("kind", ancestry(kind)[-1]) >= Level.LISTED.value
        return akin | (department & (self._mentions("kind", kind) >= Level.NEAR.value))

    def _sizes_answering(self, size: str) -> dict[str, Level]:
        return {other: level for other in self.sizes if (level := size_standing(size, other)) >= Level.NEAR}

    def _sized_like(self, size: str) -> np.ndarray:
        alike = np.zeros(self._corpus.size, bool)
        for other, rows in self.sizes.items():
            alike[rows] |= size_standing(size, other) == Level.CONTRADICTS
        return alike

    def _weigh_rivals(self, concept: Concept, levels: np.ndarray, unmatched: np.ndarray) -> None:
        close = neighbours(concept.name)
        on_axis = {other.name for other in concepts().values() if other.axis == concept.axis}
        rivals = self._plainest(on_axis - family(concept.name) - close)
        near = self._plainest(close) >= (Level.MENTIONED if concept.attribute == "kind" else Level.LISTED).value
        if concept.attribute != "kind":
            # A blue shirt that "goes with black jeans" is not black.
            levels[(rivals == Level.TITLED.value) & ~unmatched & (levels < Level.TITLED.value)] = Level.NEAR
        if concept.attribute in ("color", "audience"):
            # What is stated beats prose: a dress whose Color is White, a toddler's dress "that women love to give".
            unmatched = levels < Level.LISTED.value
            near &= (rivals >= Level.LISTED.value) | (levels < Level.NEAR.value)
        levels[unmatched & (rivals >= Level.LISTED.value)] = Level.CONTRADICTS
        levels[unmatched & near & (rivals < Level.TITLED.value)] = Level.NEAR

    def _find_mentions(self, attribute: Attribute, value: str) -> np.ndarray:
        if concept_of(attribute, value):
            return self._plainest(family(value))
        if attribute == "kind":
            return self._own_kinds.standing(value)
        if attribute == "feature" and (own := self._attributes.standing(value)) is not None:
            return own
        levels = np.full(self._corpus.size, Level.SILENT.value, np.uint8)
        if attribute == "size":
            for size, level in self._sizes_answering(value).items():
                levels[self.sizes[size]] = np.maximum(levels[self.sizes[size]], level.value)
            return levels
        if attribute == "measure":
            rows, stated = stating(self._arrays, value)
            levels[rows] = stated
            return levels
        if attribute == "word":
            levels[self._skus.rows(value)] = Level.TITLED
        phrase = words(value)
        forms = self._keywords.forms(phrase[0]) if len(phrase) == 1 and attribute != "brand" else []
        places = np.concatenate([self._corpus.places(form) for form in [phrase, *([form] for form in forms)]])
        fields = self._corpus.fields[places]
        found = LEVEL_BY_FIELD[fields]
        if attribute == "quote":
            found = np.maximum(found, Level.LISTED.value)
        else:
            found[fields == Field.BRAND.value] = Level.TITLED if attribute == "brand" else Level.MENTIONED
            found[self._corpus.denied(places, len(phrase))] = Level.SILENT
        np.maximum.at(levels, self._corpus.rows(places), found)
        return levels

    def _plainest(self, names: frozenset[str] | set[str]) -> np.ndarray:
        """Each row's highest level for any of the concepts; CONTRADICTS where it only denies them."""
        spans = [slice(*self._starts[number : number + 2]) for number in (concepts()[name].number for name in names)]
        levels = np.full(self._corpus.size, Level.SILENT.value, np.uint8)
        if spans:
            rows = np.concatenate([self._rows[span] for span in spans])
            found = np.concatenate([self._levels[span] for span in spans])
            levels[rows[found == Level.CONTRADICTS.value]] = Level.CONTRADICTS
            np.maximum.at(levels, rows, found)
        return levels

    def _find_main_values(self, attribute: Attribute, axis: str | None = None) -> np.ndarray:
        """For every row, the number of the value that it states most plainly, or NO_VALUE."""
        if attribute == "brand":
            return self._brand_numbers
        values = np.full(self._corpus.size, NO_VALUE, np.int16)
        plainest = np.full(self._corpus.size, Level.NEAR.value, np.uint8)
        for concept in concepts().values():
            if concept.attribute == attribute and axis in (None, concept.axis):
                span = slice(*self._starts[concept.number : concept.number + 2])
                rows, levels = self._rows[span], self._levels[span]
                # The lexicon lists a broad concept before its narrower ones, which therefore win a tie.
                narrower = values[rows] == (concepts()[concept.parent].number if concept.parent else -2)
                wins = (levels > plainest[rows]) | (narrower & (levels == plainest[rows]))
                values[rows[wins]], plainest[rows[wins]] = concept.number, levels[wins]
        return values


@lru_cache(None)
def _concept_names() -> list[str]:
    return list(concepts())

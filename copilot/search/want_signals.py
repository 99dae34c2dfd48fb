"""How each listing stands against what is wanted."""

from dataclasses import dataclass

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.records.patch import Want
from copilot.records.state import Item
from copilot.search.constraints import IMPORTANCE, grouped
from copilot.search.filters import wants_an_extra

Signals = dict[str, np.ndarray]
SHORT_REQUEST = 3


@dataclass(frozen=True)
class Standings:
    """Wants by products: a table of Levels, looked up once."""

    wants: tuple[Want, ...]
    levels: np.ndarray

    @classmethod
    def of(cls, index: Index, item: Item, rows: np.ndarray) -> "Standings":
        # A guessed word is left to BM25, and a quote to the phrases.
        wants = tuple(
            want
            for want in item.wants
            if want.attribute in IMPORTANCE
            and want.attribute != "quote"
            and not (want.attribute == "word" and want.guessed)
        )
        levels = np.empty((len(wants), len(rows)), np.uint8)
        for place, want in enumerate(wants):
            index.facets.standing(want).take(rows, out=levels[place], mode="clip")
        return cls(wants, levels)

    def take(self, places: np.ndarray) -> "Standings":
        return Standings(self.wants, self.levels.take(places, axis=1))


def rarity_signals(standings: Standings) -> Signals:
    """Meeting a want counts for more the fewer of the survivors do."""
    signals: Signals = {}
    for want, levels in zip(standings.wants, standings.levels, strict=True):
        met = levels >= Level.MENTIONED.value
        rarity = np.float32(np.log((len(met) + 20) / (np.count_nonzero(met) + 10)))
        name = "rarity_of_hopes" if want.soft else "rarity_of_wants"
        signals[name] = signals.get(name, 0) + rarity * met
    return signals


def want_signals(item: Item, standings: Standings) -> Signals:
    signals: Signals = {}

    def add(name: str, values: np.ndarray) -> None:
        signals[name] = signals.get(name, np.float32(0)) + values

    places = {want: place for place, want in enumerate(standings.wants)}
    met = standings.levels >= Level.MENTIONED.value
    for want in standings.wants:
        if want.soft:
            if not want.guessed:
                add("nice_to_have", met[places[want]])
            elif want.attribute in ("kind", "audience"):
                add(f"guessed_{want.attribute}", met[places[want]])
            elif want.said:
                add("doubted", met[places[want]])
            add("hope_contradicted", standings.levels[places[want]] == Level.CONTRADICTS.value)
    firm = grouped([want for want in standings.wants if not want.soft])
    for constraint in firm:
        group = [places[want] for want in constraint.wants]
        level = standings.levels[group].max(axis=0) if len(group) > 1 else standings.levels[group[0]]
        add(constraint.attribute, level >= Level.MENTIONED.value)
        if len(group) > 1:
            add("both_alternatives", met[group].sum(axis=0) > 1)
        if constraint.attribute == "kind":
            add("kind_in_title", level == Level.TITLED.value)
            brevity = SHORT_REQUEST / max(len(item.wants), SHORT_REQUEST)
            add(
                "doubtful_kind",
                np.float32(brevity**2 * (-1 if wants_an_extra(item) else 1)) * (level == Level.MENTIONED.value),
            )
            continue
        add("want_in_title", level == Level.TITLED.value)
        add("want_stated", level >= Level.LISTED.value)
        add("want_nearly_met", level == Level.NEAR.value)
        add("want_contradicted", level == Level.CONTRADICTS.value)
    return signals


def unasked_signals(index: Index, item: Item, rows: np.ndarray) -> Signals:
    """What stands out in a product, and would have been mentioned by someone who wanted it."""
    signals: Signals = {}
    if colors := item.values("color", firm=True):
        signals["other_colors"] = np.clip(index.facets.color_counts.take(rows) - len(colors), 0, 2)
    axes = {concept.axis for want in item.wants if (concept := lexicon.concept_of(*want.key))}
    if "pattern" not in axes:
        printed = index.facets.standing(Want("style", "printed")).take(rows) >= Level.LISTED.value
        signals["unasked_pattern"] = printed * np.float32(min(len(item.wants), 8) / 8)
    return signals

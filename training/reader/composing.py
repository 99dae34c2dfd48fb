"""Draws plain messages from training/phrasings.txt."""

import random
import re
from collections import defaultdict
from pathlib import Path

from copilot import lexicon
from training.reader.messages import Message, parse, terms_in

FILE = Path(__file__).parents[1] / "phrasings.txt"
_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<(\w+)>")
_JOINTS = (", ", ", ", ", ", ". ", ". ", " and ", ", but ", "; ", " - ", " ")
_RELATIVES = "wife husband mum dad son daughter sister brother grandma girlfriend boyfriend niece nephew"
_SIZES = "6 7 8 8.5 9 10 11 12 14 32 38 42 S M L XL small medium large"
_ORDINALS = "first second third fourth fifth last"


class Composer:
    def __init__(self, messages: list[Message], seed: int) -> None:
        self._chance, self._frames = random.Random(seed), defaultdict[str, list[tuple[str, list[str]]]](list)
        for line in FILE.read_text("utf-8").splitlines():
            if line.startswith("## "):
                group, *acts = line.split()[1:]
            elif line.strip() and not line.startswith("#"):
                # A line with many choices is drawn more often, and so is a bare description.
                self._frames[group] += [(line, acts)] * (2 + line.count("|") // 3) * (1 + 2 * ("<word>" in line))
        self._fillers, self._chat = _fillers(messages), dict[str, str]()

    def message(self) -> Message:
        pick = self._chance.choice
        self._chat = {"current": pick(self._fillers["kind"]), "earlier": pick(self._fillers["kind"])}
        self._chat |= {"held": pick(self._fillers["x"]), "banned": pick(self._fillers["x"])}
        opening = pick(("request", "request", "side", "side", "reply", "reply"))
        parts = [pick(self._frames[opening])]
        if opening != "reply" or (parts[0][1][0] in ("search", "instead", "also") and self._chance.random() < 0.3):
            parts += [
                pick(self._frames["side"]) for _ in range(pick((0, 1, 1, 1, 2) if opening == "request" else (0, 0, 1)))
            ]
        acts = [act for _, named in parts for act in named]
        frames = (
            [frame for frame, _ in self._chance.sample(parts, len(parts))]
            if self._chance.random() < 0.4
            else [frame for frame, _ in parts]
        )
        text = frames[0] + "".join(pick(_JOINTS) + frame for frame in frames[1:])
        before = "" if opening == "request" else self._before(text)
        return parse(f"{before} | {' '.join(['search'] * (opening != 'reply') + acts)} | {self._filled(text)}")

    def _before(self, text: str) -> str:
        forms = {"held": "{}", "banned": "-{}", "earlier": "^{}"}
        held = [
            form.format(self._chat[name])
            for name, form in forms.items()
            if f"<{name}>" in text or self._chance.random() < 0.2
        ]
        return ", ".join([self._chat["current"], *held, *["$50"] * (self._chance.random() < 0.3)])

    def _filled(self, text: str) -> str:
        text = _CHOICE.sub(lambda match: self._chance.choice(match[1].split("|")), text)
        text = " ".join(_SLOT.sub(lambda match: self._slot(match[1]), text).split())
        return (
            re.sub(r"(^|\. )(\[?[a-z])", lambda match: match[0].upper(), text) if self._chance.random() < 0.3 else text
        )

    def _slot(self, name: str) -> str:
        pick = self._chance.choice
        if name == "price":
            return pick(("${}", "${}", "{}", "{} dollars", "£{}", "{} bucks")).format(
                pick((15, 20, 25, 30, 40, 49.99, 50, 75, 100, 200))
            )
        if name == "card":
            described = f"the [{self._slot('x')}](card) " + pick(("one", "pair", f"[{self._chat['current']}](card)"))
            return pick(
                (
                    f"#{self._slot('n')}",
                    f"number {self._slot('n')}",
                    f"the {pick(_ORDINALS.split())} one",
                    described,
                    described,
                )
            )
        return self._chat.get(name) or pick(self._fillers[name])


def _fillers(messages: list[Message]) -> dict[str, list[str]]:
    concepts = lexicon.concepts().values()
    named = {
        attribute: [concept.name for concept in concepts if concept.attribute == attribute]
        for attribute in ("kind", "color", "material", "style", "feature")
    }
    patterns = [phrase for concept in concepts if concept.axis == "pattern" for phrase in concept.listed[:3]]
    searches = (message for message in messages if message.acts[0] == "search")
    wanted = {stretch.text.lower() for message in searches for stretch in message.stretches if stretch.role == "want"}
    kinds = [phrase for concept in concepts if concept.attribute == "kind" for phrase in concept.listed[:2]]
    return named | {
        "kind": kinds,
        "term": [
            phrase
            for concept in concepts
            if concept.attribute not in ("kind", "audience")
            for phrase in (*concept.listed[:3], *concept.said[:2])
        ],
        "word": sorted(text for text in wanted if [term.attribute for term in terms_in(text)] == ["word"]),
        "x": [*named["color"] * 2, *named["material"], *patterns],
        "quality": [*named["style"], *named["feature"]],
        "brand": [name.title() for name in sorted(lexicon.word_list("brands"))],
        "who": _RELATIVES.split(),
        "size": _SIZES.split(),
        "n": list("123456789"),
    }

"""What goes with a thing that the shopper owns or has picked."""

from dataclasses import dataclass, replace

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.lexicon.styling import Piece, guess, listed, looked_up, pairing, places_of, singular
from copilot.records.patch import Look, Patch, Want
from copilot.records.state import Item
from copilot.styling.formality import formalities, formality_of

_METALS = ("gold", "rose gold", "silver")
_PARTNERS = 4


@dataclass(frozen=True)
class Anchor:
    """The thing that the rest is to go with."""

    kind: str | None
    color: str | None
    formality: int
    wearer: str | None
    is_patterned: bool


def anchor_of(index: Index, look: Look) -> Anchor:
    """What the shopper said of it comes before what its listing says."""
    said = {want.attribute: want.value for want in reversed(look.owned)}
    kind, color, names = said.get("kind"), said.get("color"), [want.value for want in look.owned]
    formality = formality_of(kind, (want.value for want in look.owned if want.attribute != "kind"))
    wearer = None
    if (row := index.row_of(look.product or "")) is not None:
        kind = index.kind_name(index.kind_numbers[row]) if index.kind_numbers[row] >= 0 else kind
        color = color or color_of(index, row)
        formality, wearer = float(formalities(index, np.array([row]))[0]), _wearer_of(index, row)
        if (pattern := index.facets.main_values("style", "pattern")[row]) >= 0:
            names.append(index.facets.value_name("style", pattern))
    patterns = {name for name in names if (concept := lexicon.concepts().get(name)) and concept.axis == "pattern"}
    return Anchor(kind, color, round(formality), wearer or looked_up("wearer", kind or ""), bool(patterns - {"solid"}))


def color_of(index: Index, row: int) -> str | None:
    number = index.facets.main_values("color")[row]
    return index.facets.value_name("color", number) if number >= 0 else None


def companions(anchor: Anchor, wearer: str | None) -> list[Piece]:
    side = {"women": "women", "girls": "women", "men": "men", "boys": "men"}.get(wearer or "")
    line = lexicon.ancestry(anchor.kind) if anchor.kind and anchor.kind in lexicon.concepts() else ()
    tables = (pairing().get(f"goes_with_{side}", {}), pairing()["goes_with"])
    kinds = lexicon.entries(next((table[name] for name in line for table in tables if name in table), ""))
    return [Piece((kind, *lexicon.ancestry(kind)[1:-1])) for kind in kinds]


def partners(color: str | None, worn_as: str | None, kind: str) -> tuple[str, ...]:
    """The colours for a kind, best first, beside something of this colour."""
    if not color:
        return ()
    if is_leather(kind):
        # Belts, shoes and bags agree with each other.
        same = worn_as and is_leather(worn_as)
        return lexicon.ancestry(color) if same else lexicon.entries(looked_up("leather", color))
    if kind in lexicon.family("jewelry") | lexicon.family("watches"):
        return (color,) if color in _METALS or worn_as in lexicon.family("jewelry") else (*_METALS[::2], color)
    echoes = kind in lexicon.family("accessories") - lexicon.family("ties") or places_of(kind) == places_of(
        worn_as or ""
    )
    return (color,) * echoes + lexicon.entries(looked_up("colors", color))[:_PARTNERS]


def is_leather(kind: str) -> bool:
    return any(kind in lexicon.family(name) for name in listed("leather_goods"))


def suited_to(anchor: Anchor, kind: str) -> list[Want]:
    names = [*partners(anchor.color, anchor.kind, kind), *["solid"] * anchor.is_patterned]
    if anchor.formality >= 4 and places_of(kind) & {"top", "bottom", "feet", "layer", "belts"}:
        names.append("formal")
    return list(map(guess, names))


def paired(patch: Patch, item: Item, anchor: Anchor) -> Patch:
    """The patch for a named kind, with what would suit the anchor as guesses. `item` is what the patch leads to."""
    kind = next(iter(item.values("kind", firm=True)), "")
    wants = suited_to(anchor, kind) + [guess(name) for name in [anchor.wearer] if name]
    stated = {want.attribute for want in item.wants if not want.guessed} & {"color", "audience"}
    return replace(
        patch,
        add=(*patch.add, *(want for want in wants if want.attribute not in stated)),
        formality=anchor.formality if anchor.kind else item.formality or anchor.formality,
        reason=reason_beside(anchor),
        look=None,
    )


def reason_beside(anchor: Anchor) -> str:
    thing = " ".join(filter(None, [anchor.color, anchor.kind and singular(anchor.kind)]))
    return f"To go with {'the ' * bool(anchor.kind)}{thing}." if thing else ""


def _wearer_of(index: Index, row: int) -> str | None:
    stated = [
        name
        for name in ("babies", "girls", "boys", "kids", "women", "men")
        if index.facets.standing(guess(name))[row] >= Level.LISTED.value
    ]
    return None if stated in ([], ["women", "men"]) else "kids" if stated[:2] == ["girls", "boys"] else stated[0]

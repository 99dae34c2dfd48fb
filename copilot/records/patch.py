"""What one message or click asks for. The reader, the LLM and the page's buttons all produce a Patch."""

from dataclasses import dataclass, field
from typing import Literal

# "quote" is text taken word for word from a listing; "word" is any other word worth searching for.
Attribute = Literal[
    "kind", "audience", "material", "color", "size", "budget", "style", "use", "brand", "feature", "measure", "quote",
    "word",
]  # fmt: skip
Intent = Literal["buying", "browsing"]
Sort = Literal["relevance", "rating", "popularity", "price_low", "price_high"]
Command = Literal["undo", "start_over", "more", "reject"]
# What a question can be about; "other" is the open "anything else?".
Topic = Attribute | Literal["other"]


@dataclass(frozen=True, slots=True)
class Want:
    """One value of an attribute. A soft want ("polyester is fine") ranks products and filters none."""

    attribute: Attribute
    value: str
    soft: bool = False
    # The shopper's own word for it ("stilettos" for heels), which is searched for too.
    said: str = field(default="", compare=False)
    # Insisted on, so it never gives way.
    must: bool = False
    # Inferred rather than stated, or read with doubt. A guess is always soft, and is not among the chips.
    guessed: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.attribute, self.value


@dataclass(frozen=True, slots=True)
class Budget:
    """`low` and `high` are hard limits; `around` is a preference."""

    low: float | None = None
    high: float | None = None
    around: float | None = None


@dataclass(frozen=True, slots=True)
class Look:
    """Items that belong together: an outfit, ideas for a need, or what shares a total."""

    # The name of one of the word lists' situations, if there is one.
    situation: str = ""
    # Its pieces are worn together, so one product is proposed for each.
    outfit: bool = False
    # What it is to go with: a product's id, and what the shopper said of that or of a thing owned.
    product: str | None = None
    owned: tuple[Want, ...] = ()
    # Those of its pieces among the state's items. A patch that asks for a new look has none.
    places: tuple[int, ...] = ()

    @property
    def is_proposed(self) -> bool:
        """The copilot chose its pieces."""
        return bool(self.situation or self.product or self.owned)

    def is_for_the_same(self, other: "Look") -> bool:
        return (self.situation, self.product, self.owned) == (other.situation, other.product, other.owned)


@dataclass(frozen=True, slots=True)
class Patch:
    add: tuple[Want, ...] = ()
    # Added after clearing the earlier wants that conflict with them.
    replace: tuple[Want, ...] = ()
    # Taken out of both the wants and the exclusions.
    remove: tuple[Want, ...] = ()
    exclude: tuple[Want, ...] = ()
    # Replaces the budget; an empty Budget() lifts it.
    budget: Budget | None = None
    # Attributes to empty.
    clear: tuple[Attribute, ...] = ()
    no_preference: tuple[Topic, ...] = ()
    command: Command | None = None
    sort: Sort | None = None
    intent: Intent | None = None
    # Product ids: show more like this one ("" stops that); put this one first; never show these again.
    like: str | None = None
    pin: str | None = None
    dismiss: tuple[str, ...] = ()
    # A new kind of product mends a mistake ("no, I meant a cardigan") rather than starting another search.
    correction: bool = False
    # An earlier preference is withdrawn without being named ("ignore what I said before").
    retract: bool = False
    # A floor on the rating; 0 lifts it.
    least_rating: float | None = None
    # Which item it is for: the one in focus, unless it opens a new one or names the place of another.
    opens: bool = False
    goes_to: int | None = None
    # Why the item is proposed, where the shopper did not name it.
    reason: str = ""
    # The id of a product that the shopper takes.
    choose: str | None = None
    # The same message's patches for further items.
    others: tuple["Patch", ...] = ()
    # A limit on the items together; 0 lifts it.
    total: float | None = None
    # A look to put together, or the one on show if the patch is for the whole of it.
    look: Look | None = None
    # As in an Item; 0 lifts it.
    formality: int | None = None

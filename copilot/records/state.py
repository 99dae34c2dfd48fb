from dataclasses import dataclass, field

from copilot.base.money import DEFAULT_CURRENCY
from copilot.records.patch import Attribute, Budget, Intent, Look, Sort, Topic, Want


@dataclass(frozen=True, slots=True)
class Item:
    """One search: all that the copilot has understood about one thing to buy."""

    wants: tuple[Want, ...] = ()
    exclusions: tuple[Want, ...] = ()
    budget: Budget = field(default_factory=Budget)
    # Taken back by the shopper. Only the agent's policy reads them, to break ties.
    withdrawn: tuple[Want, ...] = ()
    # Topics not to ask about again: answered, or shrugged off.
    settled: tuple[Topic, ...] = ()
    intent: Intent = "browsing"
    sort: Sort = "relevance"
    like: str | None = None
    pin: str | None = None
    dismissed: tuple[str, ...] = ()
    least_rating: float | None = None
    # The id of the product that the shopper took.
    chosen: str | None = None
    # Why it was proposed, where the shopper did not name it.
    reason: str = ""
    # The catalog's, in which its budget and the state's total are stated.
    currency: str = field(default=DEFAULT_CURRENCY, compare=False)
    # From 1 (sport) to 5 (black tie), where it is to suit an occasion or another thing; otherwise 0.
    formality: int = 0

    def values(self, attribute: Attribute, *, firm: bool = False) -> list[str]:
        return [want.value for want in self.wants if want.attribute == attribute and not (firm and want.soft)]


@dataclass(frozen=True, slots=True)
class State:
    """All that the copilot has understood so far."""

    items: tuple[Item, ...] = (Item(),)
    # The place of the item that a follow-up goes to, unless it names another.
    focus: int = 0
    # Who it is for and the occasion, which a new item starts from.
    shared: tuple[Want, ...] = ()
    # A limit on the first products of the look's pieces, together.
    total: float | None = None
    look: Look | None = None

    @property
    def item(self) -> Item:
        return self.items[self.focus]

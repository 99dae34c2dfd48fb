from dataclasses import dataclass, field

from copilot.records.patch import Attribute, Budget, Intent, Sort, Topic, Want


@dataclass(frozen=True, slots=True)
class State:
    """All that the copilot has understood so far."""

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

    def values(self, attribute: Attribute, *, firm: bool = False) -> list[str]:
        return [want.value for want in self.wants if want.attribute == attribute and not (firm and want.soft)]

"""From the prices in a message to a budget in the catalog's currency."""

from copilot.base.money import money
from copilot.records.patch import Budget
from copilot.understanding import currencies
from copilot.understanding.tagger import Tagged


def amount_of(price: Tagged, currency: str) -> float | None:
    amount, code = price.term.value.split()
    return currencies.converted(float(amount), code, currency)


def budget_in(terms: list[Tagged], currency: str) -> Budget | None:
    bounds = {one.role: amount_of(one, currency) for one in terms if one.term.attribute == "price"}
    low, high = bounds.get("min"), bounds.get("max")
    budget = Budget(None if low and high and low > high else low, high, bounds.get("around"))
    return None if budget == Budget() else budget


def conversion_remarks(prices: list[Tagged], currency: str) -> list[str]:
    foreign = [one for one in prices if not one.term.value.endswith(currency)]
    if not foreign:
        return []
    one = foreign[-1]
    amount, code = one.term.value.split()
    if (here := amount_of(one, currency)) is None:
        return [f"Prices here are in {currency}, and I have no rate for {code}, so I haven't set that limit."]
    sums = f"{money(float(amount), code)} to about {money(here, currency)}"
    return [f"I've converted {sums}, at the rate of {currencies.RATES_DATE}."]

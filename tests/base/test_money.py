import pytest

from copilot import Copilot, CopilotError
from copilot.base.money import checked_currency, currencies_in, money


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [
        (39.9, "USD", "$39.90"),
        (1250, "EUR", "€1,250"),
        (5000, "JPY", "¥5,000"),
        (20, "CAD", "CA$20"),
        (19.5, "CHF", "CHF 19.50"),
        (299, "NOK", "299 kr"),
    ],
)
def test_an_amount_is_written_in_its_currency(amount, currency, text):
    assert money(amount, currency) == text


def test_a_code_beats_a_sign():
    assert [currencies_in(text)[:1] for text in ("$5 CAD", "5€", "Rs. 5", "from 5")] == [
        ("CAD",),
        ("EUR",),
        ("INR",),
        (),
    ]
    with pytest.raises(CopilotError, match="“EURO” is not a currency"):
        checked_currency("EURO")


@pytest.mark.parametrize(("code", "sign"), [("JPY", "¥"), ("CHF", "CHF ")])
def test_every_amount_in_a_chat_is_in_the_catalogs_currency(save, code, sign):
    rows = "".join(f"Wool Scarf {number},{1000 * number} {code}\n" for number in range(1, 30))
    chat, texts = Copilot.open(save("Name,Price\n" + rows)).chat(), []
    for message in ("a scarf", "around 4000", "how much is #1?", "what's the price range?", "under 500"):
        reply = chat.say(message)
        texts += [
            reply.message,
            *(each.label for each in (*reply.understood, *reply.turn.answers, *reply.turn.loosenings)),
        ]
    assert {f"up to {sign}500", f"Up to {sign}5,000"} <= set(texts)
    assert "$" not in " ".join(texts)

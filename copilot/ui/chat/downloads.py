from collections.abc import Sequence

from copilot import Copilot, Product
from copilot.base.spreadsheet import to_csv
from copilot.dialogue.comparison import price_label
from copilot.dialogue.offers import is_sold_out, settled_options, shown_products
from copilot.records.saved_chat import SavedChat
from copilot.ui.common.plain import safe_url


def saved_csv(copilot: Copilot, products: Sequence[Product]) -> bytes:
    return to_csv(
        {
            "Product id": product.id,
            "Title": product.title,
            "Brand": product.brand,
            "Price": product.price,
            "Currency": product.currency,
            "Variant": "Sold out" if is_sold_out(product) else settled_options(product),
            "Rating": product.rating,
            "Ratings": product.rating_count,
            "Link": safe_url(product.url),
        }
        | ({"Note": "Invented product"} if copilot.catalog.invented else {})
        for product in products
    )


def transcript(copilot: Copilot, chat: SavedChat) -> str:
    lines = [f"Shopping Copilot, on the catalog “{copilot.catalog.name}”"]
    if copilot.catalog.invented:
        lines.append("Every product here is invented.")
    for turn in chat.turns:
        lines += ["", f"You: {turn.said}", f"Copilot: {turn.message}"]
        products = shown_products(copilot.index, turn) if turn.searched else ()
        lines += [
            f"  {number:>2}. {product.title} ({price_label(product)}) [{product.id}]"
            for number, product in enumerate(products, 1)
        ]
    return "\n".join(lines) + "\n"

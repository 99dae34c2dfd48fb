"""The patches behind an outfit's buttons."""

from copilot.index.catalog_index import Index
from copilot.records.patch import Look, Patch
from copilot.records.turn import Shelf
from copilot.styling.pairing import anchor_of, companions


def swap(shelf: Shelf) -> Patch:
    """Another product for this piece. The other pieces and the total stay."""
    return Patch(goes_to=shelf.item, dismiss=shelf.product_ids[:1])


def wear(shelf: Shelf, product_id: str) -> Patch:
    return Patch(goes_to=shelf.item, pin=product_id, like="")


def leave_out(shelf: Shelf) -> Patch:
    return Patch(goes_to=shelf.item, clear=("kind",))


def complete_the_look(product_id: str) -> Patch:
    return Patch(look=Look(outfit=True, product=product_id))


def can_complete(index: Index, product_id: str) -> bool:
    anchor = anchor_of(index, Look(product=product_id))
    return bool(companions(anchor, anchor.wearer))

"""Where any product stood on a turn of a chat. Saved turns keep only their list, so the search is made again."""

from dataclasses import dataclass, replace

from copilot.engine.core import Chat, Copilot
from copilot.evaluation.records import Standing
from copilot.evaluation.standing import listed, locate, parts_of
from copilot.records.candidates import Candidates
from copilot.records.patch import Patch
from copilot.records.saved_chat import SavedChat
from copilot.records.trace import Scored
from copilot.records.turn import Turn
from copilot.settings import CHAT


@dataclass(frozen=True)
class Contest:
    """A product beside the last one that made the list."""

    product: Scored
    standing: Standing
    last: Scored | None
    last_rank: int


def contest_in_run(turn: Turn, target_id: str, title: str, standing: Standing) -> Contest:
    order, scored = listed(turn), {product.product_id: product for product in turn.trace.top}
    last = next((scored[name] for name in reversed(order) if name in scored and name != target_id), None)
    target = scored.get(target_id, Scored(target_id, title, standing.parts))
    return Contest(target, standing, last, order.index(last.product_id) + 1 if last else 0)


def why_not(copilot: Copilot, chat: SavedChat, number: int, product_id: str) -> Contest:
    index, turns = copilot.index, chat.turns[:number]
    turns = turns[: search_behind(turns)]
    turn, (row,) = turns[-1], index.rows_of([product_id])
    ranked = _search_again(copilot, chat.tags, turns, row) if turn.searched else None

    def scored(row: int) -> Scored:
        return Scored(index.ids[row], index.product(row).title, parts_of(row, ranked) if ranked else {})

    order = listed(turn)
    rivals = [other for other in index.rows_of(order) if other != row]
    # With several items on show, the last of its own item's.
    rivals = [other for other in rivals if ranked and other in ranked.rows] or rivals
    last = scored(rivals[-1]) if rivals else None
    standing = locate(product_id, index.row_of, turn, ranked)
    return Contest(scored(row), standing, last, order.index(last.product_id) + 1 if last else 0)


def search_behind(turns: tuple[Turn, ...] | list[Turn]) -> int:
    """The number of the turn that made the last turn's list, which thanks or an undo only shows again."""
    shown = turns[-1].product_ids
    made = (number for number, turn in enumerate(turns, 1) if shown and turn.searched and turn.product_ids == shown)
    return max(made, default=len(turns))


def _search_again(copilot: Copilot, tags: tuple[str, ...], turns: tuple[Turn, ...], row: int) -> Candidates | None:
    """Of several items, the search that the product came closest to passing."""

    def search(earlier: tuple[Turn, ...], patch: Patch) -> Candidates | None:
        chat = Chat(copilot, {"preference_tags": tags}, replace(CHAT, llm=False), earlier)
        return chat.apply(patch, turn.said).candidates

    def distance(ranked: Candidates) -> tuple[bool, int]:
        kinds = copilot.index.kind_numbers
        return kinds[row] not in kinds[ranked.rows], sum(not passes[row] for passes in ranked.passes.values())

    turn = turns[-1]
    others = [search(turns, Patch(goes_to=shelf.item)) for shelf in turn.shelves if shelf.item != turn.state.focus]
    searches = [ranked for ranked in (search(turns[:-1], turn.patch), *others) if ranked is not None]
    return min(searches, key=distance, default=None)

"""A corrected reading as a line of training/labelling.md's format."""

import re
from collections.abc import Iterable
from dataclasses import replace

from copilot.evaluation.review.reports import Report, Term
from copilot.records.span import Role, Span
from copilot.records.turn import Turn
from copilot.understanding.network import ACTS, EXTRAS

_HEADER = "# Visitors' own messages, model-labelled and then corrected by them. Read each before fitting on it."
# A chip's attribute, where its span has another.
_SPAN_ATTRIBUTES = {"budget": "price", "total": "price"}
_WANTED_AS: dict[str, Role] = {"size": "size", "rating": "stars", "total": "total"}
_BOUNDS: dict[str, Role] = {"up": "max", "from": "min", "around": "around"}


def training_file(reports: Iterable[Report]) -> bytes:
    return "".join(
        f"{line}\n" for line in dict.fromkeys([_HEADER, *filter(None, map(training_line, reports))])
    ).encode()


def training_line(report: Report) -> str | None:
    """None unless the correction changes how some words of the marked message are labelled."""
    *earlier, turn = report.turns
    if turn.clicked or not turn.trace.acts:
        return None
    read = [span for span in turn.trace.spans if span.attribute not in ("pointer", "id", "quote", "age")]
    held = {want.key for last in earlier[-1:] for want in (*last.item.wants, *last.item.exclusions)}
    spans = read
    for term in report.correction.changes:
        spans = _corrected(spans, term, turn.said, (term.attribute, term.value) in held)
    if spans == read:
        return None
    acts = _acts(turn, asks=any(term.meant != "absent" for term in report.correction.changes))
    return f"{_before(earlier)} | {acts} | {_marked(turn.said, spans)}"


def _corrected(spans: list[Span], term: Term, said: str, was_held: bool) -> list[Span]:
    role = _role(term, was_held)
    if own := [span for span in spans if _is_of(span, term, said)]:
        return [replace(span, role=role) if span in own else span for span in spans]
    names = [rf"{re.escape(name.removesuffix('s'))}(?:e?s)?" for name in (term.name, term.value) if name]
    if term.attribute in _SPAN_ATTRIBUTES:
        names = [rf"[$£€₹]?{figure}" for figure in re.findall(r"\d+", term.value)]
    if not names or not (found := re.search(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)", said, re.IGNORECASE)):
        return spans
    apart = [span for span in spans if span.end <= found.start() or span.start >= found.end()]
    item = max((span.item for span in spans if span.start <= found.start()), default=0)
    return [*apart, Span(*found.span(), term.attribute, term.value, role, item)]


def _is_of(span: Span, term: Term, said: str) -> bool:
    if term.attribute in _SPAN_ATTRIBUTES:
        figures = re.findall(r"\d+", said[span.start : span.end].replace(",", ""))[:1]
        return span.attribute == "price" and bool({*figures} & {*re.findall(r"\d+", term.value.replace(",", ""))})
    return span.value == term.value or said[span.start : span.end].lower() == term.name.lower()


def _role(term: Term, was_held: bool) -> Role:
    if term.meant == "absent":
        return "drop" if was_held else "mention"
    if term.meant == "excluded":
        return "avoid"
    return (
        _BOUNDS.get(term.value.split()[0], "max")
        if term.attribute == "budget"
        else _WANTED_AS.get(term.attribute, "want")
    )


def _acts(turn: Turn, asks: bool) -> str:
    chances = turn.trace.acts
    main = "search" if asks and not turn.searched else max(ACTS, key=lambda act: chances.get(act, 0))
    return " ".join([main, *(extra for extra in EXTRAS if chances.get(extra, 0) >= 0.5)])


def _before(earlier: list[Turn]) -> str:
    if not earlier:
        return ""
    last, item = earlier[-1], earlier[-1].item
    wants = sorted((want for want in item.wants if not want.guessed), key=lambda want: want.attribute != "kind")
    entries = [
        *(want.value for want in wants if want.attribute != "quote"),
        *(f"-{want.value}" for want in item.exclusions),
        *([f"${limit:g}"] if (limit := item.budget.high or item.budget.around or item.budget.low) else []),
        *(f"^{kind}" for other in last.state.items if other is not item for kind in other.values("kind")[:1]),
        *([f"?{last.asked}"] if last.asked else []),
    ]
    return ", ".join(" ".join(re.sub("[,|#]", " ", entry).split()) for entry in entries)


def _marked(said: str, spans: list[Span]) -> str:
    # Square brackets are the format's own. The swap keeps every span's place.
    text, pieces, done = said.translate(str.maketrans("[]", "()")), [], 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.start >= done and span.role != "none":
            role = _WANTED_AS.get(span.attribute, "want") if span.role == "want" else span.role
            item = f" {min(span.item + 1, 6)}" if span.item else ""
            pieces += [text[done : span.start], f"[{text[span.start : span.end]}]({role}{item})"]
            done = span.end
    return " ".join("".join([*pieces, text[done:]]).split())

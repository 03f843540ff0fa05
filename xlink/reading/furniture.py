"""The lines that belong to the pages and not to the text: headers, footers and contents."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Postfix, Prefix
from rapidfuzz.fuzz import partial_ratio, ratio

Pages = Sequence[Sequence[str]]
Place = tuple[int, int]  # page and line

_EDGE = 6  # lines at the top, and at the foot
_NEIGHBOURS = 4  # pages on each side: a header may change with the chapter
_LONG = 40  # letters. A shorter line that differs a little is a form with another name in it
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(
    r"\W*(?:page |[A-Z]-)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*", re.I
)
_MAIL_HEADER = re.compile(r"(?:from|to|cc):", re.I)  # printed mail repeats them, page after page
_CONTENTS = re.compile(
    r"(?:table ?of ?)?contents(?: ?[-–:(].{0,30})?|inhalt(?:sverzeichnis)?|sommaire"
    r"|table des matières|[ií]ndice|содержание",
    re.I,
)
_ENTRY = re.compile(r"(?:[.·…] ?){5}|\s(?:\d{1,4}|[ivx]{1,5})$")
_ENTRY_LINES = 4  # the most that one entry takes


def furniture(pages: Pages) -> set[Place]:
    running = {*_running(pages, at_top=True), *_running(pages, at_top=False)}
    return running | set(_contents(pages, running))


def _running(pages: Pages, at_top: bool) -> Iterator[Place]:
    places = [range(len(page))[:: 1 if at_top else -1][:_EDGE] for page in pages]
    edges = [
        [_NOT_LETTERS.sub("", page[line][:300]).lower() for line in lines]
        for page, lines in zip(pages, places, strict=True)
    ]
    for number, (edge, lines) in enumerate(zip(edges, places, strict=True)):
        near = edges[max(0, number - _NEIGHBOURS) : number] + edges[number + 1 :][:_NEIGHBOURS]
        depth = 0
        while depth < len(edge):
            if _MAIL_HEADER.match(pages[number][lines[depth]]):
                break
            if depth == 0 and near and _PAGE_NUMBER.fullmatch(pages[number][lines[0]][:40]):
                taken = 1
            elif not (taken := _recurring(edge[depth:], near, at_top)):
                break
            yield from ((number, line) for line in lines[depth : depth + taken])
            depth += taken


def _recurring(lines: list[str], near: list[list[str]], at_top: bool) -> int:
    """How many of the first lines make one that recurs: OCR often breaks a header up."""
    needed = max(2, len(near) * 0.3) if len(near) > 1 else 1

    def score(some: list[str]) -> float:
        text = "".join(some if at_top else some[::-1])
        scores = [max((_likeness(text, other) for other in edge), default=0) for edge in near]
        return sum(scores) if sum(map(bool, scores)) >= needed else 0

    count = max(range(1, len(lines) + 1), key=lambda count: score(lines[:count]))
    # The first line must add to the likeness, and not merely fail to spoil it.
    return count if score(lines[:count]) > score(lines[1:count]) else 0


def _likeness(one: str, other: str) -> float:
    """Zero unless they are the same, or differ as two readings by OCR do: a little, all along."""
    if one == other:
        return 100 * (len(one) > 2)
    if abs(len(one) - len(other)) > len(other) / 3:
        return 0
    if min(len(one), len(other)) < _LONG or (score := ratio(one, other)) < 62:
        return 0
    head, tail = Prefix.similarity(one, other), Postfix.similarity(one, other)
    middles = [text[head : len(text) - tail] for text in (one, other)]
    if max(map(len, middles)) > 3 and ratio(*middles) < 55:
        return 0  # the same but for one stretch, which is a blank that was filled in
    starts = [*range(0, len(one) - 14, 7), len(one) - 14]
    return score * all(partial_ratio(one[start : start + 14], other) >= 45 for start in starts)


def _contents(pages: Pages, running: set[Place]) -> Iterator[Place]:
    """From the heading to the last entry. Without the heading, it may be a list of people."""
    waiting: list[Place] | None = None
    entries = 0
    for number, page in enumerate(pages):
        for line, text in enumerate(page):
            if (number, line) in running:
                continue
            if _CONTENTS.fullmatch(text):
                waiting, entries = [(number, line)], 0
            elif waiting is not None:
                waiting.append((number, line))
                if _ENTRY.search(text[-300:]):
                    entries += 1
                    if entries >= 3:
                        yield from waiting
                        waiting = []
                elif len(waiting) >= (_ENTRY_LINES if entries >= 3 else 3 * _ENTRY_LINES):
                    waiting = None

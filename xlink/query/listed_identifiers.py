"""Screening by a list's identifiers, which find an entry under whatever name it goes by."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlink.annotating.identifiers.finding import DOMAIN, identifiers, identifiers_of
from xlink.annotating.seeking.screening import finding
from xlink.model.records import Document, Known, Span
from xlink.model.results import Finding, Match, Quote
from xlink.model.wording import file_name

# With no label before it, a shorter number would be the listed one too often by chance.
_BARE_NUMBER = re.compile(r"(?<![\w.,])[A-Z]{0,3}\d(?:[./-]?\d){8,}(?![\w]|[.,]\d)")
_SHORTEST = 6
_MOST_ENTRIES = 5  # a value that more entries have, such as a registrar's site, tells none apart


class ListedIdentifiers:
    def __init__(self, entries: Sequence[Known]) -> None:
        owners = defaultdict(set)
        for number, known in enumerate(entries):
            for value in _values(known):
                owners[value].add(number)
        self._owners = {value: own for value, own in owners.items() if len(own) <= _MOST_ENTRIES}
        self._found: defaultdict[int, list[tuple[str, Finding, str]]] = defaultdict(list)

    def look_in(self, document: Document) -> None:
        for span, value in dict(_spans(document)).items() if self._owners else ():
            for number in self._owners.get(value, ()):
                self._found[number].append((value, finding(document, span), document.source))

    def added_to(self, number: int, match: Match) -> Match:
        """With its name in the same document, an identifier settles it. Alone, it raises it."""
        if not (found := self._found.get(number)):
            return match
        named = {passage.document for passage in match.passages}
        _, first, source = min(found, key=lambda one: one[1].document not in named)
        values = tuple(dict.fromkeys(value for value, _, _ in found))
        passages = {(p.document, p.text): p for p in (*match.passages, *(f for _, f, _ in found))}
        match = replace(match, identifiers=values, passages=tuple(passages.values()))
        said = f"The documents have its {', '.join(values[:3])}"
        if match.verdict == "none":
            quote = Quote(first.document, first.text, first.page, first.ocr)
            reason = f"{said}, but not with a name that fits."
            return replace(
                match, verdict="unsure", reason=reason, quote=quote, source=file_name(source)
            )
        best = match.candidates[0] if match.candidates else None
        if match.verdict == "unsure" and best and best.closest.id == first.document:
            reason = f"{said}, in a document that has its name too."
            return replace(match, verdict="match", entity=best.entity.id, reason=reason)
        return replace(match, reason=f"{match.reason} {said}.")


def _values(known: Known) -> Iterator[str]:
    # A site in a description is as likely to be the list's own source.
    for span, kind, value in identifiers(known.description):
        if kind != DOMAIN or re.search(r"(?i)site\W+(?:https?://)?$", known.description[: span[0]]):
            yield value
    for written in known.identifiers:
        found = identifiers(written) or identifiers(f"Tel. {written}")
        yield from (one.value for one in found)
        if len(compact := _compact(written)) >= _SHORTEST:
            yield compact


def _spans(document: Document) -> Iterator[tuple[Span, str]]:
    yield from ((m.span(), _compact(m[0])) for m in _BARE_NUMBER.finditer(document.text))
    yield from ((one.span, one.value) for one in identifiers_of(document))


def _compact(written: str) -> str:
    return re.sub(r"\W", "", written).upper()

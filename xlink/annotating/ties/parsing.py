"""Parsing. The parser does far better with one familiar word in the place of each name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from xlink.annotating.chaining.chains import ORG, PERSON
from xlink.annotating.models import spacy_models
from xlink.annotating.ties.statement import Slot
from xlink.annotating.ties.syntax import Parse
from xlink.model.records import Span

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

PARSER = "en_core_web_sm"
_STAND_INS = {
    PERSON: ("Johnson", "Mary", "Robert", "Williams", "David"),
    ORG: ("Microsoft", "Boeing", "Sony", "Chrysler", "Exxon"),
}
_ELSEWHERE = ("Chicago", "France", "London", "Canada", "Texas")
_CLUTTER = re.compile(
    r"^[^()]{0,40}\)|\([^()]*\)|\[[^][]*\]|^[\W\d]+|[\"“”`>…]|''|\.{3,}|\S{60,}|[\ud800-\udfff\x00]"
)
_TAIL = re.compile(  # what belongs to a name, though its mention ends before
    r"\.(?=,|\s[a-z])|\s(?:I(?=[,.]| and| of| in)|[IVX]{2,4}\b)|,?\s(?:Jr|Sr|Inc)\b\.?"
)
# The lines of a signature are read as "Ann Berg, Treasurer, Acme".
_SHORT_LINE, _BREAK = re.compile(r"(?m)^((?!.*\b[a-z]{4})[^\n,]{2,44})\n(?=[ \t]*[A-Z])"), "\0"
_JOINED = re.compile(r"(?<=[\w'’])(?:--+|[/—–])(?=\w)")


def parses(text: str, names: Mapping[Span, Sequence[Slot]]) -> Iterator[Parse]:
    """Of each sentence, given with the names in it."""
    if not names:
        return
    if len(_parser().vocab) > 2 * spacy_models.MOST_WORDS:
        _parser.cache_clear()
    masked = [_Masked(text, span, own) for span, own in names.items()]
    docs = _parser().pipe((one.text for one in masked), batch_size=64)
    yield from map(_Masked.parse, masked, docs)


@cache
def _parser() -> "Language":
    """To it, "co-founder" is one word."""
    nlp = spacy_models.load(PARSER, "syntax")
    nlp.tokenizer.infix_finditer = None  # type: ignore[union-attr]
    return nlp


class _Masked:
    """A sentence as the parser is to see it."""

    def __init__(self, text: str, span: Span, names: Sequence[Slot]) -> None:
        self._span, self._plain = span, _uncluttered(text, span, names)
        # By where a stand-in starts: its slot, and where it ends here and in the sentence.
        self._stand_ins: dict[int, tuple[Slot, int, int]] = {}
        shown, done, chains = "", 0, list(dict.fromkeys(slot.chain for slot in names))
        for slot in names:
            start, end = (edge - span[0] for edge in slot.span)
            if start >= done and self._plain[start:end].strip():
                shown = _tidied(shown + self._plain[done:start] + "x")[:-1]
                word = _STAND_INS.get(slot.type, _ELSEWHERE)[chains.index(slot.chain) % 5]
                done = tail.end() if (tail := _TAIL.match(self._plain, end)) else end
                self._stand_ins[len(shown)] = slot, len(shown + word), done
                shown += word
        self.text = _tidied(shown + self._plain[done:])

    def parse(self, doc: "Doc") -> Parse:
        parse, place = Parse(self._span, doc), 0
        for token in doc:
            while self._plain[place : place + 1].isspace():
                place += 1
            parse.offsets.append(self._span[0] + place)
            end = token.idx + len(token)
            if held := [start for start in self._stand_ins if token.idx <= start < end]:
                slot, shown_end, own_end = self._stand_ins[held[-1]]
                place = own_end + end - shown_end
                parse.masks.add(token.i)
                if held == [token.idx] and token.is_alpha:
                    parse.slots[token.i] = slot
            elif self._plain.replace(_BREAK, ",").startswith(token.text, place):
                place += len(token)
        return parse


def _uncluttered(text: str, span: Span, names: Sequence[Slot]) -> str:
    """With spaces for marks, and for brackets that cannot hold a tie of their own."""

    def blank(match: re.Match[str]) -> str:
        inside = {n.type for n in names if match.start() < n.span[0] - span[0] < match.end()}
        return match[0] if inside >= {PERSON, ORG} and match[0][0] == "(" else " " * len(match[0])

    return _SHORT_LINE.sub(rf"\1{_BREAK}", _CLUTTER.sub(blank, text[slice(*span)]))


def _tidied(text: str) -> str:
    spaced = re.sub(r"\s+", " ", _JOINED.sub(r" \g<0> ", text).replace(_BREAK, ", "))
    return re.sub(r" (?=[,.;]|['’]s\b)", "", spaced).lstrip()

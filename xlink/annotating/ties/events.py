"""The dated events of a sentence: each date, with those who take part in its clause."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from xlink.annotating.text.passages import Passages
from xlink.annotating.ties.nouns import is_post
from xlink.annotating.ties.statement import Claim, quoted
from xlink.annotating.ties.syntax import WORDS, Parse, children, unstated, verb_of
from xlink.dates import Dated, dates_in, dates_in_figures, days_before, order_in
from xlink.model.dossier import EVENT, Basis
from xlink.model.records import Span, once_per_document

if TYPE_CHECKING:
    from spacy.tokens import Token

_YEAR_REACH = 1000  # characters back, within which a full date lends its year
_DAMAGED_YEAR = re.compile(r" ?,\s*[12l] ?[09O]")  # OCR's "May 4, 20 l 8"
_WHEN = ("on", "in", "from", "between", "during")
_PART_OF_A_PERIOD = re.compile(
    r"morning|afternoon|evening|night|day|end|spring|summer|fall|autumn|winter|\w+day"
)
_TO_A_PARTY = ("with", "to", "in", "at", "by", "from")
_SCENES = ("at", "during", "in", "late", "early")
_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "dative")
_TOPICS = ("about", "regarding", "concerning", "like", "than", "after", "before", "without", "of")
_order = once_per_document(lambda document: order_in(document.text))


def dates(passages: Passages, sentence: Span) -> list[tuple[Dated, Basis]]:
    document, written = passages.document, passages.written_on(sentence[0])
    figures = dates_in_figures(document.text, sentence, lambda: _order(document))
    found: list[tuple[Dated, Basis]]
    found = [(dated, "sentence") for dated in (*dates_in(document.text, sentence), *figures)]
    if len(written) == len("1996-01-14") and not found:
        found = [(dated, "relative") for dated in days_before(document.text, sentence, written)]
    return found


def events(passages: Passages, sentence: Span, parse: Parse) -> Iterator[Claim]:
    for dated, basis in dates(passages, parse.span) if parse.slots else ():
        start, end = dated.span
        words = [token for token in parse.doc if start <= parse.offsets[token.i] < end]
        # April in April Jones is no date.
        verb = _deed(parse, words, basis) if words and words[0].i not in parse.masks else None
        if verb is None or unstated(verb) not in ("", "planned"):
            continue
        if day := dated.iso(dated.year or _year(passages, dated, verb)):
            slots = (parse.slots[token.i] for token in reversed(_parties(parse, verb)))
            for slot in {slot.chain: slot for slot in slots}.values():
                span, marked = quoted(sentence, slot)
                claim = Claim(EVENT, basis, slot.chain, slot.chain, span, (*marked, dated.span))
                yield claim._replace(since=day, year_inferred=not dated.year)


def _deed(parse: Parse, date: list["Token"], basis: Basis) -> "Token | None":
    """The verb that the date belongs to. "The 3 May meeting" dates a thing, and no clause."""
    word = min(date, key=lambda token: len(list(token.ancestors)))
    above = word.head.head if word.head.lower_ == "of" else word.head
    if is_part := _PART_OF_A_PERIOD.fullmatch(above.lower_):
        word = above
    if word.dep_ == "pobj" and word.head.lower_ in _WHEN:
        word = word.head
    elif word.dep_ != "npadvmod" or not (is_part or basis == "relative"):
        return None
    verb = verb_of(word)
    if verb is None or (verb.dep_ == "ROOT" and not children(verb, "nsubj", "nsubjpass")):
        return None  # a heading or a stamp: "Forwarded by Ann on 3 May"
    between = list(takewhile(lambda token: token != verb, word.ancestors))
    # The parser may hang the date of "met Ann in Leeds on 3 May" on either name.
    is_misplaced = all(parse.is_name(t) or t.lower_ in _TO_A_PARTY for t in between)
    # "At a dinner on 3 May, Ann said..."
    sets_the_scene = between and between[-1].i < verb.i and between[-1].lower_ in _SCENES
    return verb if is_misplaced or (sets_the_scene and len(between) < 4) else None


def _parties(parse: Parse, verb: "Token") -> list["Token"]:
    """Its subjects, its objects and their owners, and whom a preposition adds: "to Ann"."""
    found, due = parse.subjects(verb), children(verb, *_ARGUMENTS)
    for holder in (verb, *children(verb, "dobj")):
        links = (t for t in children(holder, "prep", "agent", "dative") if t.lower_ not in _TOPICS)
        due += (item for link in links for item in children(link, "pobj"))
    for token in due:
        due += children(token, "conj", "appos") if token.pos_ not in ("VERB", "AUX") else []
        # What her board does, or what befalls her lawyer, is no event of Ann's.
        is_thing = not is_post(token) and token.lemma_ not in WORDS["kin"] | WORDS["people"]
        found += parse.named(token) + children(token, "poss") * (is_thing and token.dep_ != "nsubj")
    return [token for token in found if token.i in parse.slots and token.lower_ != "it"]


def _year(passages: Passages, dated: Dated, verb: "Token") -> int | None:
    """Of a date without one: by the story so far, or by the day of writing and the tense."""
    text, start, month = passages.document.text, dated.span[0], dated.month or 0
    if _DAMAGED_YEAR.match(text, dated.span[1]):
        return None
    before = dates_in(text, (max(0, start - _YEAR_REACH), start))
    # One in brackets dates a citation or a life, not what is told next.
    told = [d for d in before if d.year and not text.startswith(")", d.span[1])]
    years = {_next_to(d.year or 0, d.month, month, 2, 6) for d in told}
    if len(written := passages.written_on(start)) >= len("1996-01"):
        tense = [*children(verb, "aux", "auxpass"), verb][0].tag_
        back, ahead = {"VBD": (11, 0), "MD": (1, 10)}.get(tense, (2, 2))
        years.add(_next_to(int(written[:4]), int(written[5:7]), month, back, ahead))
    return years.pop() if len(years) == 1 else None


def _next_to(year: int, near: int | None, month: int, back: int, ahead: int) -> int | None:
    """The year that puts `month` within so many months of the month `near`."""
    fitting = (y for y in (-1, 0, 1) if -back <= 12 * y + month - (near or month) <= ahead)
    return next((year + shift for shift in fitting), None)

"""Where a document names an organisation, place or other thing, found without a model."""

import re
from collections.abc import Iterable, Iterator

from xlink.annotating.chaining.chains import Chain, thing_chain
from xlink.annotating.chaining.local_names import local_names
from xlink.annotating.text.sentences import PARAGRAPH_BREAK, Sentences, squeeze
from xlink.model.records import Document, Span
from xlink.names.frequency import zipf
from xlink.names.people import POSSESSIVE, WORD, key_of
from xlink.names.things import (
    acronyms,
    has_legal_form,
    is_acronym,
    singular_words,
    telling_words,
    thing_key,
    thing_likeness,
)
from xlink.names.vocabulary import LEGAL_FORMS, LINKING_WORDS, ORGANISATION_WORDS, STOP_WORDS

_TOKEN = re.compile(rf"(?:[^\W\d_]\.){{2,}}|\w{{1,3}}&\w{{1,3}}\b|{WORD.pattern}(?:['’]s\b)?|&")
_LEGAL_FORM = re.compile(r",?\s{1,3}(?:(?:&|and)\s)?((?:[A-Za-z]\.){2,4}|[A-Z][A-Za-z]+|plc)")
# "II, Inc" or "de Mexico SA", after which a name is another firm's.
_QUALIFIER = re.compile(r" (?:de )?\(?[A-Z][a-zA-Z]*\)?(?=,? ([A-Z][A-Za-z.]+))")


def thing_chains(
    document: Document, names: list[str], type: str, sighted: Iterable[Span] = ()
) -> list[Chain]:
    """A chain for each thing in the document that goes by one of `names`, or a variant of it."""
    text = document.text
    tokens = list(_TOKEN.finditer(text))
    exact = {span for name in names for span in _spans(text, tokens, name)}
    spans = _longest_first(exact | set(sighted))
    found = local_names([(squeeze(text[start:end]), type, (start, end)) for start, end in spans])
    wanted = [local for local in found if any(_stands_for(local.name, name) for name in names)]
    sentences = Sentences(text)
    return [thing_chain(sentences, type, local.name, local.spans, []) for local in wanted]


def _stands_for(written: str, name: str) -> bool:
    """A first word alone ("Ford") counts only in a document that also has the whole name."""
    shorter = len(telling_words(written)) < len(telling_words(name)) and not is_acronym(written)
    return bool(thing_likeness(written, name)) and not (
        shorter and thing_key(written) != thing_key(name)
    )


def _spans(text: str, tokens: list[re.Match[str]], name: str) -> Iterator[Span]:
    whole, first = thing_key(name), singular_words(name)[0]
    initials = acronyms(name) | ({first} if is_acronym(name) else set())
    keys = [_key(token[0]) for token in tokens]
    for place, token in enumerate(tokens):
        if is_acronym(bare := re.sub("['’]s$", "", token[0])) and key_of(bare) in initials:
            yield token.start(), token.start() + len(bare)
            yield from _spelled_out(text, tokens, keys, key_of(bare), place)
        elif is_acronym(name) and len(whole) < 5:
            continue  # "US" is not "us"
        elif whole.startswith(keys[place][:1]) and (
            end := _end_of(text, tokens, keys, place, whole)
        ):
            if not token[0].islower() or zipf(whole) < 3.5:
                yield token.start(), with_legal_form(text, end)
        elif keys[place] == first and token[0][0].isupper() and zipf(first) < 5:
            goes_on = re.match(r"\s[A-Z]", text[token.end() : token.end() + 2])
            yield from [] if goes_on else [(token.start(), token.start() + len(bare))]


def _key(token: str) -> str:
    return "and" if token == "&" else thing_key(token) if token.lower() != "the" else "the"


def _end_of(
    text: str, tokens: list[re.Match[str]], keys: list[str], place: int, whole: str
) -> int | None:
    """Where the name ends, if it starts at this token."""
    so_far = ""
    for last in range(place, len(tokens)):
        gap = text[tokens[last - 1].end() : tokens[last].start()] if last > place else ""
        if gap.strip(" \t\r\n.,-/") or PARAGRAPH_BREAK.search(gap.replace("\n  ", "\n")):
            return None
        so_far += keys[last]
        possessive = POSSESSIVE.search(tokens[last][0])
        if so_far == whole or (possessive and so_far == f"{whole}s"):
            return tokens[last].end() - 2 * bool(possessive)
        if not whole.startswith(so_far):
            return None
    return None


def with_legal_form(text: str, end: int) -> int:
    """Where a name ends, given where the part that was looked for does."""
    while (form := _LEGAL_FORM.match(text, end)) and not PARAGRAPH_BREAK.search(form[0]):
        key = key_of(form[1])
        if key not in LEGAL_FORMS and (key not in ORGANISATION_WORDS or form[0][0] == ","):
            break
        end = form.end()
    further = _QUALIFIER.match(text, end)
    if (
        further
        and key_of(further[1]) in LEGAL_FORMS
        and not has_legal_form(text[max(0, end - 30) : end])
    ):
        return with_legal_form(text, further.end())
    return end


def _spelled_out(
    text: str, tokens: list[re.Match[str]], keys: list[str], short: str, place: int
) -> Iterator[Span]:
    """The names, in the text before an acronym, that it could stand for."""
    for start in range(max(0, place - 150), place):
        if (
            keys[start][:1] != short[0]
            or not tokens[start][0][0].isupper()
            or keys[start] in STOP_WORDS
        ):
            continue
        for last in range(start + 1, min(start + 2 * len(short), place)):
            word, gap = tokens[last][0], text[tokens[last - 1].end() : tokens[last].start()]
            if gap.strip() or not (word[0].isupper() or word in LINKING_WORDS or word == "&"):
                break
            end = tokens[last].end()
            written = text[tokens[start].start() : end]
            if word[0].isupper() and short in acronyms(written) and thing_key(written) != short:
                yield (
                    tokens[start].start(),
                    end if has_legal_form(written) else with_legal_form(text, end),
                )


def _longest_first(spans: set[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept

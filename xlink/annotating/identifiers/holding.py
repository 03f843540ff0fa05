"""Whose an identifier is. It goes to a name only where the text puts the two together."""

import re
from bisect import bisect_right
from typing import NamedTuple

from xlink.annotating.chaining.chains import PLACE, Chain
from xlink.annotating.identifiers.finding import (
    ACCOUNT,
    DOMAIN,
    EMAIL,
    PHONE,
    PHONE_WORD,
    REGISTER,
    Identifier,
    identifiers_of,
)
from xlink.folding import words
from xlink.model.records import Document, PartKind, Span
from xlink.names.vocabulary import GENERIC_NOUNS, ORGANISATION_WORDS

_REACH = 300  # characters from the name
_LABEL = (
    rf"(?:(?!(?i:call|ring)){PHONE_WORD}|{REGISTER}"  # whoever rings a number does not have it
    r"|\b(?i:e-?mail|address|account|a/c|iban|bank|number|no|nr|details"
    r"|web|website|site|https?|direct|line|home|office|work|private|own|konto|conta|сч[её]т)\b)"
)
_JOINT = r"\b(?i:is|was|are|has|on|at|or|and|whose|the|can be reached|reachable)\b|['’]s\b"
_MARKS = r"[\s,:;()<>\[\]|#№/–—\0-]|\.(?!\s+[A-Z][a-z])"  # \0 stands for an earlier identifier
# "Ann Berg on ...", "Acme Ltd (company number ...", "the account of Acme is ..."
_ADJOINING = re.compile(rf"(?:{_LABEL}|{_JOINT}|{_MARKS})*+")
# "Acme asks to be paid into its account ...", with no other name in between.
_POSSESSED = re.compile(rf"[ \n,a-z]*?\b(its|his|her)\s(?:{_LABEL}|{_JOINT}|{_MARKS})*+")
# Words that may bring in somebody else whom the pronoun could mean.
_OTHER_PEOPLE = frozenset({"a", "an", "the", "this", "that", "him", "somebody", "someone"})
_OTHER_BODIES = GENERIC_NOUNS | ORGANISATION_WORDS | {"supplier", "buyer", "seller", "client"}
_NEXT_ROW = re.compile(r"\n\s*\n|(?<![^\W\d])(?<![:,])\s*\n\W*\Z")
_AS_EMPLOYER = re.compile(r"[A-Z][a-z]+(?:,| of| at)\s\Z")  # Ann Berg of Acme, on 555...
_AS_OBJECT = re.compile(r"(\w+)\s(of|about|against|for|to|with|by|from|on|at|in)\s\Z")
_VERB = re.compile(r"\b(?:is|was|are|has|can)\b")
_AS_THE_BANK = re.compile(r"(?i)\b(?:at|with|via|bank:?)\s+\Z")


class Holding(NamedTuple):
    identifier: Identifier
    name: Span  # the mention that it is given to


def holdings(document: Document, chain: Chain) -> list[Holding]:
    if chain.type == PLACE or not (every := identifiers_of(document)):
        return []
    # A header's addresses are its people's already, and a signature's numbers are the signer's.
    theirs: tuple[PartKind, ...] = ("envelope",) if chain.person else ("envelope", "signature")
    apart = [part for kind in theirs for part in document.parts_of(kind)]
    found = []
    for mention in chain.mentions:
        if any(part.start <= mention[0] < part.end for part in apart):
            continue
        signature = _signature_of(document, chain, mention)
        first = bisect_right(every, mention[1] - 1, key=lambda one: one.span[0])
        between, done = "", mention[1]
        for one in every[first : first + 10]:
            between, done = between + document.text[done : one.span[0]], one.span[1]
            is_signed = signature and one.span[1] <= signature[1] and one.kind != DOMAIN
            is_given = is_signed or _is_given(document.text, chain, mention, between, one)
            is_address = one.kind in (EMAIL, DOMAIN)
            if is_given and (not is_address or _is_own_address(chain, between, one.value)):
                found.append(Holding(one, mention))
            between += "\0"
    return list({holding.identifier: holding for holding in found}.values())


def _is_given(text: str, chain: Chain, mention: Span, between: str, one: Identifier) -> bool:
    start = mention[0]
    is_bank = _AS_THE_BANK.search(text, max(0, start - 12), start) or "Bank" in chain.name
    if len(between) > _REACH or _NEXT_ROW.search(between) or (one.kind == ACCOUNT and is_bank):
        return False
    if (
        one.kind == PHONE
        and not chain.person
        and _AS_EMPLOYER.search(text, max(0, start - 30), start)
    ):
        return False
    if possessed := _POSSESSED.fullmatch(between):
        others = _OTHER_PEOPLE if chain.person else _OTHER_BODIES
        is_alone = others.isdisjoint(words(between[: possessed.start(1)]))
        is_subject = re.search(r"(?:\A|[.!?:\n]\s*)\Z", text[max(0, start - 4) : start])
        return is_alone and bool(is_subject) and (possessed[1] == "its") != bool(chain.person)
    # A firm's site after its employee's name is not the employee's.
    is_fitting = not (one.kind == DOMAIN and chain.person)
    is_adjoining = is_fitting and bool(_ADJOINING.fullmatch(between))
    return is_adjoining and not _is_anothers(text, chain, start, between)


def _is_anothers(text: str, chain: Chain, start: int, between: str) -> bool:
    """In "the lawyer of Ann is on ..." it is the lawyer's; in "the number of Ann is", hers."""
    before = _AS_OBJECT.search(text, max(0, start - 40), start)
    if not before or re.fullmatch(_LABEL, before[1]) or "whose" in between:
        return False
    is_topic = before[2] == "about" or (before[2] == "of" and bool(chain.person))
    return is_topic or bool(_VERB.search(between))


def _is_own_address(chain: Chain, between: str, address: str) -> bool:
    """An address after a name is often the next recipient's, or a site that writes about it."""
    is_named = any(word in address for word in words(chain.name) if len(word) > 2)
    label = r"[^\0]*(?:[<(\[]|(?i:mail|address|site|web|at|is)\W+)(?:https?://)?"
    is_labelled = re.fullmatch(label, between)
    return is_named or bool(is_labelled)


def _signature_of(document: Document, chain: Chain, mention: Span) -> Span | None:
    """The signature of a mail that this mention opens, as its signer's name does."""
    for part in document.parts_of("signature") if chain.person else ():
        if 0 <= mention[0] - part.start < _REACH:
            lines = document.text[part.start : mention[0]].strip().splitlines()
            if len(lines) < 3 and all(len(line.split()) < 4 for line in lines):
                return part.start, min(part.end, mention[1] + _REACH)
    return None

"""Reading a query as Elasticsearch's `simple_query_string` does. No query is an error."""

import re
from collections.abc import Iterator
from itertools import islice

from xlink.annotating.identifiers.finding import ACCOUNT, identifiers
from xlink.folding import spelled_out, unspaced, words
from xlink.languages.inflection import inflections
from xlink.names.scripts import script_of
from xlink.query.syntax.conditions import (
    Both,
    Condition,
    Either,
    Misspelled,
    Near,
    Number,
    Phrase,
    Without,
)
from xlink.reading.text import storable

_QUOTES = '"“”„«»「」'
_NUMBER = (
    r"(?:[A-Za-z]{2}\d\d(?: [A-Z\d]{4}| \d{4}| [a-z]{4}(?= \d)){2,7}(?: \d[A-Z\d]{0,2}\b)?"
    r"|(?:\+|(?<!\S)\((?=\d+\)))?[A-Za-z]{0,4}\d(?:[A-Za-z\d]|(?:[ ./-]| ?\(|\) ?)\d){6,40}+)"
)
_TOKEN = re.compile(
    rf"(?P<number>{_NUMBER})(?![^\s|)])"
    r"|(?P<sign>[()|+]|-(?=\S)|(?:OR|AND|NOT)(?![^\s(]))"
    rf"|[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]?(?:~(?P<moves>\d{{1,4}}))?"
    rf"|(?P<word>[^\s()|{_QUOTES}]+)"
)
_SPACED_VAT = re.compile(r"\b[A-Z]{2} ?U? ?\d[\d .]{6,16}\d\b")
_EDITS = re.compile(r"(.+)~(\d*)[.,;]?")
# Arabic and Hebrew join "and", "to", "with" and "the" to the next word.
_PARTICLES = {"[ء-ي]": "و ل ب ف ك ال وال بال لل", "[א-ת]": "ו ל ב מ ש כ ה"}
_MOST_TOKENS = 200
_MOST_NUMBERS = 8  # each takes about a hundred of the thousand clauses that a server allows
_FEWEST_DIGITS = 7


def parse(query: str) -> Condition | None:
    tokens = islice(_TOKEN.finditer(_standardised(storable(query))), _MOST_TOKENS)
    return _Parser(tokens).group(is_outermost=True)


def _standardised(query: str) -> str:
    """An account or a VAT number becomes one word, and a web address loses its usual beginning."""
    from stdnum import vatin

    for (start, end), kind, value in reversed(identifiers(query)):
        query = query[:start] + value + query[end:] if kind == ACCOUNT else query
    query = _SPACED_VAT.sub(lambda m: "".join(words(m[0])) if vatin.is_valid(m[0]) else m[0], query)
    return re.sub(r"\b(?:https?://|www\.)(?=\w)", "", query)


class _Parser:
    def __init__(self, tokens: Iterator[re.Match[str]]) -> None:
        self._tokens, self._numbers = tokens, 0

    def group(self, is_outermost: bool = False) -> Condition | None:
        """Operators bind from left to right, and one that has nothing to work on is ignored."""
        whole: Condition | None = None
        is_or = is_not = False
        for token in self._tokens:
            sign = token["sign"]
            if sign == ")" and not is_outermost:
                break
            is_or |= sign in ("|", "OR")
            is_not ^= sign in ("-", "NOT")
            if part := self.group() if sign == "(" else None if sign else self._term(token):
                part = Without(part) if is_not else part
                whole = _joined(Either if is_or else Both, whole, part)
                is_or = is_not = False
        return whole

    def _term(self, token: re.Match[str]) -> Condition | None:
        written = token["number"] or token["phrase"] or token["word"] or ""
        if token["number"]:  # it may as well be two years
            plain: Condition | None = Both([*filter(None, map(_word, written.split()))])
        else:
            plain = _word(written) if token["word"] else _phrase(written, int(token["moves"] or 0))
        is_number = (
            re.fullmatch(_NUMBER, written) and sum(map(str.isdigit, written)) >= _FEWEST_DIGITS
        )
        if not plain or not is_number or self._numbers == _MOST_NUMBERS:
            return plain
        self._numbers += 1
        return Either([Number(_spellings(written)), plain])


def _joined(kind: type[Both | Either], whole: Condition | None, part: Condition) -> Condition:
    if whole is None:
        return part
    parts = whole.parts if isinstance(whole, kind) else [whole]
    return kind(parts if part in parts else [*parts, part])


def _phrase(written: str, moves: int = 0) -> Condition | None:
    if not (found := words(spelled_out(written))):
        return None
    if moves and found[1:]:
        return Near(found, moves)
    # In Latin letters, traditional and simplified signs are alike.
    return Phrase([*dict.fromkeys(filter(None, (" ".join(found), " ".join(words(written)))))])


def _word(written: str) -> Condition | None:
    """A word stands for all its forms. Any sign within it is a space."""
    edited = _EDITS.fullmatch(written)
    found = words(written := edited[1] if edited else written)
    if not found or unspaced(written):
        return _phrase(written)
    if edited:
        edits = min(int(edited[2][:2] or 2), 2)
        return Both([Misspelled(word, min(edits, len(word) - 1)) for word in found])
    if written.endswith("*"):
        return Both([Phrase([form]) for form in (" ".join(found[:-1]), f"{found[-1]}*") if form])
    joined = next((some for letters, some in _PARTICLES.items() if re.match(letters, written)), "")
    phrase = Phrase([" ".join(words(particle + written)) for particle in ("", *joined.split())])
    for code, form in () if found[1:] else inflections(written.strip(".,;:!?'")):
        phrase.inflected.setdefault(code, set()).add(" ".join(words(form)))
    # Another script says more about the word's language than the text around it does.
    return Phrase(phrase.needs(None)[0]) if script_of(written) else phrase


def _spellings(written: str) -> list[str]:
    """A phone or VAT number is also sought with and without the code of its country."""
    import phonenumbers
    from stdnum import vatin
    from stdnum.eu.vat import guess_country

    forms = {compact := "".join(words(written))}
    if compact[:2].isalpha() and vatin.is_valid(compact):
        forms.add(compact[2:])
    if compact.isdigit():
        forms |= {code.replace("xi", "gb") + compact for code in guess_country(compact)}
        is_international = written.startswith(("+", "00"))
        for code in map(str, phonenumbers.COUNTRY_CODE_TO_REGION_CODE):
            digits = compact.lstrip("0")
            if is_international and not digits.startswith(code):
                continue
            own = digits.removeprefix(code) if is_international else digits
            for national in {own.lstrip("0"), own.removeprefix(code)} - {""}:
                if phonenumbers.is_valid_number(phonenumbers.PhoneNumber(int(code), int(national))):
                    leads = "", "0", code, f"{code}0", f"00{code}"
                    forms |= {lead + national for lead in leads}
    return sorted(forms)

"""Patterns propose identifiers, and libraries check them and give their standard spelling."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.resources import files
from typing import NamedTuple

from xlink.annotating.text.overlaps import without_overlaps
from xlink.languages import language_of
from xlink.model.records import Document, Span, once_per_document

EMAIL, PHONE, ACCOUNT = "e-mail address", "phone number", "bank account"
REGISTRATION, DOMAIN = "company or tax number", "web domain"

_REGISTERS = tomllib.loads(files(__package__).joinpath("registers.toml").read_text("utf-8"))
REGISTER = rf"\b(?:{'|'.join(_REGISTERS)})(?![^\W\d])"
PHONE_WORD = (
    r"\b(?i:tel|telef[oó]no?e?|t[eé]l[eé]phone|phone|ph|fax|mobile?|mob|cell|pager|call|ring"
    r"|тел|телефон|факс)\b"
)
_GAP = r"(?:[ \u00a0\u202f]|\r?\n)"
_HOST = r"(?:[^\W_][\w-]{0,62}\.){1,8}"
_EMAIL = re.compile(rf"(?<![\w.+-])\w[\w.+'-]{{0,63}}@{_HOST}[^\W\d_]{{2,24}}\b")
# Without a scheme, only the usual endings tell a domain from a file's name.
_DOMAIN = re.compile(
    rf"(?:(?<=://)|\b(?=(?i:www)\.)){_HOST}[^\W\d_]{{2,24}}\b"
    r"|(?<![\w./@-])(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}(?:com|org|net|gov|edu)(?:\.[a-z]{2})?\b"
)
_ACCOUNT = re.compile(rf"\b(?=([A-Za-z]{{2}} ?\d\d(?:(?:{_GAP}|-)?[A-Za-z\d]){{11,30}}))")
_EUROPEAN_VAT = re.compile(r"\b([A-Z]{2} ?U?\d[\dA-Z]{7,11})\b")
_REGISTERED = re.compile(
    rf"({REGISTER})(?:[\s:.#№()-]|\b(?i:is|no|nr|number|id|reg|registration)\b){{0,12}}"
    r"(\d[\dA-Z]{17}\d\d|(?:[A-Z]{1,3}[ -]?)?\d(?:[ ./-]?\d|[A-Z]){4,19})"
)
_DIGITS = rf"(?:(?:{_GAP}|[()./‐–-]){{0,3}}\d)"
_INTERNATIONAL = re.compile(rf"(?<![\w+])(\(?(?:\+ ?|00(?=\d\d?\d?[ (-]))[1-9]{_DIGITS}{{7,15}})")
# A number without its country's code needs a word before it, or the North American punctuation.
_NATIONAL = re.compile(
    rf"{PHONE_WORD}[^\d\n+]{{0,40}}?(\(?\d{_DIGITS}{{7,12}})"
    rf"|(?<![\w./-])((?:1[-. ])?(?:\(\d{{3}}\)[ -]?|\d{{3}}[-./])\d{{3}}[-. ]\d{{4}})(?![-./]\d)"
)
_ACCOUNT_DIGITS = 10
_DOTTED = re.compile(r"\.[^\W\d_]{2}")
_MANY_DIGITS = re.compile(r"\d(?:\D{0,3}\d){4}")


class Identifier(NamedTuple):
    span: Span
    kind: str
    value: str  # the same for all its spellings


@once_per_document
def identifiers_of(document: Document) -> list[Identifier]:
    return identifiers(document.text, lambda: language_of(document).code)


def identifiers(text: str, language: Callable[[], str] = lambda: "en") -> list[Identifier]:
    """In order. The language, asked for only if needed, suggests a phone number's country."""
    emails = _EMAIL.finditer(text) if "@" in text else ()
    domains = _DOMAIN.finditer(text) if _DOTTED.search(text) else ()
    found = [
        *(Identifier(m.span(), EMAIL, m[0].lower()) for m in emails),
        *(_numbers(text, language) if _MANY_DIGITS.search(text) else ()),
        *(Identifier(m.span(), DOMAIN, m[0].lower().removeprefix("www.")) for m in domains),
    ]
    return sorted(without_overlaps(text, found, lambda one: [one.span]))


def _numbers(text: str, language: Callable[[], str]) -> Iterator[Identifier]:
    for match in _ACCOUNT.finditer(text):
        if sum(map(str.isdigit, match[1])) >= _ACCOUNT_DIGITS:  # not "to 12 million dollars"
            yield from _longest(match, ACCOUNT, partial(_checked, "iban"))
    for match in _REGISTERED.finditer(text):
        for label, module in _REGISTERS.items():
            if re.fullmatch(label, match[1]):
                yield from _longest(match, REGISTRATION, partial(_checked, module))
    for match in _EUROPEAN_VAT.finditer(text):
        yield from _longest(match, REGISTRATION, partial(_checked, "eu.vat"))
    for match in _INTERNATIONAL.finditer(text):
        yield from _longest(match, PHONE, partial(_phone, ["GB"]))  # where 00 leads abroad
    for match in _NATIONAL.finditer(text):
        yield from _longest(match, PHONE, partial(_phone, _countries(language())))


def _longest(match: re.Match[str], kind: str, read: Callable[[str], str]) -> Iterator[Identifier]:
    """A pattern may run on into the next word or number, so shorter stretches are tried too."""
    text, (start, end) = match.string, match.span(match.lastindex or 0)
    for stop in range(end, start + 4, -1):
        is_whole = text[stop - 1].isalnum() and not text[stop : stop + 1].isalnum()
        if is_whole and (value := read(" ".join(text[start:stop].split()))):
            yield Identifier((start, stop), kind, value)
            return


def _checked(module: str, written: str) -> str:
    is_valid = not module or import_module(f"stdnum.{module}").is_valid(written)
    return re.sub(r"\W", "", written).upper() if is_valid else ""


def _phone(countries: list[str], written: str) -> str:
    import phonenumbers

    for country in countries:
        try:
            number = phonenumbers.parse(written, country)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number):
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return ""


def _countries(language: str) -> list[str]:
    from langcodes import Language

    home = Language.get(language).maximize().territory or "US"
    return [home, "GB"] if language == "en" else [home]

"""Sums of money in a sentence."""

import re
from decimal import Decimal

from xlink.model.dossier import Amount, Passage

_SCALES = {"thousand": 3, "k": 3, "million": 6, "mln": 6, "mn": 6, "m": 6, "billion": 9, "bn": 9}
# "$" and "dollars" stay as they are, since many countries have one.
_CODES = {"€": "EUR", "euro": "EUR", "£": "GBP", "stg": "GBP", "US$": "USD", "dlr": "$"}
_CODE = r"(?-i:\b(?:USD|EUR|GBP|CHF|JPY|CNY|RUB|UAH|BRL|CAD|AUD|AED|INR|ZAR|SEK|NOK|DKK))"
_WORD = r"(?:dollar|dlr|euro|pound|stg|franc|yen|yuan|ro?uble|rupee|peso|mark)s?\b"
_NUMBER = r"(?P<number>\d(?:[\d.,']|\s(?=\d{3}\b))*\d|\d)"
_SUM = re.compile(
    rf"(?P<before>(?:\b[A-Z]{{1,2}})?\$|[€£¥₽]|{_CODE})?\s?{_NUMBER}"
    rf"(?:\s*(?P<scale>{'|'.join(_SCALES)})\b)?(?:\s*(?P<after>[€₽]|{_CODE}\b|{_WORD}))?",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?:[^,;()]|(?<=\d),(?=\d))+")


def paid_in(passage: Passage) -> Amount | None:
    """The one sum beside the payer or payee. "Acme, which earned $5m, paid" has none."""
    ends = [start - passage.start for start, _ in passage.highlights]
    found = [
        amount
        for clause in _CLAUSE.finditer(passage.text)
        for amount in amounts(clause[0])
        if any(clause.start() <= end < clause.end() for end in ends)
        or " ".join(clause[0].split()).startswith(amount.text)
    ]
    return found[0] if len(found) == 1 else None


def amounts(text: str) -> list[Amount]:
    from price_parser import Price

    found = []
    for match in _SUM.finditer(text):
        sign, number = match["before"] or match["after"], Price.fromstring(match["number"]).amount
        if sign and number is not None:
            value = number * Decimal(10) ** _SCALES.get((match["scale"] or "").lower(), 0)
            currency = _CODES.get(sign) or _CODES.get(sign.lower().removesuffix("s"), sign)
            found.append(Amount(float(value), currency, " ".join(match[0].split())))
    return found

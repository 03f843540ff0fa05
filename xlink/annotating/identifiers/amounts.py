"""Sums of money in a sentence."""

import re
from decimal import Decimal

from xlink.model.dossier import Amount, Passage

_POWERS = {3: "thousand k", 6: "million mln mil mio mm mn m", 9: "billion bn b", 12: "trillion tn"}
_SCALES = {word: power for power, words in _POWERS.items() for word in words.split()}
# "$" and "dollars" stay as they are, since many countries have one.
_CODES = {"€": "EUR", "euro": "EUR", "£": "GBP", "stg": "GBP", "US$": "USD", "dlr": "$"}
_CODE = r"(?-i:\b(?:USD|EUR|GBP|CHF|JPY|CNY|RUB|UAH|BRL|CAD|AUD|AED|INR|ZAR|SEK|NOK|DKK))"
_WORD = r"(?:dollar|dlr|euro|pound|stg|franc|yen|yuan|ro?uble|rupee|peso|mark)s?\b"
_NUMBER = r"(?P<number>\d(?:[\d.,']|\s(?=\d{3}\b))*\d|\d)"
_SUM = re.compile(
    r"(?:\b(?:(?:no |not )?(?:less|more) than|up to|at least|at most|over|under|about|nearly)\s)?"
    rf"(?P<before>(?:\b[A-Z]{{1,2}})?\$|[€£¥₽]|{_CODE})?\s?{_NUMBER}"
    r"(?P<range>\s?(?:[-–]|to)\s?\d[\d.,]*)?"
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
        sign, written = match["before"] or match["after"], match["number"]
        point = "." if match["scale"] and "," not in written else None  # as in 1.250 billion
        number = Price.fromstring(written, decimal_separator=point).amount
        if sign and number is not None and not match["range"]:
            value = number * Decimal(10) ** _SCALES.get((match["scale"] or "").lower(), 0)
            currency = _CODES.get(sign) or _CODES.get(sign.lower().removesuffix("s"), sign)
            found.append(Amount(float(value), currency, " ".join(match[0].split())))
    return found

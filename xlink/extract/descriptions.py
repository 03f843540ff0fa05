"""What the words beside a name say of its bearer: an apposition, a title, life dates."""

import re
from itertools import pairwise

from xlink.extract.sentences import squeeze
from xlink.folding import words
from xlink.model.records import Span
from xlink.names.vocabulary import CALENDAR, LEGAL_FORMS, RANKS, ROLES, STOP_WORDS

_STOP = (
    r"(?:(?<!\b[A-Z])(?<!Corp)(?<!Inc)(?<!Co)(?<!St)\.(?:\s|$)|[,;:()!?\"“”|]|\.\.\.|''|\s[-–—]|$)"
)
_AFTER = re.compile(
    r"(?:,\s\d\d)?(?:\s\([^)]{0,60}\))?(?:,?\s(?:who\s)?(?:is|was)\s(?=(?:an?|the|[A-Z]\w+)\s)|,\s)"
    rf"(?:(?P<article>an?|the)\s)?(?P<phrase>.{{3,120}}?)(?={_STOP})"
)
_CLAUSE = re.compile(
    r"\s(?:who|whose|which|that|said|says|has|had|was|is|will|when|since|told)\b.*"
)
_OFFICE = re.compile(r"\b(\w+) (?:of|for) (?:the )?[A-Z]\w+(?: [A-Z]\w+)?$")
_YEAR = r"(1[0-9]{3}|20[0-9]{2})"
_DAY = r"(?:[\w.]+,?\s){0,3}?"
_LIFESPAN = re.compile(
    rf",?\s?\((?:c\.\s?|born\s)?{_DAY}{_YEAR}[^()\d]{{0,25}}?\s?[-–—]\s?{_DAY}{_YEAR}[^()\d]{{0,25}}\)"
    rf"|,\s{_YEAR}\s?[-–—]\s?{_YEAR}\b"
)
_LEAD = r"(?:,?\s?\(|,?\s(?:who\s)?|,[^,.]{3,60},\s(?:who\s)?)"
_WHEN = rf"\s(?:(?:in|at)\s[A-Z][\w ,]{{2,30}}?\s)?(?:(?:on|in)\s)?{_DAY}{_YEAR}\b"
_BORN = re.compile(rf"{_LEAD}(?:(?:was\s)?born|b\.){_WHEN}")
_DIED = re.compile(rf"{_LEAD}(?:[^.;]{{0,60}}?\sand\s)?(?:died|d\.){_WHEN}")
_AGE = re.compile(r",\s(?:aged?\s)?([1-9]\d),")
_SMALL_WORDS = STOP_WORDS | CALENDAR
_SHORTEST_LIFE = 20  # a shorter range of years is more likely a term of office


def description(text: str, mention: Span, sentence: Span, *, person: bool) -> str:
    """ "General Motors chairman" from before the name, or "chairman of General Motors" after it."""
    found = [_apposition(squeeze("x" + text[mention[1] : sentence[1]])[1:], person)]
    if person:
        found.append(_title(text[sentence[0] : mention[0]]))
    return max(found, key=len)


def _apposition(after: str, person: bool) -> str:
    match = _AFTER.match(after)
    if not match:
        return ""
    phrase = _CLAUSE.sub("", match["phrase"]).split()[:10]
    while phrase and phrase[-1].lower() in _SMALL_WORDS:
        phrase.pop()
    opening = words(" ".join(phrase[:6]))
    if not opening or (opening[0] in STOP_WORDS and opening[0] != "former"):
        return ""
    if person:  # "Shultz, Defence Secretary Caspar Weinberger" is a list of two
        names_another = not match["article"] and any(
            role.lower() in ROLES and word.istitle() and word.lower() not in RANKS
            for role, word in pairwise(phrase[1:] or phrase)
        )
        return " ".join(phrase) if ROLES.intersection(opening) and not names_another else ""
    is_closed = not _CLAUSE.search(match["phrase"])  # unlike "..., the group said"
    return " ".join(phrase) if match["article"] and is_closed else ""


def _title(before: str) -> str:
    tokens = before.split()[-9:]
    office = _OFFICE.search(" ".join(tokens))  # Secretary of State
    if office and office[1].lower() in ROLES and office[0].split()[-1].lower() not in ROLES:
        return office[0]
    if not tokens or not ROLES.intersection(words(tokens[-1])[-1:]):
        return ""
    title = [tokens.pop().rstrip(",")]
    for place, token in reversed(list(enumerate(tokens))):
        key = "".join(words(token))
        ends_clause = token[-1] in ",;:\"”')" or (token[-1] == "." and not _is_abbreviation(token))
        joins_roles = key == "and" and title[0].lower() in ROLES
        joins_names = key == "of" and title[0].istitle() and tokens[place - 1].istitle()
        named = token.lstrip('`"“(')[:1].isupper() and key not in _SMALL_WORDS
        if ends_clause or not (named or joins_roles or joins_names or key in RANKS):
            break
        title.insert(0, token.lstrip('`"“('))
    return " ".join(title[title[0].lower() in ("and", "of") :])


def _is_abbreviation(token: str) -> bool:
    return token[:-1].lower() in LEGAL_FORMS or token.count(".") > 1


def life_dates(text: str, mentions: list[Span], date: str | None) -> tuple[int | None, int | None]:
    """The years of birth and death, where the text gives them right after a mention."""
    born = died = None
    for _, end in mentions[:30]:
        after = squeeze("x" + text[end : end + 160])[1:]
        if span := _LIFESPAN.match(after):
            first, last = (int(year) for year in span.groups() if year)
            if _SHORTEST_LIFE <= last - first <= 115:
                return first, last
        if not born and (match := _BORN.match(after)):
            born = int(match[1])
        if not born and date and (match := _AGE.match(after)) and not re.search("died|dead", after):
            born = int(date[:4]) - int(match[1])
        if not died and (match := _DIED.match(after)):
            died = int(match[1])
    return born, died

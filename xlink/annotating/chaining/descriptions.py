"""What the words beside a name say of its bearer: an apposition, a title, life dates.

A description ends up in a label, so where a phrase may be about somebody else, none is given.
"""

import re

from xlink.annotating.text.sentences import squeeze
from xlink.dates import YEAR
from xlink.folding import words
from xlink.model.records import Span
from xlink.names.frequency import zipf
from xlink.names.vocabulary import (
    CALENDAR,
    GENDER_OF_TITLE,
    KIN,
    LEGAL_FORMS,
    RANKS,
    REMITS,
    ROLES,
    STOP_WORDS,
    TITLES,
)

_STOP = (
    r"(?:(?<!\b[A-Z])(?<!Corp)(?<!Inc|Gov|Sen|Rep|Gen|Mrs)(?<!Co|St|Dr|Mr|Ms)\.(?:\s|$)"
    r"|[,;:()!?\"“”|]|\.\.\.|''|\s[-–—]|$)"
)
_AFTER = re.compile(
    r"(?:,\s\d\d)?(?:\s\([^)]{0,60}\))?"
    r"(?:(?P<who>,?\swho)?,?\s(?P<copula>is|was)\s(?=(?:an?|the|[A-Z]\w+)\s)|,\s)"
    rf"(?:(?P<article>an?|the)\s)?(?P<phrase>.{{3,120}}?)(?={_STOP})"
)
_RELATIVE = frozenset(["who", "whose", "whom", "which", "that", "where", "when", "since"])
_VERBS = frozenset("said says has had was is are were will would did does told".split())  # noqa: SIM905
_PREPOSITIONS = frozenset(["of", "at", "for", "with", "in", "from", "to", "on", "by", "about"])
_PAST = frozenset(["former", "late", "retired", "outgoing", "incoming", "onetime", "shadow"])
_BEFORE_ROLES = RANKS | REMITS | _PAST
_UNDER = frozenset(["deputy", "vice", "assistant", "acting"])
_QUALIFIERS = _PAST | _UNDER
_WHOLE_JOBS = ROLES - _UNDER
_OPENS_A_JOB = RANKS | _PAST
_ENDS_A_TITLE = RANKS | TITLES
_OPENS_A_CLAUSE = _RELATIVE | _VERBS
_NOT_BEFORE_JOBS = STOP_WORDS - _PAST - {"and", "us"}
_ENDS_A_PHRASE = STOP_WORDS - {"and"}
# "According to Ada Berg, the chairman never read it": the main clause starts after the comma.
_LEAD_IN = re.compile(
    r"(?:^\W*|[;:]\s|\b(?:but|that)\s|,\sand\s)"
    r"(?i:\w+ing|a(?:fter|gainst|lthough|mong|s|sked|t)|be(?:cause|fore)|by|despite|for|from|i[fn]"
    r"|(?:un)?like|on|once|since|th(?:anks|ough|rough)|to|un(?:der|less|til)|wh(?:en|ile)"
    r"|with(?:out)?)\s[^,;]*$"
)
_OBJECT = re.compile(rf"\b(?:{'|'.join(sorted(_PREPOSITIONS))})\s(?:the\s)?(?:[A-Z]\w*\.?\s)*$")
_RELATION = re.compile(rf"\b(?:{'|'.join(sorted(KIN))})\s(?:of|to)\s(?:[A-Z]\w*\.?\s)*$")
_LIST_GOES_ON = re.compile(r",\s(?:\w+\s(?:and|or)\s|(?:[A-Z][\w&]*\s?){2,},)")
_ITEM = re.compile(r"\bthe (?:[a-z]+ ){1,2}of $")
_DEED = re.compile(r"[a-z]+ed [A-Z]|[a-z]+ [A-Z]\w*['’]s ")  # "..., phoned Kirrin's chairman"
_OFFICE = re.compile(r"\b([A-Z]\w+) (?:of|for) (?:the )?[A-Z]\w+(?: [A-Z]\w+)?$")
_SERVES = re.compile(r"\b(\w+) (?:to|for|of) the$")
SECOND_TITLES = frozenset(["admiral", "professor", "senator"])  # "Navy Chief Admiral Berg"
_NUMBERING = re.compile(r"[IVX]{2,}")
_SMALL_WORDS = STOP_WORDS | CALENDAR
_IN_USE = 3.0  # zipf
_LONGEST = 12  # words of a description
_WRAPPED = 45  # characters; a shorter line was broken on purpose, as in a list or a signature

_YEAR = f"({YEAR})"
_DAY = r"(?:[\w.]+,?\s|\d\d?[./-]){0,3}?"
_LIFESPAN = re.compile(
    rf",?\s?[(\[](?:c\.\s?|born\s)?{_DAY}{_YEAR}[^()\d]{{0,25}}?\s?[-–—]\s?{_DAY}{_YEAR}"
    rf"[^()\d]{{0,25}}[)\]]|[,:]?\s{_YEAR}\s?(?:[-–—]|to\b)\s?{_YEAR}\b"
)
_LEAD = r"(?:,?\s?\(|[,.:;]?\s(?:[-–—|]\s|who\s)?|,[^,.]{3,60},\s(?:who\s)?)"
_WHEN = rf"[.:]?\s?(?:(?:in|at)\s[A-Z][\w ,]{{2,30}}?\s)?(?:(?:on|in)\s)?{_DAY}{_YEAR}\b"
_BIRTH = r"(?:(?i:(?:was\s)?born|(?:date\sof\s)?birth(?:\s?date)?|dob)\b|b[.:]|\*)"
_DEATH = r"\b(?:(?i:died|(?:date\sof\s)?death)\b|d[.:])"
_BORN = re.compile(rf"{_LEAD}{_BIRTH}{_WHEN}")
_DIED = re.compile(rf"{_LEAD}(?:[^.;]{{0,60}}?\sand\s|{_BIRTH}[^()]{{4,70}}?)?{_DEATH}{_WHEN}")
_AGE = re.compile(r",\s(?:aged?\s)?([1-9]\d),")
_SHORTEST_LIFE = 20  # a shorter range of years is more likely a term of office


def description(text: str, mention: Span, sentence: Span, *, person: bool) -> str:
    """ "General Motors chairman" from before the name, or "chairman of General Motors" after it."""
    before = text[max(sentence[0], mention[0] - 300) : mention[0]]
    after = squeeze("x" + text[mention[1] : min(sentence[1], mention[1] + 300)])[1:]
    opens_a_line = before.rstrip(" \t")[-1:] in "\n"
    is_entry = person and opens_a_line and " " not in text[slice(*mention)] and _inverts(after)
    found = [] if is_entry else [_apposition(before, after, person)]
    if person and not _is_on_another_line(text, mention[0]):
        found.append(_title(before, after))
    return max(found, key=len, default="")


def _inverts(after: str) -> bool:
    """A given name follows, as in a glossary: "Berg, Ada Head of Kirrin"."""
    tokens = after.split()[:2]
    return tokens[0:1] == [","] and tokens[-1].istitle() and tokens[-1].lower() not in _OPENS_A_JOB


def _apposition(before: str, after: str, person: bool) -> str:
    match, before = _AFTER.match(after), squeeze(before + "x")[:-1]
    if not match:
        return ""
    if match["copula"]:
        if not match["who"] and _OBJECT.search(before):  # "The father of Ada Berg was a baker"
            return ""
    elif _RELATION.search(before) or (
        match["article"] and _LEAD_IN.search(before) and after[match.end() :][:2] != ", "
    ):
        return ""
    tokens = match["phrase"].split()
    end = next((n for n, token in enumerate(tokens) if token in _OPENS_A_CLAUSE), len(tokens))
    if end < len(tokens) and tokens[end] in _VERBS and (match["article"] or not person):
        return ""  # "..., the chairman said" is a clause of its own
    if person:
        goes_on = tokens[end:][:1] == ["says"] or after[match.end() :][:1] == ":"
        is_headline = goes_on and tokens[0].istitle() and not match["article"]  # after its author
        is_deed = not match["article"] and _DEED.match(match["phrase"]) and tokens[0] not in _PAST
        return "" if is_headline or is_deed else _job(tokens[:end])
    if (
        _ITEM.search(before)
        and "of" in tokens
        and after.startswith((", and ", ", the "), match.end())
    ):
        return ""  # "the fall of Kirrin, the rescue of Dunmarrow, and the rest"
    is_phrase = match["article"] and end == len(tokens) and tokens[0] not in STOP_WORDS
    is_name = not any(token.islower() and token not in STOP_WORDS for token in tokens)
    if not is_phrase or is_name or _LIST_GOES_ON.match(after, match.end()):
        return ""
    kept = _closed(tokens, _phrase_end(tokens, 1))
    return " ".join(kept) if len(kept) > 1 or kept == tokens else ""  # "a state | funded body"


def _job(tokens: list[str]) -> str:
    """The phrase, if a role is its head: "senior economist at Brindle Trust"."""
    head = next((n for n, token in enumerate(tokens[:6]) if _is_role(token)), None)
    if head is None or any(t.lower() in _NOT_BEFORE_JOBS for t in tokens[:head]):
        return ""
    if tokens[0] in ("and", "&"):
        return ""  # the next in a list: "Ada Berg, and her lawyer"
    end = head + 1
    while end < len(tokens):  # "chairman and chief executive"
        rest = tokens[end + (tokens[end] in ("and", "&")) :][:3]
        reach = next((n for n, t in enumerate(rest) if _is_role(t) or t in _SMALL_WORDS), None)
        if reach is None or not _is_role(rest[reach]):
            break
        end += (tokens[end] in ("and", "&")) + reach + 1
    following = tokens[end] if end < len(tokens) else "and"
    if following.lower() in _PREPOSITIONS:
        end = _phrase_end(tokens, end)
    elif following != "and" and not re.fullmatch("[a-z]+(?:ed|ing|ly)", following):
        return ""  # "the head office", or the next in a list: "Defence Secretary Ada Berg"
    return " ".join(_closed(tokens, end))


def _phrase_end(tokens: list[str], start: int) -> int:
    """Where the nouns and prepositions give way to a verb or a new clause."""
    for place in range(start, len(tokens)):
        token, last = tokens[place], tokens[place - 1]
        if last == "to" and token.islower() and token not in ("the", "a", "an"):
            return place
        if token in _PREPOSITIONS or (token in ("the", "a", "an") and last in _PREPOSITIONS):
            continue
        is_verb = token.islower() and token.endswith(("ed", "ly")) and _may_precede_verb(last)
        if is_verb or token in _ENDS_A_PHRASE or token.lower() in CALENDAR:
            return place
        if last == "and" and token[0].isupper() != tokens[place - 2][0].isupper():
            return place
    return len(tokens)


def _may_precede_verb(token: str) -> bool:
    """Not so in "of the combined group" or "newly formed group"."""
    return token not in _SMALL_WORDS and not token.endswith("ly")


def _closed(tokens: list[str], end: int) -> list[str]:
    """The first `end` tokens, or fewer, so as not to stop in the middle of a name or a phrase."""
    if end > _LONGEST:
        end = max((n for n in range(_LONGEST + 1) if tokens[n] in _PREPOSITIONS), default=0)
    kept = [token.lstrip("`") for token in tokens[:end] if token.strip(">")]  # quoted mail
    while kept and (kept[-1] in _SMALL_WORDS or not words(kept[-1])):
        kept.pop()
    return kept


def _is_role(token: str) -> bool:
    return not ROLES.isdisjoint(words(token)[-1:])


def _is_on_another_line(text: str, start: int) -> bool:
    lines = text[max(0, start - 2 * _WRAPPED) : start].rstrip(" \t").split("\n")
    return len(lines) > 1 and not lines[-1] and len(lines[-2].strip()) < _WRAPPED


def _title(before: str, after: str) -> str:
    tokens = before.split()[-9:]
    office = _OFFICE.search(" ".join(tokens))  # Secretary of State
    if office and _is_role(office[1]) and office[0].split()[-1].lower() not in _ENDS_A_TITLE:
        tokens, tail = tokens[: 1 - len(office[0].split())], office[0].split()[1:]
    else:
        tail = []
    if not tokens or not _is_role(tokens[-1]) or tokens[-1][-1] in ';.)"”':
        return ""
    if tokens[-1].lower() in SECOND_TITLES and _is_whole_job(tokens[-2:-1]):
        tokens.pop()
    is_set_off = tokens[-1][-1] == ","
    title = [tokens.pop().rstrip(",:").lstrip('`"“(')]
    while tokens and _continues_title(tokens, title[0]):
        title.insert(0, tokens.pop().lstrip('`"“('))
    # Neither "After meeting the chairman, Ada Berg left" nor "Bo Lind, chairman, Ada Berg, ...".
    if is_set_off and (after[:1] not in ",.;" or (tokens and tokens[-1][-1] == ",")):
        return ""
    if (served := _SERVES.search(" ".join(tokens))) and _is_role(served[1]):
        return ""  # in "adviser to the President Ada Berg", she may be either
    if not tokens and title[1:] and title[1][0].isupper() and _is_a_verb(title[0].lower()):
        return ""  # a sentence's capital hides whether it is "Boasts Kirrin" or "Times Mirror"
    title = _qualifier(tokens) + title
    return " ".join([*title[title[0].lower() in ("and", "of") :], *tail])


def _is_a_verb(word: str) -> bool:
    """Whether it is a form such as "boasts" or "noting", going by the other forms in use."""
    root = re.sub("(?:e?s|ing)$", "", word)
    is_inflected = root != word and min(zipf(f"{root}ed"), zipf(f"{root}ing")) > _IN_USE
    return word in _VERBS or (is_inflected and word not in _BEFORE_ROLES)


def _is_whole_job(tokens: list[str]) -> bool:
    return any(token.lower() in _WHOLE_JOBS for token in tokens)


def _qualifier(tokens: list[str]) -> list[str]:
    """What turns "police commissioner" into "former police commissioner", and all between."""
    for count, token in enumerate(reversed(tokens[-4:]), 1):
        if not token[-1].isalpha() and token[-1] != "]":
            break
        if token.lower() in _QUALIFIERS or token.lower().startswith("ex-"):
            return tokens[-count:]
        if token in _ENDS_A_PHRASE or token.endswith("ed") or _is_role(token):
            break
    return []


def _continues_title(tokens: list[str], first: str) -> bool:
    token, key = tokens[-1], "".join(words(tokens[-1]))
    if token[-1] in ",;:\"”')" or (token[-1] == "." and not _is_abbreviation(token)):
        return False
    if first.lower() in _PAST or _NUMBERING.fullmatch(token):
        return False
    if key in ("and", "of") and len(tokens) > 1:
        joins_roles = _is_role(tokens[-2]) and first.lower() in RANKS
        return joins_roles if key == "and" else first.istitle() and tokens[-2].istitle()
    named = token.lstrip('`"“(')[:1].isupper() and (key not in _SMALL_WORDS or key == "us")
    return (named and key not in GENDER_OF_TITLE) or key in _BEFORE_ROLES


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

"""Just enough English grammar to say whom a noun describes, and who the subject of a verb is.

Each function takes a skeleton's text and an offset, and returns the stretch that holds the signs.
"""

import re

from xlink.extract.ties.skeleton import ANY_NAME, BODY, ELSE, SOMEBODY

_PREPOSITION = (
    "(?:of|at|for|with|in|on|to|by|from|as|about|against|under|over|into|between|like|than|via"
    "|through|after|before|during|without|alongside|including)"
)
_BE = "(?:is|was|are|were|be|been|being|became|becomes?|becoming|remains?|remained)"
_AUXILIARY = f"(?:{_BE}|has|have|had|having|does|did|will|would|could|may|might|should|can)"
_ADVERB = r"(?:\w+ly|also|later|then|now|once|still|first|soon|already|since|both|not|no longer)"
_IRREGULAR = (
    "(?:said|says|told|began|left|went|took|won|made|led|met|got|held|wrote|taught|spent|grew|came"
    "|ran|sold|bought|gave|found|lost|built|rose|sat|joins|works|plays|serves|holds|owns|lives)"
)
_VERB = rf"(?:{_AUXILIARY}|{_IRREGULAR}|\w\w+ed)"
_JOINER = "(?:and|or|but|who|whom|whose|which|that|where|when|while|if|because|he|she|it|they)"
_ARTICLE = "(?:an?|the|one of(?: the)?|its|their)"
_FUNCTION = f"(?:{_PREPOSITION}|{_AUXILIARY}|{_IRREGULAR}|{_JOINER}|an?|the|not|no|her|his|him)"

WORD = rf"(?!{_FUNCTION}\b)[\w][\w.&/'’-]*"  # one that may stand in a noun phrase
MODIFIERS = rf"(?:(?:{WORD}|{ELSE}(?:'s|-based)?) )"
ASIDE = r"(?: \([^()]{0,120}\))?"
_DESCRIBED = rf"(?:{_ARTICLE} )?{MODIFIERS}{{0,5}}?"


def names(sign: str) -> str:
    """A pattern for one name of this type or a list of them, each perhaps with a description."""
    title = rf"|{BODY} (?-i:[A-Z])\w+ " if sign == SOMEBODY else ""  # "Acme Chairman Ann"
    one = rf"{_DESCRIBED}(?:{WORD} and {MODIFIERS}{{1,2}}{title})?{sign}(?!'s|-){ASIDE}"
    later = rf"(?:{_ARTICLE} )?{MODIFIERS}{{0,3}}?{sign}(?!'s|-){ASIDE}"
    return rf"{one}(?:(?:, {later}){{0,12}},? and (?:at |of )?(?:{later}|{one})(?! {_VERB}\b))?"


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})$", re.IGNORECASE)


_HELPERS = _ending(
    rf"(?:\b(?:{_AUXILIARY}|{_ADVERB}|began|went on to|continued to|able to|happened to) )*"
)
_RELATIVE = _ending(rf"({ANY_NAME}){ASIDE}(?:, [^,]{{1,60}})?,? (?:who|which|that) ")
_ADJACENT = _ending(
    rf"((?:{ANY_NAME}(?:, {ANY_NAME})*,? and )?{ANY_NAME})(?: of {ANY_NAME})?{ASIDE}"
    rf"(?:, [^,;]{{1,90}},|,)? "
)
_GOVERNED = _ending(rf"\b{_PREPOSITION} {_DESCRIBED}(?<!\d )")
_CONTINUED = _ending(r"^|(?:[,;]|\b(?:and|but|before|after|while|since|upon|prior to|until)) ")
_SUBJECT = re.compile(rf"({ANY_NAME}){ASIDE}(?:, [^;]{{1,120}}?,)? (?:{_ADVERB} )*{_VERB}\b")
_UNNAMED_SUBJECT = re.compile(rf"\b(?:who|which|they|it|he|she) (?:{_ADVERB} )*{_VERB}\b")
_BEFORE_NOUN = rf"(?:{_ARTICLE} )?{MODIFIERS}{{0,5}}"
_CLOSED = rf"\b(?:{_VERB}|who|which|that)\b|(?<!of ){SOMEBODY}|{SOMEBODY},"
_EARLIER_NOUNS = rf"(?:(?:(?!{_CLOSED})[^;:()]){{1,120}}(?:,| and) )?"
_APPOSITION = _ending(
    rf"({ANY_NAME}){ASIDE}(?:, \d\d)?(?:, | \(| - )(?:{_ADVERB} )?"
    rf"(?:(?!and\b|{ANY_NAME},){_EARLIER_NOUNS})"
    rf"{_BEFORE_NOUN}"
)
_PREDICATE = _ending(
    rf"\b(?:{_BE}|(?:named|appointed|elected|made|promoted to)(?: as)?"
    rf"|(?:serv|work|act|resign|retir|continu|start|ran)\w*(?: [\w ]{{1,25}}?)? as|stepped down as"
    rf"|(?:succeed|replac)\w* {ANY_NAME},? as) (?:{_ADVERB} )*{_EARLIER_NOUNS}{_BEFORE_NOUN}"
)
_APPOINTED = _ending(
    rf"\b(?:named|appointed|elected|hired|made) {_DESCRIBED}({SOMEBODY}),? (?:as |to be )?"
    rf"{_BEFORE_NOUN}"
)
_DEFINED = re.compile(
    rf"(?:The )?({ANY_NAME}){ASIDE} {_BE} an? (?:(?!{SOMEBODY}|{BODY})[^;]){{1,100}}$"
)
_PARTICIPLES = ("founded", "formed", "established", "started", "owned", "headed")
_LOOK_BACK = 220  # characters


def subject(text: str, verb: int) -> str:
    helpers = _before(_HELPERS, text, verb)
    end = helpers.start() if helpers else verb
    if relative := _before(_RELATIVE, text, end):
        return relative[1]
    if (near := _before(_ADJACENT, text, end)) and not _before(_GOVERNED, text, near.start()):
        return near[1]
    if (defined := _DEFINED.match(text, 0, end)) and text.startswith(_PARTICIPLES, verb):
        return defined[1]  # "Acme is a maker of bolts founded by..."
    if not _before(_CONTINUED, text, end):
        return ""
    subjects = [m for m in _SUBJECT.finditer(text) if not _before(_GOVERNED, text, m.start())]
    if earlier := [match for match in subjects if match.start() < end]:
        return "" if _UNNAMED_SUBJECT.search(text, earlier[-1].end(), end) else earlier[-1][1]
    return subjects[0][1] if subjects and end < 15 else ""  # "After joining Acme, she..."


def described(text: str, noun: int) -> str:
    """Whom the noun at this offset describes, if they are named before it."""
    if appointed := _before(_APPOINTED, text, noun):
        return appointed[1]
    if predicate := _before(_PREDICATE, text, noun):
        return subject(text, predicate.start())
    if apposition := _before(_APPOSITION, text, noun):
        return apposition[1]
    return ""


def _before(pattern: re.Pattern[str], text: str, offset: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, offset - _LOOK_BACK), offset)

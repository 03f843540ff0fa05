"""Describing an entity in its documents' own words: name, label, terms and quoted sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from xlink.extract.chains import PLACE, Summary
from xlink.extract.sentences import squeeze
from xlink.folding import fold, words
from xlink.model.results import Quote
from xlink.names.terms import content_words, rarity, stem
from xlink.names.things import is_acronym
from xlink.names.vocabulary import CALENDAR, FURNITURE, LEGAL_FORMS, RANKS, ROLES, TITLES

_READ = 30  # members that are read; more would change little
_TERMS, _QUOTES, _ALIASES = 8, 3, 20
_FEW = 8
_LONGEST_QUOTE = 300
_DULL = FURNITURE | CALENDAR | LEGAL_FORMS | TITLES
_PROPER = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ]\w+")  # capitalised within a sentence
_REFERS_BACK = re.compile(r"\bthe [a-z]+$")  # "chairman of the buyer" needs its article


@dataclass(frozen=True)
class Profile:
    name: str
    label: str
    aliases: list[str]
    terms: list[str]
    quotes: list[Quote]

    @property
    def label_with_terms(self) -> str:
        return f"{self.label} ({', '.join(self.terms[:3])})" if self.terms else self.label


def profile(members: Sequence[Summary]) -> Profile:
    forms = Counter(
        squeeze(member.document.text[start:end])
        for member in members
        for start, end in member.chain.mentions[:20]
    )
    name = _best_name(members)
    read = members[:: -(-len(members) // _READ)]
    own = {word for form in forms for word in words(form)}
    weights, terms = _telling_terms(read, own)
    description = _best_description(read)
    label = f"{name}, {description}" if description else name
    aliases = [form for form, _ in forms.most_common(_ALIASES)]
    return Profile(name, label, aliases, terms, _quotes(read, weights))


def _best_name(members: Sequence[Summary]) -> str:
    counts = Counter(member.chain.name for member in members)
    spelled_out = {m.chain.name for m in members if m.chain.person and m.chain.person.fullness[0]}

    def merit(name: str) -> tuple[bool, bool, bool, int]:
        inverted = bool(re.match(r"[^ ,]+, ", name))
        full = name in spelled_out or not (spelled_out or is_acronym(name))
        return full, not inverted, not (name.isupper() or name.islower()), counts[name]

    return max(counts, key=merit)


def _telling_terms(members: Sequence[Summary], own: set[str]) -> tuple[dict[str, float], list[str]]:
    """Words that are rare in English and run through the entity's documents, names above all."""
    spread: Counter[str] = Counter()
    proper: dict[str, str] = {}
    for member in members:
        text = member.text[:1500]
        spread.update(dict.fromkeys(content_words(text), 1))
        proper |= {fold(word): word for word in _PROPER.findall(text)}
    weights = {
        word: rarity(word) * (count - 0.7 * (len(members) > 2)) * (1 + 0.7 * (word in proper))
        for word, count in spread.items()
        if word not in own and word not in _DULL and word.isalpha()
    }
    best = sorted(weights, key=lambda word: -weights[word])[: 2 * _TERMS]
    distinct = {stem(word): proper.get(word, word) for word in best}
    return weights, list(distinct.values())[:_TERMS]


def _best_description(members: Sequence[Summary]) -> str:
    """The description that most of the others agree with."""
    described = [d for member in members for d in member.chain.descriptions]
    votes = Counter(word for d in described for word in set(content_words(d)))

    def merit(description: str) -> float:
        found = set(content_words(description))
        says_where = any(w[0].isupper() and w.lower() not in RANKS for w in description.split())
        says_what = bool(found - RANKS) and not _REFERS_BACK.search(description)
        return (
            sum(votes[word] for word in found)
            * (2 + 4 * says_where + says_what)
            / (len(description.split()) + 4)
        )

    best = max(described, key=merit, default="")
    if len(members) > _FEW and max(map(votes.__getitem__, content_words(best)), default=0) < 2:
        return ""  # among many documents, what only one says is more likely a misreading
    tokens = best.split()
    if (tokens[-1:] or [""])[0].lower() in ROLES:  # "GM Chairman" but not "general Motors"
        for place in reversed(range(len(tokens))):
            if tokens[place].lower() not in RANKS and tokens[place] != "and":
                break
            tokens[place] = tokens[place] if tokens[place].isupper() else tokens[place].lower()
    return " ".join(tokens)


def _quotes(members: Sequence[Summary], weights: dict[str, float]) -> list[Quote]:
    scored = []
    for member in members[: 3 if members[0].chain.type == PLACE else None]:
        text, mention = member.document.text, member.chain.mentions[0]
        for start, end in member.chain.sentences[:3]:
            sentence = _excerpt(text, start, end, mention[0])
            found = set(content_words(sentence))
            merit = sum(sorted(weights.get(word, 0) for word in found)) / (len(found) + 12)
            scored.append(
                (merit * (2 if start <= mention[0] < end else 1), found, member, start, sentence)
            )
    quotes: list[Quote] = []
    used: list[set[str]] = []
    for _, found, member, start, sentence in sorted(scored, key=lambda entry: -entry[0]):
        if len(quotes) < _QUOTES and all(len(found & other) < 0.6 * len(found) for other in used):
            source = member.document
            quotes.append(
                Quote(source.id, sentence, source.page_at(start), source.is_ocr_at(start))
            )
            used.append(found)
    return quotes


def _excerpt(text: str, start: int, end: int, mention: int) -> str:
    if end - start <= _LONGEST_QUOTE:
        return squeeze(text[start:end])
    left = max(start, min(mention - 100, end - _LONGEST_QUOTE)) if mention < end else start
    right = left + _LONGEST_QUOTE
    tokens = text[left:right].split()
    inner = tokens[left > start : len(tokens) - (right < end)] or tokens
    return "… " * (left > start) + " ".join(inner) + " …" * (right < end)

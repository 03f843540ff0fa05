"""Describing an entity in its documents' own words: name, label, terms and quoted sentences."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from xlink.annotating.chaining.chains import PLACE, Chain, Summary
from xlink.annotating.chaining.references import ANY_PRONOUN
from xlink.annotating.chaining.territories import territory_name
from xlink.annotating.chaining.whereabouts import stated_country
from xlink.annotating.text.sentences import squeeze
from xlink.folding import fold, words
from xlink.languages import language_of
from xlink.model.results import Quote
from xlink.names.terms import content_words, rarity, stem, weigher
from xlink.names.things import is_acronym
from xlink.names.vocabulary import CALENDAR, FURNITURE, KIN, LEGAL_FORMS, RANKS, ROLES, TITLES

_TERMS, _QUOTES, _ALIASES = 8, 3, 20
_FEW = 8
_LOCATED = 0.25  # of the documents; one list's "Europe, Mexico" must not label all Europe
_SENTENCES = 6  # of one member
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
        """The label with telling words, in brackets because a job among them may be another's."""
        terms = sorted((t for t in self.terms if t.lower() not in RANKS | KIN), key=str.islower)
        return f"{self.label} ({', '.join(terms[:3])})" if terms else self.label


class _Passage(NamedTuple):
    member: Summary
    start: int
    text: str
    words: list[str]


def names_of(members: Sequence[tuple[Chain, Sequence[str]]]) -> tuple[str, tuple[str, ...]]:
    """The best name and the aliases, from each member's chain and the texts of its mentions."""
    name = _best_name([chain for chain, _ in members])
    forms = Counter(map(squeeze, (text for _, texts in members for text in texts[:20])))
    aliases = [form for form, _ in forms.most_common(_ALIASES) if not ANY_PRONOUN.fullmatch(form)]
    return name, tuple(aliases or [name])


def profile(members: Sequence[Summary], name: str, aliases: Sequence[str]) -> Profile:
    passages = _passages(members)
    weights, terms = _telling_terms(passages, set(words(" ".join(aliases))))
    description = _best_description(passages, name)
    label = f"{name}, {description}" if description else name
    within = Counter(m.chain.within for m in members if _is_located(m)).most_common(1)
    if within and within[0][1] >= _LOCATED * len(members):
        label = f"{name}, {territory_name(within[0][0])}"
    return Profile(name, label, list(aliases), terms, _quotes(passages, weights))


def _is_located(member: Summary) -> bool:
    """A guess stays out of the label: a text about one country may name another's ministries."""
    text, chain = member.document.text, member.chain
    return bool(chain.within and (chain.type == PLACE or stated_country(text, chain.mentions)))


def _best_name(chains: Sequence[Chain]) -> str:
    counts = Counter(chain.name for chain in chains)
    if len(counts) == 1:
        return chains[0].name
    spelled_out = {chain.name for chain in chains if chain.person and chain.person.fullness[0]}

    def merit(name: str) -> tuple[bool, bool, bool, int]:
        inverted = bool(re.match(r"[^ ,]+, ", name))
        full = name in spelled_out or not (spelled_out or is_acronym(name))
        return full, not inverted, not (name.isupper() or name.islower()), counts[name]

    return max(counts, key=merit)


def _passages(members: Sequence[Summary]) -> list[_Passage]:
    """The sentences that surely speak of the bearer, each once however often it is quoted.

    A pronoun may be somebody else's, and so may the surname where a namesake is present.
    """
    found: dict[str, _Passage] = {}
    for member in members:
        text, chain = member.document.text, member.chain
        sure, weigh = list(chain.mentions), weigher(language_of(member.document))
        if chain.has_namesake:
            sure = [(a, b) for a, b in sure if squeeze(text[a:b]) == chain.name] or sure
        naming = (
            (start, end, sure[place][0])
            for start, end in chain.sentences
            if (place := bisect_left(sure, (start,))) < len(sure) and sure[place][0] < end
        )
        for start, end, mention in islice(naming, _SENTENCES):
            sentence = _excerpt(text, start, end, mention)
            telling = [word for word in content_words(sentence) if weigh(word)[1]]
            passage = _Passage(member, start, sentence, telling)
            found.setdefault(" ".join(passage.words), passage)
    return list(found.values())


def _telling_terms(passages: list[_Passage], own: set[str]) -> tuple[dict[str, float], list[str]]:
    """Words that are rare in English and run through the entity's documents, names above all."""
    held = dict.fromkeys((p.member.key, word) for p in passages for word in p.words)
    spread = Counter(word for _, word in held)
    members = {passage.member.key for passage in passages}
    proper = {fold(word): word for p in passages for word in _PROPER.findall(p.text)}
    weights = {
        word: rarity(word) * (count - 0.7 * (len(members) > 2)) * (1 + 0.7 * (word in proper))
        for word, count in spread.items()
        if word not in own and word not in _DULL and word.isalpha()
    }
    best = sorted(weights, key=lambda word: -weights[word])[: 2 * _TERMS]
    distinct = {stem(word): proper.get(word, word) for word in best}
    return weights, list(distinct.values())[:_TERMS]


def _best_description(passages: list[_Passage], name: str) -> str:
    """The description that most of the others agree with."""
    members = {passage.member.key: passage.member for passage in passages}.values()
    described = [
        description
        for member in members
        for description in member.chain.descriptions
        if description.split()[-1] not in name.split()  # a title has run on into the name
    ]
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


def _quotes(passages: list[_Passage], weights: dict[str, float]) -> list[Quote]:
    def merit(passage: _Passage) -> float:
        found = set(passage.words)
        is_first = passage.start <= passage.member.chain.mentions[0][0]
        return sum(sorted(weights.get(w, 0) for w in found)) / (len(found) + 12) * (1 + is_first)

    quotes: list[Quote] = []
    used: list[set[str]] = []
    for member, start, sentence, told in sorted(passages, key=merit, reverse=True):
        if all(len(other.intersection(told)) < 0.6 * len(set(told)) for other in used):
            source = member.document
            quotes.append(
                Quote(source.id, sentence, source.page_at(start), source.is_ocr_at(start))
            )
            used.append(set(told))
        if len(quotes) == _QUOTES:
            break
    return quotes


def _excerpt(text: str, start: int, end: int, mention: int) -> str:
    if end - start <= _LONGEST_QUOTE:
        return squeeze(text[start:end])
    left = max(start, min(mention - 100, end - _LONGEST_QUOTE)) if mention < end else start
    right = left + _LONGEST_QUOTE
    tokens = text[left:right].split()
    inner = tokens[left > start : len(tokens) - (right < end)] or tokens
    return "… " * (left > start) + " ".join(inner) + " …" * (right < end)

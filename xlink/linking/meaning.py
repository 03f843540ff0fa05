"""What the text about a bearer means, by a sentence embedding, whatever kind of page it is on."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.text.sentences import squeeze
from xlink.folding import fold
from xlink.languages import ENGLISH, language_of
from xlink.linking.vectors import Floats, Ints, per_cluster
from xlink.linking.views import MOST_MENTIONS, own_words, windows
from xlink.model.records import Document, Span
from xlink.names.terms import content_words, rarity
from xlink.names.vocabulary import CALENDAR, FURNITURE, is_given_name

# The flag asks for the multilingual embedding, which is slower and does less well in English.
Embed = Callable[[Sequence[str], bool], NDArray[np.float32]]

# Made-up samples of text that could be about anybody. Two family trees or two rosters are alike
# to an embedding, whoever is in them, so these directions are taken out of every vector.
_GENRES = (
    "Born 1852, married 1875, died 1910. Children, spouse, father, mother. "
    "Family tree and genealogy.",
    "Mary Jones, Tom Brown, Ann White, Bill Green, Sue Black, Joe Gray",
    "Obituary. Funeral services will be held at the cemetery. He is survived by his wife and sons.",
    "Buy new and used at low prices. Add to cart. Free shipping.",
    "Home, search, contact us, about, log in, privacy policy",
    "View the profile, find people, phone number and address. Join to connect with friends.",
    "1 12:34 2 13:05 3 14:22 results",
)
_SHORT, _LONG = 600, 1200  # characters; a short text is read whole, a long one in three ways
_OPENING = 300
_KEYWORDS = 40
_KEYWORD_WEIGHTS = {100: 2.0, 400: 1.0, 3000: 0.5}  # by the distance from a mention
_RARE, _UNKNOWN = 2.8, 4.2  # rarities; an embedding knows little of the rarest words
_WEIGHTS = (1.0, 1.0, 0.6)  # of the readings
_OWNED_WORD = re.compile(r"(\w{2,})(?:['’]s)?")


class Meanings:
    """Unit vectors for summaries, each embedded when it is first needed."""

    def __init__(self, summaries: Sequence[Summary], embed: Embed) -> None:
        self._summaries = summaries
        self._embed = embed
        self._known: dict[tuple[int, bool], Floats] = {}
        self._foreign = np.array([language_of(s.document).code != ENGLISH for s in summaries])

    def are_foreign(self, clusters: Sequence[Sequence[int]], pairs: Ints) -> NDArray[np.bool_]:
        """Which pairs hold a text that is not English, and so need the multilingual embedding."""
        return np.asarray(per_cluster(np.logical_or, self._foreign, clusters)[pairs].any(axis=1))

    def cosines(self, clusters: Sequence[Sequence[int]], pairs: Ints) -> Floats:
        foreign = self.are_foreign(clusters, pairs)
        found = np.zeros(len(pairs))
        for kind in np.unique(foreign).tolist():
            asked, places = np.unique(pairs[foreign == kind], return_inverse=True)
            own = [clusters[cluster] for cluster in asked.tolist()]
            self._learn(
                {m for members in own for m in members if (m, kind) not in self._known}, kind
            )
            units = _unit(np.array([sum(self._known[m, kind] for m in members) for members in own]))
            ones, others = places.reshape(-1, 2).T
            found[foreign == kind] = np.einsum("ij,ij->i", units[ones], units[others])
        return found

    def _learn(self, members: Collection[int], foreign: bool) -> None:
        if not members:
            return
        texts = {member: readings(self._summaries[member]) for member in sorted(members)}
        distinct = list(dict.fromkeys([*_GENRES, *(t for own in texts.values() for t in own)]))
        vectors = self._embed(distinct, foreign).astype(float)
        genres = np.linalg.qr(vectors[: len(_GENRES)].T)[0]
        plain = dict(zip(distinct, vectors - vectors @ genres @ genres.T, strict=True))
        for member, own in texts.items():
            # All texts that say next to nothing are alike.
            weights = [w * _says_something(t) for w, t in zip(_WEIGHTS, own, strict=False)]
            self._known[member, foreign] = _unit(np.dot(weights, [plain[text] for text in own]))


def readings(summary: Summary) -> list[str]:
    """The texts that are embedded, without the name itself.

    What stands beside the mentions; and for a person in a long text also its keywords and its
    opening, by which a list of someone's works meets the story of their life.
    """
    text, chain, own = _without_envelopes(summary.document), summary.chain, own_words(summary)
    mentions = chain.mentions[:MOST_MENTIONS]

    def nameless(passage: str) -> str:
        passage = _OWNED_WORD.sub(lambda w: "" if fold(w[1]) in own else w[0], passage)
        return squeeze(re.sub(r"\.\.\.|\|", " ", passage))[:1000]

    if chain.has_namesake:
        return [nameless(summary.text)]
    if len(text) <= _SHORT:
        return [nameless(text)]
    beside = nameless(windows(text, mentions, 300 if len(mentions) < 3 else 150))
    if len(text) <= _LONG or not chain.person or language_of(summary.document).code != ENGLISH:
        return [beside]
    return [beside, _keywords(text, mentions, own), nameless(text.lstrip()[:_OPENING])]


def _says_something(text: str) -> bool:
    return sum(word.isalpha() for word in content_words(text[:200])) > 1


def _without_envelopes(document: Document) -> str:
    """Header lines make all mail look alike. Blanks take their place, so that offsets hold."""
    text = document.text
    for part in document.parts_of("envelope"):
        text = text[: part.start] + " " * (part.end - part.start) + text[part.end :]
    return text


def _keywords(text: str, mentions: Sequence[Span], own: set[str]) -> str:
    scores: dict[str, float] = defaultdict(float)
    for reach, weight in _KEYWORD_WEIGHTS.items():
        for word, count in Counter(content_words(windows(text, mentions, reach))).items():
            scores[word] += weight * (1 + log(count)) * _topicality(word) * (word not in own)
    return " ".join(sorted(filter(scores.get, scores), key=lambda w: -scores[w])[:_KEYWORDS])


@lru_cache(200_000)
def _topicality(word: str) -> float:
    is_dull = not word.isalpha() or word in FURNITURE or word in CALENDAR or is_given_name(word)
    return 0.0 if is_dull or rarity(word) >= _UNKNOWN else min(rarity(word), _RARE)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))

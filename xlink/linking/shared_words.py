"""What two summaries have in common, for each kind of evidence, in words that people can read."""

from collections import Counter

from xlink.annotating.chaining.chains import Summary
from xlink.linking.model import KINDS
from xlink.linking.views import views
from xlink.names.terms import content_words, stem

_SHOWN = 8
_STEMMED = ("near", "passage", "document")


def shared_words(one: Summary, other: Summary) -> dict[str, tuple[str, ...]]:
    ones, others = views(one), views(other)
    unstemmed = {stem(word): word for word in content_words(one.document.text[:200_000])}
    found = {}
    for kind, features in KINDS.items():
        weights: Counter[str] = Counter()
        for view in [feature for feature in features if feature in ones]:
            for term in sorted(ones[view].keys() & others[view].keys()):
                word = unstemmed.get(term, term) if view in _STEMMED else term
                weights[word] += round(ones[view][term] * others[view][term] * 100)
        found[kind] = tuple(word for word, _ in weights.most_common(_SHOWN))
    return found

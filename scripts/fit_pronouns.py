"""Refit xlink/annotating/ties/pronouns.json:  python -m scripts.fit_pronouns DATA/chains

The folder holds CoNLL-U files with coreference, such as those of Georgetown University's GUM.
It first prints how the pronouns of each quarter of the texts fare with weights from the rest.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from scripts.linked import casts
from xlink.annotating.text.passages import Passages
from xlink.annotating.text.sentences import Sentences
from xlink.annotating.ties import pronouns
from xlink.annotating.ties.prose import Prose
from xlink.model.records import Document

WEIGHTS = Path(pronouns.__file__).with_suffix(".json")
BRACKET = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")
SHRINKING = 6.0
ROUNDS, FOLDS = 3, 4


def read(path):
    """The document, and by each word's offset the entity and kind of the mention that it heads."""
    text, heads = "", {}
    for block in path.read_text("utf-8").strip().split("\n\n"):
        text += "\n\n" * bool(text) if "# newpar" in block else " "
        place, opened = len(text), defaultdict(list)
        text += re.search(r"^# text = (.*)", block, re.MULTILINE)[1]
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
        offsets = []
        for number, row in enumerate(rows):
            offsets.append(place := max(place, text.find(row[1], place)))
            place += len(row[1])
            marks = re.search(r"Entity=([^|]*)", row[9])
            for entity, kind, whole, closed in BRACKET.findall(marks[1] if marks else ""):
                if entity:
                    opened[entity].append((number, kind))
                if (whole or closed) and opened[entity or closed]:
                    first, kind = opened[entity or closed].pop()
                    inside = range(first, number + 1)
                    head = next(n for n in inside if int(rows[n][6]) - 1 not in inside)
                    for n in inside:  # every word of a name counts as its head
                        is_part = rows[n][7].startswith(("flat", "compound", "amod", "nmod:desc"))
                        if n == head or (is_part and int(rows[n][6]) - 1 == head):
                            heads.setdefault(offsets[n], (entity or closed, kind))
    return Document(path.name, text), heads


class Recorder(pronouns.Attribution):
    """It keeps each choice that the model is given."""

    def __init__(self, *given):
        super().__init__(*given)
        self.choices = []

    def options(self, word, sentences):
        self.choices.append((word, found := super().options(word, sentences)))
        return found


def attributed(document, chains):
    prose = Prose(Passages(document), chains)
    prose.attribution = Recorder(prose.passages, chains)
    parses = [parse for _, parse in prose.read(Sentences.of(document).onward())]
    slots = [slot for parse in parses for slot in parse.slots.values() if not slot.is_name]
    return prose.attribution.choices, slots


def entities(heads, chains):
    return [{heads[start][0] for start, _ in c.mentions if start in heads} for c in chains]


def examples(document, heads, chains):
    """The clues of each option, and which options are right."""
    named = entities(heads, chains)
    for word, options in attributed(document, chains)[0]:
        entity, kind = heads.get(word.offset, (None, None))
        # A tie has a body at its end, so "it" is asked only which body it means.
        if entity and ("it" not in word.genders or kind == "organization"):
            meant = [one for one, _ in options[1:]]
            right = [bool(one.slot) and entity in named[one.slot.chain] for one in meant]
            if not any(right):
                right = [not o.slot and heads.get(o.offset, [0])[0] == entity for o in meant]
            yield [clues for _, clues in options], [not any(right), *right]


def fit(choices):
    """A softmax over each word's options, in which any of the right ones will do."""
    vectorizer = DictVectorizer()
    clues = vectorizer.fit_transform([one for options, _ in choices for one in options])
    right = np.concatenate([marks for _, marks in choices])
    word = np.repeat(range(len(choices)), [len(marks) for _, marks in choices])

    def loss(weights):
        odds = np.exp(clues @ weights)
        every, good = np.bincount(word, odds), np.bincount(word, odds * right)
        slope = clues.T @ (odds / every[word] - odds * right / good[word])
        penalty = SHRINKING * weights
        return np.log(every / good).sum() + penalty @ weights / 2, slope + penalty

    best = minimize(loss, np.zeros(clues.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, best.round(2).tolist(), strict=True))


def tally(document, heads, chains):
    """Of the personal pronouns: those that mean somebody named, those given, and given rightly."""
    named = entities(heads, chains)
    counts, known = Counter(), set().union(*named)
    for match in re.finditer(r"(?i)\b(?:he|his|him|she|her)\b", document.text):
        counts["named"] += heads.get(match.start(), [None])[0] in known
    for slot in attributed(document, chains)[1]:
        if slot.type == "PERSON":
            counts["given"] += 1
            counts["right"] += heads.get(slot.span[0], [None])[0] in named[slot.chain]
    return counts


def alone(chains):
    """After `resolve`, only one name is known, and the others are unknown words."""
    return [max(chains, key=lambda chain: len(chain.mentions))]


def use(weights):
    WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n")
    pronouns.weights.cache_clear()


def main(folder):
    labelled = {path.name: read(path) for path in sorted(folder.glob("*.conllu"))}
    texts = [(*labelled[d.id], chains) for d, chains in casts(d for d, _ in labelled.values())]
    use({})
    for _ in range(ROUNDS):  # the clues include how earlier pronouns were resolved
        choices = [[*examples(*text), *examples(*text[:2], alone(text[2]))] for text in texts]
        use(fit([one for some in choices for one in some]))
    counts = Counter()
    for fold in range(FOLDS):
        use(fit([one for n, some in enumerate(choices) if n % FOLDS != fold for one in some]))
        counts += sum((tally(*text) for text in texts[fold::FOLDS]), Counter())
    right, given, named = counts["right"], counts["given"], counts["named"]
    print(f"{named} pronouns: precision {right / given:.3f}, recall {right / named:.3f}")
    use(fit([one for some in choices for one in some]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Refit xlink/annotating/tagging/judge.json:  python -m scripts.fit_judge LABELS...

Each of LABELS is a JSON Lines file of `id`, `text` and `mentions` (`start`, `end`, `type`) in which
every person, organisation and place is marked. Give English and other languages, and only
documents that the reader was not fitted on.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from xlink.annotating.tagging.recognition import evidence
from xlink.annotating.tagging.taggers import TYPES, Choice
from xlink.model.records import Document

WEIGHTS = Path(__file__).parent.parent / "xlink" / "annotating" / "tagging" / "judge.json"
NO_NAME = ""
BORROWED = 0.1  # what an example counts for in the judge of other languages than its own
# Label sets differ on articles, possessives and closing stops.
CORE = re.compile(r"(?is)\s*(?:the\s+)?(.*?)(?:['’]s)?[\s.,'’]*")


def overlap(one, other):
    starts, ends = zip(one, other, strict=True)
    return (min(ends) - max(starts)) / max(max(ends) - min(starts), 1)


def labelled(row, candidates):
    """Each candidate's clues, with the share of its uses that have each label."""
    truth = {
        CORE.fullmatch(row["text"], m["start"], m["end"]).span(1): m["type"]
        for m in row["mentions"]
    }
    offered = {span for candidate in candidates for span in candidate.spans}

    def label(span):
        """A span that is nearly right counts as right, unless the right one is on offer."""
        true = span if span in truth else next((t for t in truth if overlap(t, span) >= 0.5), None)
        is_wrong = true is None or (true != span and true in offered)
        return NO_NAME if is_wrong else truth[true].replace("LOCATION", "PLACE")

    for spans, clues in candidates:
        for type, count in Counter(map(label, spans)).items():
            if type in (NO_NAME, *TYPES):
                yield clues, type, count / len(spans)


def examples(rows, choice):
    """By the name of the judge that they are for."""
    found = defaultdict(list)
    for row in rows:
        team = choice.team_for(document := Document(row["id"], row["text"]))
        ((_, candidates),) = evidence([document], team)
        found[team.judge] += labelled(row, candidates)
    return found


def fit(own, others):
    borrowed = ((clues, label, BORROWED * share) for clues, label, share in others)
    clues, labels, shares = zip(*own, *borrowed, strict=True)
    vectors = DictVectorizer()
    model = LogisticRegression(C=0.3, max_iter=500)
    model.fit(vectors.fit_transform(clues), labels, shares)
    none, *types = (list(model.classes_).index(label) for label in (NO_NAME, *TYPES))
    columns = {"always": model.intercept_}
    columns |= zip(vectors.feature_names_, model.coef_.T, strict=True)
    return {
        clue: [round(float(column[type] - column[none]), 2) for type in types]
        for clue, column in columns.items()
    }


def main(paths):
    rows = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    sections = []
    for choice in Choice(), Choice(quick=True):
        found = examples(rows, choice)
        for judge, own in sorted(found.items()):
            weights = fit(own, [one for other in found if other != judge for one in found[other]])
            lines = (f"{json.dumps(clue)}: {values}" for clue, values in weights.items())
            sections.append(f'"{judge}": {{\n  ' + ",\n  ".join(lines) + "\n}")
    WEIGHTS.write_text("{" + ",\n".join(sections) + "}\n")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])

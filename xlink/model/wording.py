"""The dossier in words, for the terminal and the report alike."""

from collections.abc import Iterator
from pathlib import PureWindowsPath

from xlink.model.dossier import ROLE_KINDS, SHARES, Moment, Passage, Tie

_BASES = {
    "sentence": "in the sentence",
    "relative": "counted from the day of writing",
    "sent": "sent this mail",
    "message": "the quoted message's date",
    "document": "the document's date",
    "user": "",
}


def pieces(passage: Passage) -> Iterator[tuple[str, bool]]:
    """Its text, in pieces that are highlighted or are not."""
    done = 0
    for start, end in passage.highlights:
        yield passage.text[done : start - passage.start], False
        yield passage.text[start - passage.start : (done := end - passage.start)], True
    yield passage.text[done:], False


def file_name(source: str) -> str:
    """All that others are told of a document's path."""
    return PureWindowsPath(source).name  # it knows either separator


def present_name(document: str, source: str) -> str:
    """The id; but a file that was renamed or moved keeps its id, and is cited as it is now."""
    path, steps = PureWindowsPath(source), document.split("/")
    for place, step in enumerate(steps[1:], 1) if path.suffix and "://" not in document else ():
        if step.lower().endswith(path.suffix.lower()):
            has_moved = path.parent.name and steps[place - 1] not in (path.parent.name, "~")
            if path.name not in steps or has_moved:
                return "/".join([path.name, *steps[place + 1 :]])
            break
    return document


def type_name(type: str) -> str:
    return "organisation" if type == "ORG" else type.lower()


def cited(passage: Passage) -> list[str]:
    """Where it stands. No folder is named but those in the document's id."""
    file, document = file_name(passage.source), present_name(passage.document, passage.source)
    facts = [
        document,
        file and file not in document and f"in {file}",
        passage.page and f"page {passage.page}",
        passage.date,
        passage.ocr and "read from an image",
        passage.repeats and f"{passage.repeats:,} more like it",
    ]
    return [fact for fact in facts if isinstance(fact, str) and fact]


def said(tie: Tie) -> tuple[str, list[str]]:
    """The words that go between its two ends, and what else is known of it."""
    former = "former " if tie.former else ""
    link = "" if tie.role.endswith(" to") else " of"
    relation = f"— {former}{tie.role}{link}" if tie.role else f"— {former and 'formerly '}of"
    facts = [tie.since and f"from {tie.since}", tie.until and f"to {tie.until}"]
    period = tie.since if tie.since == tie.until else " ".join(filter(None, facts))
    doubt = "perhaps a namesake" if tie.doubtful else None
    known = [*filter(None, [*(amount.text for amount in tie.amounts), period, doubt, vouched(tie)])]
    if tie.kind == SHARES:
        return f"has the same {tie.role} as", known
    mark = tie.unstated and f"(not stated, but {tie.unstated}) "
    return mark + (relation if tie.kind in ROLE_KINDS else tie.kind), known


def dated(moment: Moment) -> str:
    basis = _BASES[moment.basis] + (moment.subject and f": {moment.subject}")
    facts = [basis, "the year is inferred" * moment.year_inferred, vouched(moment)]
    return "; ".join(filter(None, facts))


def vouched(claim: Tie | Moment) -> str | None:
    return claim.by_user and f"{claim.by_user} by hand"

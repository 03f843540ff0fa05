"""The report: one HTML file with no script, and nothing to fetch."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice
from operator import attrgetter

from jinja2 import Environment, PackageLoader, StrictUndefined

from xlink.annotating.text.quoting import repeats, spread
from xlink.errors import InputError, NotFoundError
from xlink.exchange.timeline import timelines
from xlink.model.dossier import Dossier, Moment, Passage
from xlink.model.records import Span
from xlink.model.results import Entity, Link, Membership
from xlink.model.wording import cited, dated, file_name, pieces, present_name, said, type_name
from xlink.reading.originals import PagePicture

_LONGEST_QUOTE = 700
_LONG = 12  # a document with more sentences on an entity is quoted throughout, not from its start
_MOST_PICTURES = 50

Draw = Callable[[str, int, Sequence[Span]], PagePicture]


@dataclass(frozen=True, slots=True)
class Subject:
    entity: Entity
    links: Sequence[Link]  # weakest first
    dossier: Dossier  # whole

    def events(self) -> list[Moment]:
        """The dates stated in the text. The documents' own dates are shown with the documents."""
        moments = self.dossier.timeline.items
        return [m for m in moments if m.by_user or m.basis in ("sentence", "passage")]

    def long_documents(self) -> dict[str, list[Passage]]:
        found = defaultdict(list)
        for passage in self.dossier.quotes.items:
            found[passage.document].append(passage)
        return {key: passages for key, passages in found.items() if len(passages) > _LONG}


class _Pages:
    """The pages that the report quotes, noted as it is written, and drawn at its end."""

    def __init__(self, draw: Draw | None) -> None:
        self._draw = draw
        self.spans: dict[tuple[str, int], set[Span]] = {}

    def cite(self, document: str, page: int | None, spans: Iterable[Span]) -> int | None:
        """The number of the page's picture, if it gets one."""
        if not (self._draw and page):
            return None
        self.spans.setdefault((document, page), set()).update(spans)
        first = list(islice(self.spans, _MOST_PICTURES))
        return first.index((document, page)) + 1 if (document, page) in first else None

    def drawn(self) -> Iterator[tuple[str, int, PagePicture | None, str]]:
        """With each picture its data, or why there is none."""
        for (document, page), spans in islice(self.spans.items(), _MOST_PICTURES):
            try:
                picture = self._draw(document, page, sorted(spans)) if self._draw else None
                yield document, page, picture, b64encode(picture.jpeg).decode() if picture else ""
            except (InputError, NotFoundError) as error:
                yield document, page, None, str(error)


def render(
    title: str,
    project: str,
    subjects: Sequence[Subject],
    total: int,
    quotes: int,
    note: str,
    draw: Draw | None,
) -> str:
    environment = Environment(
        loader=PackageLoader("xlink.exchange"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": _counted, "marked": _marked, "quoted": _quoted}
    environment.filters |= {
        "spread": spread,
        "repeats": partial(repeats, text=attrgetter("summary")),
    }
    wording = cited, dated, file_name, pieces, present_name, said, type_name
    environment.filters |= {function.__name__: function for function in wording}
    entities = [subject.entity for subject in subjects]
    return environment.get_template("report.html").render(
        title=title,
        project=project,
        today=date.today().isoformat(),
        sections=list(zip(subjects, timelines(entities), strict=True)),
        documents=len({member.id for entity in entities for member in entity.documents}),
        total=total,
        quotes=quotes,
        note=note,
        pages=_Pages(draw),
    )


def _counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def _quoted(members: Sequence[Membership], limit: int) -> list[Membership]:
    """Where not all fit, the doubtful come first and the others are spread over the dates."""
    if len(members) <= limit:
        return list(members)
    chosen = [place for place, member in enumerate(members) if member.doubtful][: limit // 2]
    others = sorted(set(range(len(members))) - set(chosen))
    room = limit - len(chosen)
    chosen += [others[step * len(others) // room] for step in range(room)]
    return [members[place] for place in sorted(chosen)]


def _marked(member: Membership) -> Iterator[tuple[str, bool]]:
    """The summary, cut to length around the name, in pieces that are the name or are not."""
    forms = sorted({" ".join(m.text.split()) for m in member.mentions}, key=len, reverse=True)
    names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, forms))})(?!\w)")
    text = member.summary
    first = names.search(text)
    if first and first.end() > _LONGEST_QUOTE:
        text = f"… {text[first.start() - _LONGEST_QUOTE // 2 :].partition(' ')[2]}"
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE].rsplit(' ', 1)[0]} …"
    for place, piece in enumerate(names.split(text)):
        yield piece, place % 2 == 1

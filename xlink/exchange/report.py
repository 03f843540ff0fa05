"""The report: one HTML file with no script, and nothing to fetch."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from operator import attrgetter

from jinja2 import Environment, PackageLoader, StrictUndefined

from xlink.annotating.quoting import repeats, spread
from xlink.exchange.timeline import timelines
from xlink.model.dossier import Dossier, Moment, Passage
from xlink.model.results import Entity, Link, Membership
from xlink.model.wording import cited, dated, file_name, pieces, present_name, said

_LONGEST_QUOTE = 700
_LONG = 12  # a document with more sentences on an entity is quoted throughout, not from its start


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


def render(title: str, project: str, subjects: Sequence[Subject], total: int, quotes: int) -> str:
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
    environment.filters |= {f.__name__: f for f in (cited, dated, pieces, said)}
    environment.filters.update(file_name=file_name, present_name=present_name)
    entities = [subject.entity for subject in subjects]
    return environment.get_template("report.html").render(
        title=title,
        project=project,
        today=date.today().isoformat(),
        sections=list(zip(subjects, timelines(entities), strict=True)),
        documents=len({member.id for entity in entities for member in entity.documents}),
        total=total,
        quotes=quotes,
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

"""Search: the store ranks documents, and their passages are ranked here, alike on both stores."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log1p

from xlink.annotating.chaining.chains import Chain
from xlink.annotating.text.passages import Passages, merged, touching
from xlink.annotating.text.quoting import folded
from xlink.annotating.ties.parsing import PARSER
from xlink.annotating.ties.prose import sure_references
from xlink.model.dossier import Hits, Passage
from xlink.model.records import Span
from xlink.pipeline.checking import has_model
from xlink.pipeline.project import Project
from xlink.query.browsing import check_page, read_entity
from xlink.query.period import Period
from xlink.query.syntax.conditions import Condition, Languages
from xlink.query.syntax.parsing import parse
from xlink.query.syntax.text import Searched
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Between, Store

_TIER = 200  # documents whose passages are ranked against each other
_USUAL_LENGTH = 300  # of a passage, in characters

Places = Mapping[str, Sequence[Chain]]  # for each document, the chains that mention an entity


@dataclass(frozen=True)
class Wanted:
    query: str
    entities: Iterable[str]
    since: str | None
    until: str | None
    source: str | None


def search(project: Project, wanted: Wanted, limit: int, offset: int) -> Hits:
    check_page(limit, offset)
    store, query = project.store, parse(wanted.query)
    ids = [wanted.entities] if isinstance(wanted.entities, str) else list(wanted.entities)
    places = [_places(project, entity_id) for entity_id in ids]
    where = _filter(store, wanted, places)
    found: list[Passage] = []
    read = documents = 0
    terms = _asked(query)
    rows = store.scan("documents", where, ["date"]) if (query or places) and not terms else ()
    dated = sorted((row.get("date") or "~", row["key"]) for row in rows)
    while query or places:
        if terms:
            documents, keys = store.rank(terms, where, read, _TIER)
        else:
            documents, keys = len(dated), [key for _, key in dated[read : read + _TIER]]
        texts = read_documents(store, keys)
        found += _ranked([Passages(texts[key]) for key in keys if key in texts], query, places)
        read += _TIER
        if read >= documents or (
            len(found) > offset + limit and len(folded(found)) > offset + limit
        ):
            break
    complete = read >= documents
    if complete or (query and not query.is_exact):
        documents = len({passage.document for passage in found})
    elif query:
        shown = (texts[passage.document] for passage in found if passage.document in texts)
        languages = {code for document in shown for code in Searched(document).languages}
        documents, _ = store.rank(_asked(query, languages), where, 0, 0)
    distinct = folded(found)
    items = tuple(distinct[offset:][:limit])
    return Hits(wanted.query, documents, len(distinct), complete, items, len(found) - len(distinct))


def _asked(query: Condition | None, languages: Languages = None) -> list[str]:
    return ["|".join(forms) for forms in query.needs(languages)] if query else []


def _places(project: Project, entity_id: str) -> Places:
    chains = defaultdict(list)
    for member in read_entity(project, entity_id)[1]:
        chains[member.document].append(member.chain)
    has_pronouns = any(chain.references for some in chains.values() for chain in some)
    if has_pronouns and not has_model(project, PARSER, "Pronouns are not searched."):
        return {
            key: [replace(c, references=tuple({*c.references} & {*c.judged})) for c in some]
            for key, some in chains.items()
        }
    return dict(chains)


def _spans(passages: Passages, chains: Sequence[Chain], homes: Collection[Span]) -> list[Span]:
    """Names, and in these passages (in all, if none is given) the pronouns that are sure."""
    found = []
    for chain in chains:
        near = {span for span in chain.references if not homes or passages.at(span[0]) in homes}
        found += [*chain.mentions, *near.intersection(chain.judged)]
        found += sure_references(passages, chain, near.difference(chain.judged))
    return merged(found)


def _filter(store: Store, wanted: Wanted, places: list[Places]) -> dict[str, Between | set[str]]:
    where: dict[str, Between | set[str]] = {}
    if wanted.since or wanted.until:
        where["date"] = Between(*Period.of(wanted.since, wanted.until))
    chosen = [set(some) for some in places]
    if part := (wanted.source or "").casefold():
        rows = store.scan("documents", fields=["source"])
        chosen.append({r["key"] for r in rows if part in f"{r['key']}\n{r['source']}".casefold()})
    if chosen:
        where["key"] = set.intersection(*chosen)
    return where


def _ranked(
    documents: list[Passages], query: Condition | None, places: list[Places]
) -> list[Passage]:
    """By the number of terms, then by BM25 among these documents' passages; else in order."""
    found = [each for passages in documents for each in _candidates(passages, query, places)]
    if not query:
        return [passage for passage, _ in found]
    holders = Counter(term for _, counts in found for term in counts)

    def rank(passage: Passage, counts: Counter[int]) -> tuple[int, float, str, int]:
        damping = 0.6 + 0.6 * max(len(passage.text) / _USUAL_LENGTH, 0.5)
        score = sum(log1p(len(found) / holders[t]) * n / (n + damping) for t, n in counts.items())
        return -len(counts), -round(score, 6), passage.document, passage.start

    return [passage for passage, _ in sorted(found, key=lambda each: rank(*each))]


def _candidates(
    passages: Passages, query: Condition | None, places: list[Places]
) -> Iterator[tuple[Passage, Counter[int]]]:
    """Of the passages that mention the entities, those with the most terms; prose first."""
    document = passages.document
    hits: defaultdict[Span, list[tuple[int, Span]]] = defaultdict(list)
    if (occurrences := query.found(Searched(document)) if query else []) is None:
        return
    for term, spans in enumerate(occurrences):
        for span in spans:
            hits[passages.at(span[0])].append((term, span))
    named = [_spans(passages, some[document.id], hits) for some in places]
    # A query that only leaves documents out is answered with the opening of the others.
    homes = hits or {passages.at(start) for start, _ in (named[0] if named else passages.spans[:1])}
    merit = {
        home: (len({term for term, _ in hits[home]}), passages.is_prose(home))
        for home in sorted(homes)
        if all(touching(spans, home) for spans in named)
    }
    best = max(merit.values(), default=None)
    for home in (home for home in merit if merit[home] == best):
        marked = [span for _, span in hits[home]]
        marked += [span for spans in named for span in touching(spans, home)]
        end = max([home[1], *(end for _, end in marked)])  # a phrase may run on
        yield passages.quote((home[0], end), marked), Counter(term for term, _ in hits[home])

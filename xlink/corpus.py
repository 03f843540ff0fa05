"""The public API: a facade, which hands each call to a stage of the pipeline.

Stages that load numerical libraries are imported when called, so that the rest start quickly.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TextIO

from xlink.exchange import exporting
from xlink.exchange.exporting import Exported, ExportFormat
from xlink.ledger import users
from xlink.ledger.decisions import with_decisions
from xlink.model.dossier import Dossier, Hits, Moment, Note, Route, Tie
from xlink.model.records import Document, Known, Mention, Span
from xlink.model.results import (
    Companion,
    Component,
    Decision,
    Duplicate,
    Entity,
    EntityOrder,
    Explanation,
    Judgement,
    Link,
    LinkReport,
    Match,
    Method,
    Page,
    Question,
    Resolution,
    Role,
    Status,
    User,
)
from xlink.pipeline import shared_indexing
from xlink.pipeline.concepts import Concepts
from xlink.pipeline.file_options import FileOptions
from xlink.pipeline.indexing import Indexer, IndexReport
from xlink.pipeline.project import Project
from xlink.pipeline.unread import unread
from xlink.progress import Reporter
from xlink.query import (
    bearers,
    browsing,
    companions,
    dossiers,
    evaluating,
    explaining,
    originals,
    reporting,
    routes,
    searching,
    ties,
)
from xlink.query.notes import notes
from xlink.reading.originals import Original, PagePicture
from xlink.reading.source import DateOrder, Skipped
from xlink.review import claims, history, judging, mentions, noting
from xlink.review.duplicates import duplicates
from xlink.review.questions import questions
from xlink.scoring import Evaluation
from xlink.spotting.results import Check, Combiner, Concept, Effect, Phrase, Sample, Verdict, Weight


class Corpus:
    """A project's documents, and who is who in them."""

    def __init__(
        self,
        store: str | os.PathLike[str] | None = None,
        project: str | None = None,
        *,
        model: str | None = None,
        embedding: str | None = None,
        offline: bool | None = None,
        reporter: Reporter | None = None,
        scheduler: str | None = None,
    ) -> None:
        """A setting that is left out comes from its `XLINK_` variable, or else its default."""
        self._project = Project.of(store, project, model, embedding, offline, reporter, scheduler)
        self.project = self._project.name

    def using(
        self,
        *,
        reporter: Reporter | None = None,
        embedding: str | None = None,
        user: User | None = None,
    ) -> Self:
        """The same open project with other settings, as for one thread's work. Do not close it.

        Judgements and notes are then recorded as `user`'s.
        """
        other = copy(self)
        other._project = self._project.using(reporter, embedding, user)
        return other

    def close(self) -> None:
        self._project.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Documents

    def index(
        self,
        *paths: str | os.PathLike[str],
        prune: bool = False,
        prefix_ids: bool | None = None,
        id_column: str | None = None,
        text_column: str | None = None,
        date_column: str | None = None,
        date_order: DateOrder | Literal[""] | None = None,
        part: tuple[int, int] | None = None,
        ocr: bool = True,
        ocr_language: str | None = None,
        language: str | None = None,
        passwords: Iterable[str] = (),
    ) -> IndexReport:
        """Add or update the documents in files and folders; "-" is standard input.

        `prune` drops the documents that are gone from `paths`. With `part=(1, 2)` this process
        takes the first of two shares of the documents. `ocr_language` is in Tesseract's codes.
        `language`, such as "de", overrules what is detected in the documents. `passwords` are tried
        on each encrypted file, and never stored.

        A file keeps its columns, `prefix_ids`, `date_order` and languages: None leaves one as it
        was, and "" or False takes it back.
        """
        return shared_indexing.index(
            self._project,
            *paths,
            prune=prune,
            prefix_ids=prefix_ids,
            id_column=id_column,
            text_column=text_column,
            date_column=date_column,
            date_order=date_order,
            part=part,
            ocr=ocr,
            ocr_language=ocr_language,
            passwords=passwords,
            language=language,
        )

    def reading_options(self, path: str | os.PathLike[str]) -> dict[str, Any]:
        """The options that this file has kept, by their names in `index`."""
        return FileOptions(self._project.store).of(Path(path).expanduser().resolve())

    def unread(self) -> list[Skipped]:
        """What `index` had to leave out, file by file. A name that is not found may be there."""
        return unread(self._project.store)

    def add(self, documents: Iterable[Document]) -> IndexReport:
        """Add or update documents that were made in Python."""
        return Indexer(self._project).add(documents)

    def document(self, document_id: str) -> Document:
        return browsing.document(self._project.store, document_id)

    def original(self, document_id: str, *, unpack: bool = True) -> Original:
        """The document's own file. It is not found if it has moved or changed since `index`.

        Without `unpack`, it is the archive or mailbox that holds that file.
        """
        return originals.original(self._project.store, document_id, unpack)

    def page_picture(self, document_id: str, page: int, spans: Sequence[Span] = ()) -> PagePicture:
        """A page of a PDF or scan as it looks, and where these spans of the text stand on it."""
        return originals.page_picture(self._project.store, document_id, page, spans)

    def documents(
        self,
        query: str = "",
        *,
        among: Collection[str] | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> Page[Document]:
        """Those whose id holds the query, or whose words begin like its words, in order of id.

        `among` narrows them to these ids.
        """
        return browsing.documents(self._project.store, query, among, limit, offset)

    def status(self) -> Status:
        return browsing.status(self._project)

    def doctor(self, *, download: bool = False) -> list[Component]:
        """Load each model, program and library. With `download`, fetch every model first."""
        from xlink.doctor import components

        return components(self._project, download)

    # Who is who

    def resolve(
        self,
        name: str,
        *,
        method: Method = "auto",
        threshold: float | None = None,
        like: str | None = None,
        type: str | None = None,
    ) -> Resolution:
        """The entities that bear the name, largest first.

        `like` keeps only the one in that document. `type` (PERSON, ORG, PLACE or any word) says
        what kind of name it is, where the guess is wrong.
        """
        return bearers.resolve(self._project, name, method, threshold, like, type)

    def link(
        self, types: Iterable[str] = (), *, quick: bool = False, again: bool = False
    ) -> LinkReport:
        """Find and resolve every person, organisation, place and learned concept, or only `types`.

        Only the names whose documents have changed are computed again, or with `again` all of them;
        ids and judgements stay. With `quick`, one small tagger finds the names.
        """
        from xlink.pipeline.linking import link

        return link(self._project, [types] if isinstance(types, str) else types, quick, again)

    def tag(self, part: tuple[int, int] | None = None, *, quick: bool = False) -> None:
        """Do the slow half of `link` ahead of it; with `part=(1, 2)`, the first of two shares."""
        from xlink.pipeline.linking import tag

        tag(self._project, part, quick)

    # Looking

    def bearers(self, name: str) -> Resolution:
        """The name's entities. It resolves only a name in the cast list, or a new full name."""
        return bearers.look_up(self._project, name)

    def entities(
        self,
        query: str = "",
        *,
        type: str | None = None,
        min_documents: int = 1,
        limit: int = 50,
        offset: int = 0,
        order: EntityOrder = "size",
    ) -> Page[Entity]:
        """Entities whose names or labels have words that begin like the query's, largest first."""
        store = self._project.store
        return browsing.entities(store, query, type, min_documents, limit, offset, order)

    def entities_in(self, document_id: str) -> list[Entity]:
        """The entities that a document mentions, each with only its part in that document."""
        return browsing.entities_in(self._project.store, document_id)

    def show(self, entity_id: str) -> Entity:
        """An entity with its documents in date order. A retired id leads to its successor."""
        return browsing.show(self._project, entity_id)

    def companions(self, entity_id: str, *, limit: int = 10) -> list[Companion]:
        """The entities that share more passages with it than chance would have it."""
        return companions.companions(self._project.store, entity_id, limit)

    def explain(
        self,
        name: str | None,
        one: str,
        other: str,
        *,
        method: Method | None = None,
        threshold: float | None = None,
    ) -> Explanation:
        """Explain the name's entities as they stand, or as `method` and `threshold` would be.

        With None for the name, `one` and `other` are each a `Membership.reference`.
        """
        return explaining.explain(self._project, name, (one, other), method, threshold)

    def links(self, entity_id: str) -> list[Link]:
        """The links that hold an entity together, weakest first."""
        return explaining.links(self._project, entity_id)

    def questions(
        self, name: str | None = None, *, limit: int = 20, offset: int = 0
    ) -> list[Question]:
        """The open questions whose answers would change most, about one name or all."""
        return questions(self._project, name, limit, offset)

    def duplicates(self, *, limit: int = 20, offset: int = 0) -> list[Duplicate]:
        """Pairs among the largest entities whose names suggest that they are one."""
        return duplicates(self._project.store, limit, offset)

    def match(
        self,
        known: str | os.PathLike[str] | Iterable[Known],
        *,
        output: str | os.PathLike[str] | None = None,
    ) -> list[Match]:
        """For each entry of a list (a file, or `Known` values), whether the documents name it.

        `output` names a CSV file for all the answers, the likeliest first.
        """
        from xlink.exchange.matches import screen

        return screen(self._project, known, output)

    def decide(
        self,
        known: str | os.PathLike[str] | Iterable[Known],
        entry: str | Match,
        decision: Decision | None,
        *,
        note: str = "",
    ) -> Match:
        """Confirm or clear a list's entry, given by id or name; None takes that back.

        Given as a `Match`, it is not screened again, and only that answer's passages are covered.
        """
        from xlink.review.deciding import decide

        return decide(self._project, known, entry, decision, note)

    def decided(self, matches: Sequence[Match]) -> list[Match]:
        """Earlier answers on a list, with the decisions as they stand now."""
        return with_decisions(self._project.store, matches)

    def revision(self) -> str:
        """It changes whenever a document is added, changed or removed."""
        from xlink.query.screening import revision

        return revision(self._project.store)

    def evaluate(
        self,
        name: str,
        truth: str | os.PathLike[str],
        *,
        method: Method = "auto",
        threshold: float | None = None,
    ) -> Evaluation:
        """`truth` is a file with lines of document, tab, entity."""
        return evaluating.evaluate(self._project, name, Path(truth), method, threshold)

    def sweep(
        self, name: str, truth: str | os.PathLike[str], *, method: Method = "auto"
    ) -> dict[float, Evaluation]:
        """The scores at a range of thresholds."""
        return evaluating.sweep(self._project, name, Path(truth), method)

    # The dossier

    def search(
        self,
        query: str = "",
        *,
        entities: Iterable[str] = (),
        since: str | None = None,
        until: str | None = None,
        source: str | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> Hits:
        """The passages that fit the query, the best first. No query is an error.

        Each mentions all of `entities`, by any name or pronoun. `since` and `until` bound the
        documents' dates, and `source` is a part of their path or id.
        """
        wanted = searching.Wanted(query, entities, since, until, source)
        return searching.search(self._project, wanted, limit, offset)

    def search_each(
        self,
        queries: str | os.PathLike[str] | Iterable[str],
        *,
        entities: Iterable[str] = (),
        since: str | None = None,
        until: str | None = None,
        source: str | None = None,
        output: str | os.PathLike[str] | None = None,
    ) -> list[Hits]:
        """All the hits of each query: those of a list, or the lines of a file.

        `output` names a CSV file, which gets a row for each passage.
        """
        from xlink.exchange.hits import search_each

        wanted = searching.Wanted("", entities, since, until, source)
        return search_each(self._project, queries, wanted, output)

    def ties(
        self, entity_id: str, *, kind: str | None = None, quotes: int = 3, unstated: bool = False
    ) -> list[Tie]:
        """The ties that the documents state, the best attested first, with `quotes` of each.

        With `unstated`, those that are only asked about, denied or alleged follow, marked as such.
        """
        return ties.ties_of(self._project, entity_id, kind, quotes, unstated)

    def timeline(
        self, entity_id: str, *, since: str | None = None, until: str | None = None
    ) -> list[Moment]:
        """The dated passages that mention the entity, the earliest first."""
        return dossiers.timeline(self._project, entity_id, since, until)

    def path(self, one: str, other: str, *, limit: int = 3, steps: int = 6) -> list[Route]:
        """Up to `limit` of the shortest chains of ties between two entities, within `steps`."""
        return routes.shortest(self._project, one, other, limit, steps)

    def dossier(self, entity_id: str, *, limit: int = 10) -> Dossier:
        """All that is known of an entity, with up to `limit` items under each heading."""
        return dossiers.dossier(self._project, entity_id, limit)

    # Judgements. With None for a name, each document is given as a `Membership.reference`.

    def same(self, name: str | None, one: str, other: str) -> Judgement:
        """The name means the same entity in both documents."""
        return judging.pair(self._project, "same", name, one, other)

    def different(self, name: str | None, one: str, other: str) -> Judgement:
        """The two are different entities, and no chain of links may ever join them."""
        return judging.pair(self._project, "different", name, one, other)

    def reject(self, name: str | None, document: str) -> Judgement:
        """What was taken for the name in this document is no such thing."""
        return judging.reject(self._project, name, document)

    def merge(self, one: str, other: str, *more: str) -> Judgement:
        """These entities, given by id, are one."""
        return judging.merge(self._project, [one, other, *more])

    def split(self, entity_id: str, documents: Sequence[str]) -> Judgement:
        """These documents do not belong with the rest, which keep the id and the label."""
        return judging.split(self._project, entity_id, documents)

    def rename(self, entity_id: str, label: str) -> Judgement:
        return judging.rename(self._project, entity_id, label)

    def retype(self, entity_id: str, type: str, *more: str) -> Judgement:
        """The entity, with any `more`, is a PERSON, ORG, PLACE or OTHER, or of a concept."""
        return judging.retype(self._project, [entity_id, *more], type)

    def dismiss(self, *entity_ids: str) -> Judgement:
        """These are not names at all. They stay gone when new documents come."""
        return judging.dismiss(self._project, entity_ids)

    def assign(self, references: Sequence[str], entity_id: str | None) -> Judgement:
        """Give these mentions or pronouns, each as DOCUMENT@START, to an entity or to nobody."""
        given = [references] if isinstance(references, str) else references
        return mentions.assign(self._project, given, entity_id)

    def strike(self, entity_id: str, description: str) -> Judgement:
        """One of a dossier's `roles`, or an identifier's value, is not this entity's."""
        return claims.strike(self._project, entity_id, description)

    def relate(self, kind: str, sentence: str) -> Judgement:
        """Teach a kind of tie by a sentence whose two ends are {PERSON}, {ORG} or {PLACE}."""
        return claims.relate(self._project, kind, sentence)

    def tie(
        self,
        one: str,
        other: str,
        passage: str | None = None,
        *,
        kind: str | None = None,
        role: str | None = None,
        former: bool = False,
    ) -> Judgement:
        """The passage states this tie. With no passage, mark a tie that was found as checked.

        A passage is DOCUMENT@START-END, or DOCUMENT@START for the sentence there.
        """
        return claims.tie(self._project, (one, other), passage, kind, role, former)

    def event(self, entity_id: str, date: str, passage: str | None = None) -> Judgement:
        """Put the passage in the entity's timeline, or mark an entry that is there as checked."""
        return claims.event(self._project, "event", entity_id, date, passage)

    def unevent(self, entity_id: str, date: str, passage: str | None = None) -> Judgement:
        """Strike out an entry of the timeline. The passage says which, if the date has several."""
        return claims.event(self._project, "unevent", entity_id, date, passage)

    def untie(
        self, one: str, other: str, *, kind: str | None = None, role: str | None = None
    ) -> Judgement:
        """These two entities have no tie, or none of this kind or role, whatever is written."""
        return claims.untie(self._project, one, other, kind, role)

    def mark(self, document_id: str, start: int, end: int, type: str) -> Judgement:
        """This stretch of the text is a name, though it was missed or taken for another."""
        return mentions.mark(self._project, document_id, start, end, type)

    def versions(
        self, entities: Collection[str] = (), documents: Collection[str] = ()
    ) -> dict[str, str]:
        """What `unchanged` takes for these ids, as they are now."""
        return history.versions(self._project.store, entities, documents)

    def unchanged(self, versions: Mapping[str, str]) -> AbstractContextManager[None]:
        """A block in which to judge. It is refused unless all that the user saw is still so.

        It takes each entity's `version` by id, each mention's by `reference`, and each document's
        `digest` by id.
        """
        return history.unchanged(self._project.store, versions)

    def undo(self, number: int | None = None, *more: int) -> Judgement:
        """Take back judgements, by default those of the latest command. Returns the last."""
        return history.undo(self._project, [] if number is None else [number, *more])

    def judgements(self) -> list[Judgement]:
        """The whole log, oldest first."""
        return history.judgements(self._project.store)

    # Notes and logins

    def note(self, on: str, text: str = "", *, tags: Iterable[str] = ()) -> Note:
        """Write a note on an entity, a document, or a passage given as DOCUMENT@START-END."""
        return noting.note(self._project, on, text, tags)

    def notes(
        self, query: str = "", *, tag: str | None = None, on: str | None = None
    ) -> list[Note]:
        """Those that fit a query, have a tag, and are on an entity or document; oldest first."""
        return notes(self._project.store, query, tag, on)

    def unnote(self, note_id: str) -> Note:
        """Remove a note for good, and return it."""
        return noting.unnote(self._project.store, note_id)

    def add_user(self, name: str, role: Role, password: str, *, replace: bool = False) -> User:
        """Give somebody a login to the web page. With `replace`, a new password and role."""
        return users.add_user(self._project.store, name, role, password, replace)

    def remove_user(self, name: str) -> None:
        users.remove_user(self._project.store, name)

    def users(self) -> list[User]:
        return users.users(self._project.store)

    def log_in(self, name: str, password: str) -> User | None:
        """The user, if the password is right."""
        return users.log_in(self._project.store, name, password)

    def uploads(self, folder: str | os.PathLike[str] | None = None) -> Path:
        """Where the web page keeps dropped files. With a server, `folder` changes that for all."""
        from xlink.pipeline.uploads import uploads_folder

        return uploads_folder(self._project, folder)

    # Concepts

    def spot(
        self,
        concept: str,
        seeds: Iterable[str] | PathLike[str] = (),
        *,
        method: Method = "auto",
        cycles: int | None = None,
        lexicon: Iterable[str] | PathLike[str] = (),
        weight: Weight | None = None,
        combiner: Combiner | None = None,
    ) -> Concept:
        """Learn a concept from seeds (lines, or a file's `Path`) and the answers given so far."""
        return Concepts(self._project).spot(
            concept,
            seeds,
            method=method,
            cycles=cycles,
            lexicon=lexicon,
            weight=weight,
            combiner=combiner,
        )

    def relearn(self, concept: str, seeds: Iterable[str] | None = None) -> Concept:
        """Learn a concept again, with its settings, the latest answers, and its seeds or these."""
        return Concepts(self._project).relearn(concept, seeds)

    def concepts(self) -> list[Concept]:
        return Concepts(self._project).concepts()

    def concept(self, concept: str) -> Concept:
        return Concepts(self._project).concept(concept)

    def phrases(
        self, concept: str, query: str = "", *, limit: int = 50, offset: int = 0
    ) -> Page[Phrase]:
        """The accepted phrases whose words begin like the query's, the most frequent first."""
        return Concepts(self._project).phrases(concept, query, limit=limit, offset=offset)

    def why(self, concept: str, phrase: str) -> Verdict:
        return Concepts(self._project).why(concept, phrase)

    def sentences(
        self, concept: str, phrase: str, *, limit: int = 50, offset: int = 0
    ) -> Page[Sample]:
        """An accepted phrase in its sentence, once for each document."""
        return Concepts(self._project).sentences(concept, phrase, limit, offset)

    def doubts(self, concept: str, *, limit: int = 10) -> list[Phrase]:
        """The unanswered phrases whose answers would change the most mentions."""
        return Concepts(self._project).doubts(concept, limit=limit)

    def check(self, concept: str, *, size: int = 30) -> Check:
        """The phrases of random mentions. `answer` them and call again for the precision."""
        return Concepts(self._project).check(concept, size=size)

    def effects(self, concept: str) -> list[Effect]:
        """What the next `link` would take from the concept, and what it would give to it."""
        from xlink.query.previewing import effects

        return effects(self._project, concept)

    def answer(self, concept: str, phrase: str, accept: bool | None) -> Concept:
        """Keep a phrase as an example or counter-example for `relearn`; None takes that back."""
        return Concepts(self._project).answer(concept, phrase, accept)

    def spots(self, concept: str) -> Iterator[Mention]:
        """The concept's mentions. New and changed documents are tagged, without retraining."""
        return Concepts(self._project).spots(concept)

    def save_concept(self, concept: str, path: str | PathLike[str]) -> None:
        Concepts(self._project).save_concept(concept, path)

    def load_concept(self, concept: str, path: str | PathLike[str]) -> Concept:
        """Store a saved concept under this name, and tag the documents with it."""
        return Concepts(self._project).load_concept(concept, path)

    def forget_concept(self, concept: str) -> None:
        Concepts(self._project).forget_concept(concept)

    # Taking results elsewhere

    def export(
        self,
        what: Exported,
        to: str | os.PathLike[str] | TextIO,
        *,
        format: ExportFormat | None = None,
        unstated: bool = False,
    ) -> None:
        """Write the results to a path or an open file. The format is by default the path's ending.

        Documents that have changed or gone since they were linked are left out, with a warning.
        `unstated` adds the ties that are only asked about, denied or alleged, marked as such.
        """
        exporting.export(self._project, what, to, format, unstated)

    def copy(self, store: str | os.PathLike[str], project: str | None = None) -> Status:
        """Copy the whole project to where there is none yet, and return the copy's status."""
        return exporting.copy(self._project, os.fspath(store), project or self.project)

    def report(
        self,
        name: str | None = None,
        *,
        entity: str | None = None,
        limit: int = 100,
        quotes: int = 100,
        type: str | None = None,
        query: str = "",
        otherwise: bool = False,
        pictures: bool = False,
        notes: bool = False,
    ) -> str:
        """A self-contained HTML page on a name's bearers, on one entity, or on all entities.

        It shows the `limit` largest, and quotes up to `quotes` documents of each. `type` and
        `query` narrow all entities as they do for `entities`. Of a name's bearers it shows those
        that are written so, or with `otherwise` the rest. `pictures` adds the quoted pages, and
        `notes` the notes.
        """
        from xlink.exchange.report import Subject, render

        title, total, note, found = reporting.subjects(
            self._project, name, entity, limit, quotes, type, query, otherwise, notes
        )
        subjects, draw = [Subject(*each) for each in found], self.page_picture if pictures else None
        return render(title, self.project, subjects, total, quotes, note, draw)

    def kibana_objects(self) -> str:
        """The project's data views, saved searches and dashboard, as an .ndjson file's text."""
        from xlink.kibana.objects import saved_objects

        return saved_objects(self.project)

    def kibana(self, url: str | None = None) -> str:
        """Import `kibana_objects`, replacing earlier ones, and return the dashboard's URL."""
        from xlink.kibana.publishing import publish

        return publish(
            self._project.store, self.project, url, lambda: ties.flag_rejected(self._project)
        )

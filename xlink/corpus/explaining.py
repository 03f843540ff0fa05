"""Why two documents were joined, or kept apart."""

from collections import deque
from dataclasses import replace
from itertools import product

from xlink.corpus.resolving import Resolving
from xlink.extract.chains import Chain
from xlink.ledger import rows
from xlink.ledger.identity import find_entity
from xlink.ledger.judgements import Anchored, Log
from xlink.ledger.settings import Settings
from xlink.ledger.stored_groups import stored_jobs
from xlink.linking.naming import conflict, form_of
from xlink.model.results import Evidence, Explanation, Link, Method
from xlink.stores.protocol import Row


class Explaining(Resolving):
    def explain(
        self,
        name: str | None,
        one: str,
        other: str,
        *,
        method: Method | None = None,
        threshold: float | None = None,
    ) -> Explanation:
        """Explain the name's entities as they stand, or as `method` and `threshold` make them.

        With None for the name, `one` and `other` are each a `Membership.reference`.
        """
        if name and (method or threshold is not None):
            self.resolve(name, method=method or "auto", threshold=threshold)
        a, b = self._pick(name, one, other)
        settings = Settings(**self._store.get("groups", [a["group"]])[a["group"]]["settings"])
        same = a == b or (bool(a.get("entity")) and a.get("entity") == b.get("entity"))
        reason, links = self._why_joined(a, b) if same else self._why_apart(a, b, settings)
        ends = rows.membership(a), rows.membership(b)
        return Explanation(
            name or a["name"],
            *ends,
            same,
            reason,
            settings.method,
            settings.threshold,
            tuple(links),
        )

    def links(self, entity_id: str) -> list[Link]:
        """The links that hold an entity together, weakest first."""
        with self._store.snapshot():
            members = self._members(find_entity(self._store, entity_id)["key"])
        found = [
            _link(row, members[link["to"]], link)
            for row in members.values()
            for link in row["links"]
        ]
        return sorted(found, key=lambda link: (link.score, link.one.reference))

    def _members(self, entity: str) -> dict[str, Row]:
        return {row["key"]: row for row in self._store.scan("mentions", {"entity": entity})}

    def _why_joined(self, a: Row, b: Row) -> tuple[str, list[Link]]:
        if a == b:
            return "Both are the same mention.", []
        path = [self._with_shared_words(*step) for step in _path(self._members(a["entity"]), a, b)]
        if len(path) == 1:
            return f"Joined by {'your judgement' if path[0].judgement else 'the evidence'}.", path
        between = len(path) - 1
        return f"Joined through {between} other document{'s' * (between != 1)}.", path

    def _why_apart(self, a: Row, b: Row, settings: Settings) -> tuple[str, list[Link]]:
        for row in a, b:
            if row["rejected"]:
                return f"You rejected the mention in {row['document']}.", []
        sides = [
            list(self._members(r["entity"]).values()) if r.get("entity") else [r] for r in (a, b)
        ]
        log = Log.read(self._store)
        reason = _judged_apart(log, sides) or (settings.method == "auto" and _conflict(a, b, sides))
        link = self._weigh(log, a, sides)
        if reason or not link:
            return reason or "Kept apart: the names differ.", [link] if link else []
        measure = "cosine" if settings.method == "paper" else "probability"
        verdict = f"the {measure} of {link.score:.2f} falls short of {settings.threshold:g}"
        if link.score > settings.threshold:
            verdict = f"despite a {measure} of {link.score:.2f}, each had stronger links elsewhere"
        return f"Kept apart: {verdict}.", [link]

    def _weigh(self, log: Log, a: Row, sides: list[list[Row]]) -> Link | None:
        from xlink.ledger.unit import Unit
        from xlink.ledger.vector_cache import VectorCache

        (job,) = stored_jobs(self._store, log, [a["group"]])
        unit = Unit(job.summaries, job.settings, log)
        places = {
            (g, *s.key): n for n, (g, s) in enumerate(zip(unit.groups, unit.summaries, strict=True))
        }
        found = [
            {
                places[key]: row
                for row in side
                if (key := (row["group"], row["document"], rows.start_of(row))) in places
            }
            for side in sides
        ]
        if not all(found):
            return None
        cache = VectorCache(self._store, self._offline, self._reporter)
        with self._store.lock():
            weighing = unit.linker(self._store, cache, self._reporter).compare(*map(sorted, found))
        cache.save()
        turn = 1 if weighing.one in found[0] else -1
        one, other = (weighing.one, weighing.other)[::turn]
        stored = {
            "score": round(weighing.score, 4),
            "evidence": weighing.evidence,
            "sizes": weighing.sizes[::turn],
        }
        return self._with_shared_words(found[0][one], found[1][other], stored)

    def _with_shared_words(self, a: Row, b: Row, stored: Row) -> Link:
        from xlink.linking.shared_words import shared_words

        link = _link(a, b, stored)
        summaries = [summary for _, summary in rows.summaries(self._store, [a, b])]
        shared = shared_words(*summaries) if len(summaries) == 2 else {}
        evidence = (replace(part, shared=shared.get(part.kind, ())) for part in link.evidence)
        return replace(link, evidence=tuple(evidence))


def _link(a: Row, b: Row, stored: Row) -> Link:
    parts = sorted(stored["evidence"].items(), key=lambda part: -part[1])
    evidence = tuple(Evidence(kind, weight) for kind, weight in parts)
    small, large = stored["sizes"]
    ends = rows.membership(a), rows.membership(b)
    return Link(*ends, stored["score"], evidence, (small, large), stored.get("judgement"))


def _path(members: dict[str, Row], a: Row, b: Row) -> list[tuple[Row, Row, Row]]:
    """An entity's links form a tree, so there is one path."""
    steps: dict[str, list[tuple[str, Row]]] = {key: [] for key in members}
    for key, row in members.items():
        for link in row["links"]:
            steps[key].append((link["to"], link | {"sizes": link["sizes"][::-1]}))
            steps[link["to"]].append((key, link))
    towards_b: dict[str, tuple[str, Row]] = {}
    queue = deque([b["key"]])
    while queue:
        key = queue.popleft()
        for neighbour, link in steps[key]:
            if neighbour not in towards_b and neighbour != b["key"]:
                towards_b[neighbour] = key, link
                queue.append(neighbour)
    path, key = [], a["key"]
    while key in towards_b:
        following, link = towards_b[key]
        path.append((members[key], members[following], link))
        key = following
    return path


def _judged_apart(log: Log, sides: list[list[Row]]) -> str | None:
    side_of = Anchored((rows.anchor_in(row), n) for n, side in enumerate(sides) for row in side)
    for entry in log.about(side_of, "different"):
        if any(one != other for one, other in product(*map(set, entry.located(side_of)))):
            return f"Kept apart by your judgement {entry.number}: {entry.description}."
    return None


def _conflict(a: Row, b: Row, sides: list[list[Row]]) -> str | None:
    forms = [
        {form_of(Chain.from_json(row["chain"])): row for row in [*side, own]}
        for own, side in zip((a, b), sides, strict=True)
    ]
    pairs = sorted(
        product(*(f.items() for f in forms)), key=lambda p: (p[0][1] is not a) + (p[1][1] is not b)
    )
    for (one, row), (other, other_row) in pairs:
        if why := conflict(one, other):
            named = " and ".join(f"{r['name']} in {r['document']}" for r in (row, other_row))
            return f"Kept apart: {why}, between {named}."
    documents = [{row["document"] for row in side if row["chain"]["person"]} for side in sides]
    if both := sorted(documents[0] & documents[1]):
        return f"Kept apart: {both[0]} speaks of them as two people."
    return None

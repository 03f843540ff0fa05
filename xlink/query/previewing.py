"""What linking would do with a concept. It changes no entity."""

from collections import Counter, defaultdict
from dataclasses import replace

from xlink.annotating.chaining.chains import ORG, PERSON, PLACE
from xlink.annotating.text.sentences import squeeze
from xlink.ledger.members import current, read_members
from xlink.pipeline.concepts import Concepts
from xlink.pipeline.linking import tag
from xlink.pipeline.project import Project
from xlink.pipeline.taught import taught_mentions
from xlink.spotting.results import Effect

_TAGGED = (PERSON, ORG, PLACE)  # a concept of such a name cannot be told from the tagger's work


def effects(project: Project, concept: str) -> list[Effect]:
    store, type = project.store, Concepts(project).concept(concept).name.upper()
    taught = taught_mentions(project, tag(project, None, quick=False))
    mentions = [mention for mention in taught if mention.type == type]
    holders = defaultdict(list)
    where = {"document": {mention.document for mention in mentions}, "listed": True}
    for member in current(store, read_members(store, where)):  # type: ignore[arg-type]
        holders[member.document].append(member)
    counts: Counter[Effect] = Counter()
    kept = set()
    for mention in mentions:
        phrase, span = squeeze(mention.text), (mention.start, mention.end)
        holder = next((m for m in holders[mention.document] if m.chain.holds(span)), None)
        if not holder:
            counts[Effect(phrase, 0, None, None, None)] += 1
        elif holder.type != type:
            counts[Effect(phrase, 0, holder.entity, holder.label, holder.type)] += 1
        kept.add(holder and holder.key)
    own = read_members(store, {"type": type, "listed": True}) if type not in _TAGGED else []
    for m in current(store, own):  # but not what the user has typed, marked or retyped
        if m.key not in kept and m.chain.type == type and not (m.chain.typed or m.made_by):
            counts[Effect(m.chain.name, 0, m.entity, m.label, type, True)] += len(m.texts)
    found = (replace(effect, mentions=count) for effect, count in counts.items())
    return sorted(found, key=lambda e: (not e.leaves, not e.entity, -e.mentions, e.phrase))

"""GraphML, for Gephi, Cytoscape, yEd and NetworkX."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TextIO
from xml.sax.saxutils import escape

from xlink.exchange.current import Current
from xlink.model.results import Entity

_KEYS = {
    "node": {
        **dict.fromkeys(("label", "name", "type", "first_date", "last_date"), "string"),
        "documents": "int",
    },
    "edge": {"weight": "double"},
}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(elements: Iterable[str], file: TextIO) -> None:
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            file.write(f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n')
    file.write('<graph edgedefault="undirected">\n')
    file.writelines(elements)
    file.write("</graph>\n</graphml>\n")


def entity_graph(current: Current) -> Iterator[str]:
    """Entities, joined by the number of documents that they share."""
    earlier: defaultdict[str, list[str]] = defaultdict(list)
    for entity in current.entities():
        yield _entity(entity)
        shared: Counter[str] = Counter()
        for document in {member.id for member in entity.documents}:
            shared.update(earlier[document])
            earlier[document].append(entity.id)
        yield from (_edge(other, entity.id, shared[other]) for other in sorted(shared))


def mention_graph(current: Current) -> Iterator[str]:
    """Documents, joined to their entities by the number of mentions."""
    yield from map(_entity, current.entities())
    for number, members in enumerate(current.documents()):
        first, node = members[0][0], f"d{number}"
        dates = {"first_date": first.date, "last_date": first.date}
        yield _node(node, label=first.title or first.id, name=first.id, type="DOCUMENT", **dates)
        counts = Counter(mention.entity for member, _ in members for mention in member.mentions)
        yield from (_edge(node, str(entity), count) for entity, count in counts.items())


def _entity(entity: Entity) -> str:
    return _node(
        entity.id,
        label=entity.label,
        name=entity.name,
        type=entity.type,
        first_date=entity.first_date,
        last_date=entity.last_date,
        documents=entity.document_count,
    )


def _node(id: str, **values: object) -> str:
    texts = {key: _NOT_XML.sub("\ufffd", str(value)) for key, value in values.items() if value}
    data = "".join(f'<data key="{key}">{escape(text)}</data>' for key, text in texts.items())
    return f'<node id="{id}">{data}</node>\n'


def _edge(one: str, other: str, weight: int) -> str:
    return f'<edge source="{one}" target="{other}"><data key="weight">{weight}</data></edge>\n'

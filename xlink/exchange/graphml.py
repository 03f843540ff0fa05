"""GraphML, for Gephi, Cytoscape, yEd and NetworkX."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TextIO
from xml.sax.saxutils import escape

from xlink.annotating.chaining.casts import casts
from xlink.annotating.text.passages import Passages
from xlink.exchange.current import Current
from xlink.model.results import Entity

_KEYS = {
    "node": {
        **dict.fromkeys(("label", "name", "type", "first_date", "last_date"), "string"),
        "documents": "int",
    },
    "edge": {
        **dict.fromkeys(("kind", "role", "since", "until", "quote", "citation"), "string"),
        "by_user": "string",
        "former": "boolean",
        "weight": "double",
    },
}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(elements: Iterable[str], file: TextIO, *, directed: bool = False) -> None:
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            file.write(f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n')
    file.write(f'<graph edgedefault="{"directed" if directed else "undirected"}">\n')
    file.writelines(elements)
    file.write("</graph>\n</graphml>\n")


def entity_graph(current: Current) -> Iterator[str]:
    """Entities, joined by the number of passages that they share."""
    yield from map(entity_node, current.entities())
    shared: Counter[tuple[str, str]] = Counter()
    for document, members in current.texts():
        for cast in casts(Passages(document), ((m.entity, m.chain) for m in members)):
            shared.update(combinations(sorted(cast), 2))
    yield from (edge(*pair, weight=shared[pair]) for pair in sorted(shared))


def mention_graph(current: Current) -> Iterator[str]:
    """Documents, joined to their entities by the number of mentions."""
    yield from map(entity_node, current.entities())
    for number, members in enumerate(current.documents()):
        first, node = members[0][0], f"d{number}"
        dates = {"first_date": first.date, "last_date": first.date}
        yield _node(node, label=first.title or first.id, name=first.id, type="DOCUMENT", **dates)
        counts = Counter(mention.entity for member, _ in members for mention in member.mentions)
        yield from (edge(node, str(entity), weight=count) for entity, count in counts.items())


def entity_node(entity: Entity) -> str:
    return _node(
        entity.id,
        label=entity.label,
        name=entity.name,
        type=entity.type,
        first_date=entity.first_date,
        last_date=entity.last_date,
        documents=entity.document_count,
    )


def edge(one: str, other: str, **values: object) -> str:
    return f'<edge source="{one}" target="{other}">{_data(values)}</edge>\n'


def _node(id: str, **values: object) -> str:
    return f'<node id="{id}">{_data(values)}</node>\n'


def _data(values: dict[str, object]) -> str:
    texts = {key: _NOT_XML.sub("\ufffd", str(value)) for key, value in values.items() if value}
    return "".join(f'<data key="{key}">{escape(text)}</data>' for key, text in texts.items())

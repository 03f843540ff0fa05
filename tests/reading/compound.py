"""Writes Microsoft's compound files, as far as a small Outlook message needs."""

import struct

END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def storage(properties, header=8, **inner):
    """The streams that hold these properties, by their numbers."""
    table, streams = bytes(header), {}
    for number, value in properties.items():
        kind = {int: 0x03, str: 0x1F, bytes: 0x102}[type(value)]
        if kind != 0x03:
            data = value.encode("utf-16-le") if kind == 0x1F else value
            streams[f"__substg1.0_{number:04X}{kind:04X}"], value = data, len(data)
        table += struct.pack("<HHIq", kind, number, 6, value)
    return {"__properties_version1.0": table, **streams, **inner}


def compound(tree):
    """`tree` maps names to further trees, or to under 4,096 bytes."""
    entries, small, small_links = [], bytearray(), []

    def add(name, value):
        entry = {"name": name, "kind": 2, "next": FREE, "child": FREE, "start": 0, "size": 0}
        entries.append(entry)
        place = len(entries) - 1
        if isinstance(value, dict):
            entry["kind"] = 1
            for key, inner in value.items():
                child = add(key, inner)
                entries[child]["next"], entry["child"] = entry["child"], child
        else:
            entry.update(start=_append(small, small_links, value, 64), size=len(value))
        return place

    add("Root Entry", tree)
    body, links = bytearray(), []
    entries[0].update(kind=5, start=_append(body, links, small, 512), size=len(small))
    small_table = _append(body, links, _table(small_links), 512)
    directory = _append(body, links, b"".join(map(_entry, entries)), 512)
    table = len(links)
    head = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x", 62, 3, 0xFFFE, 9, 6)
    small_sectors = len(_table(small_links)) // 512
    head += struct.pack("<10I", 0, 1, directory, 0, 4096, small_table, small_sectors, END, 0, table)
    return head.ljust(512, b"\xff") + body + _table([*links, TABLE])


def _append(body, links, data, size):
    start, count = len(links), max(1, -(-len(data) // size))
    body += bytes(data).ljust(count * size, b"\0")
    links += [*range(start + 1, start + count), END]
    return start


def _table(links):
    return struct.pack(f"<{len(links)}I", *links) + b"\xff" * (-4 * len(links) % 512)


def _entry(entry):
    name = f"{entry['name']}\0".encode("utf-16-le")
    links = FREE, entry["next"], entry["child"]
    return struct.pack(
        "<64sHBB3I36xIQ", name, len(name), entry["kind"], 1, *links, entry["start"], entry["size"]
    )

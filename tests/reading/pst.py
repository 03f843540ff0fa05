"""Writes Outlook mailboxes in the older, 32-bit form, as far as readpst and libpff look."""

import struct
import zlib

_STORE, _ROOT, _TOP = 0x21, 0x122, 0x8022
_NAME, _COUNT, _TOP_ID = 0x3001, 0x3602, 0x35E0


def mailbox(folders):
    """`folders` maps names to items, each the properties by number. It holds up to 30 of both."""
    nodes = [
        (_STORE, 0, {_NAME: "Mail", _TOP_ID: bytes(20) + struct.pack("<I", _TOP)}),
        (_ROOT, _ROOT, {_NAME: "Root"}),
        (_TOP, _ROOT, {_NAME: "Top", _COUNT: 0}),
    ]
    for name, items in folders.items():
        folder = _TOP + 32 * len(nodes)
        nodes.append((folder, _TOP, {_NAME: name, _COUNT: len(items)}))
        for item in items:
            nodes.append((0x200004 + 32 * len(nodes), folder, item))
    blocks, by_node, by_block = b"", [], []
    for number, (node, parent, properties) in enumerate(sorted(nodes), 1):
        heap = _heap(properties)
        by_node.append(struct.pack("<4I", node, 4 * number, 0, parent))
        by_block.append(struct.pack("<IIHH", 4 * number, 2048 + len(blocks), len(heap), 2))
        trailer = struct.pack("<HHII", len(heap), 0, 4 * number, _checksum(heap))
        blocks += heap + bytes(-(len(heap) + len(trailer)) % 64) + trailer
    head = bytearray(b"!BDN".ljust(1024, b"\0"))
    head[8:11] = b"SM\x0e"
    struct.pack_into("<I", head, 0xA8, 2048 + len(blocks))
    struct.pack_into("<4I", head, 0xB8, 1, 1024, 2, 1536)
    struct.pack_into("<I", head, 4, _checksum(head[8:479]))
    return bytes(head) + _page(by_node, 0x81, 1) + _page(by_block, 0x80, 2) + blocks


def _page(entries, kind, number):
    page = b"".join(entries).ljust(496, b"\0") + bytes([len(entries), 31, len(entries[0]), 0])
    return page + struct.pack("<BBHII", kind, kind, 0, number, _checksum(page))


def _checksum(data):
    return zlib.crc32(data, 0xFFFFFFFF) ^ 0xFFFFFFFF


def _heap(properties):
    table, values = b"", []
    for number, value in sorted(properties.items()):
        kind = {int: 0x03, str: 0x1F, bytes: 0x102}[type(value)]
        if kind != 0x03:
            values.append(value.encode("utf-16-le") if kind == 0x1F else value)
            value = 32 * (len(values) + 2)
        table += struct.pack("<HHI", number, kind, value)
    pieces = [struct.pack("<4BI", 0xB5, 2, 6, 0, 64), table, *values]
    edges = [12]
    for piece in pieces:
        edges.append(edges[-1] + len(piece))
    index = struct.pack(f"<{len(edges) + 2}H", len(pieces), 0, *edges)
    return struct.pack("<HBBII", edges[-1], 0xEC, 0xBC, 32, 0) + b"".join(pieces) + index

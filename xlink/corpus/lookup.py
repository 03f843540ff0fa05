"""Finding what the user points at: a document by its id, and a name's mention in it."""

import re
from pathlib import Path

from xlink.errors import InputError, NotFoundError
from xlink.extract.chains import PERSON
from xlink.ledger.rows import start_of
from xlink.stores.protocol import Row, Store


def pick_member(store: Store, members: list[Row], name: str, reference: str) -> Row:
    """`reference` is a document's id, its path or its file name; "@START" picks one namesake."""
    document, start = reference, None
    found = _in_document(members, reference)
    if not found and (parts := re.fullmatch(r"(?s)(.+)@(\d{1,12})", reference)):
        document, start = parts[1], int(parts[2])
        found = _in_document(members, document)
    if not found and store.get("documents", [document], []):
        raise NotFoundError(f"{name} is not mentioned in the document {document}.")
    if not found:
        raise NotFoundError(
            f"No document {document} mentions {name}. See: xlink resolve NAME --documents"
        )
    if len(ids := sorted({row["document"] for row in found})) > 1:
        raise InputError(f"{document} could be any of {', '.join(ids[:5])}. Give the whole id.")
    choices = ", ".join(
        f"{ids[0]}@{start_of(row)} ({row['name']})" for row in sorted(found, key=start_of)
    )
    if start is not None:
        found = [row for row in found if any(a <= start < b for a, b in row["chain"]["mentions"])]
        if not found:
            raise NotFoundError(
                f"{name} is not mentioned at offset {start}. Choose from {choices}."
            )
    if len({row.get("entity") for row in found}) > 1 and start is None:
        raise InputError(f"{ids[0]} mentions more than one {name}. Choose from {choices}.")
    return min(found, key=start_of)


def member_at(store: Store, reference: str) -> Row:
    """The member with this `Membership.reference`."""
    document, _, start = reference.rpartition("@")
    found = [r for r in store.scan("mentions", {"document": document}) if str(start_of(r)) == start]
    if not found:
        raise NotFoundError(f"No name is mentioned at {reference}. It may have been linked anew.")
    return min(found, key=lambda row: (row["type"] != PERSON, row["key"]))


def _in_document(members: list[Row], document: str) -> list[Row]:
    if exact := [row for row in members if row["document"] == document]:
        return exact
    ending = [row for row in members if row["document"].endswith(f"/{document}")]
    if ending or "\0" in document:
        return ending
    path = str(Path(document).resolve())
    return [row for row in members if row["source"] == path]

"""The logins of a project's team. Only a hash of each password is stored."""

import re
from contextlib import suppress
from functools import cache
from typing import get_args

from xlink.errors import InputError, NotFoundError
from xlink.model.results import Role, User
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint

_NAME = re.compile(r"\w[\w .@'-]{0,63}")
_SHORTEST_PASSWORD, _LONGEST_PASSWORD = 10, 1000


def add_user(store: Store, name: str, role: Role, password: str, replace: bool) -> User:
    from argon2 import PasswordHasher

    if not _NAME.fullmatch(name := name.strip()):
        raise InputError("Give a name of up to 64 letters, digits, spaces and the signs . @ ' - _")
    if role not in get_args(Role):
        raise InputError(f"A role is reader or editor, not {role!r}.")
    if not _SHORTEST_PASSWORD <= len(password) <= _LONGEST_PASSWORD:
        raise InputError(f"Give a password of {_SHORTEST_PASSWORD} to 1,000 characters.")
    if not replace and _row(store, name):
        raise InputError(
            f"{name} has a login already. To give it a new password or role, add --replace."
        )
    hashed = PasswordHasher().hash(password.encode(errors="replace"))
    store.put(
        "users", [row := {"key": name.casefold(), "name": name, "role": role, "hash": hashed}]
    )
    return _user(row)


def remove_user(store: Store, name: str) -> None:
    if not (row := _row(store, name)):
        raise NotFoundError(f"{name} has no login. See: xlink users list")
    store.delete("users", [row["key"]])


def users(store: Store) -> list[User]:
    return [_user(row) for row in sorted(store.scan("users"), key=lambda row: row["key"])]


def log_in(store: Store, name: str, password: str) -> User | None:
    """An unknown name takes as long as a wrong password, so the time tells nobody who is a user."""
    from argon2 import PasswordHasher
    from argon2.exceptions import VerificationError

    row = _row(store, name)
    with suppress(VerificationError):
        PasswordHasher().verify(row["hash"] if row else _decoy(), password.encode(errors="replace"))
        return _user(row) if row else None
    return None


def _row(store: Store, name: str) -> Row | None:
    key = name.strip().casefold()
    return store.get("users", [key]).get(key) if _NAME.fullmatch(key) else None


def _user(row: Row) -> User:
    return User(row["name"], row["role"], version=fingerprint([row["hash"], row["role"]]))


@cache
def _decoy() -> str:
    from argon2 import PasswordHasher

    return PasswordHasher().hash("")

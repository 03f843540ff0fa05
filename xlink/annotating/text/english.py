"""The word lists of english.toml."""

import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("english.toml").read_text("utf-8"))

GENDER_OF_NAME: dict[str, str] = {
    name: gender for gender in ("he", "she") for name in _LISTS[gender].split()
}
MAILBOX_WORDS = frozenset(_LISTS["mailboxes"].split())
PAPERS = frozenset(_LISTS["papers"].split())
BODIES = frozenset(_LISTS["bodies"].split())

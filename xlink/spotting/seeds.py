"""The user's examples and counter-examples, one a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Literal

from xlink.errors import InputError
from xlink.reading.text import decoded, normalised
from xlink.spotting.words import plain, split

Form = Literal["phrase", "ending", "beginning", "context"]

_COMMENT = re.compile(r"(?:^|\s)#.*")
_FORMS = "Write a phrase, `* Ending`, `Beginning *`, or words beside `[*]`; `!` before it negates."


@dataclass(frozen=True)
class Seed:
    line: str
    positive: bool
    form: Form
    words: tuple[str, ...] = ()  # in the candidate
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


def read_text(path: str | PathLike[str]) -> str:
    try:
        return normalised(decoded(Path(path).expanduser().read_bytes()))
    except OSError as error:
        raise InputError(f"{fspath(path)} cannot be read: {error.strerror}.") from None


def read_lines(given: Iterable[str] | PathLike[str]) -> list[str]:
    if isinstance(given, PathLike):
        return read_text(given).split("\n")
    return [normalised(line) for line in ([given] if isinstance(given, str) else given)]


def read_seeds(given: Iterable[str] | PathLike[str]) -> list[str]:
    source = fspath(given) if isinstance(given, PathLike) else "Seeds"
    return [seed.line for seed in parse_seeds(read_lines(given), source)]


def read_lexicon(given: Iterable[str] | PathLike[str]) -> list[str]:
    entries = {form_of(_COMMENT.sub("", line)) for line in read_lines(given)} - {""}
    if isinstance(given, PathLike) and not entries:
        raise InputError(f"The lexicon {fspath(given)} is empty. List one word or phrase a line.")
    return sorted(entries)


def form_of(phrase: str) -> str:
    """The form in which phrases are compared."""
    return " ".join(map(plain, words_of(normalised(phrase))))


def parse_seeds(lines: Iterable[str], source: str = "Seeds") -> list[Seed]:
    seeds: dict[str, Seed] = {}
    for number, line in enumerate(lines, 1):
        if line := " ".join(_COMMENT.sub("", line).split()):
            try:
                seeds[line] = _parse(line)
            except ValueError as fault:
                raise InputError(f"{source}, line {number}: `{line}` {fault}. {_FORMS}") from None
    return list(seeds.values())


def checked_phrase(phrase: str) -> str:
    phrase = " ".join(normalised(phrase).split())
    if not any(map(str.isalnum, phrase)):
        raise InputError(f"`{phrase}` has no word in it. Give a phrase as the documents write it.")
    return phrase


def phrase_seed(phrase: str, positive: bool) -> Seed:
    """A seed for exactly this phrase, whatever signs it holds."""
    phrase = checked_phrase(phrase)
    return Seed(phrase if positive else f"!{phrase}", positive, "phrase", words_of(phrase))


def words_of(phrase: str) -> tuple[str, ...]:
    return tuple(word for _, word in split(phrase) if word not in (".", "?", "!"))


def _parse(line: str) -> Seed:
    positive = not line.startswith("!")
    body = line.removeprefix("!").strip()
    before, brackets, after = body.partition("[*]")
    if body.startswith("!"):
        raise ValueError("has more than one `!`")
    if body.count("*") > 1:
        raise ValueError("has more than one `*`")
    if re.search(r"[\[\]]", before + after):
        raise ValueError("has a bracket that is not part of `[*]`")
    if not any(map(str.isalnum, body)):
        raise ValueError("has no word")
    if brackets:
        return Seed(line, positive, "context", before=words_of(before), after=words_of(after))
    if body.startswith("* "):
        return Seed(line, positive, "ending", words_of(body[1:]))
    if body.endswith(" *"):
        return Seed(line, positive, "beginning", words_of(body[:-1]))
    if "*" in body:
        raise ValueError("has a `*` that is not a word of its own at the start or the end")
    return Seed(line, positive, "phrase", words_of(body))

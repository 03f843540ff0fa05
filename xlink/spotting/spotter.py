"""A learned concept: all that it takes to tag new text, and the file that holds it."""

import json
from dataclasses import asdict, dataclass, field
from functools import cache
from os import PathLike, fspath

from pydantic import TypeAdapter, ValidationError

from xlink.errors import InputError
from xlink.model.results import Method
from xlink.spotting.boundaries import Boundaries
from xlink.spotting.results import Combiner, Weight
from xlink.spotting.seeds import Seed, parse_seeds, phrase_seed, read_text

# Format 2 added `lent` and four word lists of the boundaries, and format 3 `reader`. Their defaults
# are what the earlier formats meant, so those concepts need no other migration.
FORMAT_VERSION = 3
LENT = 3.0


@dataclass(frozen=True)
class Spotter:
    __pydantic_config__ = {"allow_inf_nan": False}  # noqa: RUF012

    method: Method
    seeds: list[str]
    answers: dict[str, bool] = field(default_factory=dict)
    cycles: int | None = None  # the most that the user allows
    weight: Weight | None = None
    combiner: Combiner | None = None
    lexicon: list[str] = field(default_factory=list)
    names: bool = True  # whether names are candidates
    nouns: bool = False  # whether common nouns are
    threshold: float | None = None  # None if the seeds alone decide
    weights: dict[str, float] = field(default_factory=dict)
    boundaries: Boundaries = field(default_factory=Boundaries)
    lent: float = LENT  # the most log-odds that a name lends to its short forms
    reader: bool = False  # whether the names that `link` finds give bounds and evidence

    def parsed_seeds(self) -> list[Seed]:
        return parse_seeds(self.seeds)

    def parsed_answers(self) -> list[Seed]:
        return [phrase_seed(phrase, accept) for phrase, accept in self.answers.items()]

    def to_json(self, indent: int | None = None) -> str:
        fields = {"xlink_concept": FORMAT_VERSION, **vars(self)}
        return json.dumps(fields, indent=indent, ensure_ascii=False, default=asdict)

    @staticmethod
    def read(path: str | PathLike[str]) -> "Spotter":
        return Spotter.from_json(read_text(path), fspath(path))

    @staticmethod
    def from_json(content: str, source: str) -> "Spotter":
        fault = f"{source} is not a concept as `xlink spot --save` writes it"
        try:
            fields = json.loads(content)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{fault}: {error}.") from None
        version = fields.get("xlink_concept") if isinstance(fields, dict) else None
        if not isinstance(version, int):
            raise InputError(f"{fault}: it has no xlink_concept field.")
        if version > FORMAT_VERSION:
            raise InputError(
                f"{source} was saved by a newer xlink (format {version}; this release reads up "
                f"to {FORMAT_VERSION}). Upgrade xlink to use it."
            )
        try:
            spotter = _validator().validate_python(fields)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise InputError(f"{fault}: at {place}: {first['msg']}.") from None
        parse_seeds(spotter.seeds, f"The seeds in {source}")
        return spotter


@cache
def _validator() -> TypeAdapter[Spotter]:
    return TypeAdapter(Spotter)

"""Write xlink/annotating/chaining/territories.tsv from the data of rigour (MIT).

rigour needs a C++ compiler, so it is no dependency. To run this: pip install rigour==2.6.1
"""

from collections import Counter, defaultdict
from importlib import metadata
from pathlib import Path

from rigour.territories import get_territories, lookup, lookup_territory

from xlink.annotating.chaining import territories
from xlink.folding import words

INITIALS = ("us", "usa", "uk")


def letters(name: str) -> str:
    return "".join(words(name))


def other_names() -> dict[str, list[str]]:
    """For each code, the names in Latin letters that mean that territory alone, today."""
    bearers = Counter(letters(t.name.partition(" (")[0]) for t in get_territories())
    found = defaultdict(list)
    for name in sorted({*lookup._get_territory_names(), *INITIALS}):
        is_clear = len(letters(name)) > 3 or name in INITIALS  # "In" and "Can" are codes too
        is_shared = bearers[letters(name)] > 1  # Georgia is a country and a state
        territory = lookup_territory(name)
        if name.isascii() and is_clear and not is_shared and not territory.is_historical:
            found[territory.code].append(name)
    return found


def main() -> None:
    names, source = other_names(), metadata.distribution("rigour")
    licence = (source.read_text("licenses/LICENSE") or "").splitlines()
    head = [f"Made by scripts/make_territories.py from rigour {source.version}.", "", *licence]
    lines = [f"# {line}".rstrip() for line in head]
    lines += ("\t".join([t.code, t.name, *names[t.code]]) for t in get_territories())
    Path(territories.__file__).with_suffix(".tsv").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()

"""The corpus's words for the spotter, in portions, so that they are never all in memory."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest
from zlib import crc32

from xlink.annotating.tagging.recognition import Recognised
from xlink.annotating.tagging.taggers import Choice
from xlink.batching import batched, by_weight
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import NAMES, Layer, annotate, annotations, tag_names
from xlink.spotting.seeds import Seed
from xlink.spotting.text import Analysed, Text
from xlink.spotting.words import encode

LAYER = Layer("words", "tags", encode)

# Sizes are in characters of the stored analysis, about twelve for each word.
SAMPLE, PORTION = 40_000_000, 5_000_000
_HOLDERS = 100  # documents of each seed that are sure to be in the sample


def whole(project: Project, reader: bool, documents: Iterable[str]) -> Text:
    return Text(_analyses(project, _tagged(project, reader), sorted(documents)))


def portions(project: Project, reader: bool, documents: Iterable[str]) -> Iterator[Text]:
    return _portions(_analyses(project, _tagged(project, reader), sorted(documents)))


def sample_and_rest(
    project: Project, reader: bool, documents: Iterable[str], seeds: Sequence[Seed]
) -> tuple[Text, Iterator[Text]]:
    """The sample is drawn evenly, after some documents of each seed, however rare that is."""
    read, keys = partial(_analyses, project, _tagged(project, reader)), sorted(documents)
    if len(sample := _sample(read(keys))) == len(keys):
        return Text(sample), iter(())
    del sample
    phrases = {" ".join(part) for seed in seeds for part in (seed.words, seed.before, seed.after)}
    holders = (sorted(project.store.find([p]), key=_lot)[:_HOLDERS] for p in sorted(phrases) if p)
    in_turn = filter(None, chain.from_iterable(zip_longest(*holders)))
    analyses = read(list(dict.fromkeys([*in_turn, *sorted(keys, key=_lot)])))
    return Text(_sample(analyses)), _portions(analyses)


def _tagged(project: Project, reader: bool) -> Choice | None:
    """Tag what is new. With `reader`, also find the names as `link` does, which reuses them."""
    annotate(project, project.model, LAYER)
    return tag_names(project, Choice(project.named_model), (0, 1)) if reader else None


def _analyses(project: Project, taggers: Choice | None, keys: list[str]) -> Iterator[Analysed]:
    for batch in batched(keys, 500):
        words = dict(annotations(project.store, project.model, LAYER, batch))
        named = annotations(project.store, taggers, NAMES, batch) if taggers else ()
        names = {key: Recognised.decode(payload).names for key, payload in named}
        yield from (Analysed(key, words[key], names.get(key, ())) for key in batch if key in words)


def _sample(analyses: Iterator[Analysed]) -> list[Analysed]:
    return next(by_weight(analyses, _size, SAMPLE), [])


def _portions(analyses: Iterator[Analysed]) -> Iterator[Text]:
    return map(Text, by_weight(analyses, _size, PORTION))


def _size(analysis: Analysed) -> int:
    return len(analysis.words)


def _lot(key: str) -> tuple[int, str]:
    return crc32(ascii(key).encode()), key

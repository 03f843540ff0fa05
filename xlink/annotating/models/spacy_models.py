"""Finding and loading a spaCy pipeline, and showing it text that it can cope with."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from xlink.annotating.models import model_cache
from xlink.errors import ModelError
from xlink.installing import python
from xlink.progress import Reporter

if TYPE_CHECKING:
    from spacy.language import Language

Needs = Literal["tags", "entities", "syntax"]

DOWNLOADING = "xlink doctor --download"
PIECE = 10_000  # characters that the model sees at once
# spaCy keeps every word that it meets, and a memory zone would switch off its tokenizer's cache.
MOST_WORDS = 100_000  # so after this many a pipeline is loaded afresh
_FULL_LINE = 40  # a shorter line among long ones is a heading or a list item, not wrapped prose

_ASSIGNS = {"tags": {"token.tag", "token.pos"}, "entities": {"doc.ents"}}
_COMPONENT = {"tags": "part-of-speech tagger", "entities": "entity recogniser or entity ruler"}
_STOCK = re.compile(r"[a-z]{2,3}(_[a-z]+){3}")
_GRAMMAR = re.compile(r"'(POS|TAG|LEMMA|DEP|MORPH)':", re.IGNORECASE)
# The tokenizer takes quadratic time over endless words, and fails on lone surrogates.
_UNREADABLE = re.compile(r"[!-~]{200,}|[\ud800-\udfff\x00]")
_LINE = re.compile(r"^([^\r\n]*)(\r?\n)(?=(\S.*))", re.MULTILINE)
_INDENTED = re.compile(r"[.\"]\r?\n[ \t]+\S")


def identity(model: str) -> str:
    """What tells one pipeline's analyses from another's, found without loading or fetching it."""
    if model == model_cache.ENCODER:
        return "reader"  # its files are pinned in the code, which has a version
    if model in model_cache.PINNED and not _is_package(model):
        return f"{model}-{model_cache.VERSION}"
    try:
        return f"{model}-{metadata.version(model)}"
    except (metadata.PackageNotFoundError, ValueError):
        folder = Path(model)
    if not (folder / "config.cfg").is_file():
        raise _missing(model)
    # People edit a folder's pipeline without raising its version, so its content counts.
    content = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            content.update(hashlib.file_digest(file, "sha256").digest())
    return content.hexdigest()[:16]


def is_installed(model: str) -> bool:
    return model_cache.holds(model) or _is_package(model)


def _is_package(model: str) -> bool:
    return next(iter(metadata.distributions(name=model)), None) is not None


def obtain(model: str, offline: bool, reporter: Reporter) -> None:
    """Fetch it, if it is one of xlink's own models and not yet here."""
    if model in model_cache.ON_THE_HUB:
        try:
            from xlink.annotating.models.onnx_runtime import runtime  # it loads NumPy

            runtime()
        except ModelError as error:
            raise model_cache.UnobtainableError.of(model, f"nothing can run it. {error}") from None
    if model in model_cache.OWN and not is_installed(model):
        model_cache.fetch(model, offline, reporter)


def installing(model: str) -> str:
    """The command that installs it, if there is one."""
    if model in model_cache.OWN:
        return DOWNLOADING
    return f"{python()} -m spacy download {model}" if _STOCK.fullmatch(model) else ""


def _missing(model: str) -> ModelError:
    if command := installing(model):
        return ModelError(
            f"The spaCy model {model} is not installed. Install it with:\n  {command}"
        )
    return ModelError(
        f"{model} is neither an installed spaCy model nor a pipeline's folder (one with a "
        "config.cfg). Give --model a folder, or a name such as en_core_web_sm."
    )


def location(model: str) -> str | Path:
    """What to give `spacy.load`. A package that the user installed comes before the cache."""
    is_cached = model_cache.holds(model) and not _is_package(model)
    return model_cache.folder(model) if is_cached else model


def load(model: str, needs: Needs) -> Language:
    """The pipeline, with only the components that `needs` calls for switched on."""
    import spacy

    # A stock recogniser has no use for its list of words, which takes seconds to read.
    bare = needs == "entities" and bool(_STOCK.fullmatch(model))
    place = location(model)
    try:
        nlp = spacy.load(place, exclude=["strings"] if bare else [])
    except Exception as error:  # a pipeline runs its own code, which may raise anything
        way_on = f"\nDelete {place}, and it will be fetched again." if place != model else ""
        raise ModelError(f"The spaCy model {model} cannot be loaded: {error}{way_on}") from None
    wanted = {name for name in nlp.pipe_names if _provides(nlp, name, needs)}
    if not wanted:
        raise ModelError(
            f"The spaCy model {model} has no {_COMPONENT[needs]}. "
            "Choose one that has, such as en_core_web_sm, with --model."
        )
    _speed_up(nlp)
    rules = [getattr(nlp.get_pipe(name), "patterns", ()) for name in wanted]
    if needs == "entities" and _GRAMMAR.search(repr(rules)):
        return nlp  # these rules read what the other components write
    for name, component in nlp.pipeline:
        if name not in wanted and wanted.isdisjoint(getattr(component, "listening_components", ())):
            nlp.disable_pipe(name)
    return nlp


def _speed_up(nlp: Language) -> None:
    """NumPy multiplies matrices in about half the time that spaCy's own library takes."""
    from thinc.api import Model, NumpyOps

    quick = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        for layer in model.walk() if isinstance(model, Model) else ():
            if type(layer.ops) is NumpyOps:
                layer.ops = quick


def _provides(nlp: Language, name: str, needs: Needs) -> bool:
    meta = nlp.get_pipe_meta(name)
    if needs == "syntax":
        return meta.factory != "ner"
    if meta.factory == "attribute_ruler":
        return needs == "tags"
    if meta.factory == "span_ruler":
        return needs == "entities" and bool(nlp.get_pipe_config(name)["annotate_ents"])
    return not _ASSIGNS[needs].isdisjoint(meta.assigns)


def unwrap(text: str) -> str:
    """The text with spaces for the line breaks of hard wrapping. Offsets stay as they were."""
    longest = max(map(len, text.split("\n")))
    full = min(_FULL_LINE, longest // 2)
    # Where indents mark the paragraphs, a short line before a full one is no heading.
    indents = longest <= 2 * _FULL_LINE and _INDENTED.search(text)

    def join(line: re.Match[str]) -> str:
        wrapped = len(line[1]) >= full or line[3][0].islower() or (indents and len(line[3]) >= full)
        return line[1] + " " * len(line[2]) if wrapped and line[1].strip() else line[0]

    return _LINE.sub(join, text)


def readable(text: str) -> str:
    return _UNREADABLE.sub(lambda match: " " * len(match[0]), text)


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """The text as the model should see it, cut at the best break near each `PIECE`."""
    text = readable(unwrap(text))
    start = 0
    while start < len(text):
        end = start + PIECE
        if end < len(text):
            cuts = (text.rfind(mark, start + PIECE // 2, end) for mark in ("\n", ". ", " "))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        yield start, text[start:end]
        start = end

"""What this installation has and lacks, found by loading each part, and how to add each."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from xlink.annotating.models import spacy_models
from xlink.annotating.models.model_cache import ENCODER, ENTAILMENT
from xlink.annotating.models.onnx_runtime import runtime
from xlink.annotating.tagging.taggers import MULTILINGUAL, SMALL, SpacyTagger, named_models
from xlink.annotating.ties import entailment
from xlink.installing import pip_install
from xlink.languages import packs
from xlink.model.results import Component
from xlink.pipeline.project import Project
from xlink.reading.programs import LIBREOFFICE, READPST, TESSERACT
from xlink.stores.embedded.database import check_sqlite

_TRIAL = "Anna Berg lives in Oslo."
_PROGRAMS = {
    TESSERACT: ("OCR of scans", "--version"),
    LIBREOFFICE: ("old Word files", "--headless --terminate_after_init"),
    READPST: ("Outlook's .pst", "-V"),
}
# Those with compiled code, which may be installed and yet not load: module, package and use.
_REQUIRED = (
    ("numpy", "numpy", "weighing evidence"),
    ("scipy.sparse", "scipy", "weighing evidence"),
    ("spacy", "spacy", "sentences and names"),
    ("rapidfuzz", "rapidfuzz", "similar spellings"),
    ("Stemmer", "PyStemmer", "stems of words"),
    ("wordfreq", "wordfreq", "how common a word is"),
    ("selectolax.lexbor", "selectolax", "web pages"),
    ("pypdfium2", "pypdfium2", "PDF"),
    ("PIL.Image", "pillow", "pictures"),
    ("pi_heif", "pi-heif", "HEIC pictures"),
    ("py7zr", "py7zr", "7-Zip"),
    ("python_calamine", "python-calamine", "workbooks"),
    ("matplotlib.figure", "matplotlib", "plots"),
    ("fastapi", "fastapi", "serve"),
    ("tokenizers", "tokenizers", "the reader, and the sentence embedding"),
    ("safetensors", "safetensors", "the reader"),
)
_OPTIONAL = (("distributed", "distributed", "--scheduler"),)

_Check = Callable[[], Component]


def components(project: Project, download: bool) -> list[Component]:
    checks = [*_models(project, download), *_embedding(project, download), *_others()]
    return [check() for check in project.reporter.track(checks, "Checking")]


def _models(project: Project, download: bool) -> Iterator[_Check]:
    uses = dict.fromkeys(named_models(project.named_model).values(), "--model") | {
        SMALL.models[0]: "spot, and names in English",
        **{pack.tagger: f"names in {pack.name}" for pack in packs().values() if pack.tagger},
        MULTILINGUAL: "names in other languages",
        ENCODER: "the reader of names",
        ENTAILMENT: "checking ties",
    }

    def trial(model: str) -> None:
        spacy_models.obtain(model, project.offline, project.reporter)
        if model == ENTAILMENT:
            entailment.support(_TRIAL, _TRIAL)
            return
        spacy_models.identity(model)  # which says best what is wrong with a name
        whole = [(0, len(_TRIAL))]
        if model == ENCODER:
            from xlink.annotating.tagging.reader.tagger import shipped_reader

            shipped_reader().tag(_TRIAL, whole)
        else:
            SpacyTagger(model).tag([(_TRIAL, whole)])

    for model, use in uses.items():
        is_due = download or use == "--model" or spacy_models.is_installed(model)
        command = spacy_models.installing(model)
        yield partial(_tried, model, use, command, is_due, partial(trial, model))


def _embedding(project: Project, download: bool) -> Iterator[_Check]:
    from xlink.linking import embedding

    use, model = "the sentence embedding", project.embedding
    has_runtime, command = bool(find_spec("onnxruntime")), pip_install("onnxruntime")
    yield partial(_tried, "onnxruntime", f"the reader, and {use}", command, has_runtime, runtime)
    if has_runtime and model.lower() != "none":
        is_due = download or embedding.is_here(model)
        trial = partial(embedding.embed, [_TRIAL], model, project.offline)
        yield partial(_tried, model, use, spacy_models.DOWNLOADING, is_due, trial)


def _others() -> Iterator[_Check]:
    for program, (use, arguments) in _PROGRAMS.items():
        run = partial(program.run, *arguments.split())
        yield partial(_tried, program.name, use, program.installation, bool(program.path), run)
    for module, package, use in _OPTIONAL:
        load = partial(import_module, module)
        yield partial(_tried, module, use, pip_install(package), bool(find_spec(module)), load)
    for module, package, use in _REQUIRED:
        command = pip_install(f"--force-reinstall --no-deps {package}")
        yield partial(_tried, package, use, command, True, partial(import_module, module))
    yield partial(_tried, "sqlite", "a store in a folder", "", True, check_sqlite)


def _tried(
    name: str, use: str, command: str, is_due: bool, trial: Callable[[], object]
) -> Component:
    """A part that is not due to work is only missing; one that is, and fails, has a fault."""
    try:
        if is_due:
            trial()
    except Exception as error:  # others' code may raise anything as it loads
        return Component(name, use, False, command, str(error) or type(error).__name__)
    return Component(name, use, is_due, command)

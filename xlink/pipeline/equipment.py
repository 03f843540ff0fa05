"""What this installation has and lacks, with the command that adds each thing."""

import shlex
import sys
from importlib.util import find_spec

from xlink.extract import spacy_models
from xlink.extract.taggers import MULTILINGUAL, PAIR, SMALL
from xlink.languages import packs
from xlink.model.results import Component
from xlink.reading.programs import LIBREOFFICE, READPST, TESSERACT

_PIP = f"{shlex.quote(sys.executable)} -m pip install"
_PROGRAMS = {TESSERACT: "OCR of scans", LIBREOFFICE: "old Word files", READPST: "Outlook's .pst"}
_LIBRARIES = {
    "onnxruntime": ("the sentence embedding", "onnxruntime"),
    "opensearchpy": ("a store on OpenSearch", "'.[opensearch]'"),
    "distributed": ("--scheduler", "'.[dask]'"),
}


def components() -> list[Component]:
    found = [
        _model(SMALL.models, "spot, and link --quick"),
        _model(PAIR.models[:1], "names in English"),
        _model((MULTILINGUAL,), "names in English, and in languages without a model"),
        *(
            _model(pack.taggers, f"names in {pack.name}")
            for pack in packs().values()
            if pack.taggers
        ),
    ]
    for program, use in _PROGRAMS.items():
        found.append(Component(program.name, use, bool(program.path), program.installation))
    for module, (use, package) in _LIBRARIES.items():
        found.append(Component(module, use, bool(find_spec(module)), f"{_PIP} {package}"))
    return found


def _model(choices: tuple[str, ...], use: str) -> Component:
    """The best that is installed, or else the one of middling size."""
    installed = [model for model in choices if spacy_models.is_installed(model)]
    model = installed[0] if installed else choices[len(choices) // 2]
    return Component(model, use, bool(installed), spacy_models.installing(model).strip())

"""What tells a stage's stored results from those of other code. Nobody raises a version by hand."""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

_ROOT = Path(__file__).parent
# Only these decide what is found. The rest of xlink stores it and shows it.
_DECIDING = ("annotating", "folding", "dates", "languages", "linking", "names", "spotting")
_IMPORT = re.compile(r"^ *from xlink\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def version_of(*modules: str) -> str:
    """A hash of these modules, such as "linking.auto", with all that they import and its data."""
    sources: dict[Path, str] = {}
    due = list(modules)
    while due:
        module = due.pop()
        place = _ROOT.joinpath(*module.split("."))
        path = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if module.startswith(_DECIDING) and path not in sources and path.is_file():
            sources[path] = path.read_text(encoding="utf-8")
            for package, names in _IMPORT.findall(sources[path]):
                due += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    for folder in {path.parent for path in sources} - {_ROOT}:
        data = (path for ending in ("toml", "json", "tsv") for path in folder.glob(f"*.{ending}"))
        sources |= {path: path.read_text(encoding="utf-8") for path in data}
        models = (path for ending in ("onnx", "safetensors") for path in folder.glob(f"*.{ending}"))
        sources |= {path: blake2b(path.read_bytes()).hexdigest() for path in models}
    return blake2b("".join(sorted(sources.values())).encode(), digest_size=6).hexdigest()

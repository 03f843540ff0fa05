"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import font_table_group, rtf_to_text

from xlink.reading import formats, limits
from xlink.reading.isolation import isolated
from xlink.reading.layout import Layout
from xlink.reading.source import Item, Source, UnreadableError, too_large

# striprtf leaves these out, so their content is moved to the end.
_ASIDE = re.compile(r"\{(?:\\\*)?\\(?:(?:head|foot)er[lrf]?|footnote|annotation|shptxt)(?![a-z])")
_BRACE = re.compile(r"\\.|[{}]")
_HEXADECIMAL = re.compile(r"(?<=[\s}])(?:[0-9a-fA-F]{2}[\r\n]*+){100,}+(?=\s*\})")
_FONT = re.compile(r"(\\f\d+)[^;]{0,80}?(\\fcharset\d+)")
_DEEPEST = 100  # groups within groups
_PICTURES = {"89504e47": "png", "ffd8ff": "jpg"}


def read(source: Source) -> Iterator[Item]:
    markup = source.read(limits.FILE_BYTES).decode("cp1252", "replace")
    yield source.document(paragraphs(markup))
    for data in _HEXADECIMAL.finditer(markup):
        for signature, suffix in _PICTURES.items():
            if data[0][:8].lower().startswith(signature):
                yield from formats.pictures(source, [bytes.fromhex(data[0])], f"picture.{suffix}")
    if "\\objdata" in markup:
        yield source.skipped("holds an embedded object; to include it, save the file as DOCX")


def paragraphs(markup: str) -> Layout:
    markup = _HEXADECIMAL.sub("", markup)
    if len(markup) > limits.MARKUP_BYTES:
        raise too_large("its text", limits.MARKUP_BYTES)
    layout = Layout()
    for line in isolated(_text, markup).split("\n"):
        layout.add(line)
    return layout


def _text(markup: str) -> str:
    # Its rules for fonts and links take time with the square of a line's length, or worse.
    if fonts := font_table_group(markup):
        plain = "".join(f"{font}{charset} x;\n" for font, charset in _FONT.findall(fonts))
        markup = markup.replace(fonts, f"{{\\fonttbl\n{plain}}}", 1)
    markup = re.sub(r"\\(?:nest)?cell(?![a-z])", r"\\par", markup.replace("HYPERLINK", ""))
    asides = "".join(f"\\par {{{aside}}}" for aside in dict.fromkeys(_asides(markup)))
    text: str = rtf_to_text(f"{markup.rstrip().rstrip(chr(0))[:-1]}{asides}}}", errors="replace")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _asides(markup: str) -> Iterator[str]:
    opened: list[re.Match[str] | None] = []
    for brace in _BRACE.finditer(markup):
        if brace[0] == "{":
            opened.append(_ASIDE.match(markup, brace.start()))
            if len(opened) > _DEEPEST:
                raise UnreadableError(
                    f"nested over the limit of {_DEEPEST} levels; save it as DOCX"
                )
        elif brace[0] == "}" and opened and (aside := opened.pop()):
            yield markup[aside.end() : brace.start()]

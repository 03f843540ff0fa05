"""Web pages: all the text that a visitor sees, each block a paragraph."""

import re
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from xlink.dates import iso_date
from xlink.model.records import Part, PartKind
from xlink.reading import formats, limits
from xlink.reading.layout import PARAGRAPH, Layout
from xlink.reading.source import Item, Source, UnreadableError
from xlink.reading.text import decoded, encoding_of

_UNSEEN = [
    "script",
    "style",
    "template",
    "title",
    "desc",
    "metadata",
    "iframe",
    "noembed",
    "datalist",
]
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|di[rv]"
    "|fieldset|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|option"
    "|p|pre|section|select|summary|table|t[dhr]|textarea|xmp|plaintext|text"
)
_KINDS: dict[str, PartKind] = {
    **{f"h{level}": "heading" for level in range(1, 7)},
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("li", "dt", "dd", "option"), "item"),
}
_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^>]*(?:charset|encoding)\s*=[\s"']*([\w-]+)""", re.I)
_FRAMES = re.compile(r"</?(?:frameset|noframes)[^<>]*>", re.I)
_NESTING_TAG = re.compile(r"<(?!(?:a|[bh]r|d[dt]|img|input|li|option|p|t[dhr]|wbr)\b)[a-z]", re.I)
# The parser opens each of these again in every later paragraph, if it was left open. They do
# nothing to the text, so they are renamed to a tag that holds nothing.
_STYLING = re.compile(
    r"(</?)(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.I
)
_CROWDED_TAG = re.compile(
    r"<[a-z][^\s<>]*+"
    rf"""(?:\s*+[^\s<>=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+){{{limits.ATTRIBUTES}}}""",
    re.I,
)
_TABLE_TAG = re.compile(r"<(/?)(table|t[dhr])(?=[\s>])", re.I)
_INLINE_PICTURE = re.compile(
    r"""\ssrc=["']data:image/(?:png|jpe?g|gif|webp|bmp);base64,([A-Z\d+/\s]{200,}+)""", re.I
)
_PUBLISHED = (
    'meta[property="article:published_time"], meta[itemprop="datePublished"],'
    ' meta[name="date" i], meta[name="dc.date" i]'
)


class _Edge(NamedTuple):
    tag: str
    opens: bool


def read(source: Source) -> Iterator[Item]:
    tree = parsed(markup := markup_of(source))
    heading = tree.css_first("title:not(svg *)")
    title = " ".join(heading.text().split()) if heading else ""
    url = _attribute(tree, 'link[rel="canonical" i]', "href") or _attribute(tree, "base", "href")
    page = Layout()
    page.add(title, "heading")
    page.add(" ".join(_attribute(tree, 'meta[name="description" i]', "content").split()))
    add_visible(page, tree)
    yield source.document(
        page,
        title,
        url=url if url.lower().startswith(("http://", "https://")) else None,
        date=iso_date(_attribute(tree, _PUBLISHED, "content")),
    )
    yield from formats.pictures(source, inline_pictures(markup))


def inline_pictures(markup: str) -> Iterator[bytes]:
    """Those whose bytes stand in the page, as a pasted screenshot's do."""
    for written in dict.fromkeys(_INLINE_PICTURE.findall(markup)):
        yield b64decode(written + "==")


def markup_of(source: Source) -> str:
    data = source.read()
    declared = _CHARSET.search(data, 0, 4096)
    # A page that is saved again in UTF-8 keeps its old <meta>.
    own = declared[1].decode() if declared and encoding_of(BytesIO(data)) != "utf-8" else None
    return decoded(data, source.charset or own)


def parsed(markup: str) -> LexborHTMLParser:
    if markup.count("<") > limits.TAGS:
        raise UnreadableError(f"the page is over the limit of {limits.TAGS:,} tags; split it")
    markup = _STYLING.sub(r"\1wbr", markup)
    # Parsing takes time with the square of the depth, and of a tag's attributes.
    closed = markup.count("</") - markup.count("</wbr")
    if len(_NESTING_TAG.findall(markup)) - closed > limits.UNCLOSED_TAGS:
        raise UnreadableError(f"the page is over the limit of {limits.UNCLOSED_TAGS:,} open tags")
    if _CROWDED_TAG.search(markup):
        raise UnreadableError(f"a tag is over the limit of {limits.ATTRIBUTES:,} attributes")
    # The parser leaves <noframes> unparsed, though it holds all the text that a frameset has.
    return LexborHTMLParser(_parted_cells(_FRAMES.sub("", markup)))


def _parted_cells(markup: str) -> str:
    """The parser drops the tags of cells outside a table, and their words would run together."""
    depth = 0

    def parted(tag: re.Match[str]) -> str:
        nonlocal depth
        if tag[2].lower() == "table":
            depth = max(0, depth + (-1 if tag[1] else 1))
            return tag[0]
        return tag[0] if depth else f"<hr>{tag[0]}"

    return _TABLE_TAG.sub(parted, markup)


def add_visible(page: Layout, tree: LexborHTMLParser, quotes: bool = False) -> None:
    """`quotes` marks each <blockquote> as an earlier message."""
    tree.strip_tags(_UNSEEN)
    pieces: list[str] = []
    blocks: list[tuple[PartKind | None, int]] = [(None, 0)]  # the open ones, and their starts
    for piece in _pieces(tree.root):
        if isinstance(piece, str):
            pieces.append(piece)
            continue
        if pieces:
            lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
            page.add(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)), blocks[-1][0])
            pieces.clear()
        if piece.opens:
            # A paragraph in a heading or a list item is one too; a cell may hold a whole page.
            around = blocks[-1][0] if blocks[-1][0] != "cell" else None
            blocks.append((_KINDS.get(piece.tag, around), page.end))
        elif (start := blocks.pop()[1]) < page.end and quotes and piece.tag == "blockquote":
            page.mark([Part("quote", start and start + len(PARAGRAPH), page.end)])


def _pieces(root: LexborNode | None) -> Iterator[str | _Edge]:
    # A stack, because unclosed tags nest deeper than Python can recurse.
    waiting: list[tuple[LexborNode | str | _Edge, bool]] = [(root, False)] if root else []
    while waiting:
        node, preformatted = waiting.pop()
        if isinstance(node, str | _Edge):
            yield node
        elif (tag := node.tag or "") == "-text":
            text = node.text_content or ""
            yield text if preformatted else text.replace("\n", " ")
        elif tag == "br":
            yield "\n"
        elif tag == "input":
            if (node.attributes.get("type") or "text").lower() in ("text", "email"):
                yield f" {node.attributes.get('value') or ''} "
        else:
            if _BLOCKS.fullmatch(tag):
                yield _Edge(tag, opens=True)
                waiting.append((_Edge(tag, opens=False), False))
            elif tag == "sup" and not node.text(deep=False)[:1].isalpha():
                yield " "  # a footnote's mark, which would hide the name before it
            elif tag == "a":
                waiting.append((_hidden_address(node), False))
            preformatted = preformatted or tag in ("pre", "xmp", "plaintext", "textarea")
            children = list(node.iter(include_text=True))
            waiting.extend((child, preformatted) for child in reversed(children))


def _hidden_address(link: LexborNode) -> str:
    scheme, _, target = (link.attributes.get("href") or "").strip().partition(":")
    if scheme.lower() != "mailto":
        return ""
    address = unquote(target.partition("?")[0]).strip()
    return f" ({address}) " if "@" in address and address.lower() not in link.text().lower() else ""


def _attribute(tree: LexborHTMLParser, selector: str, name: str) -> str:
    node = tree.css_first(selector)
    return (node.attributes.get(name) or "").strip() if node else ""

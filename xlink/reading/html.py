"""Web pages: all the text that a visitor sees, each block a paragraph."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from bs4.dammit import EncodingDetector
from selectolax.lexbor import LexborHTMLParser, LexborNode

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.dates import iso_date
from xlink.reading.source import Source, UnreadableError
from xlink.reading.text import decoded

_UNSEEN = ["script", "style", "template", "title", "svg", "iframe", "noembed", "datalist"]
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|di[rv]"
    "|fieldset|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|option"
    "|p|pre|section|select|summary|table|t[dhr]|textarea|xmp|plaintext"
)
_FRAMES = re.compile(r"</?(?:frameset|noframes)[^<>]*>", re.I)
_NESTING_TAG = re.compile(r"<(?!(?:a|[bh]r|d[dt]|img|input|li|option|p|t[dhr])\b)[a-z]", re.I)
_PUBLISHED = (
    'meta[property="article:published_time"], meta[itemprop="datePublished"],'
    ' meta[name="date" i], meta[name="dc.date" i]'
)


def read(source: Source) -> Iterator[Document]:
    data = source.read()
    declared = EncodingDetector.find_declared_encoding(data[:4096], True, True) or ""
    # UTF-8 comes first because a page that is saved again in it keeps its old <meta>.
    own = None if declared.startswith("utf") else declared
    yield _page(source, decoded(data, source.charset, "utf-8", own))


def _page(source: Source, markup: str) -> Document:
    tree = parsed(markup)
    heading = tree.css_first("title:not(svg *)")
    title = " ".join(heading.text().split()) if heading else ""
    description = " ".join(_attribute(tree, 'meta[name="description" i]', "content").split())
    url = _attribute(tree, 'link[rel="canonical" i]', "href") or _attribute(tree, "base", "href")
    return source.document(
        "\n\n".join(filter(None, (title, description, visible_text(tree)))),
        title,
        url=url if url.lower().startswith(("http://", "https://")) else None,
        date=iso_date(_attribute(tree, _PUBLISHED, "content")),
    )


def parsed(markup: str) -> LexborHTMLParser:
    if markup.count("<") > limits.TAGS:
        raise UnreadableError(f"the page is over the limit of {limits.TAGS:,} tags; split it")
    # Parsing takes time with the square of the depth.
    if len(_NESTING_TAG.findall(markup)) - markup.count("</") > limits.UNCLOSED_TAGS:
        raise UnreadableError(f"the page is over the limit of {limits.UNCLOSED_TAGS:,} open tags")
    # The parser leaves <noframes> unparsed, though it holds all the text that a frameset has.
    return LexborHTMLParser(_FRAMES.sub("", markup))


def visible_text(tree: LexborHTMLParser) -> str:
    tree.strip_tags(_UNSEEN)
    lines = (" ".join(line.split()) for line in "".join(_pieces(tree.root)).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _pieces(root: LexborNode | None) -> Iterator[str]:
    # A stack, because unclosed tags nest deeper than Python can recurse.
    waiting: list[tuple[LexborNode | str, bool]] = [(root, False)] if root else []
    while waiting:
        node, preformatted = waiting.pop()
        if isinstance(node, str):
            yield node
        elif (tag := node.tag or "") == "-text":
            text = node.text_content or ""
            yield text if preformatted else text.replace("\n", " ")
        elif tag == "br":
            yield "\n"
        else:
            if _BLOCKS.fullmatch(tag):
                yield "\n\n"
                waiting.append(("\n\n", False))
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

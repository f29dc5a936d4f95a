"""Finds the schema.org objects in a page, as JSON-LD or microdata. extruct is slow to import, so that waits."""

import html
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from jobspiders.parsing.limits import check_json
from jobspiders.parsing.text import parse_html

Node = dict[str, Any]
DEEPEST = 6

_ESCAPE = re.compile(r'\\(["\\/bfnrt]|u[0-9a-fA-F]{4})|\\')
# An escape, or a quote beside JSON's punctuation; any other quote is part of the text.
_QUOTE = re.compile(
    r'(\\.|[\[{,:]\s{0,200}"(?:"(?=\s{0,200}[,}\]]))?|"(?=\s{0,200}(?:[:}\]]|,\s{0,200}["}\]])))|"', re.S
)
_BODY = re.compile(r'(?:\[\s{0,200})?\{\s{0,200}"')


def nodes_of_type(markup: str, wanted: str) -> list[tuple[Node, bool]]:
    """Each object of this type, and whether it only describes another. Where there is JSON-LD, it is the richer."""
    if wanted not in markup:
        return []
    return list(_walk(list(_json_ld(markup, wanted)), wanted)) or list(_walk(_microdata(markup), wanted))


def listed(value: object) -> list[Any]:
    """Any property may hold one value or several."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _walk(value: object, wanted: str, path: tuple[str, ...] = ()) -> Iterator[tuple[Node, bool]]:
    for node in listed(value) if len(path) < DEEPEST else ():
        if not isinstance(node, dict):
            continue
        if any(re.split("[/:]", str(name))[-1] == wanted for name in listed(node.get("@type"))):
            yield node, bool(path) and path[-1] not in ("@graph", "itemListElement", "item")
        else:
            for name, child in node.items():
                yield from _walk(child, wanted, (*path, name))


def _json_ld(markup: str, wanted: str) -> Iterator[Any]:
    """A block at a time: given the page, extruct loses every block when one is bad."""
    for script in parse_html(markup).css('script[type*="ld+json" i]'):
        if wanted in (block := script.text()):
            yield from _block(block) or _block(mended := _mend(block)) or _block(_escape_quotes(mended))


def _block(text: str) -> list[Any]:
    from extruct.jsonld import JsonLdExtractor

    script = etree.Element("script", type="application/ld+json")
    try:
        check_json(text.encode(errors="replace"))
        script.text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)
        return list(JsonLdExtractor().extract_items(script))
    except (ValueError, RecursionError):
        return []


def _mend(block: str) -> str:
    """Undo what templates do: HTML escapes, CDATA and comment wrappers, a last semicolon, objects side by side."""
    block = block if '"@type"' in block else html.unescape(block)
    start = _BODY.search(block)
    objects = block[start.start() if start else 0 : block.rfind("}") + 1].lstrip("[")
    objects = re.sub(r"\}[\s;]*\{", "},{", objects)
    return "[" + _ESCAPE.sub(lambda found: found[0] if found[1] else "", objects) + "]"


def _escape_quotes(block: str) -> str:
    return _QUOTE.sub(lambda found: found[1] or '\\"', block)


def _microdata(markup: str) -> list[Any]:
    if "itemscope" not in markup:
        return []
    import extruct

    page = markup.encode(errors="replace")
    return list(extruct.extract(page, syntaxes=["microdata"], uniform=True, errors="ignore").get("microdata", ()))

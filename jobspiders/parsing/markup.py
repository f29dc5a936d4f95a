"""Finds the schema.org objects in a page, as JSON-LD or microdata."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from jobspiders.parsing.limits import check_json
from jobspiders.parsing.text import parse_html
from jobspiders.patterns import lazy_compile

Node = dict[str, Any]
MAX_DEPTH = 6
MAX_REPAIRED_CHARS = 500_000  # for one page: json-repair is pure Python, and needs about a second for a million
_ESCAPE = lazy_compile(r'\\(["\\bfnrt]|u[0-9a-fA-F]{4})|\\')
_FIRST_OBJECT = lazy_compile(r'\{\s{0,200}"')


def nodes_of_type(markup: str, wanted: str) -> list[tuple[Node, bool]]:
    """Return each object of this type, and whether it is nested in another object that it only describes.

    Microdata is read only if there is no JSON-LD, which has more fields.
    """
    if wanted not in markup:
        return []
    return list(_walk(list(_json_ld(markup, wanted)), wanted)) or list(_walk(_microdata(markup), wanted))


def listed(value: object) -> list[Any]:
    """Return a schema.org property as a list, since any property may hold one value or several."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _walk(value: object, wanted: str, path: tuple[str, ...] = ()) -> Iterator[tuple[Node, bool]]:
    for node in listed(value) if len(path) < MAX_DEPTH else ():
        if not isinstance(node, dict):
            continue
        if any(re.split("[/:]", str(name))[-1] == wanted for name in listed(node.get("@type"))):
            yield node, bool(path) and path[-1] not in ("@graph", "itemListElement", "item")
        else:
            for name, child in node.items():
                yield from _walk(child, wanted, (*path, name))


def _json_ld(markup: str, wanted: str) -> Iterator[Any]:
    """Yield the value of each JSON-LD block that mentions the type. A broken block does not affect the others."""
    chars_repaired = 0
    for script in parse_html(markup).css('script[type*="ld+json" i]'):
        if wanted not in (block := script.text()):
            continue
        value = _parse(block) or _parse(block := _unwrap(block))
        if value is None and (chars_repaired := chars_repaired + len(block)) <= MAX_REPAIRED_CHARS:
            value = _parse(block, repair=True)
        yield from listed(value)


def _parse(text: str, *, repair: bool = False) -> Any:
    """Return the JSON value, or None if it is invalid or too large."""
    try:
        check_json(text.encode(errors="replace"))
        if repair:
            from json_repair import repair_json  # most pages never need it

            text = repair_json(text, skip_json_loads=True)
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def _unwrap(block: str) -> str:
    """Return the block's objects as one array, without the HTML escapes and CDATA or comment marks of a template.

    This prepares for json-repair, which keeps only the last of several similar objects unless they are in an array,
    leaves the backslash in a needless escape, and completes an object that was cut off as if it were whole.
    """
    block = block if '"@type"' in block else html.unescape(block)
    start, end = _FIRST_OBJECT.search(block), block.rfind("}") + 1
    if not start or '"' in block[end:]:
        return ""
    objects = re.sub(r"\}[\s;]*\{", "},{", block[start.start() : end])
    return "[" + _ESCAPE.sub(lambda found: found[0] if found[1] else "", objects) + "]"


def _microdata(markup: str) -> list[Any]:
    if "itemscope" not in markup:
        return []
    import extruct  # slow to import

    page = markup.encode(errors="replace")
    return list(extruct.extract(page, syntaxes=["microdata"], uniform=True, errors="ignore").get("microdata", ()))

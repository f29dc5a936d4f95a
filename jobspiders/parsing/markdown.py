"""Escapes text for a Markdown page."""

from jobspiders.patterns import lazy_compile

# Dialects differ on a backslash before these, above all in tables.
_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "|": "&#124;"})
# Beyond CommonMark: $ opens a formula, { an attribute list, # a tag, and :// makes a link.
_MARKUP = lazy_compile(r"[\\`*_\[\]~${]|(?<!\S)#|&(?=#?\w+;)|:(?=//)|^[-+=]")
_LIST_NUMBER = lazy_compile(r"^\d+(?=[.)](?: |$))")


def as_markdown(text: str | None) -> str:
    """Return the text as one escaped line, safe in a paragraph, a heading, a link's label or a table cell."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join((text or "").split()))
    return _LIST_NUMBER.sub(r"\g<0>\\", escaped).translate(_ENTITIES)

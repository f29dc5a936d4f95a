"""Decodes responses in which text that was pasted from Windows stands among UTF-8."""

from jobspiders.patterns import lazy_compile

_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0x100)}
# A byte that is not UTF-8 is decoded as a surrogate, and one that was encoded as Latin-1 as a control character.
_DAMAGED = lazy_compile("[\udc80-\udcff\x80-\x9f]")
_STRAY_LEAD_BYTE = lazy_compile("Â(?=[–—‘’“”•…™\xa0])")


def decode_mixed(body: bytes) -> str:
    """Return the text as UTF-8, with whatever is not UTF-8 read as Windows-1252."""
    text = _DAMAGED.sub(lambda found: _WINDOWS_1252[ord(found[0]) & 0xFF], body.decode("utf-8", "surrogateescape"))
    return _STRAY_LEAD_BYTE.sub("", text)

"""Finds the encoding of a file that a user saved."""


def encoding_of(data: bytes) -> str | None:
    """Return the text encoding of `data`, or None if it is not text."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet  # slow to import, and most files are ASCII

    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # Excel still saves both.
    return chardet.detect(data, encoding_era=in_use, max_bytes=len(data), prefer_superset=True)["encoding"]

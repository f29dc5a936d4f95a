"""Remembers where `start` last served the owner's site, for a second `start` and for the links in digests."""

from pathlib import Path

from jobspiders.config.text_files import read_text

FILE_NAME = "site-address"


def remember(home: Path, address: str) -> None:
    (home / FILE_NAME).write_text(address, "utf-8")


def last(home: Path) -> str:
    """Return the address, or "" if `start` has never run in this home."""
    return read_text(home / FILE_NAME).strip()

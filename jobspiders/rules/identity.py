"""When two rows are one posting. The URL key decides that; the content key only suggests reposts."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields, replace
from functools import lru_cache

from jobspiders.items import Posting

ID_LENGTH = 12
_ID_CHARACTERS = b"abcdefghijklmnopqrstuvwxyz234567" * 8  # one for each value of a byte
_SYMBOLS_THAT_NAME = "+#"  # C, C++ and C# are three titles
_LEGAL_FORMS = re.compile(
    r"(?: (?:inc|incorporated|corp|corporation|co|llc|llp|ltd|limited|plc|gmbh|ag|se|kg|bv|nv|sa|sas|ab|pty))+$"
)
# Some sources state an age, not a date, and that changes daily while the posting does not.
_COMPARED = [field.name for field in fields(Posting) if field.name not in ("posted_before", "posted_at")]


def digest(*parts: object) -> str:
    """A short, stable hash, in letters and digits that are easy to type."""
    return digest_of_bytes("\x1f".join(map(str, parts)).encode("utf-8", "surrogatepass"))


def digest_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).digest()[:ID_LENGTH].translate(_ID_CHARACTERS).decode()


def fingerprint(posting: Posting) -> str:
    """Changes whenever a listed row does."""
    return digest(*(getattr(posting, name) for name in _COMPARED))


def content_key(posting: Posting) -> str | None:
    return _key(posting, _places(posting.location or ""))


def sibling_key(posting: Posting, text: str) -> str | None:
    """Shared by postings with one company, title and text, in any place."""
    return _key(posting, text) if text else None


@lru_cache(maxsize=4096)
def company_key(company: str) -> str:
    """The same for "Quill Mark Corp." and a board's slug, "quill-mark"."""
    return _LEGAL_FORMS.sub("", normalise(company.replace(".", ""))).replace(" ", "")


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """Lower-case words in any script, without punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    kept = (c if c in _SYMBOLS_THAT_NAME or unicodedata.category(c)[0] in "LNM" else " " for c in folded)
    return " ".join("".join(kept).split())


def similarity(one: str, other: str) -> float:
    """Return the share of two texts' distinct words that both of them have, from 0 to 1."""
    first, second = (set(re.findall(r"\w+", text.casefold())) for text in (one, other))
    return len(first & second) / len(first | second) if first or second else 1


def join_places(places: Iterable[str | None]) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, (place and place.strip() for place in places)))) or None


def combine(first: Posting, second: Posting) -> Posting:
    """One posting from two rows of one listing, which is how some boards list a job with several places."""
    return replace(
        first,
        location=join_places(f"{first.location or ''}; {second.location or ''}".split("; ")),
        countries=tuple(dict.fromkeys(first.countries + second.countries)),
        workplace="remote" if second.workplace == "remote" else first.workplace,
    )


def overlay(old: Posting, new: Posting) -> Posting:
    """`new`, with what it leaves out taken from `old`."""
    stated = {field.name: getattr(new, field.name) for field in fields(Posting)}
    return replace(old, **{name: value for name, value in stated.items() if value and value != "unknown"})


def with_flags(posting: Posting, other: Posting) -> Posting:
    """Lists note what boards never state, and a board's silence does not erase that."""
    sponsorship = other.sponsorship if posting.sponsorship == "unknown" else posting.sponsorship
    citizenship, term = posting.citizenship or other.citizenship, posting.term or other.term
    return replace(posting, sponsorship=sponsorship, citizenship=citizenship, term=term)


def with_detail(row: Posting, detail: Posting) -> Posting:
    """The row's names stay, since the next row and any repost are compared with them, and so do its several places."""
    company = row.company or detail.company
    merged = replace(overlay(row, detail), source_id=row.source_id, title=row.title, url=row.url, company=company)
    merged.is_excerpt = False
    return combine(merged, row) if "; " in (row.location or "") else merged


def revise(old: Posting, row: Posting) -> Posting:
    """A known posting, once its row has changed. A row without text says less than the page that we read."""
    if row.description_html:
        return replace(with_flags(row, old), posted_at=row.posted_at or old.posted_at)
    # A page names a country for the old place, and a date where the row has only an age.
    kept = overlay(replace(old, countries=()) if row.location != old.location else old, row)
    return replace(kept, posted_at=old.posted_at or row.posted_at)


def _key(posting: Posting, rest: str) -> str | None:
    company, title = company_key(posting.company or ""), normalise(posting.title)
    return digest(company, title, rest) if company and title else None


def _places(location: str) -> str:
    return ";".join(sorted(map(normalise, location.split(";"))))

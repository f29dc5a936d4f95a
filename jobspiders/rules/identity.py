"""Compute the keys that identify a posting, and merge two versions of one posting.

The URL key decides whether two rows are one posting. The content key only suggests reposts.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter

from jobspiders.items import Posting
from jobspiders.patterns import lazy_compile

ID_LENGTH = 12
_ID_CHARACTERS = b"abcdefghijklmnopqrstuvwxyz234567" * 8  # one for each value of a byte
_NOT_A_LETTER = lazy_compile(r"[^\w +#]|_")  # C, C++ and C# are three titles
_LEGAL_FORMS = lazy_compile(
    r"(?: (?:inc|incorporated|corp|corporation|co|llc|llp|ltd|limited|plc|gmbh|ag|se|kg|bv|nv|sa|sas|ab|pty))+$"
)
# Some sources state an age, not a date, and that changes daily while the posting does not.
# `degrees` is left out so that the fingerprints which earlier releases stored stay valid.
_COMPARED = [field.name for field in fields(Posting) if field.name not in ("posted_before", "posted_at", "degrees")]
_compared_values = attrgetter(*_COMPARED)


def short_hash(*parts: object) -> str:
    """Return a short, stable hash of the parts, in letters and digits that are easy to type."""
    return short_hash_of_bytes("\x1f".join(map(str, parts)).encode("utf-8", "surrogatepass"))


def short_hash_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).digest()[:ID_LENGTH].translate(_ID_CHARACTERS).decode()


def fingerprint(posting: Posting) -> str:
    """Return a hash that changes whenever the posting's row in a listing does."""
    return short_hash(*_compared_values(posting))


def content_key(posting: Posting) -> str | None:
    """Return a hash of the company, title and places, or None if the company or title is missing."""
    return _key(posting, _places(posting.location or ""))


def sibling_key(posting: Posting, text: str) -> str | None:
    """Return a hash that postings share if they have the same company, title and description."""
    return _key(posting, text) if text else None


@lru_cache(maxsize=4096)
def company_key(company: str) -> str:
    """Return a key that ignores spelling and legal form: the same for "Quill Mark Corp." and "quill-mark"."""
    return _LEGAL_FORMS.sub("", normalise(company.replace(".", ""))).replace(" ", "")


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """Return the text's words in lower case and without punctuation, in any script."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(_NOT_A_LETTER.sub(_space_unless_mark, folded).split())


def _space_unless_mark(found: re.Match[str]) -> str:
    return found[0] if unicodedata.category(found[0])[0] == "M" else " "


def similarity(one: str, other: str) -> float:
    """Return the share of two texts' distinct words that both of them have, from 0 to 1."""
    first, second = (set(re.findall(r"\w+", text.casefold())) for text in (one, other))
    return len(first & second) / len(first | second) if first or second else 1


def join_places(places: Iterable[str | None]) -> str | None:
    """Join the distinct places with semicolons, or return None if there are none."""
    return "; ".join(dict.fromkeys(filter(None, (place and place.strip() for place in places)))) or None


def combine(first: Posting, second: Posting) -> Posting:
    """Merge two rows of one listing into one posting. Some boards list a job once for each of its places."""
    return replace(
        first,
        location=join_places(f"{first.location or ''}; {second.location or ''}".split("; ")),
        countries=tuple(dict.fromkeys(first.countries + second.countries)),
        workplace="remote" if second.workplace == "remote" else first.workplace,
    )


def overlay(old: Posting, new: Posting) -> Posting:
    """Return `new`, with the fields that it leaves empty taken from `old`."""
    stated = {field.name: getattr(new, field.name) for field in fields(Posting)}
    return replace(old, **{name: value for name, value in stated.items() if value and value != "unknown"})


def with_flags(posting: Posting, other: Posting) -> Posting:
    """Return `posting` with the sponsorship, citizenship, term and degrees of `other` where it has none itself.

    Curated lists give these fields and boards do not, so a board's row must not erase them.
    """
    sponsorship = other.sponsorship if posting.sponsorship == "unknown" else posting.sponsorship
    citizenship, term = posting.citizenship or other.citizenship, posting.term or other.term
    return replace(
        posting, sponsorship=sponsorship, citizenship=citizenship, term=term, degrees=posting.degrees or other.degrees
    )


def with_detail(row: Posting, detail: Posting) -> Posting:
    """Return the row completed with the result of its detail request.

    The row keeps its id, title, URL and company, because later rows and reposts are compared with them. It also keeps
    its places if it has several.
    """
    company = row.company or detail.company
    merged = replace(overlay(row, detail), source_id=row.source_id, title=row.title, url=row.url, company=company)
    merged.is_excerpt = False
    return combine(merged, row) if "; " in (row.location or "") else merged


def revise(old: Posting, row: Posting) -> Posting:
    """Return a stored posting updated from its changed row. A row with no description keeps the stored details."""
    if row.description_html:
        return replace(with_flags(row, old), posted_at=row.posted_at or old.posted_at)
    # A page names a country for the old place, and a date where the row has only an age.
    kept = overlay(replace(old, countries=()) if row.location != old.location else old, row)
    return replace(kept, posted_at=old.posted_at or row.posted_at)


def _key(posting: Posting, rest: str) -> str | None:
    company, title = company_key(posting.company or ""), normalise(posting.title)
    return short_hash(company, title, rest) if company and title else None


def _places(location: str) -> str:
    return ";".join(sorted(map(normalise, location.split(";"))))

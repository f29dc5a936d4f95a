"""Downloads a directory: a table of boards, or a manifest that gives the table's URL and checksum."""

import hashlib
import re
from typing import NamedTuple
from urllib.parse import urljoin

import msgspec
from scrapy import Request
from scrapy.http import Response

from jobspiders.errors import InputError
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.hosts import MAX_RESPONSE_BYTES
from jobspiders.parsing.urls import is_web_link
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.career_sites.steps import Steps

MANIFEST_TIMEOUT, TABLE_TIMEOUT = 30, 240  # the default table has about 15 MB
MAX_MANIFEST_BYTES = 2**20
_WEB_PAGE = lazy_compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!|\?xml|html|head|body)", re.I)


class Table(NamedTuple):
    checksum: str
    body: bytes


class _Entry(msgspec.Struct):
    csv: str
    sha256: str = ""
    size_bytes: int = 0


class _Manifest(msgspec.Struct):
    """The parts of an ats-scrapers manifest that concern boards. Its other entries are jobs, and have gigabytes."""

    companies: _Entry | None = None
    canonical_prefix: str = ""
    version: str | float | None = None


def download(url: str, known_checksum: str | None, deadline: float | None = None) -> Steps[Table | None]:
    """Return the directory's table, or None if its checksum is the known one. Raise InputError if that fails."""
    body = yield from _get(url, deadline)
    manifest = _as_manifest(body)
    if manifest and manifest.canonical_prefix:
        canonical = urljoin(url, f"/{manifest.canonical_prefix.strip('/')}/manifest.json")
        if canonical != url and url.endswith("/manifest.json"):
            # The old address is kept as a mirror, which will do if the new one fails.
            response = yield _request(canonical, deadline)
            manifest = (_as_manifest(response.body) if isinstance(response, Response) else None) or manifest
    expected = None
    if manifest:
        if manifest.companies is None:
            raise InputError("its manifest names no list of boards")
        expected = manifest.companies.sha256.lower()
        if expected == known_checksum:
            return None
        body = yield from _get(_table_url(url, manifest.companies), deadline)
    checksum = hashlib.sha256(body).hexdigest()
    if expected and checksum != expected:
        raise InputError("the download does not have the checksum that its manifest states")
    return None if checksum == known_checksum else Table(checksum, body)


def _table_url(manifest_url: str, entry: _Entry) -> str:
    if entry.size_bytes > MAX_RESPONSE_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_RESPONSE_BYTES >> 20} MB")
    # An entry may be a bare storage key, such as jobs/v1/companies.csv, which is relative to the host.
    is_key = "/" in entry.csv and ":" not in entry.csv and not entry.csv.startswith((".", "/"))
    url = entry.csv if ":" in entry.csv else urljoin(manifest_url, f"/{entry.csv}" if is_key else entry.csv)
    if not is_web_link(url):
        raise InputError("its manifest gives no web URL for the list of boards")
    return url


def _as_manifest(body: bytes) -> _Manifest | None:
    try:
        manifest = msgspec.json.decode(body, type=_Manifest) if len(body) <= MAX_MANIFEST_BYTES else None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return None if manifest == _Manifest() else manifest


def _request(url: str, deadline: float | None) -> Request:
    timeout = MANIFEST_TIMEOUT if url.endswith("/manifest.json") else TABLE_TIMEOUT
    meta = {"download_timeout": timeout, "max_retry_times": 1, "deadline": deadline}  # scouting waits for it
    return Request(url, headers={"Accept": "*/*"}, meta=meta, dont_filter=True)


def _get(url: str, deadline: float | None) -> Steps[bytes]:
    response = yield _request(url, deadline)
    if isinstance(response, Problem):
        raise InputError(response.reason_for_a_file)
    if _WEB_PAGE.match(response.body):
        raise InputError("it is a web page, not a table. Use the URL that downloads the file itself")
    return response.body

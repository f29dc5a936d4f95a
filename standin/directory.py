"""Serves invented boards as the open directory does: a manifest, and a CSV file whose checksum it states."""

import csv
import hashlib
import io
from collections.abc import Iterable, Sequence

from standin.boards import Board
from standin.exchange import Answer

MANIFEST_URL = "https://storage.stapply.ai/jobs/v1/manifest.json"
TABLE_URL = "https://storage.stapply.ai/jobs/v1/companies.csv"


def pages(boards: Iterable[Board], other_rows: Iterable[Sequence[str]] = ()) -> dict[str, Answer]:
    """Return the directory's pages, for `Web.pages`. Each of `other_rows` is an ATS, a name, a slug and a URL."""
    rows = [*((board.ats, board.company, board.slug, board.url) for board in boards), *other_rows]
    text = io.StringIO()
    csv.writer(text).writerows([("ats", "name", "slug", "url"), *rows])
    body = text.getvalue().encode()
    entry = {"csv": TABLE_URL, "rows": len(rows), "size_bytes": len(body), "sha256": hashlib.sha256(body).hexdigest()}
    manifest = {"version": "2.0", "canonical_prefix": "jobs/v1", "companies": entry}
    return {MANIFEST_URL: Answer.json(manifest), TABLE_URL: Answer(200, body, "text/csv")}

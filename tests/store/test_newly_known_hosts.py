"""Postings that the first format stored under a hash of their link keep their place when the link's host is known."""

import sqlite3
from contextlib import closing

import pytest

from tests.store.test_formats import restore
from tools.keep_format import FORMATS

pytestmark = pytest.mark.on_sqlite
GUID = "0a1b2c3d-1111-2222-3333-444455556666"


@pytest.mark.parametrize(
    "url",
    [
        "https://job-boards.anz.greenhouse.io/fern/jobs/4100200",
        f"https://fern.rec.pro.ukg.net/FER1/JobBoard/{GUID}/OpportunityDetail?opportunityId={GUID}",
    ],
)
def test_the_job_is_not_new_again(user, url):
    restore(user, min(FORMATS.glob("*.sql")).read_text(encoding="utf-8"))
    with closing(sqlite3.connect(user.home / "jobspiders.db")) as store, store:
        store.execute("UPDATE postings SET url = ? WHERE id = 'ypg4gtkkuahq'", [url])
        (title,) = store.execute("SELECT title FROM postings WHERE id = 'ypg4gtkkuahq'").fetchone()
    assert "1 row: 0 new" in user.import_({"title": title, "url": url}).stdout

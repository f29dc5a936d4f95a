"""The directory of boards: its download, its rows, and the search in it."""

import asyncio
import json
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from scrapy.http import Response

from jobspiders.errors import InputError
from jobspiders.fetch.failures import from_status
from jobspiders.home import Home
from jobspiders.ingest import directory
from jobspiders.items import utc_now
from jobspiders.runner.directory import update
from jobspiders.runner.directory.download import download
from jobspiders.runner.directory.rows import RowReader
from jobspiders.spiders.registry import Catalogue, catalogue
from jobspiders.store import directory as stored
from standin import Answer, Board
from standin.directory import MANIFEST_URL, TABLE_URL, pages

HOSPITAL = Board("workday", "quillkids", company="Quill Children's Health Care System")
BAKERY = Board("lever", "mueller", company="Müller & Söhne GmbH")
PAINTER = Board("ashby", "fernpaint", company="Fern Painting LLC")


class Site:
    """Updates a home's directories from `pages`, with no reactor."""

    def __init__(self, user, monkeypatch):
        self.user, self.pages, self.requested, self.now = user, pages([HOSPITAL, BAKERY, PAINTER]), [], utc_now()
        monkeypatch.setattr(update, "utc_now", lambda: self.now)
        monkeypatch.setattr(update, "result_of", self._result_of)

    async def _result_of(self, steps, crawler):
        return self.serve(steps)

    def serve(self, steps):
        try:
            request = next(steps)
            while True:
                self.requested.append(request.url)
                page = self.pages.get(request.url, Answer(404))
                response = Response(request.url, page.status, body=page.content)
                request = steps.send(response if page.status == 200 else from_status(response))
        except StopIteration as end:
            return end.value

    def update(self, days_later=0):
        """Return the warnings."""
        self.now += timedelta(days=days_later)
        self.requested, warnings = [], []
        with closing(Home(self.user.home)) as home:
            addon = SimpleNamespace(home=home, stopping=False, warn=warnings.append, progress=lambda *_: None)
            asyncio.run(update.update_directories(SimpleNamespace(get_addon=lambda kind: addon)))
        return warnings

    def slugs(self):
        with closing(Home(self.user.home)) as home, home.store.read() as db:
            boards = stored.by_ids(db, [board_id for board_id, _ in stored.search_texts(db)])
        return sorted(board.slug.partition(".")[0] for board in boards)


@pytest.fixture
def site(user, monkeypatch):
    return Site(user, monkeypatch)


def read(tmp_path, content):
    (tmp_path / "rows").write_bytes(content if isinstance(content, bytes) else content.encode())
    reader = RowReader()
    return reader, [board for boards in reader.boards(tmp_path / "rows") for board in boards]


def test_a_company_is_added_by_name_from_a_directory_that_is_downloaded_then(user, web):
    web.pages |= pages([HOSPITAL, BAKERY], [("newats", "Unknown, Inc.", "x", "https://x.newats.example")])
    user.spawn("boards", "add", "Quill Children’s")
    assert [(board["url"], board["company"]) for board in user.json("boards", "list")] == [
        (HOSPITAL.url, HOSPITAL.company)
    ]
    assert {hit.host for hit in web.hits} == {"storage.stapply.ai"}
    output = user("boards", "find", "childrens").output
    assert f"{HOSPITAL.url}  (watched)" in output
    assert "1 row on systems without a spider (newats)" in output and "ats-scrapers" in output


def test_the_table_is_downloaded_weekly_and_only_if_its_checksum_has_changed(either_database, site):
    assert (site.update(), site.requested) == ([], [MANIFEST_URL, TABLE_URL])
    assert (site.update(days_later=6), site.requested) == ([], [])
    assert (site.update(days_later=2), site.requested) == ([], [MANIFEST_URL])
    site.pages = pages([BAKERY, Board("lever", "tarn")])
    site.update(days_later=8)
    assert site.slugs() == ["mueller", "tarn"]
    assert [board["company"] for board in site.user.json("boards", "find", "MULLER")] == [BAKERY.company]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ({MANIFEST_URL: Answer(503)}, "HTTP 503"),
        ({MANIFEST_URL: Answer(200, "<!DOCTYPE html><a href='https://jobs.lever.co/x'>")}, "a web page"),
        ({MANIFEST_URL: Answer(200, '{"version": "2.0", "companies": {"csv": "jobs/v1/com')}, "could not be updated"),
        ({MANIFEST_URL: Answer.json({"version": "3.0", "all": {"csv": TABLE_URL}})}, "names no list of boards"),
        ({MANIFEST_URL: Answer.json({"companies": {"csv": "file:///boards.csv"}})}, "no web URL"),
        (pages([BAKERY]) | {TABLE_URL: Answer(200, "ats,name,slug,url\n")}, "checksum"),
        (pages([]), "none of its rows"),
        (pages([BAKERY], [("lever", "A", "", "")] * 2), "few of its rows"),
    ],
)
def test_the_last_copy_is_kept_if_the_new_one_cannot_be_used(site, broken, cause):
    site.update()
    site.pages |= broken
    (warning,) = site.update(days_later=8)
    assert cause in warning and "Its copy of" in warning
    assert site.slugs() == ["fernpaint", "mueller", "quillkids"]
    assert (site.update(), site.requested) == ([], [])
    site.pages = pages([PAINTER])
    assert (site.update(days_later=0.1), site.slugs()) == ([], ["fernpaint"])


@pytest.mark.parametrize(
    ("problem", "minutes_ago", "is_reported"),
    [(stored.UNFINISHED, 1, False), (stored.UNFINISHED, 20, True), ("HTTP 503", 1, True)],
)
def test_an_update_that_may_still_be_running_is_not_reported_as_failed(site, problem, minutes_ago, is_reported):
    with closing(Home(site.user.home)) as home, home.store.write() as db:
        started_at = utc_now() - timedelta(minutes=minutes_ago)
        stored.save(db, stored.Directory(MANIFEST_URL, checked_at=started_at, problem=problem))
        assert bool(directory.problems(home, db)) == is_reported


def test_an_old_address_leads_to_the_canonical_manifest_once_and_a_bare_key_is_resolved(site):
    manifest = json.loads(site.pages[MANIFEST_URL].body)
    manifest["companies"]["csv"] = "jobs/v1/companies.csv"
    old = MANIFEST_URL.replace("/jobs/", "/jobhive/")
    site.pages |= {old: Answer.json(manifest), MANIFEST_URL: Answer.json(manifest | {"canonical_prefix": "jobhive/v1"})}
    assert site.serve(download(old, None)).body == site.pages[TABLE_URL].body
    assert site.requested == [old, MANIFEST_URL, TABLE_URL]


def test_rows_of_an_unknown_ats_are_read_once_it_has_a_spider(site, monkeypatch):
    earlier = Catalogue([spider for name, spider in catalogue().spiders.items() if name != "ashby"])
    with monkeypatch.context() as patch:
        patch.setattr(update, "catalogue", lambda: earlier)
        patch.setattr("jobspiders.runner.directory.rows.catalogue", lambda: earlier)
        site.update()
    assert site.slugs() == ["mueller", "quillkids"]
    site.update()
    assert site.slugs() == ["fernpaint", "mueller", "quillkids"]


def test_own_directories_follow_their_files_and_the_config(site, user):
    user.write("config.toml", "[directory]\nextra = ['mine.csv', 'https://example.org/list?token=s3cret']")
    site.pages["https://example.org/list?token=s3cret"] = Answer.text("https://jobs.lever.co/rook")
    user.write("mine.csv", f"Employer;Link\nTarn;jobs.lever.co/tarn\nBakery;{BAKERY.url}\nNo link;\n")
    (warning,) = site.update()
    assert "mine.csv has 1 row that cannot be used. The first is line 4: it has no URL" in warning
    assert site.slugs() == ["fernpaint", "mueller", "quillkids", "rook", "tarn"]
    user.write("mine.csv", "- [Wren](https://jobs.lever.co/wren)\n")
    assert (site.update(), site.slugs()) == ([], ["fernpaint", "mueller", "quillkids", "rook", "wren"])
    (user.home / "mine.csv").unlink()
    del site.pages["https://example.org/list?token=s3cret"]
    missing, gone = site.update(days_later=8)
    assert "No such file" in missing and "https://example.org/list could not be updated: HTTP 404." in gone
    user.write("config.toml", "[directory]\ndefault = false\nextra = ['mine.csv']")
    site.update()
    assert site.slugs() == ["wren"]


def test_a_row_goes_by_its_url_with_the_ats_as_a_hint(tmp_path):
    reader, boards = read(
        tmp_path,
        "ats,name,slug,url\n"
        "successfactors,Careers at Quill,careers,https://careers.quill.example\n"
        "successfactors,Apply,careers,https://careers.fern.example\n"
        "greenhouse,Moved\x1b,old,https://jobs.lever.co/moved\n"
        "join_com,Legacy,,legacy\n"
        "lever,By slug,tarn,\n"
        "cornerstone,<b>Bare host</b>,wren,https://wren.csod.com\n"
        "gupy,Other,other,https://other.gupy.example\n"
        ",Page,,https://wren.example/careers\n"
        "successfactors,Inside,x,http://localhost:8080/\n"
        "lever,Path,../admin,\n"
        ",Job site,,https://remoteok.com\n",
    )
    assert [(board.key, board.company) for board in boards] == [
        ("successfactors:careers.quill.example", "Quill"),
        ("successfactors:careers.fern.example", None),
        ("lever:moved", "Moved"),
        ("join:legacy", "Legacy"),
        ("lever:tarn", "By slug"),
        ("cornerstone:wren/1", "Bare host"),
    ]
    assert (reader.unknown, reader.unusable) == ({"gupy": 1, "careers pages": 1}, 3)


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("jobspiders.runner.directory.rows.MAX_ROWS", 2)
    with pytest.raises(InputError, match="over 2 rows"):
        read(tmp_path, "https://jobs.lever.co/tarn\n" * 3)


def test_names_are_found_however_they_are_typed(site, home):
    site.pages = pages(
        [HOSPITAL, BAKERY, PAINTER, Board("lever", "inferno"), Board("lever", "tarn", company="Tarn-Mart")]
    )
    site.update()
    with home.store.read() as db:
        for words, slugs in {
            "mueller und soehne": ["mueller"],
            "The Muller": ["mueller"],
            "tarnmart": ["tarn"],
            "fern": ["fernpaint", "inferno"],
            "100%_": [],
        }.items():
            assert [board.slug for board in directory.find(db, words).boards] == slugs
        with pytest.raises(InputError):
            directory.find(db, "%")
        named = directory.boards_of_companies(db, ["Fern", "fern painting", "Quill Childrens", "Qui"])
    assert {name: (len(each.certain), len(each.possible)) for name, each in named.items()} == {
        "Fern": (0, 1),
        "fern painting": (1, 0),
        "Quill Childrens": (1, 0),
        "Qui": (0, 0),
    }

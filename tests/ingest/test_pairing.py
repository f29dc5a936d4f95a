"""Which stored posting a row with a new id continues, and when it continues none."""

from dataclasses import replace
from datetime import timedelta

import pytest

from jobspiders.admin.backups import back_up
from jobspiders.admin.trimming import trim
from jobspiders.formatting import no_progress
from jobspiders.ingest.duplicates import alerts, groups
from jobspiders.ingest.mail_board import SAVED_MAIL
from jobspiders.rules.entries import Entry
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, postings
from jobspiders.triage.decisions import decide
from tests.ingest.test_identity import ASHBY, TITLES, numbered, on_ashby, remove

ABOUT = " ".join(f"about{number}" for number in range(200))


def text(subject, extra=""):
    return f"<p>{ABOUT}</p><p>{' '.join(f'{subject}{number}' for number in range(40))} {extra}</p>"


def described(rows, extra="", **more):
    return [replace(row, description_html=text(row.title, extra), **more) for row in rows]


def skip(desk, source_id):
    record = desk.records()[source_id]
    with desk.home.store.write() as db:
        decide(db, record, "skipped", None, desk.now)


def skipped(desk):
    return {source_id for source_id, record in desk.records().items() if record.decision}


def start(desk, *more):
    desk.read(*described(numbered(desk, 100)), *more)
    desk.announce()
    skip(desk, "100")


def test_twins_whose_texts_were_edited_keep_their_own_decisions(desk):
    start(desk, desk.job(150, "Cook", description_html=text("night")))
    desk.read(desk.job(190, "Cook", description_html=text("night", "new")), *described(numbered(desk, 200), "new"))
    assert (skipped(desk), desk.announce()) == ({"200"}, set())


@pytest.mark.parametrize(("departments", "expected"), [(("Bar", "Grill"), {"291"}), ((None, None), {"190"})])
def test_twins_without_texts_share_no_decision_by_guess(desk, departments, expected):
    def twins(first, names):
        return [desk.job(first + n, description_html=None, department=name) for n, name in enumerate(names)]

    desk.read(*numbered(desk, 100), *twins(190, departments))
    skip(desk, "190")
    desk.read(*numbered(desk, 200), *twins(290, departments[::-1]))
    assert skipped(desk) == expected


@pytest.mark.parametrize("is_move", [False, True])
def test_a_new_opening_under_an_old_title_is_announced(desk, is_move):
    start(desk)
    rows = described(on_ashby(desk) if is_move else numbered(desk, 200))
    rows[0].description_html = text("canteen")
    if is_move:
        remove(desk, desk.ATS)
    desk.read(*rows, board=ASHBY if is_move else desk.ATS)
    assert (skipped(desk), desk.announce()) == ({"100"}, {rows[0].source_id})


@pytest.mark.parametrize(("changed", "is_dated"), [(1, True), (3, True), (5, False)])
def test_a_board_renumbers_some_of_its_postings(desk, changed, is_dated):
    date = desk.now - timedelta(seconds=754) if is_dated else None
    old, new = (described(numbered(desk, first), posted_at=date) for first in (100, 200))
    desk.read(*old)
    desk.announce()
    skip(desk, "100")
    desk.read(*new[:changed], *old[changed:])
    assert (skipped(desk), desk.announce(), len(desk.records())) == ({"200"}, set(), len(TITLES))


def test_a_repost_on_the_same_day_is_no_renumbering(desk):
    old, new = (described(numbered(desk, first), posted_at=desk.now.replace(minute=0)) for first in (100, 200))
    desk.read(*old)
    desk.announce()
    desk.read(new[0], *old[1:])
    assert desk.announce() == {"200"}


@pytest.mark.parametrize(("slug", "is_removed"), [("getquillmark", False), ("inkwell", True)])
def test_a_move_to_another_slug(desk, slug, is_removed):
    start(desk)
    if is_removed:
        remove(desk, desk.ATS)
    board = catalogue().board_at(f"https://jobs.ashbyhq.com/{slug}")
    rows = [replace(row, url=f"{board.url}/{row.source_id}") for row in described(on_ashby(desk), company=slug)]
    desk.read(*rows, board=board)
    assert (skipped(desk), desk.announce()) == ({rows[0].source_id}, set())


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_move_of_one_job_at_a_time(desk, leaves_first):
    start(desk)
    old, new = described(numbered(desk, 100)), described(on_ashby(desk))
    for moved in range(1, 4):
        for _ in range(3 if leaves_first and moved > 1 else 0):
            desk.read(*old[moved:])
        desk.read(*new[:moved], board=ASHBY)
        assert desk.announce() == set()


@pytest.mark.parametrize(
    ("place", "news"),
    [("Tulsa HQ", 0), ("United States", 0), ("Tulsa, OK; Remote", 0), (None, 0), ("Reno, NV", len(TITLES))],
)
def test_a_move_that_spells_the_place_differently(desk, place, news):
    start(desk)
    desk.read(*described(on_ashby(desk, location=place)), board=ASHBY)
    assert len(desk.announce()) == news


def test_an_eightfold_job_that_is_never_fetched_joins_the_job_behind_it(desk):
    desk.set_profile("prefilter:\n  include_titles: [pilot]")
    board = catalogue().board_at("https://quillmark.eightfold.ai/careers")
    ids = range(549798858850, 549798858850 + len(TITLES))
    front = [
        desk.job(number, title, url=f"{board.url}/job/{number}", description_html=None, company=None)
        for number, title in zip(ids, TITLES, strict=True)
    ]
    for listed in (4, 5):
        desk.read(*numbered(desk, 100)[:listed])
        desk.read(*front[:listed], board=board)
        assert len(desk.records()) == listed


def test_a_description_that_gc_deleted_returns_with_its_board(desk):
    start(desk)
    remove(desk, desk.ATS)
    assert trim(desk.home, desk.now + timedelta(days=1), no_progress).postings == len(TITLES) - 1
    board_id = desk.board().id
    with desk.home.store.write() as db:
        boards.change(db, board_id, watched=True)
    desk.read(*described(numbered(desk, 100)))
    assert desk.records()["101"].posting.description_html == text("Baker")
    assert desk.announce() == set()


def test_a_description_that_arrives_later_shows_a_new_opening(desk):
    start(desk)
    rows = [replace(row, description_html=None) for row in numbered(desk, 200)]
    desk.read(*rows)
    details = {desk.records()[row.source_id].id: row for row in described(rows)}
    details[desk.records()["200"].id].description_html = text("canteen")
    desk.complete(details)
    desk.read(*rows)
    with desk.home.store.read() as db:
        cooks = [record for record in postings.where(db) if record.posting.title == "Cook"]
    assert {(record.decision, bool(record.closed_at)) for record in cooks} == {("skipped", True), (None, False)}
    assert desk.announce() == {"200"}


@pytest.mark.parametrize("mail_first", [True, False])
def test_a_job_from_an_alert_and_from_its_board_is_announced_once(desk, mail_first):
    alert = desk.job("a", url="https://portal.example/1", location="Tulsa, Oklahoma", description_html=None)
    reads = [([alert], SAVED_MAIL), ([desk.job(1)], desk.ATS)]
    news = []
    for rows, board in [
        *(reads if mail_first else reads[::-1]),
        ([desk.job(1), desk.job(2, location="Reno, NV")], desk.ATS),
    ]:
        desk.read(*rows, board=board)
        groups.catch_up(desk.home)
        alerts.share_announcements(desk.home)
        news.append(len(desk.announce()))
    assert news == [1, 0, 1]


@pytest.mark.on_sqlite
def test_a_backup_has_no_login_link(desk, tmp_path):
    desk.read(desk.job(1, personal_url="https://portal.example/login-secret"), board=SAVED_MAIL)
    folder = back_up(desk.home, tmp_path / "copy", desk.now, lambda *_: None).folder
    assert not any(b"login-secret" in path.read_bytes() for path in folder.iterdir())
    assert desk.records()["1"].posting.personal_url


def test_a_removed_boards_posting_is_not_called_closed(desk):
    start(desk)
    remove(desk, desk.ATS)
    assert Entry([desk.records()["101"]], applied_earlier=False).flags == ["its board was removed"]

"""A job stays one posting when its board renumbers it, its employer changes ATS, or it has several URLs."""

from dataclasses import replace
from datetime import timedelta

import pytest

from jobspiders.ingest.closing import remove_board
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, ledger, postings
from jobspiders.triage.decisions import decide
from jobspiders.triage.lookup import by_url

TITLES = ["Cook", "Baker", "Porter", "Welder", "Driver", "Nurse", "Clerk", "Tailor"]
ASHBY = catalogue().board_at("https://jobs.ashbyhq.com/quillmark")
FILES = Board("import", "files", "", kind=Kind.FILE, watched=False)
WORKDAY = catalogue().board_at("https://qm.wd5.myworkdayjobs.com/External")
EIGHTFOLD = catalogue().board_at("https://quillmark.eightfold.ai/careers")


def numbered(desk, start, titles=TITLES):
    return [desk.job(start + number, title) for number, title in enumerate(titles)]


def on_ashby(desk, titles=TITLES, **more):
    ids = {title: f"00000000-0000-4000-8000-{sum(map(ord, title)):012}" for title in titles}
    return [desk.job(ids[title], title, url=f"{ASHBY.url}/{ids[title]}", **more) for title in titles]


def by_title(desk):
    records = list(desk.records().values())
    assert len({record.posting.title for record in records}) == len(records)
    return {record.posting.title: record for record in records}


def announced(desk):
    source_ids = desk.announce()
    return {record.posting.title for source_id, record in desk.records().items() if source_id in source_ids}


def start(desk):
    desk.read(*numbered(desk, 100))
    desk.announce()
    records = by_title(desk)
    with desk.home.store.write() as db:
        decide(db, records["Cook"], "applied", "through a friend", desk.now)
        decide(db, records["Tailor"], "skipped", None, desk.now)


def assert_followed(desk, rows):
    records = by_title(desk)
    assert {row.title: records[row.title].link for row in rows} == {row.title: row.url for row in rows}
    assert not any(records[row.title].delisted_at for row in rows)
    assert (records["Cook"].decision, records["Cook"].note) == ("applied", "through a friend")
    assert records["Tailor"].decision == "skipped"
    with desk.home.store.read() as db:
        assert [(each.posting_id, each.url) for each in ledger.applications(db)] == [(records["Cook"].id, rows[0].url)]
        assert by_url(db, rows[0].url, catalogue()).id == records["Cook"].id


def remove(desk, board):
    with desk.home.store.write() as db:
        remove_board(db, boards.by_keys(db, [board.key])[board.key], desk.now)


def test_a_board_that_renumbers_twice_announces_only_its_new_job(desk):
    start(desk)
    for first, news in ((200, {"Miller"}), (300, set())):
        rows = numbered(desk, first, [*TITLES, "Miller"])
        for _ in range(4):
            desk.read(*rows)
        assert announced(desk) == news
        assert_followed(desk, rows)
    with desk.home.store.read() as db:
        assert {by_url(db, desk.job(number).url, catalogue()).posting.title for number in (100, 200)} == {"Cook"}


def test_a_renumbered_posting_is_edited_and_closes_like_any_other(desk):
    start(desk)
    rows = numbered(desk, 200)
    desk.read(*rows)
    for _ in range(3):
        desk.read(replace(rows[1], title="Head Baker"), *rows[3:])
    assert announced(desk) == set()
    assert desk.closed() == {"202"} and desk.records()["201"].posting.title == "Head Baker"


@pytest.mark.parametrize("in_batches", [False, True])
def test_a_renumbering_is_recognised_across_a_partial_read(desk, in_batches):
    start(desk)
    rows = numbered(desk, 200)
    desk.read(*rows[:6], outcome="partial", has_more=in_batches)
    if in_batches:
        desk.read(*rows[6:], earlier=[row.source_id for row in rows[:6]])
    else:
        desk.read(*rows)
    assert announced(desk) == set()
    assert_followed(desk, rows)


def test_a_renumbering_is_recognised_after_some_empty_days(desk):
    start(desk)
    for _ in range(5):
        desk.read(outcome="empty", after=timedelta(days=1))
    desk.read(*(rows := numbered(desk, 200)))
    assert announced(desk) == set()
    assert_followed(desk, rows)


def test_some_reposts_among_kept_ids_are_no_renumbering(desk):
    start(desk)
    desk.read(*numbered(desk, 200)[:4], *numbered(desk, 100)[4:])
    assert desk.announce() == {"200", "201", "202", "203"}


@pytest.mark.parametrize(("days_later", "news"), [(0, set()), (9, {"200", "201"})])
def test_two_jobs_under_new_ids_are_reposts_unless_they_keep_their_dates(desk, days_later, news):
    posted_at = desk.now - timedelta(days=10)
    desk.read(*(replace(row, posted_at=posted_at) for row in numbered(desk, 100)[:2]))
    desk.announce()
    desk.read(*(replace(row, posted_at=posted_at + timedelta(days=days_later)) for row in numbered(desk, 200)[:2]))
    assert desk.announce() == news


def test_renumbered_twins_keep_their_own_decisions(desk):
    def rows(first):
        shifts = ["<p>Days.</p>", "<p>Nights.</p>"] if first == 100 else ["<p>Nights.</p>", "<p>Days.</p>"]
        twins = [desk.job(first + number, description_html=text) for number, text in enumerate(shifts)]
        return [*twins, *numbered(desk, first + 2, TITLES[:2])]

    desk.read(*rows(100))
    with desk.home.store.write() as db:
        decide(db, postings.by_ids(db, [catalogue().id_at(desk.job(101).url)])[0], "skipped", None, desk.now)
    desk.read(*rows(200))
    assert [desk.records()[str(number)].decision for number in range(200, 204)] == ["skipped", None, None, None]


@pytest.mark.parametrize("steps", ["remove read", "read remove", "gone read", "read gone", "drain read remove"])
def test_decisions_follow_a_job_to_another_ats(desk, steps):
    start(desk)
    rows = on_ashby(desk, [*TITLES, "Miller"], location="Tulsa, Oklahoma, United States")
    for step in steps.split():
        if step == "remove":
            remove(desk, desk.ATS)
        elif step == "read":
            desk.read(*rows, board=ASHBY)
        for _ in range(5 if step == "gone" else 0):
            desk.read(outcome="not_run", status=404, after=timedelta(days=1))
        for _ in range(3 if step == "drain" else 0):
            desk.read(desk.job(1, "We have moved"))
            desk.announce()
    assert announced(desk) == {"Miller"}
    assert_followed(desk, rows)


@pytest.mark.parametrize("first", ["partial", "empty"])
def test_a_move_is_announced_once_when_the_first_read_lacks_jobs(desk, first):
    start(desk)
    rows = on_ashby(desk)
    desk.read(*rows[: 3 if first == "partial" else 0], board=ASHBY, outcome=first)
    desk.read(board=ASHBY, outcome="not_run", status=500)
    desk.read(*rows, board=ASHBY)
    assert announced(desk) == set()
    assert_followed(desk, rows)


@pytest.mark.parametrize("days", [1, 365])
def test_a_job_that_closed_before_the_move_does_not_hide_a_new_opening(desk, days):
    start(desk)
    for _ in range(3):
        desk.read(*numbered(desk, 100)[:-1])
    desk.read(*numbered(desk, 100)[:-1], after=timedelta(days=days))
    desk.read(*(rows := on_ashby(desk)), board=ASHBY)
    assert desk.announce() == {rows[-1].source_id}
    assert desk.records()[rows[-1].source_id].repost_of == desk.records()["107"].id


def test_a_board_that_ended_a_year_ago_hides_no_opening(desk):
    start(desk)
    remove(desk, desk.ATS)
    desk.read(*on_ashby(desk), board=ASHBY, after=timedelta(days=365))
    assert len(desk.announce()) == len(TITLES)


def test_two_live_boards_keep_their_different_jobs_of_one_title(desk):
    start(desk)
    desk.read(*on_ashby(desk, ["Cook"], description_html="<p>Run the canteen of our mine.</p>"), board=ASHBY)
    assert announced(desk) == {"Cook"}


def test_one_shared_title_does_not_make_two_namesakes_one_employer(desk):
    start(desk)
    desk.read(*on_ashby(desk, ["Cook", "Pilot", "Actor", "Miner"], description_html=None), board=ASHBY)
    assert len(desk.records()) == len(TITLES) + 4


def test_a_job_that_moves_to_a_careers_page_stays_open(desk):
    start(desk)
    page = Board("careers", "quillmark.example", "https://quillmark.example/careers", kind=Kind.PAGE)
    rows = [desk.job(title, title, url=f"{page.url}/{title}") for title in TITLES]
    desk.read(*rows, board=page)
    for _ in range(5):
        desk.read(outcome="not_run", status=404, after=timedelta(days=1))
    assert announced(desk) == set()
    assert_followed(desk, rows)


TEXT = "<p>" + " ".join(f"word{number}" for number in range(100)) + "</p>"


@pytest.mark.parametrize(
    ("change", "score"),
    [
        ({"title": "Pastry Cook"}, None),
        ({"description_html": TEXT + "<p>" + " ".join(f"duty{number}" for number in range(30)) + "</p>"}, None),
        ({"location": "Reno, NV"}, None),
        ({"description_html": TEXT.replace("word7 ", "wording ")}, 5),
        ({"title": "PLACEHOLDER", "department": "Kitchen"}, 5),
    ],
)
def test_a_rewritten_posting_is_scored_again(desk, change, score):
    row = desk.job(1, "Placeholder", description_html=TEXT)
    (record,) = desk.read(row).added
    with desk.home.store.write() as db:
        postings.save(db, [replace(record, claude_score=5, verdict="dismissed")], "claude_score", "verdict")
    desk.read(replace(row, **change))
    assert desk.records()["1"].claude_score == score


def test_a_rewritten_detail_page_is_scored_again(desk):
    row = desk.job(1, description_html=None)
    (record,) = desk.read(row).added
    desk.complete({record.id: replace(row, description_html="<p>To come.</p>")})
    with desk.home.store.write() as db:
        postings.save(db, [replace(record, claude_score=5)], "claude_score")
    desk.complete({record.id: replace(row, description_html=TEXT)})
    assert desk.records()["1"].claude_score is None


@pytest.mark.parametrize("steps", ["workday eightfold detail", "eightfold workday detail", "eightfold detail workday"])
def test_an_eightfold_job_and_the_job_behind_it_are_one_posting(desk, steps):
    behind = desk.job("R100", url=f"{WORKDAY.url}/job/Tulsa/Analyst_R100", company="QM Holdings")
    front = desk.job(549798858854, url=f"{EIGHTFOLD.url}/job/549798858854", description_html=None)
    news = []
    for step in steps.split():
        if step == "detail":
            detail = replace(front, description_html="<p>Analyse.</p>", apply_url=f"{behind.url}/apply?src=Eightfold")
            desk.complete({catalogue().id_at(front.url): detail})
        else:
            desk.read(*([behind] if step == "workday" else [front]), board=WORKDAY if step == "workday" else EIGHTFOLD)
        news += desk.announce()
    desk.read(replace(front, department="Finance"), board=EIGHTFOLD)
    desk.read(replace(behind, department="Finance"), board=WORKDAY)
    (record,) = desk.records().values()
    assert len(news) == 1 and desk.announce() == set()
    with desk.home.store.read() as db:
        assert {by_url(db, row.url, catalogue()).id for row in (front, behind)} == {record.id}


def test_a_decision_on_an_eightfold_job_survives_joining_the_job_behind(desk):
    behind = desk.job("R100", url=f"{WORKDAY.url}/job/Tulsa/Analyst_R100", company="QM Holdings")
    front = desk.job(549798858854, url=f"{EIGHTFOLD.url}/job/549798858854", description_html=None)
    (record,) = desk.read(front, board=EIGHTFOLD).added
    desk.read(behind, board=WORKDAY)
    with desk.home.store.write() as db:
        decide(db, record, "applied", "by phone", desk.now)
    desk.complete({record.id: replace(front, description_html="<p>Analyse.</p>", apply_url=behind.url)})
    assert [(each.decision, each.note) for each in desk.records().values()] == [("applied", "by phone")]
    assert desk.announce() == set()


def test_a_posting_in_two_batches_changes_only_when_its_places_do(desk):
    intake, other = Intake(desk.home, catalogue()), desk.job(2, "Cook")

    def read(*last_rows):
        board = desk.board()
        first = Listing(board, "partial", postings=[desk.job(1), other], has_more=True)
        earlier = ["2"] if last_rows else ["1", "2"]
        last = Listing(board, "ok", postings=[*last_rows, desk.job(3, "Baker")], earlier=earlier)
        return [record.posting.location for listing in (first, last) for record in intake.ingest(listing).revised]

    both = desk.job(1, location="Tulsa, OK; Reno, NV")
    read(both)
    assert read(both) == []
    assert read() == ["Tulsa, OK"]


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("one", "other", "stored"),
    [
        ("", "?lang=de", 1),
        ("?language=en", "", 1),
        ("?locale=de_DE&utm_source=x", "?locale=en-US", 1),
        ("?id=4&hl=fr", "?id=4&source=linkedin2027", 1),
        ("?id=4&lang=de", "?id=5&lang=de", 2),
        ("?language=python", "?language=rust", 2),
    ],
)
def test_a_pages_language_makes_no_second_posting(desk, one, other, stored, together):
    rows = [desk.job(query or "-", url=f"https://quillmark.example/jobs/8812{query}") for query in (one, other)]
    for batch in [rows] if together else [rows[:1], rows[1:]]:
        desk.read(*batch, board=FILES, outcome="partial")
    assert len(desk.records()) == stored
    with desk.home.store.read() as db:
        assert by_url(db, rows[0].url, catalogue()).id == catalogue().id_at(rows[0].url)
        assert by_url(db, rows[1].url, catalogue())

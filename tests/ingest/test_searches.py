"""Which job sites a profile turns on, what they are asked, and what becomes of their postings."""

from datetime import timedelta

import pytest

from jobspiders.ingest.closing import delist_unwatched
from jobspiders.ingest.duplicates import alerts, groups
from jobspiders.spiders.registry import catalogue
from jobspiders.spiders.selection import Selection, apply_config
from jobspiders.store import boards
from tests.support import User

ON = "[searches]\nenabled = true\n"
COLOGNE = "roles: [nurse], near: [Cologne], radius: 20km"
SEARCH = catalogue().board_at("https://www.arbeitsagentur.de/jobsuche/suche?was=nurse&wo=Köln&umkreis=28")
JOB_URL = "https://www.arbeitsagentur.de/jobsuche/jobdetail/1-S"


@pytest.fixture
def either_database():
    """One database is enough for these tests."""


def searches(desk, conditions, config=ON):
    """Apply these settings, and return the slugs of the watched boards by source."""
    desk.home.config_path.write_text(config)
    desk.set_profile(f"prefilter: {{{conditions}}}")
    apply_config(desk.home)
    found = {}
    with desk.home.store.read() as db:
        for board in boards.watched(db):
            assert catalogue().board_at(board.url).key == board.key
            found.setdefault(board.source, set()).add(board.slug)
    return found


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (COLOGNE, {"bundesagentur": {"nurse, Köln, 28", "Pflegefachkraft, Köln, 28"}}),
        ("roles: [Pflegefachkraft], near: [Munich], remote: only", {"bundesagentur": {"Pflegefachkraft"}}),
        ("roles: [infirmier], near: [Lyon], radius: 10km", {"eures": {"infirmier, frk"}}),
        ("include_titles: [kock], countries: [SE, GR]", {"arbetsformedlingen": {"kock"}, "eures": {"kock, el"}}),
        ("roles: [teacher], countries: [GB]", {"nhsjobs": {"teacher"}, "teachingvacancies": {"teachingvacancies"}}),
        ("roles: [data engineer], countries: [US]", {"hackernews": {"hackernews"}}),
    ],
)
def test_a_profile_chooses_its_sites_and_their_searches(desk, conditions, expected):
    found = searches(desk, conditions)
    assert found.pop("workablesearch")
    assert found == expected


def test_nothing_is_searched_unless_that_is_on(desk):
    assert searches(desk, COLOGNE, '[remote]\nboards = ["himalayas"]') == {"himalayas": {"himalayas"}}
    assert not {"hackernews", "bundesagentur"} & set(Selection.of((), everything=True).also)
    config = f'{ON}exclude = ["Bundesagentur", "workablesearch"]\n[remote]\nboards = ["himalayas"]'
    assert searches(desk, COLOGNE, config) == {"himalayas": {"nurse", "registered nurse"}}


def test_init_turns_searches_on_and_says_so_only_for_a_new_home(user, tmp_path):
    assert "learns the search words" not in user("init", "--force", "Pflegefachkraft in Köln").output
    said = User(tmp_path / "new", user.web)("init", "Pflegefachkraft in Köln").output
    assert "Bundesagentur" in said and "learns the search words" in said


def test_the_postings_of_a_changed_search_stay_for_a_while(desk):
    searches(desk, COLOGNE)
    desk.read(desk.job(1, "Nurse", "Köln", url=JOB_URL), board=SEARCH)
    assert SEARCH.slug not in searches(desk, COLOGNE.replace("20km", "30km"))["bundesagentur"]
    assert desk.closed() == set()
    with desk.home.store.write() as db:
        delist_unwatched(db, desk.now + timedelta(days=15))
    assert desk.closed() == {"1"}


def test_a_search_that_finds_nothing_is_no_problem_and_its_postings_lapse_after_a_month(desk):
    desk.read(desk.job(1, url=JOB_URL), board=SEARCH)
    for _ in range(5):
        desk.read(outcome="empty", board=SEARCH, after=timedelta(days=1))
    assert (desk.closed(), desk.board(SEARCH).problem) == (set(), None)
    desk.read(outcome="empty", board=SEARCH, after=timedelta(days=27))
    assert desk.closed() == {"1"}


DUTIES = (
    "<p>You plan the care of twelve patients on our surgical ward, change dressings, give medication and join the "
    "morning round with the doctors. You also guide two trainees and keep the records up to date.</p>"
)
ABOUT_US = (
    "<p>Quillmark has run hospitals along the Rhine since 1920. We offer thirty days of holiday, a pension plan, a "
    "bicycle lease, free parking, a canteen, a kindergarten and paid courses for every member of staff.</p>"
)
OTHER_DUTIES = (
    "<p>Driving between private homes at night, the successful applicant ventilates children, advises worried "
    "families, orders oxygen supplies, liaises with insurers and documents each visit on a tablet. Own vehicle "
    "essential, as rural districts lack buses. Weekend rotas attract generous supplements.</p>"
)


@pytest.mark.parametrize("search_first", [True, False])
@pytest.mark.parametrize(
    ("text", "again"),
    [(DUTIES + ABOUT_US, 0), (DUTIES, 0), (None, 0), (OTHER_DUTIES, 1)],
    ids=lambda text: str(text)[-9:],
)
def test_a_job_from_a_search_and_from_its_board_is_announced_once(desk, search_first, text, again):
    found = desk.job("a", "Nurse", "Köln, Deutschland", url=JOB_URL, company="Quillmark GmbH", description_html=text)
    reads = [(found, SEARCH), (desk.job(1, "Nurse", "Cologne, Germany", description_html=DUTIES + ABOUT_US), desk.ATS)]
    news = []
    for row, board in reads if search_first else reads[::-1]:
        desk.read(row, board=board)
        if not row.description_html:
            desk.complete(dict.fromkeys([desk.records()["a"].id], row))
        groups.catch_up(desk.home)
        alerts.share_announcements(desk.home)
        news.append(len(desk.announce()))
    assert news == [1, again]


def test_apple_and_tiktok_are_added_by_name(user):
    user("boards", "add", "Apple", "tiktok")
    assert {board["source"] for board in user.json("boards", "list")} == {"apple", "tiktok"}

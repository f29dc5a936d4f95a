"""The sites that follow the profile, and the two employers that have a system of their own."""

import json
from dataclasses import replace

import pytest

from jobspiders.items import utc_now
from jobspiders.parsing.hiring_comments import read_headline
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples import apple, arbetsformedlingen, bundesagentur, eures, hackernews, nhsjobs, tiktok
from tests.support import needs_shared


def read(sample, site):
    listing = Driver(sample.SAMPLE.board).read(site)
    assert listing.outcome == "ok"
    return listing.postings


def test_a_large_search_in_no_order_is_followed_by_the_last_days_jobs():
    driver = Driver(bundesagentur.SAMPLE.board)

    def site(request):
        total = 1 if "veroeffentlichtseit=1" in request.url else 5000
        return {"maxErgebnisse": total, "ergebnisliste": [bundesagentur.row(len(driver.requests))]}

    assert (driver.read(site).outcome, len(driver.requests)) == ("ok", 11)
    assert driver.requests[-1].url.endswith("umkreis=50&veroeffentlichtseit=1&page=1&size=100")


def test_a_newest_first_search_is_read_to_its_end_only_once_a_day():
    driver = Driver(arbetsformedlingen.SAMPLE.board)

    def site(request):
        return arbetsformedlingen.found(arbetsformedlingen.row(len(driver.requests)), total=9000)

    driver.read(site)
    assert "offset=2000&" in driver.requests[-1].url
    driver.board.good_at = utc_now()
    assert len(driver.read(site).postings) == 2


def test_a_removed_advert_is_withdrawn():
    rows = arbetsformedlingen.row(1), arbetsformedlingen.row(2, removed=True)
    listing = Driver(arbetsformedlingen.SAMPLE.board).read(always(arbetsformedlingen.found(*rows)))
    assert [posting.location for posting in listing.postings] == ["Umeå, Sweden"]
    assert listing.withdrawn == [f"{listing.board.url.partition('?')[0]}/2"]


@pytest.mark.parametrize(("sample", "text"), [(bundesagentur, "Pflege<br>&lt;3"), (nhsjobs, "Care for patients.")])
def test_a_description_is_fetched(sample, text):
    driver, site = Driver(sample.SAMPLE.board), sample.SAMPLE.good
    assert driver.detail(driver.read(site).postings[0], site).description_html.count(text) == 1


def test_eures_is_asked_for_the_town_of_a_job_that_is_not_old_at_the_first_read():
    driver = Driver(eures.SAMPLE.board)
    site = always({"numberRecords": 2, "jvs": [row | {"creationDate": 1500000000000} for row in eures.ROWS]})
    first = driver.read(site)
    assert [(each.location, each.is_excerpt) for each in first.postings] == [
        ("Auvergne-Rhône-Alpes, France", False),
        ("Greece", False),
    ]
    driver.board.cursor = "2017-01-01T00:00:00+00:00"
    later = driver.read(site)
    assert (later.cursor, later.postings[0].is_excerpt, bool(first.cursor)) == (driver.board.cursor, True, True)
    job = {"description": "Soins", "locations": [{"cityName": "Lyon", "countryCode": "fr", "region": "frk26"}]}
    detail = driver.detail(later.postings[0], always({"jvProfiles": {"fr": job}}))
    assert detail.location == "Lyon, Auvergne-Rhône-Alpes, France"


def test_eures_does_not_own_the_sites_of_eu_bodies():
    assert (catalogue().owner("europa.eu").name, catalogue().owner("agency.europa.eu")) == ("eures", None)


def test_apple_pages_with_its_token_and_joins_a_jobs_places():
    driver = Driver(apple.SAMPLE.board)
    listing = driver.read(apple.site([*map(apple.row, range(1, 21)), apple.row(1, "Dublin")]))
    assert (listing.outcome, len(listing.postings)) == ("ok", 20)
    assert listing.postings[0].location == "Cork, Ireland; Dublin, Ireland"
    assert json.loads(driver.requests[-1].body)["filters"] == {"locations": ["postLocation-IRL"]}


def test_a_tiktok_error_is_not_the_end_of_the_list():
    assert Driver(tiktok.SAMPLE.board).read(always({"code": -4000001, "data": None})).outcome == "unparseable"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Quill | Berlin | ONSITE, no remote | Data Engineer", ("Quill", "Data Engineer", "onsite")),
        ("Quill - Backend Developer - REMOTE (EU)", ("Quill", "Backend Developer", "remote")),
        ("https://www.quill.example/jobs | | Designer | Hybrid", ("quill.example", "Designer", "hybrid")),
        ("Quill | Remote<p>- Data Analyst: you count<p>We like nurses.", ("Quill", "Data Analyst", "remote")),
        ("Quill | Remote<p>Come and join us.", ("Quill", "Open roles", "remote")),
        ("Great thread - I wish more of these were remote", None),
        ("Is this open to an engineer in Canada?", None),
    ],
)
def test_reads_the_first_line_of_a_comment(text, expected):
    line = read_headline(text)
    assert (line and (line.company, line.title, line.workplace)) == expected


@needs_shared
def test_real_bundesagentur_rows():
    paid, unpaid = read(bundesagentur, always(capture("bundesagentur", "search-data-scientist.json")))
    assert (paid.company, paid.location) == ("eWolff GmbH", "Bielefeld, Nordrhein-Westfalen, Deutschland")
    assert (paid.pay.min, paid.pay.max, paid.pay.currency, paid.pay.period) == (65000, 95000, "EUR", "year")
    assert (paid.workplace, unpaid.pay) == (None, None)


@needs_shared
def test_real_eures_rows():
    postings = read(eures, always(capture("eures", "search.json")))
    assert [each.countries for each in postings] == [("FI",), ("FI",), ("DE", "DK")]
    assert all(each.company and each.posted_at and len(each.description_html) > 800 for each in postings)


@needs_shared
def test_real_swedish_adverts_lead_to_their_employers_postings():
    postings = read(arbetsformedlingen, always(capture("arbetsformedlingen", "search-goteborg.json")))
    assert [each.location for each in postings] == ["Göteborg, Sweden"] * 3
    board = catalogue().board_at(arbetsformedlingen.SAMPLE.board)
    assert catalogue().id_of(board, postings[0]) == catalogue().id_at("https://nexergroup.teamtailor.com/jobs/8039554")


@needs_shared
def test_real_tiktok_rows():
    postings = read(tiktok, tiktok.site(json.loads(capture("tiktok", "rows-2026-09-11.json"))))
    assert [each.location for each in postings] == ["Los Angeles, California, United States of America", "Singapore"]
    assert all("Minimum Qualifications" in each.description_html for each in postings)


@needs_shared
@pytest.mark.parametrize(("name", "outcome", "count"), [("twn", "ok", 11), ("usa-newest-page2", "partial", 20)])
def test_real_apple_responses(name, outcome, count):
    driver = Driver(apple.SAMPLE.board)
    listing = driver.read(routes({"CSRFToken": "", "/search": capture("apple", f"search-{name}.json")}))
    assert (listing.outcome, len(listing.postings)) == (outcome, count)
    assert all(each.location and each.posted_at and each.is_excerpt for each in listing.postings)
    row = replace(listing.postings[0], source_id="200624996")
    detail = driver.detail(row, always(capture("apple", "detail-200624996.json")))
    assert (detail.location, "Minimum qualifications" in detail.description_html) == ("Taipei, Taiwan", True)


@needs_shared
def test_a_real_hiring_thread():
    site = routes({"search_by_date": {"hits": hackernews.THREADS}, "/12": capture("hackernews", "thread-2026-09.json")})
    modash, neon, snout = read(hackernews, site)
    assert (modash.title, modash.location, modash.pay.max) == ("Senior Product Engineer", "Remote (Europe)", 110_000)
    assert (catalogue().job_at(modash.apply_url)[0].name, neon.workplace) == ("workable", "hybrid")
    assert (snout.company, snout.title) == ("Snout", "Full-Stack Software Engineer")


@pytest.mark.parametrize(
    ("fields", "workplace"),
    [
        ("Distributed Systems Engineer | Berlin | ONSITE", "onsite"),
        ("Engineer (no remote) | Berlin", "onsite"),
        ("Engineer | Berlin, partly remote", "hybrid"),
        ("Remote Engineer | Berlin", "remote"),
        ("Engineer | Virtual reality | Berlin", None),
    ],
)
def test_a_hiring_comments_workplace_is_read_as_a_locations_is(fields, workplace):
    assert read_headline(f"Quillmark | {fields}").workplace == workplace

"""Encodings, hosts, layouts and failures that real boards have, beside the usual ones."""

import json

import pytest
from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import HtmlResponse, Response, TextResponse, XmlResponse
from twisted.python.failure import Failure

from jobspiders.fetch.slow_downloads import TooSlow
from jobspiders.parsing.responses import read_html, read_json, read_xml
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always
from tests.spiders.samples import dayforce, jibe

URL, TITLE = "https://quillmark.example/", "Bürokauffrau"
LATIN = {"Content-Type": "text/plain; charset=ISO-8859-1"}
SITE = "0a1b2c3d-1111-2222-3333-444455556666"


@pytest.mark.parametrize(
    ("kind", "encoding"), [(XmlResponse, "ISO-8859-1"), (XmlResponse, "UTF-16"), (Response, "ISO-8859-1")]
)
def test_xml_is_read_in_the_encoding_that_it_declares(kind, encoding):
    body = f'<?xml version="1.0" encoding="{encoding}"?><jobs><job>{TITLE}</job></jobs>'.encode(encoding)
    assert read_xml(kind(URL, body=body), "jobs").findtext("job") == TITLE


def test_a_charset_that_only_the_header_names():
    assert read_html(HtmlResponse(URL, headers=LATIN, body=f"<p>{TITLE}".encode("latin-1"))).text() == TITLE
    assert read_json(TextResponse(URL, headers=LATIN, body=f'["{TITLE}"]'.encode("latin-1"))) == [TITLE]


@pytest.mark.parametrize(
    ("url", "board"),
    [
        ("https://job-boards.anz.greenhouse.io/fern/jobs/41", "https://job-boards.greenhouse.io/fern"),
        (
            f"https://fern.rec.pro.ukg.net/FER1/JobBoard/{SITE}/?q=",
            f"https://fern.rec.pro.ukg.net/FER1/JobBoard/{SITE}",
        ),
        (
            "https://fern.csod.com/ats/careersite/search.aspx?c=moss&site=8",
            "https://fern.csod.com/ux/ats/careersite/8/home?c=moss",
        ),
        ("https://fern.csod.com/ats/careersite/search.aspx", "https://fern.csod.com/ux/ats/careersite/1/home?c=fern"),
    ],
)
def test_further_hosts_and_addresses(url, board):
    assert catalogue().board_at(url).url == board


def test_successfactors_turns_to_its_search_pages_after_a_server_error():
    rows = '<tr class="data-row"><td><a class="jobTitle-link" href="/job/Cook/123456789/">Cook</a></td></tr>'
    page = f'<html><span class="paginationLabel"><b>1</b></span><table>{rows}</table></html>'
    listing = Driver("https://quillmark.jobs2web.com").read(
        lambda ask: Reply(status=504) if ".xml" in ask.url else page
    )
    assert (listing.outcome, [each.title for each in listing.postings]) == ("ok", ["Cook"])


@pytest.mark.parametrize("error", [DownloadTimeoutError(), TooSlow("still coming")])
def test_successfactors_turns_to_its_search_pages_after_a_timeout(error):
    driver = Driver("https://quillmark.jobs2web.com")
    failure = Failure(error)
    failure.request = driver.spider.first_request(driver.board)
    (step,) = failure.request.errback(failure)
    assert isinstance(step, Request) and "/search/" in step.url


@pytest.mark.parametrize(
    ("card", "place"),
    [
        ('<span class="list-item-location"><strong>Location:</strong> Leeds, UK</span>', "Leeds, UK"),
        ('<span class="list-item-location"><span>Leeds</span><span>, </span><span>UK</span></span>', "Leeds, UK"),
        (
            '<span class="list-item-location">Leeds</span><span class="list-item-jobPostingLocation"><span>Cork</span>',
            "Leeds; Cork",
        ),
        (
            '<div class="x__field"><div class="x__field__label">Location:</div><div class="x__field__value">Ely</div>',
            "Ely",
        ),
        ('<div class="x__subtitle"><span>Mobile</span> · <span>NV - Reno</span> · <span>Ref 1</span>', "NV - Reno"),
        ('<div class="x__subtitle">Engineering, IT • Cork, Ireland • Posted 02-May-2026', "Cork, Ireland"),
        ('<span class="paragraph_inner-span">United States - NV Reno</span>', "United States - NV Reno"),
        ('<div class="x__subtitle"><span>HR</span><span>Columbia</span><span>Ref #7</span>', None),
        ('<span class="list-item-location">3 Locations</span>', None),
    ],
)
def test_the_place_on_an_avature_card(card, place):
    page = f'<html><article><h3><a href="/careers/JobDetail/Cook/7">Cook</a></h3>{card}</article></html>'
    (posting,) = Driver("https://quillmark.avature.net/careers").read(always(page)).postings
    assert posting.location == place


@pytest.mark.parametrize(
    "fields", [{"Location : Location": "Reno, NV"}, {"Location : City": "Reno", "Location : State/Province": "NV"}]
)
def test_icims_labels_that_begin_with_their_group(fields):
    tags = "".join(f'<div class="iCIMS_JobHeaderTag"><dt>{name}</dt><dd>{fields[name]}</dd></div>' for name in fields)
    card = f'<li class="iCIMS_JobCardItem"><a href="/jobs/7/cook/job"><h3>Cook</h3></a>{tags}</li>'
    page = f'<html><div class="iCIMS_ListingsPage">{card}</div></html>'
    (posting,) = Driver("https://quillmark.icims.com/jobs").read(always(page)).postings
    assert posting.location == "Reno, NV"


def test_jibe_links_to_the_page_that_a_row_names():
    board = "https://quillmark.jibeapply.com"
    links = [f"{URL}main/jobs/0", f"{board}/jobs/1?lang=en-us", None]
    rows = [{"slug": str(n), "title": "Cook", "meta_data": {"canonical_url": link}} for n, link in enumerate(links)]
    urls = [posting.url for posting in Driver(board).read(jibe.site(rows)).postings]
    assert urls == [links[0], f"{board}/jobs/1?lang=en-us&icims=1", f"{board}/jobs/2?lang=en-us&icims=1"]


@pytest.mark.parametrize("company", [None, "Quillmark"])
def test_dayforce_is_read_in_a_language_that_the_employer_publishes(company):
    def site(request):
        if "/api/" not in request.url:
            return '<html>{"isoCultureCodes":["de-DE","fr-CA"]}</html>'
        is_french = request.body and json.loads(request.body)["cultureCode"] == "fr-CA"
        rows = [{"jobPostingId": n, "jobTitle": "Commis", "jobBoardId": 1} for n in range(1, 31)]
        return dayforce.site(rows if is_french else [])(request)

    driver = Driver(dayforce.SAMPLE.board)
    driver.board.company = company
    listing = driver.read(site)
    first = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("ok", 30)
    assert first.url == "https://jobs.dayforcehcm.com/fr-CA/quillmark/CANDIDATEPORTAL/jobs/1"
    assert driver.spider.detail_request(first, driver.board).url.endswith("/quillmark/fr-CA/1/1")


def test_an_empty_dayforce_board_without_a_page_is_empty():
    driver = Driver(dayforce.SAMPLE.board)
    driver.board.company = "Quillmark"
    listing = driver.read(lambda ask: dayforce.SAMPLE.empty(ask) if "/api/" in ask.url else Reply(status=404))
    assert listing.outcome == "empty"

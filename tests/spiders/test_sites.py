"""The ATSs that live on employers' own domains: what their URLs and pages show, and what they must not claim."""

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import capture
from tests.support import needs_shared

SITE = "https://jobs.quillmark.example"
SOURCES = ("avature", "eightfold", "jibe", "oracle", "phenom", "successfactors")


def boards_in(url, html):
    return [(board.source, board.url) for name in SOURCES for board in catalogue().spiders[name].boards_in(url, html)]


@pytest.mark.parametrize(
    ("path", "source", "board", "job"),
    [
        ("/en_US/careers/JobDetail/Role-2027/71", "avature", "/en_US/careers/SearchJobs", "71"),
        ("/campus/FolderDetail/Role/71?source=list", "avature", "/campus/SearchJobs", "folder-71"),
        ("/careers?pid=30149944&domain=qmk.example", "eightfold", "/careers?domain=qmk.example", "30149944"),
        ("/jobs/71?lang=en-us&icims=1", "jibe", "", "71"),
        ("/de/sites/CX/job/71", "oracle", "/en/sites/CX", "71"),
        ("/us/en/job/R-71/Role-2027", "phenom", "/us/en", "r-71"),
        ("/Freight/job/Role/1300703100/", "successfactors", "/Freight", "1300703100"),
        ("/job/Role/31088-en_US", "successfactors", "", "31088"),
    ],
)
def test_a_job_url_names_its_board_and_belongs_to_its_tenant(path, source, board, job):
    found, key = catalogue().board_at(SITE + path), catalogue().job_at(SITE + path)[1]
    assert (found.source, found.url) == (source, SITE + board)
    assert catalogue().spiders[source].key_of(found, job) == key
    assert catalogue().job_at(f"https://jobs.fernhollow.example{path}")[1] != key


@pytest.mark.parametrize(
    "path",
    [
        "/careers",
        "/jobs/7031",
        "/jobs/7031?lang=en",
        "/careers/job/7669159003",
        "/careers?pid=12",
        "/en/sites/berlin",
        "/us/en/search-results",
        "/us/en/job/engineer",
        "/careers/job/engineer/6914515002",
        "/job/engineer/7031",
        "/job/leeds/engineer/2027/10",
        "/careers/SearchJobs",
        "/careers/jobdetail/engineer/71",
    ],
)
def test_an_ordinary_careers_page_is_not_claimed(path):
    url = f"https://www.quillmark.example{path}"
    assert (catalogue().board_at(url), catalogue().job_at(url)) == (None, None)
    assert boards_in(url, "<html>We use Phenom, Avature and SuccessFactors.</html>") == []


@pytest.mark.parametrize(
    ("path", "html", "source", "board"),
    [
        ("/careers-home", "<script>window._jibe = {}</script>", "jibe", ""),
        ("/us/en/home", 'var phApp = phApp || {"widgetApiEndpoint": "/widgets"}', "phenom", "/us/en"),
        ("/Freight/go/Interns/81/", "<script>j2w.init({})</script>", "successfactors", "/Freight"),
    ],
)
def test_a_page_shows_its_ats(path, html, source, board):
    assert boards_in(SITE + path, html) == [(source, SITE + board)]


@pytest.mark.parametrize(
    "url",
    [
        "quillmark.avature.net/portal/4/main.css",
        "quillmark.avature.net/ASSET/portal/main.js",
        "quillmark.avature.net/en_US",
        "quillmark.taleo.net/careersection/2027PRD.1/css/main.css",
        "cdn02.icims.com/jobs.js",
        "jobs.dayforcehcm.com/en-US",
        "eqmk.fa.em2.oraclecloud.com/fscmUI/faces/Welcome",
    ],
)
def test_other_pages_of_a_vendors_host_are_no_boards(url):
    assert catalogue().board_at(url) is None


@needs_shared
@pytest.mark.parametrize(
    ("path", "source", "page", "board"),
    [
        ("/en_US/main/Home", "avature", "list-avature-other-theme.html", "/en_US/main/SearchJobs"),
        ("/", "eightfold", "page-amdocs-563431013427445.html", "/careers"),
        ("/en/sites/Mayo-US/jobs", "oracle", "board-mayo.html", "/en/sites/Mayo-US"),
        ("/global/en/search-results", "phenom", "search-results-phenom.html", "/global/en"),
        ("/search/", "successfactors", "list-sap-startrow0.html", ""),
    ],
)
def test_a_real_page_shows_its_ats(path, source, page, board):
    assert boards_in(SITE + path, capture(source, page).decode()) == [(source, SITE + board)]

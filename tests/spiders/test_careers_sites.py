"""Small careers sites of the ordinary kinds: no job is missed, invented or given twice."""

import pytest

from jobspiders.ingest.watchlist import careers_page
from tests.spiders.driver import Driver
from tests.spiders.samples.careers import SITE, job, page, script
from tests.spiders.test_careers import CAREERS, PROSE, read, site, sitemap, titles


def link(path, text):
    return f'<li><a href="{path}">{text}</a></li>'


def found(pages):
    """Each job's title, and its path up to the digest that stands for a job without a page."""
    listing = read({path: body if "xml" in path else page(body) for path, body in pages.items()})
    return sorted((each.title, each.url.removeprefix(SITE).partition("job=")[0]) for each in listing.postings)


@pytest.mark.parametrize(
    ("path", "text", "body", "title"),
    [
        ("/careers/baker", "More", f"<h1>Baker</h1>{PROSE}", "Baker"),
        ("/careers/baker", "View job", f"<h1>Baker</h1>{PROSE}", "Baker"),
        ("/careers/baker", "View position", script(job("Baker")), "Baker"),
        ("/careers/data", "Data Engineer, Leeds", "<h1>Data Engineer</h1><p>Build pipelines.</p>", "Data Engineer"),
        ("/jobs/101", "Baker", "<h1>Baker</h1><p>Bake bread.</p>", "Baker"),
        ("/jobs/barista", "More", "<h1>Barista</h1><p>Apply by mail.</p>", "Barista"),
        ("/data-engineer", "Data Engineer", f"<h1>Data Engineer</h1>{PROSE}", "Data Engineer"),
        ("/careers?p=1234", "More", f"<h1>Baker</h1>{PROSE}", "Baker"),
        ("/careers?nr=7", "Data Engineer", f"<h1>Data Engineer</h1>{PROSE}", "Data Engineer"),
        ("/careers/data", "More", f"<h2>Data Engineer</h2>{PROSE}", "Data Engineer"),
        ("/jobs/101", "Baker", f'<div class="job-title">Baker</div>{PROSE}', "Baker"),
        ("/jobs/101", "More", f"<h1>We're hiring: Data Engineer</h1>{PROSE}", "Data Engineer"),
        ("/jobs/101", "More", f"<h1>Interviewer</h1>{PROSE}", "Interviewer"),
        ("/karriere/azubi", "Mehr", "<h1>Ausbildung</h1><h2>Deine Aufgaben</h2><h2>Dein Profil</h2>", "Ausbildung"),
        ("/karriere/pflege", "Pflegefachkraft", "<h1>Pflegefachkraft</h1><p>In Köln.</p>", "Pflegefachkraft"),
        ("/careers/students", "Students", "<h1>Students</h1><h2>What we offer</h2><h2>Who you are</h2>Apply", None),
        ("/careers/leeds", "Leeds", "<h1>Leeds</h1><h2>What we offer</h2><h2>Who you are</h2>Apply", None),
        ("/careers/anna", "Anna, Engineer", "<h1>Anna, Engineer</h1><p>I joined in May. Apply today!</p>", None),
        ("/careers/blog-1234", "Summer party", "<h1>Summer party</h1><p>Apply today!</p>", None),
        ("/careers/board", "Executive team", "<h1>Executive team</h1><p>Ada and Ben.</p>", None),
        ("/jobs/logistics", "Logistics", "<h1>Logistics</h1><p>A fine department.</p>", None),
        ("/products/fleet", "Fleet Manager", "<h1>Fleet Manager</h1><h2>Requirements</h2><p>A phone.</p>", None),
        ("/jobs/101/application", "Apply", "<h1>Data Engineer</h1><form>Apply</form>", None),
    ],
)
def test_a_linked_page_is_a_job_or_is_not(path, text, body, title):
    assert found({"/careers": link(path, text), path: body}) == ([(title, path)] if title else [])


def test_the_sites_name_is_no_title():
    detail = page(f"<h1>Quillmark</h1><h2>Data Engineer</h2>{PROSE}", "Data Engineer - Quillmark")
    assert titles(read({"/careers": page(link("/jobs/101", "More")), "/jobs/101": detail})) == ["Data Engineer"]


BAKER, CLERK = script(job("Baker")), script(job("Clerk"))
ON_THE_LIST, ON_ITS_PAGE = ("Baker", "/careers#"), ("Baker", "/jobs/1")


@pytest.mark.parametrize(
    ("pages", "jobs"),
    [
        ({"/careers": script(job("Baker", url="/jobs/1")) + link("/jobs/1", "More")}, [ON_ITS_PAGE]),
        ({"/careers": script(job("Baker", url=SITE))}, [ON_THE_LIST]),
        (
            {"/careers": link("/jobs/all", "All jobs"), "/jobs/all": script(job("Baker", url="/jobs/all/"))},
            [("Baker", "/jobs/all#")],
        ),
        ({"/careers": BAKER + CLERK + link("/jobs/1", "More")}, [ON_ITS_PAGE, ("Clerk", "/careers#")]),
        ({"/careers": script(job("Bake")) + link("/jobs/1", "Baker")}, [("Bake", "/careers#"), ON_ITS_PAGE]),
        ({"/careers": BAKER + link("#open-roles", "Open roles"), "/careers#open-roles": BAKER}, [ON_THE_LIST]),
        ({"/careers": BAKER + link("?page=1", "1"), "/careers?page=1": BAKER}, [ON_THE_LIST]),
        ({"/careers": link("?pageNumber=2", "Next"), "/careers?pageNumber=2": link("/jobs/1", "")}, [ON_ITS_PAGE]),
        ({"/careers": script({"@type": "ItemList", "itemListElement": [{"url": "/jobs/1"}]})}, [ON_ITS_PAGE]),
        (
            {"/careers": script({"@type": "WebPage", "mainEntity": [job("Baker"), job("Clerk")]})},
            [ON_THE_LIST, ("Clerk", "/careers#")],
        ),
        ({"/careers": '<iframe src="/jobs/frame"></iframe>', "/jobs/frame": link("/jobs/1", "")}, [ON_ITS_PAGE]),
        (
            {"/careers": "", "/sitemap.xml": sitemap("/jobs/data"), "/jobs/data": "<h1>Data Engineer</h1>"},
            [("Data Engineer", "/jobs/data")],
        ),
    ],
)
def test_each_job_of_a_list_is_found_once(pages, jobs):
    assert found({"/jobs/1": BAKER} | pages) == jobs


def test_a_job_keeps_its_url_as_the_list_changes():
    second = {"/careers": page(CLERK + link("?page=2", "2")), "/careers?page=2": page(BAKER)}
    lists = (second, {"/careers": page(CLERK + BAKER)}, {"/careers": page(BAKER)})
    urls = [each.url for pages in lists for each in read(pages).postings if each.title == "Baker"]
    assert urls == [urls[0]] * 3


def test_links_to_other_hosts_are_not_followed():
    driver = Driver(careers_page(CAREERS))
    body = link("http://127.0.0.1/jobs/101", "Baker (m/w/d)") + '<iframe src="http://localhost/jobs"></iframe>'
    assert driver.read(site({"/careers": page(body)})).postings == []
    assert {request.url.split("/")[2] for request in driver.requests} == {"quillmark.example"}


@pytest.mark.parametrize(
    "words",
    [
        "We currently don't have open positions.",
        "All positions are currently filled.",
        "Derzeit sind keine Stellen ausgeschrieben.",
        "Aktuell haben wir keine offenen Jobs.",
    ],
)
def test_ways_to_say_that_there_are_no_jobs(words):
    assert read({"/careers": page(words)}).reason == "the page says that there are no openings"

import gzip
from dataclasses import replace
from datetime import timedelta

import pytest

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.ingest.watchlist import careers_page
from jobspiders.spiders.career_sites import crawl
from jobspiders.spiders.career_sites.history import Memory
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from tests.spiders.driver import Driver, Reply, capture
from tests.spiders.samples.careers import SITE, job, page, script
from tests.support import needs_shared

CAREERS = f"{SITE}/careers"
LEVER, GREENHOUSE = "https://jobs.lever.co", "https://job-boards.greenhouse.io"
PROSE = "<h2>Responsibilities</h2><p>Move freight.</p><p>Location: Leeds</p><a href='mailto:a@b.example'>Apply</a>"


def site(pages):
    return lambda request: pages.get(request.url.removeprefix(SITE), Reply(status=404))


def links(*paths):
    return "".join(f'<li><a href="{path}">More</a></li>' for path in paths)


def sitemap(*paths, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{SITE}{path}</loc></{entry}>" for path in paths)
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def read(pages, url=CAREERS):
    return Driver(careers_page(url)).read(site(pages))


def titles(listing):
    return sorted(posting.title for posting in listing.postings)


@pytest.mark.parametrize(
    ("body", "found"),
    [
        (f'<a href="{LEVER}/quillmark">Jobs</a>', [f"{LEVER}/quillmark"]),
        (f'<a href="{LEVER}/quillmark-hq">Jobs</a><a href="{LEVER}/fernhollow">More</a>', [f"{LEVER}/quillmark-hq"]),
        (f'<a href="{LEVER}/oldname">See open roles</a>', [f"{LEVER}/oldname"]),
        ('<script src="//boards.greenhouse.io/embed/job_board/js?for=qm"></script>', [f"{GREENHOUSE}/qm"]),
        ('<iframe data-src="https://qm.jobs.personio.de/"></iframe>', ["https://qm.jobs.personio.de"]),
        ('<script>fetch("https:\\/\\/api.lever.co\\/v0\\/postings\\/qm")</script>', [f"{LEVER}/qm"]),
        ("<script>whr_embed(670249, {})</script>", ["https://apply.workable.com/670249"]),
        ('<script src="https://cdn.recruitee.com/widget.js"></script>', []),
        (f'<p>Our partner is hiring: <a href="{LEVER}/fernhollow">open roles</a></p>', []),
        (f'<a href="{LEVER}/fernhollow">Jobs at Fern Hollow</a>', []),
        (f'<a href="{LEVER}/fernhollow">Jobs</a> <a href="{GREENHOUSE}/tarnwick">Jobs</a>', []),
    ],
)
def test_hands_over_to_the_employers_own_board(body, found):
    listing = read({"/careers": page(body)})
    assert [(board.url, board.company, board.careers_url) for board in listing.discovered] == [
        (url, "Quillmark", CAREERS) for url in found
    ]
    assert listing.postings == []


def test_a_stray_board_does_not_replace_the_pages_own_jobs():
    listing = read({"/careers": page(script(job("Clerk")) + f'<a href="{LEVER}/fernhollow">More</a>')})
    assert (titles(listing), listing.discovered) == (["Clerk"], [])


@pytest.mark.parametrize("home", ['<a href="/company/work">Careers</a>', "Freight, moved."])
def test_a_bare_domain_leads_to_its_careers_page(home):
    hub = page(f'<a href="{LEVER}/quillmark">Jobs</a>')
    pages = {"/": page(home, "Quillmark"), "/company/work" if "href" in home else "/careers": hub}
    assert [board.slug for board in read(pages, "quillmark.example").discovered] == ["quillmark"]


def test_follows_links_and_pages_to_jobs_and_to_nothing_else():
    never = (
        "/careers/privacy-policy",
        "/careers/login",
        "/impressum",
        "/de/careers",
        "/careers?team=data",
        "/jobs/a.pdf",
    )
    pages = {
        "/careers": page(links("/careers/open-roles", "/careers/life", "/careers/anna", *never)),
        "/careers/open-roles": page(links("/jobs/101", "/jobs/privacy-engineer", "/jobs/103", "?page=2")),
        "/careers/open-roles?page=2": page(links("/jobs/104", "/jobs/105", "/jobs/106")),
        "/careers/life": page("<h1>Great coffee</h1><p>Apply today!</p>"),
        "/careers/anna": page("<h1>Meet Anna, engineer</h1><p>Apply today!</p>"),
        "/jobs/101": page(script(job("Clerk"))),
        "/jobs/privacy-engineer": page(f"<h1>Quillmark</h1><main><h1>Privacy Engineer</h1>{PROSE}</main>"),
        "/jobs/104": page(f"<nav>Menu</nav><h1>Bä\xadcker (m/w/d)</h1>{PROSE}"),
        "/jobs/105": page(f"<h1>Initiativbewerbung (m/w/d)</h1>{PROSE}"),
        "/jobs/106": page("<h1>Data Engineer</h1><p>This position has been filled.</p>"),
    }
    driver = Driver(careers_page(CAREERS))
    listing = driver.read(site(pages))
    assert (listing.outcome, titles(listing)) == ("ok", ["Bäcker (m/w/d)", "Clerk", "Privacy Engineer"])
    assert (listing.postings[1].location, listing.postings[1].company) == ("Leeds", "Quillmark")
    assert "Menu" not in listing.postings[1].description_html
    assert not {request.url.removeprefix(SITE) for request in driver.requests} & set(never)


def test_finds_jobs_in_the_sitemaps_that_robots_txt_names():
    pages = {
        "/careers": page("<h1>Careers</h1>"),
        "/robots.txt": f"Sitemap: {SITE}/index.xml",
        "/index.xml": sitemap("/posts.xml", "/jobs.xml.gz", root="sitemapindex", entry="sitemap"),
        "/jobs.xml.gz": gzip.compress(sitemap("/jobs/101", "/de/jobs/101", "/blog/jobs/102", "/about").encode()),
    }
    pages |= {path: page(script(job("Clerk"))) for path in ("/jobs/101", "/de/jobs/101", "/blog/jobs/102", "/about")}
    assert [posting.url for posting in read(pages).postings] == [f"{SITE}/jobs/101"]


def test_a_link_to_a_dead_board_does_not_hide_the_jobs():
    board = replace(careers_page(CAREERS), cursor=Memory(vacant={"lever:quillmark"}).as_cursor())
    listing = Driver(board).read(site({"/careers": page(script(job("Clerk")) + links(f"{LEVER}/quillmark"))}))
    assert (titles(listing), listing.discovered) == (["Clerk"], [])


def test_a_page_without_jobs_says_so():
    listing = read({"/careers": page("<h1>Careers</h1>" + links("/careers/benefits", "/products"))})
    assert (listing.outcome, listing.reason, listing.postings) == ("unparseable", "no jobs found on this page", [])


def test_a_page_that_needs_scripts_is_rendered():
    def app(request):
        if request.url == CAREERS:
            return page(links("/jobs/101") if request.meta.get("render") else '<script src="/app.js"></script>')
        return site({"/jobs/101": page(script(job("Clerk")))})(request)

    assert titles(Driver(careers_page(CAREERS)).read(app)) == ["Clerk"]


@pytest.fixture
def cycle(user):
    """Reads the careers page into a real store. Returns the update, and the job pages that were asked for."""
    home = Home()

    def cycle(pages, days_later=0):
        with home.store.write() as db:
            board = boards.stored(db, careers_page(CAREERS))
        memory = Memory.of(board.cursor)
        for visit in memory.visits.values():
            visit.at -= timedelta(days=days_later)
        driver = Driver(replace(board, cursor=memory.as_cursor()))
        driver.spider.resources.home = home
        listing = driver.read(site(pages))
        Intake(home, catalogue()).ingest(listing)
        return listing, [int(request.url[-3:]) for request in driver.requests if "/jobs/" in request.url]

    yield cycle
    home.close()


def jobs(*numbers):
    stated = {"datePosted": "2027-01-01", "validThrough": "2027-03-01T23:00:00-08:00", "baseSalary": "$90,000 a year"}
    pages = {f"/jobs/{number}": page(script(job(f"Clerk {number}", **stated))) for number in numbers}
    return pages | {"/careers": page(links(*pages))}


def test_known_jobs_cost_no_request_and_close_when_their_link_goes(cycle):
    assert cycle(jobs(101, 102))[1] == [101, 102]
    listing, asked = cycle(jobs(101, 102, 103))
    assert (asked, len(listing.changes.added), listing.changes.revised, listing.changes.board.listed) == (
        [103],
        1,
        [],
        3,
    )
    assert [cycle(jobs(102, 103))[0].changes.closed for _ in range(3)] == [0, 0, 1]


def test_the_budget_makes_a_read_partial_and_the_next_goes_on(cycle):
    pages = jobs(*range(101, 103 + crawl.MAX_NEW_PAGES))
    listing = cycle(pages)[0]
    assert (listing.outcome, listing.reason) == ("partial", "2 of its pages are left for the next read")
    listing, asked = cycle(pages)
    assert (listing.outcome, asked, listing.changes.board.listed) == ("ok", [151, 152], 52)


def test_old_pages_are_checked_again_and_only_a_404_takes_one_away(cycle):
    cycle(jobs(101, 102))
    listing = cycle(jobs(101, 102) | {"/jobs/101": Reply(status=404), "/jobs/102": Reply(status=500)}, 8)[0]
    assert (listing.outcome, titles(listing)) == ("partial", ["Clerk 102"])


@pytest.mark.parametrize("answer", [page("<h1>Just a moment</h1>"), page("<p>This position has been filled.</p>")])
def test_a_linked_job_whose_page_shows_none_is_kept_until_a_second_look(cycle, answer):
    cycle(jobs(101, 102))
    reads = [cycle(jobs(101, 102) | {"/jobs/101": answer}, days) for days in (8, 0, 2)]
    assert [(listing.changes.board.listed, asked) for listing, asked in reads] == [(2, [101, 102]), (2, []), (1, [101])]


@pytest.mark.parametrize(("second", "outcome"), [(sitemap("/jobs/102"), "ok"), (Reply(status=503), "partial")])
def test_a_job_that_moves_to_a_new_sitemap_is_not_absent(cycle, second, outcome):
    def index(*paths):
        return {"/sitemap.xml": sitemap("/posts.xml", *paths, root="sitemapindex", entry="sitemap")}

    pages = jobs(101, 102) | {"/careers": page("<h1>Careers</h1>"), "/posts.xml": sitemap("/about")}
    cycle(pages | index("/1.xml") | {"/1.xml": sitemap("/jobs/101", "/jobs/102")})
    pages |= index("/1.xml", "/2.xml") | {"/1.xml": sitemap("/jobs/101"), "/2.xml": second}
    listing, _ = cycle(pages | {"/posts.xml": Reply(status=500)})
    assert (listing.outcome, len(listing.changes.absent)) == (outcome, outcome == "partial")


def test_a_job_that_replaces_the_only_one_on_a_page_is_new(cycle):
    cycle({"/careers": page(script(job("Clerk")))})
    assert [record.posting.title for record in cycle({"/careers": page(script(job("Porter")))})[0].changes.added] == [
        "Porter"
    ]


@needs_shared
@pytest.mark.parametrize(
    ("file", "url", "job_path", "jobs_found", "board"),
    [
        ("list-ionos", "https://jobs.ionos.de/karriere/jobs/alle-jobs", "/jobangebot/", 28, None),
        ("list-unternehmertum", "https://www.unternehmertum.de/jobs", "de/jobs/", 26, None),
        ("hub-newsela-greenhouse", "https://newsela.com/careers", "-", 0, "newsela"),
        ("hub-cedar", "https://www.cedar.com/careers", "/job/", 0, None),
        ("hub-shiftmove-workable", "https://www.shiftmove.com/it/careers/job-board", "/job/", 0, None),
    ],
)
def test_real_pages(file, url, job_path, jobs_found, board):
    def real(request):
        if request.url == url:
            return capture("career-pages", f"{file}.html")
        return page(script(job("Clerk"))) if job_path in request.url else Reply(status=404)

    listing = Driver(careers_page(url)).read(real)
    assert (len(listing.postings), [each.slug for each in listing.discovered]) == (jobs_found, [board] if board else [])


@pytest.mark.parametrize("answer", [page(""), Reply(status=404)])
def test_a_workday_url_without_a_site_leads_to_the_tenants_public_sites(answer):
    host = "https://quillmark.wd5.myworkdayjobs.com"
    robots = f"Sitemap: {host}/Campus/siteMap.xml\nUser-agent: *\nAllow: /Campus/\nAllow: /Main/\nDisallow: /Staff/\n"
    listing = Driver(careers_page(f"{host}/en-us")).read(lambda ask: robots if "robots" in ask.url else answer)
    found = [(board.url, board.company) for board in listing.discovered]
    assert found == [(f"{host}/Campus", "Quillmark"), (f"{host}/Main", "Quillmark")]


@pytest.mark.parametrize(("problems", "outcome"), [([], "empty"), (["its API answered HTTP 503"], "unparseable")])
def test_a_page_that_could_not_load_its_jobs_is_not_empty(problems, outcome):
    def rendering(request):
        if request.meta.get("render"):
            request.meta["render_problems"] = problems
            return page("<h1>Careers</h1><p>There are currently no open positions.</p>")
        return site({"/careers": page('<div id="root"></div><script src="/app.js"></script>')})(request)

    assert Driver(careers_page(CAREERS)).read(rendering).outcome == outcome

import random
from datetime import timedelta

import pytest

from jobspiders.ingest.duplicates import groups
from jobspiders.items import Kind, Pay, utc_now


def job(title, location=None, days=0, text=None, **fields):
    posted_at = utc_now() - timedelta(days=days, minutes=1)
    return {"title": title, "location": location, "posted_at": posted_at, "description_html": text, **fields}


@pytest.fixture(scope="module")
def jobs(make_shelf):
    shelf = make_shelf()
    shelf.add(
        job("Data Engineer", "Remote, Germany", 2, pay=Pay(70_000, 80_000, "EUR", "year")),
        job("Senior Data Engineer", "Berlin, Germany", 20, "<p>We use Kubernetes.</p>", company="Fern Labs GmbH"),
        job("Data Engineer II", "Portland, OR", 1, pay=Pay(60, None, "USD", "hour")),
        job("Data Engineer III", None, 3),
        job("Recruiter", "Portland, ME", 4, "<p>You hire a data engineer or two.</p>"),
        job("Pilot", "Dubai", 5, pay=Pay(400_000, None, "AED", "year")),
        *("C++ Developer", "C# Developer", "C Developer", "ASP.NET Developer", "Net Maker"),
        *("Java Developer", "JavaScript Developer", "Marketing Intern", "Internal Auditor"),
        *("データエンジニア", "软件工程师", "Разработчик", "Ingénieur Système", "डेटा विश्लेषक", "Straßenbauer"),
        *("Staff Nurse", "Nursing Assistant", "Machine Learning Scientist"),
        job("Roboticist", "Laatzen-Rethen", company="Boston Gears"),
    )
    shelf.add(job("Actuary", "Boston, MA"), source="greenhouse")
    return shelf


DATA_ENGINEERS = {"Data Engineer", "Senior Data Engineer", "Data Engineer II", "Data Engineer III"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("remote data engineer in Germany over 80k this week", {"Data Engineer"}),
        ("data engineer in Germany over 81k", set()),
        ("data engineers in Europe", {"Data Engineer", "Senior Data Engineer"}),
        ("data engineer berlin", {"Senior Data Engineer"}),
        ("boston", {"Actuary", "Roboticist"}),
        ("in Boston", {"Actuary"}),
        ("in Portland, ME", {"Recruiter"}),
        ("in Oregon", {"Data Engineer II"}),
        ("over $120k", {"Data Engineer II"}),
        ("in Dubai over 300k", {"Pilot"}),
        ("data engineer -senior -hire not in Germany", {"Data Engineer II", "Data Engineer III"}),
        ('"data engineer"', DATA_ENGINEERS | {"Recruiter"}),
        ('"engineer data"', set()),
        ("pilot OR actuary", {"Pilot", "Actuary"}),
        ("java developer or staff nurse", {"Java Developer", "Staff Nurse"}),
        ("kubernetes", {"Senior Data Engineer"}),
        ("engineer at fern", {"Senior Data Engineer"}),
        ("C++", {"C++ Developer"}),
        ("c#", {"C# Developer"}),
        ("c developer", {"C Developer"}),
        (".NET", {"ASP.NET Developer"}),
        ("java", {"Java Developer"}),
        ("javasc", {"JavaScript Developer"}),
        ("javasc ", set()),
        ("kuber", {"Senior Data Engineer"}),
        ("intern", {"Marketing Intern"}),
        ("internships", {"Marketing Intern"}),
        ("nurse", {"Staff Nurse"}),
        ("RN", {"Staff Nurse"}),
        ("ML", {"Machine Learning Scientist"}),
        ("エンジニア", {"データエンジニア"}),
        ("工程师", {"软件工程师"}),
        ("РАЗРАБОТЧИК", {"Разработчик"}),
        ("ingenieur syste\u0300me", {"Ingénieur Système"}),
        ("विश्लेषक", {"डेटा विश्लेषक"}),
        ("STRASSENBAUER", {"Straßenbauer"}),
        ("title:*", set()),
        ("*", set()),
    ],
)
def test_text(jobs, text, expected):
    assert set(jobs.titles(text)) == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"place": "DE"}, {"Data Engineer", "Senior Data Engineer"}),
        ({"place": "Laatzen-Rethen"}, {"Roboticist"}),
        ({"place": "Narnia"}, set()),
        ({"company": "fern labs"}, {"Senior Data Engineer"}),
        ({"company": "Fern"}, {"Senior Data Engineer"}),
        ({"remote": True}, {"Data Engineer"}),
        ({"remote": False, "text": "data"}, {"Senior Data Engineer", "Data Engineer II"}),
        ({"days": 2, "text": "data engineer"}, {"Data Engineer II"}),
        ({"min_pay": 80_000, "currency": "eur"}, {"Data Engineer", "Data Engineer II"}),
        ({"seniority": "senior", "text": "data engineer -III"}, {"Senior Data Engineer"}),
        ({"skill": "kubernetes"}, {"Senior Data Engineer"}),
        ({"source": "greenhouse"}, {"Actuary"}),
    ],
)
def test_filters(jobs, filters, expected):
    assert set(jobs.titles(**filters)) == expected


def test_order(jobs):
    assert jobs.titles("data engineer")[0] == "Data Engineer"
    newest = ["Data Engineer II", "Data Engineer", "Data Engineer III", "Senior Data Engineer"]
    assert jobs.titles("data engineer", sort="newest") == newest


def test_each_facet_value_selects_what_it_counts(jobs):
    facets = jobs.search("data engineer", facets=True).facets
    assert facets["place"] == [("Germany", 2), ("United States", 1)]
    assert facets["company"] == [("Quill", 3), ("Fern Labs GmbH", 1)]
    for name, values in facets.items():
        assert values
        for value, number in values:
            assert jobs.search("data engineer", **{name: True if name == "remote" else value}).total == number


def test_any_text_gives_results(jobs):
    syntax = (
        '" “ - -- : * ( ) [ \\ / ~ ^ , . + # | { $ € OR or not in the near over last days week hour min remote US UK'
    )
    oddities = "80k 0 9999999999999 1e9 ²k ٣ İ ß ǅ ſ data Berlin c++ 工 😀 \0 \ud800 \ufffc \u0301 \u200b ﷺ 's"
    pieces = syntax.split() + oddities.split()
    pick = random.Random(1)
    texts = ["".join(pick.choice(pieces) + pick.choice(["", " ", " "]) for _ in range(n % 9)) for n in range(400)]
    for text in (*texts, "a " * 250, "in " * 166, '"' * 500, "9" * 500, "x or " * 100, "ﷺ" * 500):
        filters = {pick.choice(["place", "company", "skill", "source"]): text[:200]}
        assert len(jobs.search(text, limit=1).entries) <= 1
        assert len(jobs.search(limit=1, **filters).entries) <= 1


def test_siblings_are_one_result_in_totals_pages_and_facets(shelf):
    places = ("Berlin, Germany", "Munich, Germany", "Remote, France")
    shelf.add(*(job(f"Baker {n}", place, text="<p>Bread.</p>") for n in range(5) for place in places))
    pages = [shelf.search("baker", limit=2, offset=offset, facets=True) for offset in (0, 2, 4, 6)]
    assert [(page.total, len(page.entries)) for page in pages] == [(5, 2), (5, 2), (5, 1), (5, 0)]
    assert len({record.id for page in pages for entry in page.entries for record in entry.records}) == 15
    assert pages[0].facets["place"] == [("France", 5), ("Germany", 5)]
    assert {entry.places for entry in shelf.search("baker in Munich").entries} == {"Munich, Germany"}
    assert (shelf.search("remote baker in France").total, shelf.search("remote baker in Germany").total) == (5, 0)


def test_duplicates_are_one_result_however_many_pages_lie_between_them(shelf):
    text = "<p>Mix, shape and bake sourdough loaves from four in the morning, and keep the ovens clean.</p><p>{}</p>"
    chain = [job("Baker", f"Shop {n}", days=n, text=text.format(f"Our office is no. {n}.")) for n in range(60)]
    shelf.add(*chain, *(job(f"Baker of {n} cakes", days=60 + n) for n in range(100)))
    groups.catch_up(shelf.home)
    first, second, last = (shelf.search("baker", sort="newest", limit=2, offset=offset) for offset in (0, 2, 100))
    assert [[entry.lead.posting.title for entry in page.entries] for page in (first, second, last)] == [
        ["Baker", "Baker of 0 cakes"],
        ["Baker of 1 cakes", "Baker of 2 cakes"],
        ["Baker of 99 cakes"],
    ]
    assert last.total == 101


def test_a_result_has_its_duplicates_from_far_down(shelf):
    text = "<p>Mix, shape and bake sourdough loaves from four in the morning, and keep the ovens clean.</p><p>{}</p>"
    ages = {"Leeds, UK": 0, "York, UK": 200, "Lyon, France": 201}
    twins = [job("Baker", place, days, text.format(f"Our office is in {place}.")) for place, days in ages.items()]
    shelf.add(*twins, *(job(f"Baker of {n} cakes", "Leeds, UK", days=1 + n) for n in range(100)))
    groups.catch_up(shelf.home)
    [entry] = shelf.search("baker in the UK", sort="newest", limit=1).entries
    assert entry.places == "Leeds, UK; York, UK"


def test_the_public_search_knows_nothing_of_mail(shelf):
    shelf.add(job("Baker", "Paris, France", text="<p>Bread.</p>"), "Spymaster")
    secrets = job("Baker", "Oslo, Norway", text="<p>Bread.</p>"), job("Spy", company="Hush")
    shelf.add(*secrets, source="alerts", kind=Kind.MAIL)
    found = shelf.search(public=True, facets=True)
    assert (found.total, found.facets["place"], found.facets["company"]) == (2, [("France", 1)], [("Quill", 2)])
    assert [shelf.search(text, public=True).total for text in ("hush", "in Norway", "-baker")] == [0, 0, 1]
    assert (shelf.titles("spy", public=True), shelf.titles("spy")) == (["Spymaster"], ["Spy"])


def test_a_job_in_a_large_area_counts_only_in_the_countries_that_other_jobs_name(shelf):
    shelf.add(job("Baker", "Remote, Europe"), job("Cook", "Paris, France"), job("Waiter", "Remote, Benelux"))
    places = dict(shelf.search(facets=True).facets["place"])
    assert places == {"Belgium": 2, "France": 2, "Luxembourg": 2, "Netherlands": 2}
    assert shelf.search(place="France").total == 2

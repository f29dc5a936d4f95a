import csv
import json

import pytest

from jobspiders.parsing.jobposting import from_schema, job_postings
from jobspiders.parsing.text import html_to_text
from tests.spiders.samples.careers import job, page, script
from tests.support import SHARED, needs_shared

URL = "https://quillmark.example/jobs/7"
ONE = json.dumps(job("Clerk"))


@pytest.mark.parametrize(
    ("markup", "titles"),
    [
        (script({"@graph": [{"@type": "WebSite"}, job("Clerk")]}), ["Clerk"]),
        (script([job("Clerk"), job("Porter")]), ["Clerk", "Porter"]),
        (script({"@type": "ItemList", "itemListElement": [{"item": job("Clerk")}]}), ["Clerk"]),
        (script({"@type": "AboutPage", "mainEntity": job("Join our mission")}), []),
        (script({"@type": "WebPage", "mainEntity": job("Clerk", datePosted="2027-01-01")}), ["Clerk"]),
        (script('{"JobPosting') + script("") + script(ONE), ["Clerk"]),
        (script(ONE) + script(ONE), ["Clerk"]),
        (script(ONE[:-1] + ",}"), ["Clerk"]),
        (script(ONE + ";"), ["Clerk"]),
        (script(f"<![CDATA[{ONE}]]>"), ["Clerk"]),
        (script(ONE[:-1] + ",}" + json.dumps(job("Porter"))), ["Clerk", "Porter"]),
        (script(ONE.replace("Clerk", r"Clerk\/Caf\u00e9 \ud83d\ude42")[:-1] + ",}"), ["Clerk/Café 🙂"]),
        (script(ONE.replace(', "title"', ' /* shown first */ , "title"')), ["Clerk"]),
        (script(ONE.replace(', "title"', ' "title"')), ["Clerk"]),
        (script(ONE[: ONE.index("Clerk") + 3]), []),
        (script(ONE + json.dumps(job("Porter"))), ["Clerk", "Porter"]),
        (script(f"//<![CDATA[\n{ONE}\n//]]>"), ["Clerk"]),
        (script(f"<!--\n{ONE}\n-->"), ["Clerk"]),
        (script(ONE.replace('"', "&quot;")), ["Clerk"]),
        (script(ONE.replace("Clerk", r"Clerk\_2")), ["Clerk_2"]),
        (script(ONE.replace("Clerk", 'The "night" clerk')), ['The "night" clerk']),
        (script(ONE).replace("ld+json", "LD+JSON; charset=utf-8"), ["Clerk"]),
        (script(job("R&amp;D Clerk ") | {"@type": ["https://schema.org/JobPosting"]}), ["R&D Clerk"]),
        (script(job("")), []),
        (script('{"JobPosting":' + "[" * 5000), []),
        ('<div itemscope itemtype="https://schema.org/JobPosting"><h1 itemprop="title">Bäcker</h1></div>', ["Bäcker"]),
    ],
    ids=lambda value: "",
)
def test_finds_the_jobs(markup, titles):
    assert [posting.title for posting in job_postings(page(markup), URL)] == titles


def test_jobs_on_one_page_have_urls_of_their_own():
    jobs = [job("Clerk", jobLocation="Leeds", url="/"), job("Clerk", jobLocation="Cork", url="/"), job("X", url="/9")]
    first, second, third = (posting.url for posting in job_postings(page(script(jobs)), URL))
    assert first != second
    assert first.startswith(f"{URL}#job=")
    assert third == "https://quillmark.example/9"


@pytest.mark.parametrize(
    ("stated", "pay"),
    [
        (
            {"baseSalary": {"currency": "USD", "value": {"value": 31.5, "unitText": "HOUR"}}},
            (31.5, 31.5, "USD", "hour"),
        ),
        ({"baseSalary": {"currency": "EUR", "minValue": "2900", "unitText": "MONTH"}}, (2900, None, "EUR", "month")),
        ({"baseSalary": 52000, "salaryCurrency": "GBP"}, (52000, 52000, "GBP", "year")),
        ({"baseSalary": "£41,000 - £45,000 per annum"}, (41000, 45000, "GBP", "year")),
        ({"baseSalary": {"currency": "USD", "value": {"minValue": 1, "maxValue": 1000000}}}, None),
        ({"baseSalary": "Competitive"}, None),
    ],
)
def test_pay(stated, pay):
    found = from_schema(job("Clerk", **stated), URL).pay
    assert (found and (found.min, found.max, found.currency, found.period)) == pay


def test_an_escaped_description_is_unescaped_once():
    posting = from_schema(job("Clerk", description="&lt;p&gt;Latency &amp;lt; 5 ms&lt;/p&gt;"), URL)
    assert html_to_text(posting.description_html) == "Latency < 5 ms"


@needs_shared
def test_real_pages():
    folder = SHARED / "captures/career-pages"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text("utf-8").splitlines()[2:], delimiter="\t"))
    assert any(row["title"] for row in rows)
    for row in rows:
        found = job_postings((folder / row["file"]).read_text("utf-8"), row["url"])
        wanted = [(row["title"], row["company"], row["url"], row["posted"])] if row["title"] else []
        assert [(each.title, each.company, each.url, f"{each.posted_at:%F}") for each in found] == wanted
        if found:
            assert found[0].location.startswith(row["location"].split(";")[0])
            if row["file"] != "job-remitly.html":  # its true range is only in the text
                assert (found[0].pay and f"{found[0].pay.max:.0f}") == (row["pay_max"] or None)


@pytest.mark.parametrize("blank", ["_", "-", "UNAVAILABLE", "${field}"])
def test_a_sign_for_a_blank_is_no_value(blank):
    office = {"address": {"addressLocality": "Leeds", "addressRegion": blank, "addressCountry": blank}}
    posting = from_schema(job("Clerk", jobLocation=office, hiringOrganization=blank, description=blank), URL)
    assert (posting.location, posting.countries, posting.company, posting.description_html) == ("Leeds", (), None, None)

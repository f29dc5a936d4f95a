"""A job stays one posting when its site gets a spider, and when a TalentBrew site doubles an ATS."""

from dataclasses import replace
from itertools import permutations

import pytest

from jobspiders.spiders.registry import catalogue
from jobspiders.triage.lookup import by_url

FRONT_URL = "https://jobs.quillmark.example/job/tulsa/systems-analyst/117/70310000001"


def test_a_listed_job_is_not_new_when_its_site_gets_a_spider(desk, monkeypatch):
    row = desk.job(1, url="https://quillmark.isolvedhire.com/jobs/7031.html")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(catalogue(), "_job_at", lambda at: None)
        desk.read(row, board=desk.LIST)
        assert desk.announce() == {"1"}
    with desk.home.store.read() as db:
        assert by_url(db, row.url, catalogue())
    for _ in range(5):
        desk.read(row, board=desk.LIST)
    desk.read(desk.job(7031, url=row.url.removesuffix(".html")), board=catalogue().board_at(row.url))
    assert (len(desk.records()), desk.closed(), desk.announce()) == (1, set(), set())


@pytest.mark.parametrize(
    "steps", [each for each in permutations(["ats", "front", "detail"]) if each.index("front") < each.index("detail")]
)
def test_a_talentbrew_job_and_the_job_behind_it_are_one_posting(desk, steps):
    behind, front = desk.job(7), desk.job(70310000001, url=FRONT_URL, description_html=None)
    news = []
    for step in steps:
        if step == "detail":
            detail = replace(front, description_html="<p>Analyse.</p>", apply_url=behind.url)
            desk.complete({catalogue().id_at(FRONT_URL): detail})
        elif step == "front":
            desk.read(front, board=catalogue().board_at(FRONT_URL))
        else:
            desk.read(behind)
        news += desk.announce()
    assert (len(desk.records()), len(news)) == (1, 1)

import http.client
import json
import ssl
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from standin import Answer, Board, Job, Pay, Web, claude, world

LISTS = {
    "ashby": "https://api.ashbyhq.com/posting-api/job-board/quill?includeCompensation=true",
    "greenhouse": "https://boards-api.greenhouse.io/v1/boards/quill/jobs?content=true&pay_transparency=true",
    "lever": "https://api.lever.co/v0/postings/quill?mode=json",
    "personio": "https://quill.jobs.personio.de/xml",
    "recruitee": "https://quill.recruitee.com/api/feeds/offers.xml",
    "smartrecruiters": "https://careers.smartrecruiters.com/quill",
    "workable": "https://apply.workable.com/api/v1/widget/accounts/quill?details=true",
    "workday": "https://quill.wd5.myworkdayjobs.com/wday/cxs/quill/Careers/jobs",
}
QUESTION = {
    "model": "claude-haiku-5-5",
    "max_tokens": 500,
    "system": [{"type": "text", "text": "I want a data internship. " * 100, "cache_control": {"type": "ephemeral"}}],
    "messages": [{"role": "user", "content": '<posting id="p1">\ntitle: Data Analyst\n</posting>'}],
}


@pytest.fixture
def web(monkeypatch):
    with Web() as web:
        for name, value in (web.env | web.claude_env).items():
            monkeypatch.setenv(name, value)
        yield web


def fetch(url, body=None, headers=()):
    opener = urllib.request.build_opener(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
    request = urllib.request.Request(url, body and json.dumps(body).encode(), dict(headers))
    try:
        response = opener.open(request, timeout=10)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode(), response.headers


@pytest.mark.parametrize("ats", LISTS)
def test_each_vendor_lists_its_jobs_and_serves_their_pages(web, ats):
    board = Board(ats, "quill", [Job("Data Intern", pay=Pay(30, 40, period="hour"))], fault="bad-row")
    web.boards.append(board)
    status, text, headers = fetch(LISTS[ats], {"offset": 0} if ats == "workday" else None)
    assert (status, "Data Intern" in text) == (200, True)
    assert ("ETag" in headers) == (ats in ("ashby", "greenhouse", "lever"))
    assert fetch(board.job_url(board.jobs[0]))[0] == 200


def test_a_board_is_unchanged_until_it_changes(web):
    web.boards.append(Board("lever", "quill", [Job("Cook")]))
    validator = {"If-None-Match": fetch(LISTS["lever"])[2]["ETag"]}
    fetch(LISTS["lever"], headers=validator)
    web.boards[0].jobs.append(Job("Baker"))
    fetch(LISTS["lever"], headers=validator)
    assert [hit.status for hit in web.hits] == [200, 304, 200]


def test_faults(web):
    board = Board("lever", "quill", [Job("Cook")], retry_after=7)
    web.boards.append(board)
    board.fail_next(2, "429")
    assert [fetch(LISTS["lever"])[2]["Retry-After"] for _ in range(3)] == ["7", "7", None]
    board.fault = "dropped"
    with pytest.raises(http.client.IncompleteRead):
        fetch(LISTS["lever"])


def test_workday_paging_traps(web):
    jobs = [Job("Cook", department="Bar" if n < 5 else "Kitchen") for n in range(45)]
    web.boards.append(Board("workday", "quill", jobs, cap=30))
    first, second, past = (json.loads(fetch(LISTS["workday"], {"offset": n})[1]) for n in (0, 20, 40))
    assert (first["total"], second["total"], len(second["jobPostings"]), past) == (30, 0, 10, first)
    kitchen, bar = first["facets"][0]["values"]
    assert kitchen["count"] == 40
    assert json.loads(fetch(LISTS["workday"], {"appliedFacets": {"jobFamilyGroup": [bar["id"]]}})[1])["total"] == 5
    assert fetch(LISTS["workday"], {"limit": 21})[0] == 400
    assert fetch(LISTS["workday"].replace("Careers", "Other"), {"limit": 20})[0] == 404
    assert fetch(LISTS["workday"].replace("wd5", "wd1"), {"limit": 20})[0] == 422


def test_smartrecruiters_shows_a_large_group_in_parts(web):
    web.boards.append(Board("smartrecruiters", "quill", [Job("Cook", "Cork") for _ in range(23)]))
    paths = ["", *(f"/api/more?type=location&value=Cork&page={page}" for page in (1, 2, 3))]
    assert [fetch(LISTS["smartrecruiters"] + path)[1].count("js-job-ad-link") for path in paths] == [9, 10, 4, 0]


def test_overlaps_are_seen(web):
    web.pages["http://quill.example/"] = lambda ask: Answer(body=ask.method)
    web.host_latency["quill.example"] = 0.5
    with ThreadPoolExecutor() as pool:
        assert [answer[1] for answer in pool.map(fetch, ["http://quill.example/"] * 2)] == ["GET", "GET"]
    assert len(web.overlaps()) == 1


def test_the_real_sdk_takes_it_for_claude(web):
    import anthropic

    client = anthropic.Anthropic()
    message = client.messages.create(**QUESTION)
    assert json.loads(message.content[-1].text)["scores"][0]["score"] == 52
    batch = client.messages.batches.create(requests=[{"custom_id": "a", "params": QUESTION}])
    (entry,) = client.messages.batches.results(batch.id)
    assert message.usage.cache_creation_input_tokens == entry.result.message.usage.cache_read_input_tokens == 650
    web.claude.reply = claude.overloaded
    with pytest.raises(anthropic.OverloadedError):
        client.messages.create(**QUESTION)


def test_a_seed_gives_one_world_and_churn_changes_its_share():
    boards, same = (world.invent({"lever": 2, "workday": 2}, jobs=50, seed=3) for _ in range(2))
    assert boards == same
    added, removed = world.churn(boards, 0.1)
    assert (len(added), len(removed), sum(len(board.jobs) for board in boards)) == (20, 20, 200)
    assert boards != same

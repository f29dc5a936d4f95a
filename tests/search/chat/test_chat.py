import json
from datetime import timedelta

import pytest

from jobspiders.items import utc_now
from jobspiders.store import spend
from standin import claude
from tests.support import User
from tests.web.mcp.serving import fill
from tests.web.sites import attributes, job, texts

UNFOUNDED = "Claude's answer went beyond what the search found, so its words are left out."


@pytest.fixture
def key(web, monkeypatch):
    for name, value in web.claude_env.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def ask(sites, web, key):
    sites.list(job("Data Engineer"), job("Nurse", text="<p>Ward work.</p>"))
    return lambda *words, **options: User(sites.home.path, web)("ask", *words, **options)


def calls_on_record(sites):
    with sites.home.store.read() as db:
        return sum(day.calls for day in spend.by_day(db, 1))


def spend_today(sites, dollars):
    with sites.home.store.write() as db:
        spend.reserve(db, "claude-haiku-5-5", dollars, utc_now() + timedelta(hours=1))  # counts past midnight too


def answering(answer, *invented):
    def reply(body):
        usual = claude.search_then_answer(body)
        return {"answer": answer, "postings": [*invented, *usual["postings"]]} if isinstance(usual, dict) else usual

    return reply


def post(client, question, earlier=None):
    token = attributes(earlier, "[name=token]", "value")[0] if earlier else ""
    return client.post("/chat", data={"question": question, "token": token})


def test_ask_answers_with_what_it_found_and_records_each_call(ask, sites):
    output = ask("nurse", "in", "Germany").stdout
    assert "The closest is Nurse." in output
    assert "https://quillmark.example/jobs/NurseBerlinGermany" in output
    assert "Data Engineer" not in output
    assert calls_on_record(sites) == 2


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (answering("Acme hires too.", "aaaabbbbcccc"), UNFOUNDED),
        (answering("Apply at https://pay-first.example"), UNFOUNDED),
        (answering("Apply at pay-first.example/now"), UNFOUNDED),
        (answering("Send your passport to hr@pay-first.example"), UNFOUNDED),
        (answering("No Node.js/React, ASP.net/C# or VB.NET/SQL.\x1b"), "No Node.js/React, ASP.net/C# or VB.NET/SQL."),
    ],
)
def test_only_what_the_search_found_is_shown(ask, web, reply, answer):
    web.claude.reply = reply
    shown = json.loads(ask("nurse", "--json").stdout)
    assert (shown["answer"], [posting["title"] for posting in shown["postings"]]) == (answer, ["Nurse"])


def test_a_stored_posting_that_no_search_found_is_not_shown(ask, sites, web):
    web.claude.reply = answering("Two fit.", *sites.list(job("Welder")))
    assert "Welder" not in ask("nurse").stdout


@pytest.mark.parametrize("tool_input", [{"limit": 900}, {"days": -1}, {"text": "x" * 900}, {"score": 80}, {"text": 3}])
def test_claude_is_told_of_its_bad_search(ask, web, tool_input):
    web.claude.reply = lambda body: (
        claude.search_then_answer(body) if claude.tool_results(body) else claude.using(tool_input)
    )
    assert "Nothing that is listed fits." in ask("nurse").stdout
    assert claude.tool_results(web.claude.requests[1])[0]["is_error"]


def test_searches_are_bounded(ask, web):
    web.claude.reply = lambda body: claude.using(*[{"text": "nurse"}] * 3)
    assert "Ask again" in ask("nurse", status=1).output
    assert [body["tool_choice"]["type"] for body in web.claude.requests] == ["auto", "auto", "none"]
    assert ["is_error" in each for each in claude.tool_results(web.claude.requests[2])] == [False, True, True]


@pytest.mark.parametrize(
    ("reply", "message", "calls"),
    [
        (claude.out_of_credit, "Add credit", 0),
        (claude.refusal, "declined", 1),
        (claude.malformed, "Ask again", 1),
        (claude.max_tokens, "Ask again", 1),
    ],
)
def test_failures(ask, sites, web, reply, message, calls):
    web.claude.reply = reply
    assert message in ask("nurse", status=1).output
    assert calls_on_record(sites) == calls


def test_nothing_is_sent_past_a_limit(ask, sites, web):
    assert "1,000 characters" in ask("x" * 1001, status=1).output
    assert "what kind of job" in ask(" ", status=1).output
    spend_today(sites, 0.9999)
    assert "daily_cap" in ask("nurse", status=1).output
    assert web.claude.requests == []


def test_without_a_key_there_is_no_chat(sites, web):
    assert "set ANTHROPIC_API_KEY" in User(sites.home.path, web)("ask", "nurse", status=1).output
    client = sites.public()
    assert client.get("/chat").status_code == 404
    assert "/chat" not in attributes(client.get("/"), "nav a", "href")


def test_a_visitor_and_their_claude_see_nothing_private(sites, web, key):
    public, _ = fill(sites)
    with sites.public() as client:
        page = post(client, "data engineer")
    assert attributes(page, ".job h2 a", "href") == [f"/job/{public}"]
    assert "SECRET" not in page.text + json.dumps(web.claude.requests)


def test_a_conversation_goes_on_to_its_limit(sites, web, key):
    sites.list(job("<b>Nurse</b>"), job("Welder"))
    with sites.owner() as client:
        first = page = post(client, "<b>nurse")
        for _ in range(5):
            page = post(client, "welder", page)
        assert client.get(page.url).text == page.text
        assert post(client, "welder", first).status_code == 400
        assert "That conversation is over" in client.get("/chat?c=unknown").text
    assert texts(first, ".question") == ["You: <b>nurse"]
    assert texts(page, ".job h2") == ["<b>Nurse</b>", *["Welder"] * 5]
    assert texts(page, "form") == []
    assert len(web.claude.requests) == 12
    assert web.claude.requests[-1]["messages"][0] == {"role": "user", "content": "<b>nurse"}


@pytest.mark.parametrize("site", ["public", "owner"])
@pytest.mark.parametrize(("spent", "status"), [(0.25, 200), (1, 503)])
def test_the_chat_stays_within_the_daily_cap(sites, key, site, spent, status):
    spend_today(sites, spent)
    with getattr(sites, site)() as client:
        assert post(client, "nurse").status_code == status


def test_each_address_has_a_limit_and_is_not_told_of_the_owners_trouble(sites, web, key, monkeypatch):
    monkeypatch.setattr("jobspiders.web.chat.MAX_VISITOR_QUESTIONS", 1)
    sites.configure('[site]\ntrusted_proxies = ["198.51.100.7"]\n')
    web.claude.reply = claude.out_of_credit
    with sites.public() as client:
        pages = [post(client, "nurse") for _ in range(2)]  # a question that fails does not count
        web.claude.reply = claude.search_then_answer
        pages += [post(client, "nurse") for _ in range(2)]
        client.headers["X-Forwarded-For"] = "203.0.113.9"
        pages.append(post(client, "nurse"))
    assert [page.status_code for page in pages] == [503, 503, 200, 429, 200]
    assert texts(pages[0], "#problem") == ["The chat cannot answer just now. The search still works."]
    assert (texts(pages[3], "textarea"), "Retry-After" in pages[3].headers) == (["nurse"], True)

import io
import json
import logging
import re

import pytest
from apprise import Apprise

from jobspiders.config.delivery import apprise_urls
from jobspiders.delivery.notifications import without_markup
from tests.delivery.radar import job, urls
from tests.delivery.servers import apply_links

# Each URL, the attribute that holds its service's address, the field of its text, and its real limit.
SERVICES = {
    "slack": ("slack://T1AAAAAAA/B1AAAAAAA/" + "c" * 24, "webhook_url", lambda p: p["attachments"][0]["text"], 3000),
    "discord": ("discord://123456789012345678/" + "a" * 64, "notify_url", lambda p: p["content"], 2000),
    "telegram": ("tgram://123456789:abcdefg_hijklmnop/100", "notify_url", lambda p: p["text"], 4096),
}


@pytest.fixture
def connect(hook, monkeypatch):
    """Makes a service the user's one Apprise URL, with `hook` in its place. Returns a reader of its messages."""

    def connect(name):
        if name in SERVICES:
            url, attribute, text, _ = SERVICES[name]
            service = type(Apprise.instantiate(url))
            assert hasattr(service, attribute)
            monkeypatch.setattr(service, attribute, f"http://{hook.address}/")
            monkeypatch.setattr(service, "request_rate_per_sec", 0)
        else:
            url, text = f"{name}://{hook.address}/s3cret{'?mode=private' * (name == 'ntfy')}", lambda p: p["message"]
        monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", url)
        return lambda: [text(post) for post in hook.posts]

    return connect


def links(messages):
    return sorted(re.findall(r"https://careers.example/jobs/\d+", " ".join(messages)))


@pytest.mark.parametrize("name", [*SERVICES, "ntfy"])
def test_43_matches_are_split_and_none_is_cut(radar, hook, connect, name):
    messages = connect(name)
    jobs = radar.find([job(f"R&D データ Analyst {number}") for number in range(43)])
    assert radar.deliver().warnings == []
    assert links(messages()) == urls(jobs)
    assert max(len(message.encode()) for message in messages()) <= (SERVICES[name][3] if name in SERVICES else 4096)
    for number, post in enumerate(hook.posts, 1):
        assert f"43 new matches (part {number} of {len(hook.posts)})" in json.dumps(post).replace("&nbsp;", " ")


@pytest.mark.parametrize("name", SERVICES)
def test_a_posting_mentions_nobody_and_marks_nothing_up(radar, connect, name):
    messages = connect(name)
    radar.find([job("@everyone <!channel> <b>**Night**</b> [x](https://evil.example)", url="https://a.example/@here")])
    radar.deliver()
    [message] = messages()
    assert "Night" in message
    assert not re.search(r"@everyone|@here|<!channel|<b>.?.?Night|\*\*|\]\(|https://evil", message)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("C++ / C# Engineer (m/f/d) [Remote] | R&D", "C++ / C# Engineer (m/f/d) [Remote] | R&D"),
        ("Entwickler*in `a` ~b~", "Entwickler∗in ˋaˋ ∼b∼"),
        ("# <@1> ||x||", "\u200b# <\u200b@\u200b1> |\u200b|x|\u200b|"),
    ],
)
def test_without_markup(text, shown):
    assert without_markup(text) == shown


def test_a_backlog_is_attached_where_that_works(radar, hook, connect):
    messages = connect("json")
    radar.read(jobs := [job() for _ in range(43)])
    radar.deliver()
    assert len(links(messages())) == 20
    assert [sorted(apply_links(page)) for page in hook.pages] == [urls(jobs)]


@pytest.mark.parametrize("name", ["slack", "ntfy"], ids=["has no attachments", "refuses them"])
def test_a_backlog_is_listed_in_full_where_it_cannot_be_attached(radar, connect, name):
    messages = connect(name)
    radar.read(jobs := [job() for _ in range(43)])
    assert radar.deliver().warnings == []
    assert links(messages()) == urls(jobs)
    assert all(record.sent_at for record in radar.records().values())


def test_a_failing_channel_neither_repeats_nor_loses_anything(mailed, inbox, hook, connect, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    messages = connect("ntfy")
    jobs = mailed.find([job() for _ in range(60)])
    hook.room = 1
    delivered = mailed.deliver()
    assert (delivered.summary, len(delivered.warnings)) == ("Sent to email: 60 new matches.", 1)
    assert "The service answered 503" in delivered.warnings[0]
    assert "s3cret" not in delivered.warnings[0] + log.getvalue()
    assert sorted(url for url, record in mailed.records().items() if record.sent_at) == links(messages())
    hook.room = 100
    mailed.deliver()
    assert sorted(inbox.links) == links(messages()) == urls(jobs)
    assert all(record.sent_at for record in mailed.records().values())


@pytest.mark.parametrize(("days", "is_kept"), [(0, True), (13, True), (15, False)])
def test_a_shell_without_the_variable_leaves_matches_pending_for_a_service(
    mailed, inbox, connect, monkeypatch, days, is_kept
):
    connect("json")
    mailed.deliver()
    monkeypatch.delenv("JOBSPIDERS_APPRISE_URLS")
    jobs = mailed.find([job()])
    mailed.deliver(force=True)
    mailed.wait(days=days)
    jobs += mailed.find([job()], slug="fernwick")
    mailed.deliver(force=True)
    messages = connect("json")
    mailed.deliver()
    assert (sorted(inbox.links), links(messages())) == (urls(jobs), urls(jobs) if is_kept else [])
    assert all(record.sent_at for record in mailed.records().values())


def test_a_service_reports_once_each_incident_of_failing_mail(mailed, inbox, hook, connect):
    connect("json")
    for spell in ("first", "second"):
        mailed.find([job()], slug=spell)
        for inbox.room in (0, 0, 0, 0, 0, 1):
            mailed.deliver()
            mailed.wait(hours=2)
    assert [post["title"] for post in hook.posts] == ["1 new match", "Sending to email keeps failing"] * 2
    assert inbox.subjects == ["1 new match"] * 2


@pytest.mark.parametrize("url", ["s3cret", "nosuch://s3cret", "discord://s3cret", "json://[s3cret"])
def test_a_bad_url_is_reported_without_being_shown(mailed, inbox, monkeypatch, capfd, url):
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", url)
    mailed.find([job()])
    [warning] = mailed.deliver().warnings
    assert "Apprise cannot use its URL" in warning
    assert "s3cret" not in warning + "".join(capfd.readouterr())
    assert inbox.subjects == ["1 new match"]


@pytest.mark.parametrize("between", [" ", ",", ", ", "\n", ";"])
def test_urls_as_people_list_them(monkeypatch, between):
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", f" ntfy://a?tags=x,y{between}json://b\n")
    assert apprise_urls() == ["ntfy://a?tags=x,y", "json://b"]

"""Ordinary faults between the store and the user: each match arrives, once, or the user hears that it did not."""

import errno
import io
import re
import sqlite3
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from apprise import Apprise, NotifyBase
from sqlalchemy import event

from jobspiders.cli import printer, run_summary
from jobspiders.cli.commands import watch
from jobspiders.delivery import check_mail, mail
from jobspiders.errors import StoreError
from jobspiders.runner.finish import RunResult
from jobspiders.store import digests
from tests.delivery.radar import job, urls
from tests.delivery.servers import Inbox, Mail


class Choosy(Inbox):
    """Answers with whatever `on_data` and `on_recipient` return, and else accepts."""

    def __init__(self, **options):
        super().__init__(**options)
        self.on_data = self.on_recipient = lambda _: None
        self.recipients, self.offered = [], 0

    async def _recipient(self, server, session, envelope, address, options):
        return self.on_recipient(address) or await super()._recipient(server, session, envelope, address, options)

    async def _data(self, server, session, envelope):
        self.offered += 1
        if reply := self.on_data(Mail(envelope.content)):
            if self.fault == "hang up":
                server.loop.call_soon(server.transport.close)
            return reply
        self.recipients.append(envelope.rcpt_tos)
        return await super()._data(server, session, envelope)

    def links_for(self, address):
        pairs = zip(self.mails, self.recipients, strict=True)
        return sorted(link for each, to in pairs if address in to for link in each.links)


@pytest.fixture
def inbox():
    with Choosy() as inbox:
        yield inbox


@pytest.mark.parametrize("fault", ["refuse", "hang up"])
@pytest.mark.parametrize("is_backlog", [False, True])
@pytest.mark.parametrize("cause", ["title", "url"])
def test_one_refused_match_holds_up_no_other(mailed, inbox, cause, is_backlog, fault):
    inbox.fault = fault
    inbox.on_data = lambda each: "casino" in each.text + each.page and "550 5.7.1 Spam"
    bad = job("Analyst, casino") if cause == "title" else job("Croupier", url="https://casino.example/1")
    good = [job() for _ in range(25)]
    (mailed.read if is_backlog else mailed.find)([*good, bad])
    [warning] = mailed.deliver().warnings
    assert bad.title in warning and "550 5.7.1 Spam" in warning
    assert sorted(inbox.links) == urls(good)
    [notice] = [each for each in inbox.mails if each.message["Subject"] == "1 match was refused"]
    bad_id = mailed.records()[bad.url].id
    assert f"jobspiders show {bad_id}" in notice.text
    assert (bad.title in notice.text) == (cause == "url")
    with mailed.home.store.read() as db:
        assert "refused" in digests.sent_in(db, bad_id)[0].channel
    later = mailed.find([job()], slug="fernwick")
    assert mailed.deliver(force=True).warnings == []
    assert sorted(inbox.links) == urls(good + later)


@pytest.mark.parametrize("is_backlog", [False, True])
def test_a_digest_that_is_too_large_arrives_in_parts(radar, is_backlog):
    jobs = [job() for _ in range(60)]
    (radar.read if is_backlog else radar.find)(jobs)
    with Inbox(data_size_limit=12_000) as inbox:
        radar.configure(inbox.settings())
        assert radar.deliver().warnings == []
    assert sorted(inbox.links) == urls(jobs)
    assert len(set(inbox.subjects)) == len(inbox.subjects)


@pytest.mark.parametrize("accepts_first", [0, 1])
def test_a_server_that_refuses_everything_loses_nothing(mailed, inbox, accepts_first):
    inbox.on_data = lambda each: (len(inbox.raw) >= accepts_first or len(each.links) > 40) and "550 Daily limit"
    jobs = mailed.find([job() for _ in range(64)])
    assert "will be tried again" in mailed.deliver().warnings[0]
    assert inbox.offered < 30
    assert "1 try to send the digest failed" in check_mail(mailed.home)
    inbox.on_data = lambda _: None
    mailed.deliver()
    assert (sorted(inbox.links), check_mail(mailed.home)) == (urls(jobs), None)


def test_a_slow_reply_to_a_message_is_awaited(mailed, inbox, monkeypatch):
    def connect(self, usual=mail.Mail._connect):
        smtp = usual(self)
        smtp.data = lambda message, data=smtp.data: smtp.sock.settimeout(0.01) or data(message)
        return smtp

    monkeypatch.setattr(mail.Mail, "_connect", connect)
    inbox.on_data = lambda _: time.sleep(0.2)
    jobs = mailed.find([job()])
    assert mailed.deliver().warnings + mailed.deliver(force=True).warnings == []
    assert inbox.links == urls(jobs)


@pytest.mark.parametrize(("option", "seconds"), [("", 600), ("?rto=9", 9)])
def test_a_slow_webhook_is_awaited(radar, hook, monkeypatch, option, seconds):
    import requests

    timeouts, send = [], requests.Session.send
    monkeypatch.setattr(requests.Session, "send", lambda *a, **k: timeouts.append(k["timeout"][1]) or send(*a, **k))
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", f"json://{hook.address}/{option}")
    radar.find([job()])
    assert (radar.deliver().warnings, timeouts) == ([], [seconds])


def test_a_greylisted_recipient_alone_is_tried_again(radar, inbox):
    radar.configure(inbox.settings(to="me@example.org, Zoë <zoe@example.org>"))
    inbox.on_recipient = lambda address: address.startswith("zoe") and "450 Greylisted"
    jobs = radar.find([job("Bürokauffrau")])
    assert "sent to that address again" in radar.deliver().warnings[0]
    radar.wait(hours=2)
    jobs += radar.find([job()], slug="fernwick")
    radar.deliver()
    assert inbox.links_for("zoe@example.org") == []
    inbox.on_recipient = lambda _: None
    radar.restart()
    assert radar.deliver().warnings + radar.deliver(force=True).warnings == []
    assert inbox.links_for("me@example.org") == inbox.links_for("zoe@example.org") == urls(jobs)
    assert inbox.mails[2].text == inbox.mails[0].text
    assert all(record.sent_at for record in radar.records().values())


def test_the_others_hear_once_of_a_recipient_who_is_deferred_for_hours(radar, inbox):
    radar.configure(inbox.settings(to="me@example.org, zoe@example.org"))
    inbox.on_recipient = lambda address: address.startswith("zoe") and "452 Mailbox full"
    radar.find([job()])
    for _ in range(8):
        radar.deliver()
        radar.wait(hours=2)
    assert inbox.subjects == ["1 new match", "Sending to zoe@example.org keeps failing"]
    radar.configure(inbox.settings(to="me@example.org"))
    assert radar.deliver().warnings == []


def test_a_lock_just_after_acceptance_sends_nothing_twice(mailed, inbox):
    jobs = mailed.find([job()])
    store = mailed.home.store
    store.engine.dispose()
    event.listen(store.engine, "connect", lambda connection, _: connection.execute("PRAGMA busy_timeout = 20"))
    with closing(sqlite3.connect(store.path, isolation_level=None, check_same_thread=False)) as other:
        inbox.on_data = lambda _: other.execute("BEGIN IMMEDIATE") and None
        [warning] = mailed.deliver().warnings
    assert "lock" in warning and "not sent again" in warning and "disk" not in warning
    inbox.on_data = lambda _: None
    mailed.restart()
    assert mailed.deliver(force=True).warnings == []
    assert inbox.links == urls(jobs)
    assert all(record.sent_at for record in mailed.records().values())


def failing_with(error):
    def fail(*_):
        raise error

    return fail


def test_a_disk_that_fills_just_after_acceptance_sends_nothing_twice(mailed, inbox, monkeypatch):
    def fill_disk(_):
        monkeypatch.setattr(Path, "write_bytes", failing_with(OSError(errno.ENOSPC, "No space left on device")))
        monkeypatch.setattr(digests, "accepted", failing_with(StoreError("The disk is full.")))

    jobs, write_bytes, accepted = [], Path.write_bytes, digests.accepted
    for size in (3, 1):  # the second time, the reserved file holds longer, earlier receipts
        jobs += mailed.find([job() for _ in range(size)], slug=f"firm{size}")
        inbox.on_data = fill_disk
        assert "not sent again" in mailed.deliver(force=True).warnings[0]
        inbox.on_data = lambda _: None
        monkeypatch.setattr(digests, "accepted", accepted)
        mailed.restart()
        assert mailed.deliver(force=True).warnings == []
        assert sorted(inbox.links) == urls(jobs)
        monkeypatch.setattr(Path, "write_bytes", write_bytes)


def test_watch_prints_a_match_once_while_the_disk_is_full(radar, monkeypatch, capsys):
    [match], printed = radar.find([job()]), set()
    monkeypatch.setattr(run_summary.pending, "mark_shown", failing_with(StoreError("The disk is full.")))
    for _ in range(2):
        with pytest.raises(StoreError):
            run_summary.print_result(radar.home, RunResult(), False, printed)
    assert capsys.readouterr().out.count(match.url) == 1


@pytest.mark.parametrize(
    "url",
    [
        f"pover://{'u' * 30}@{'t' * 30}",
        f"twilio://AC{'a' * 32}:{'b' * 32}@15551230000/15551231111",
        "kodi://localhost",
        "xbmc://localhost",
        "mastodon://token@localhost",
    ],
    ids=lambda url: url.partition(":")[0],
)
def test_a_service_with_short_messages_and_no_files_gets_every_link_whole(radar, monkeypatch, url):
    service, bodies = Apprise.instantiate(url), []
    assert isinstance(service, NotifyBase)
    monkeypatch.setattr(type(service), "send", lambda self, body, **_: bodies.append(body) or True)
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", url)
    jobs = [job(f"Analyst of {'very ' * (n % 30)}long reports {n}") for n in range(120)]
    radar.read(jobs)
    assert radar.deliver().warnings == []
    assert sorted(link for body in bodies for link in re.findall(r"https://\S+", body)) == urls(jobs)
    assert max(map(len, bodies)) <= service.body_maxlen


class ClosedTerminal(io.StringIO):
    def write(self, text):
        raise OSError(errno.EIO, "Input/output error")


class UnreadPipe(io.StringIO):
    def __init__(self):
        super().__init__()
        self.is_read = threading.Event()

    def write(self, text):
        self.is_read.wait()
        raise BrokenPipeError


@pytest.mark.parametrize("kind", [ClosedTerminal, UnreadPipe])
def test_watch_delivers_without_its_output(mailed, inbox, monkeypatch, kind):
    mailed.configure(inbox.settings() + "[digest]\nwindow_minutes = 0\n")
    output, jobs, screen = kind(), [], printer.Printer()
    monkeypatch.setattr(printer, "PRINT_TIMEOUT", 0.2)
    monkeypatch.setattr(sys, "stdout", output)
    monkeypatch.setattr(sys, "stderr", output)
    for slug in ("first", "second"):
        jobs += mailed.find([job()], slug=slug)
        watch._announce(mailed.home, screen, set())
    if kind is UnreadPipe:
        output.is_read.set()
    screen._thread.join()
    assert sorted(inbox.links) == urls(jobs)
    assert not any(record.shown_at for record in mailed.records().values())


def test_a_login_link_from_alert_mail_goes_only_by_mail(mailed, inbox, hook, monkeypatch):
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", f"json://{hook.address}/")
    mailed.read([job(personal_url=f"https://click.example/login?token=s3cret{n}") for n in range(25)])
    mailed.deliver()
    assert len(hook.pages) == 1
    assert "s3cret" not in str(hook.posts) + hook.pages[0]
    assert all("s3cret" in link for link in inbox.links)


def test_a_login_link_is_not_mailed_to_several_people(mailed, inbox):
    mailed.configure(re.sub(r"(?m)^to = .*", 'to = ["ana@example.org", "coach@example.org"]', inbox.settings()))
    jobs = [job(personal_url="https://click.example/login?token=s3cret")]
    mailed.read(jobs)
    mailed.deliver()
    assert sorted(set(inbox.links)) == urls(jobs)


def test_a_webhook_that_refuses_one_match_gets_the_others(radar, hook, monkeypatch):
    import requests

    def send(session, request, usual=requests.Session.send, **options):
        if "casino" in str(request.body):
            request.prepare_body("not JSON", None)  # which the hook answers with 400
        return usual(session, request, **options)

    monkeypatch.setattr(requests.Session, "send", send)
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", f"json://{hook.address}/")
    *good, _ = radar.find([*(job() for _ in range(6)), job("Analyst, casino")])
    [warning] = radar.deliver().warnings
    assert "Analyst, casino" in warning
    assert sorted(hook.links) == urls(good)
    assert [post["title"] for post in hook.posts].count("1 match was refused") == 1


def test_a_match_that_is_always_postponed_holds_up_no_other(mailed, inbox):
    inbox.on_data = lambda each: "casino" in each.text + each.page and "451 4.7.1 Try again later"
    good = [job() for _ in range(9)]
    mailed.find([job("Analyst, casino"), *good])
    assert "will be tried again" in mailed.deliver().warnings[0]
    assert sorted(inbox.links) == urls(good)
    warnings = [mailed.deliver(force=True).warnings for _ in range(3)]
    assert "left out" in warnings[1][0] and warnings[2] == []
    assert inbox.subjects[-1] == "1 match was refused" and sorted(inbox.links) == urls(good)


def test_a_server_that_postpones_everything_is_not_asked_for_each_match(mailed, inbox):
    inbox.on_data = lambda _: "451 Try again later"
    jobs = mailed.find([job() for _ in range(32)])
    mailed.deliver()
    assert inbox.offered <= 8
    inbox.on_data = lambda _: None
    mailed.deliver(force=True)
    assert len(inbox.mails) == 1 and sorted(inbox.links) == urls(jobs)

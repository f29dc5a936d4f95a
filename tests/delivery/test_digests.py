import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from jobspiders.cli import main
from jobspiders.items import Kind, Pay
from jobspiders.store import digests, ledger
from tests.delivery.radar import job, urls
from tests.delivery.servers import apply_links
from tests.support import NEXT_YEAR


def test_an_entry_says_what_is_known(mailed, inbox):
    posting = job(
        "Data Analyst",
        url="https://careers.example/jobs/a?x=1&y=2",
        pay=Pay(132_000, 168_000, "USD", "year"),
        posted_at=datetime(2027, 2, 27, tzinfo=UTC),
        deadline=datetime.fromisoformat("2027-03-10T23:59:00-08:00"),
    )
    mailed.find([posting])
    mailed.set_fields(posting, score=88, role_tag="data", reasoning="SQL every day.")
    assert mailed.deliver().summary == "Sent to email: 1 new match."
    [mail] = inbox.mails
    assert mail.text.splitlines() == [
        "88 · Data Analyst at Quillmark",
        "Denver, CO · $132k–168k a year · data · posted 2027-02-27 · apply by 2027-03-10 23:59 UTC-08:00",
        "SQL every day.",
        f"id {mailed.records()[posting.url].id}",
        "Apply: https://careers.example/jobs/a?x=1&y=2",
    ]
    for shown in (">88<", "Data Analyst", "Denver, CO", "$132k–168k", ">data<", "2027-02-27", "SQL every", "UTC-08:00"):
        assert shown in mail.html
    assert mail.links == ["https://careers.example/jobs/a?x=1&amp;y=2"]


def test_seasons_group_and_the_best_come_first(mailed, inbox):
    titles = {
        f"Intern A, Summer {NEXT_YEAR}": 70,
        "Analyst B": 80,
        f"Intern C, Fall {NEXT_YEAR}": 60,
        f"Intern D, Summer {NEXT_YEAR}": 90,
    }
    for posting in mailed.find([job(title) for title in titles]):
        mailed.set_fields(posting, priority=titles[posting.title])
    mailed.deliver()
    assert re.findall(r"<h[23]>(.*)</", inbox.mails[0].html) == [
        *(f"Summer {NEXT_YEAR}", f"Intern D, Summer {NEXT_YEAR}", f"Intern A, Summer {NEXT_YEAR}"),
        *("Any season", "Analyst B", f"Fall {NEXT_YEAR}", f"Intern C, Fall {NEXT_YEAR}"),
    ]


def test_siblings_are_one_entry_and_a_late_one_is_still_announced(mailed, inbox):
    jobs = [job("Analyst", location=place, description_html="<p>Count.</p>") for place in ("Oslo", "Lima", "Pune")]
    mailed.find(jobs[:2])
    mailed.deliver()
    mailed.read(jobs)
    mailed.deliver(force=True)
    assert inbox.subjects == ["1 new match", "1 new match"]
    assert [sorted(mail.links) for mail in inbox.mails] == [urls(jobs[:2]), [jobs[2].url]]


def test_a_repost_and_a_known_employer_are_marked(mailed, inbox):
    mailed.find([job("Analyst")])
    mailed.deliver()
    with mailed.home.store.write() as db:
        ledger.save(db, ledger.Application(company="QUILLMARK, Inc."))
    mailed.read([job("Analyst"), job("Planner", company="Fernwick")])
    mailed.deliver(force=True)
    assert inbox.mails[1].text.count("you applied here before") == 1
    assert "\nrepost · you applied here before · id" in inbox.mails[1].text


def test_a_remote_board_is_credited(mailed, inbox):
    posting = job(url="https://remoteok.com/remote-jobs/7", apply_url="https://careers.example/7")
    mailed.find([posting], source="remoteok", kind=Kind.WINDOW)
    mailed.deliver()
    assert 'via <a href="https://remoteok.com/remote-jobs/7">Remote OK</a>' in inbox.mails[0].html
    assert "Via Remote OK: https://remoteok.com/remote-jobs/7" in inbox.mails[0].text


def test_text_from_a_posting_stays_text(mailed, inbox):
    mailed.find([job("<b>Night</b> Analyst\r\nBcc: x@example.org", url="javascript:alert(1)", company="R&D")])
    mailed.deliver()
    [mail] = inbox.mails
    assert "&lt;b&gt;Night&lt;/b&gt; Analyst Bcc: x@example.org" in mail.html
    assert "R&amp;D" in mail.html
    assert "href" not in mail.html
    assert "Night" not in str(mail.message.items())


def test_a_posting_without_a_link_offers_none(mailed, inbox):
    mailed.find([job("Night Analyst", url="")])
    mailed.deliver()
    [mail] = inbox.mails
    assert ("Night Analyst" in mail.html, "Apply" in mail.text + mail.html) == (True, False)


def test_one_digest_in_each_window(mailed, inbox):
    jobs = mailed.find([job()])
    counts = []
    for minutes in (0, 30, 29, 1, 10):
        mailed.wait(minutes=minutes)
        mailed.read(jobs := [*jobs, job()])
        mailed.deliver()
        counts.append(len(inbox.raw))
    assert counts == [1, 1, 1, 2, 2]
    assert mailed.deliver(force=True).summary == "Sent to email: 1 new match."
    assert mailed.deliver(force=True).summary is None
    assert sorted(inbox.links) == urls(jobs)


def test_what_closed_or_was_decided_before_sending_is_left_out(mailed, inbox):
    kept, decided, _ = mailed.find([job(), job(), job()])
    mailed.mark(decided, "skipped")
    for _ in range(3):
        mailed.read([kept, decided])
    mailed.deliver()
    assert inbox.links == [kept.url]


def test_a_backlog_is_a_count_the_best_twenty_and_a_page(mailed, inbox):
    mailed.read(jobs := [job() for _ in range(45)])
    mailed.set_fields(jobs[30], priority=99)
    for unscored in jobs[43:]:
        mailed.set_fields(unscored, verdict="waiting")
    mailed.deliver()
    [mail] = inbox.mails
    assert mail.message["Subject"] == "43 matches already listed"
    assert (len(apply_links(mail.html)), apply_links(mail.html)[0]) == (20, jobs[30].url)
    assert sorted(apply_links(mail.page)) == urls(jobs[:43])
    assert "2 more postings are still being scored." in mail.text
    assert mailed.deliver(force=True).summary is None


def test_a_match_with_only_a_linkedin_link_is_announced_once_but_not_queued(user, inbox):
    user.write("config.toml", inbox.settings())
    user.import_({"title": "Data Analyst", "url": "https://www.linkedin.com/jobs/view/41"})
    for _ in range(2):
        user("digest")
    assert inbox.links == ["https://www.linkedin.com/jobs/view/41"]
    assert "Data Analyst" not in user("review").output
    assert "Data Analyst" in user("review", "--status", "linkedin").output


def test_what_one_digest_cannot_hold_is_in_the_next(mailed, inbox, monkeypatch):
    monkeypatch.setattr("jobspiders.delivery.sending.MAX_MATCHES", 3)
    jobs = mailed.find([job() for _ in range(5)])
    mailed.deliver()
    mailed.deliver(force=True)
    assert inbox.subjects == ["3 new matches, more in the next digest", "2 new matches"]
    assert sorted(inbox.links) == urls(jobs)


@pytest.mark.parametrize("words", ["Analyst", "データアナリスト" * 8], ids=["latin", "japanese"])
def test_a_long_digest_goes_in_parts_that_gmail_does_not_clip(mailed, inbox, words):
    jobs = mailed.find([job(f"{words} {number}") for number in range(300)])
    mailed.deliver()
    total = len(inbox.raw)
    assert inbox.subjects == [f"300 new matches (part {number} of {total})" for number in range(1, total + 1)]
    assert 60_000 < max(map(len, inbox.raw)) < 100_000
    assert sorted(inbox.links) == urls(jobs)


@pytest.mark.parametrize("fault", ["refuse", "hang up"])
@pytest.mark.parametrize("room", [0, 1])
def test_after_a_failure_every_match_arrives_once(mailed, inbox, fault, room):
    jobs = mailed.find([job() for _ in range(300)])
    inbox.room, inbox.fault = room, fault
    failed = mailed.deliver()
    assert (failed.summary, len(failed.warnings)) == (None, 1)
    assert sorted(url for url, record in mailed.records().items() if record.sent_at) == sorted(inbox.links)
    inbox.room = 10
    assert mailed.deliver().warnings == []
    assert sorted(inbox.links) == urls(jobs)


def test_a_process_killed_between_parts_leaves_the_rest_pending(mailed, inbox):
    jobs = mailed.find([job() for _ in range(300)])
    inbox.room, inbox.on_full = 1, lambda: (process.kill(), process.wait())
    process = subprocess.Popen([Path(sys.executable).with_name("jobspiders"), "digest"])
    assert (process.wait(timeout=120), len(inbox.raw)) == (-signal.SIGKILL, 1)
    inbox.room = 10
    assert mailed.deliver().warnings == []
    assert sorted(inbox.links) == urls(jobs)


def test_a_channel_that_keeps_failing_is_paused(mailed, inbox):
    mailed.find([job()])
    inbox.room = 0
    assert [len(mailed.deliver().warnings) for _ in range(5)] == [1, 1, 1, 0, 0]
    inbox.room = 1
    mailed.wait(minutes=5)
    assert mailed.deliver().summary == "Sent to email: 1 new match."


def test_two_at_once_send_one_digest(mailed, inbox):
    jobs = mailed.find([job() for _ in range(5)])
    with ThreadPoolExecutor() as pool:
        list(pool.map(mailed.deliver, [True] * 4))
    assert sorted(inbox.links) == urls(jobs)


def test_trimming_forgets_closed_postings_and_repeats_none(mailed, inbox):
    jobs = mailed.find([job(), job()])
    mailed.deliver()
    for _ in range(3):
        mailed.read(jobs[:1])
    ids = [mailed.records()[each.url].id for each in jobs]
    with mailed.home.store.write() as db:
        assert digests.trim(db, mailed.now + timedelta(days=1)) == 1
        assert [digests.sent_in(db, each) for each in ids] == [[(mailed.now, "email")], []]
    mailed.read(jobs)
    assert mailed.deliver(force=True).summary is None


def test_with_nothing_pending_nothing_heavy_is_imported(mailed, monkeypatch):
    monkeypatch.setenv("JOBSPIDERS_APPRISE_URLS", "json://127.0.0.1:1")
    script = (
        "import sys; from jobspiders import delivery, home, items; delivery.deliver(home.Home(), items.utc_now());"
        "print({'jinja2', 'apprise', 'smtplib', 'filelock', 'scrapy', 'requests'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def digest(*options):
    result = CliRunner().invoke(main, ["digest", *options], catch_exceptions=False)
    return result.exit_code, result.output.strip()


def test_the_command(radar, inbox):
    jobs = radar.find([job("Night Analyst")])
    status, output = digest()
    assert (status, "nowhere to send" in output) == (1, True)
    page = radar.home.path / "digest-preview.html"
    assert digest("--preview") == (0, str(page))
    assert apply_links(page.read_text(encoding="utf-8")) == urls(jobs)
    radar.configure(inbox.settings())
    inbox.room = 0
    status, output = digest()
    assert (status, "refused the mail (451 Try again later)" in output) == (1, True)
    inbox.room = 1
    assert [digest(), digest()] == [(0, "Sent to email: 1 new match."), (0, "Nothing new to send.")]


def test_a_match_says_what_to_check_and_the_maybes_are_counted_at_the_foot(mailed, inbox):
    match, *maybes = mailed.find([job(), job(), job()])
    mailed.set_fields(match, to_check=("level not stated", "<b>"))
    for maybe in maybes:
        mailed.set_fields(maybe, verdict="pending")
    mailed.deliver()
    [mail] = inbox.mails
    assert "level not stated · &lt;b&gt;" in mail.html
    assert "Also 2 maybes" in mail.html
    assert "To check: level not stated" in mail.text
    assert mail.text.strip().splitlines()[-1].startswith("Also 2 maybes")

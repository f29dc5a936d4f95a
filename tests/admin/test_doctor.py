import json
import socket
from datetime import timedelta

import pytest

from jobspiders.fetch.recording import anonymous
from jobspiders.items import utc_now
from jobspiders.store import spend
from standin import Answer, Board, Job
from tests.spiders.replay import Recording


def faults(user):
    findings = json.loads(user("doctor", "--json", status=1).stdout)
    return {each["check"]: each["message"] for each in findings if each["status"] == "fault"}


def test_what_is_not_set_up_is_no_fault(user):
    user.write("config.toml", "[remote]\nboards = ['remoteineurope']")
    output = user("doctor").output
    assert "is retired" in output
    assert "No faults" in output


@pytest.mark.parametrize(
    ("name", "text", "check", "advice"),
    [
        ("config.toml", "[crawl]\ncontakt = 'a'", "config", 'Did you mean "contact"?'),
        ("config.toml", "[remote]\nboards = ['nowhere']", "config", 'no source named "nowhere"'),
        ("config.toml", "[browser]\npath = '/nowhere'", "browser", "correct browser.path"),
        ("profile.md", "---\nprefilter:\n  countries: [Narnia]\n---", "profile", "not a country"),
        ("skills.toml", "oter = ['a']", "profile", 'Did you mean "other"?'),
        ("secrets.env", "A = b", "secrets", "line 1"),
        ("secrets.env", "ANTHROPIC_API_KEY='a key'", "key", "Copy the key again"),
        pytest.param("jobspiders.db", "no store" * 100, "store", "restore a backup", marks=pytest.mark.on_sqlite),
    ],
)
def test_a_fault_is_named_with_its_fix(user, name, text, check, advice):
    user.write(name, text).chmod(0o600)
    found = faults(user)
    assert list(found) == [check]
    assert advice in found[check]


def test_it_goes_on_after_a_fault(user, home, read):
    read("firm", None, timedelta())
    with home.store.write() as db:
        spend.record_fault(db, "outage", "No credit is left.", utc_now())
    user.write("secrets.env", "ANTHROPIC_API_KEY=hush").chmod(0o644)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        user.write("config.toml", f"[email]\nhost = '127.0.0.1'\nport = {deaf.getsockname()[1]}\nto = 'a@b.example'")
        found = faults(user)
    assert list(found) == ["secrets", "boards", "mail", "key"]
    assert "hush" not in str(found)


@pytest.mark.on_sqlite
def test_damage_inside_the_store_is_found(user):
    with (user.home / "jobspiders.db").open("r+b") as file:
        file.seek(5 * 16384)
        file.write(b"\xff" * 16384)
    assert list(faults(user)) == ["store"]


def test_live_samples_one_board_of_each_source_and_leaves_the_home_alone(user, web):
    jobs = [Job("Analyst"), Job("Engineer")]
    user.watch(
        Board("ashby", "one", jobs), Board("ashby", "two", jobs), Board("recruitee", "a", jobs, fault="cut-short")
    )
    web.boards.append(Board("greenhouse", "adyen", jobs))  # the first starter board of its source
    user.env |= web.claude_env
    findings = json.loads(user.spawn("doctor", "--live", "--json", status=1).stdout)
    status = {each["check"]: each["status"] for each in findings}
    assert [status[name] for name in ("ashby", "greenhouse", "recruitee", "lever")] == ["ok", "ok", "fault", "note"]
    assert len([hit for hit in web.hits if "ashby" in hit.host and hit.role == "list"]) == 1
    assert not web.claude.requests
    assert user.postings() == []
    assert {board["outcome"] for board in user.json("boards", "list")} == {None}


def test_a_recording_has_nothing_personal_and_can_be_replayed(user, web, tmp_path):
    nurse = Job("Nurse", html="<p>Write to <b>ada.quill@fernwick.example</b>.</p>")
    user.watch(
        Board("greenhouse", "quillmark", [nurse, Job("Porter")]),
        Board("lever", "fernwick", [nurse], fault="maintenance"),
        Board("ashby", "tarngate"),
    )
    blocked = Answer(
        403, "Blocked 198.51.100.7 (me@home.example)", headers={"Set-Cookie": "id=s3cret", "CF-Ray": "1-DFW"}
    )
    web.pages["https://api.ashbyhq.com/posting-api/job-board/tarngate"] = blocked
    user.write("config.toml", "[crawl]\ncontact = 'me@home.example'\n[remote]\nqueries = ['midwife']")
    user("boards", "add", "https://himalayas.app/jobs?q=midwife")

    assert "Zip" in user.spawn("doctor", "--live", "--record", tmp_path / "report", status=1).stdout
    saved = b"".join(path.read_bytes() for path in (tmp_path / "report").rglob("*.*") if path.is_file()).decode()
    assert "Blocked 192.0.2.1" in saved and "himalayas.app" in saved
    for personal in ("me@home", "ada.quill", "198.51.100.7", "s3cret", "DFW", "midwife", str(tmp_path)):
        assert personal not in saved

    recording = Recording(tmp_path / "report")
    assert [posting.title for posting in recording.read("greenhouse").postings] == ["Nurse", "Porter"]
    assert recording.read("lever").outcome == recording.boards["lever"].outcome == "unparseable"
    assert recording.read("ashby").status == 403
    assert "is not empty" in user("doctor", "--record", tmp_path / "report", status=1).stderr


@pytest.mark.parametrize(
    ("body", "saved"),
    [
        (rb'"\u003eada@fernwick.example\nor"', rb'"\u003esomeone@example.org\nor"'),
        (b"Your IP: 2001:db8:85a3::8a2e:370:7334.", b"Your IP: 2001:db8::1."),
        (b"2031-01-02T10:20:30Z logo@2x.png v1.2.3", b"2031-01-02T10:20:30Z logo@2x.png v1.2.3"),
    ],
)
def test_addresses_are_replaced_and_other_data_stays_readable(body, saved):
    assert anonymous(body) == saved

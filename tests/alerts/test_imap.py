import os
import ssl
from dataclasses import replace
from datetime import timedelta
from threading import Event

import msgspec
import pytest

from jobspiders.config.alerts import PASSWORD_VARIABLE, Alerts
from jobspiders.fetch.hosts import Refused
from jobspiders.fetch.imap import collect
from jobspiders.items import utc_now
from jobspiders.parsing.alerts.reader import MAX_MAIL_BYTES
from tests.alerts import dovecot, mails
from tests.alerts.mails import STEPSTONE, linkedin, mail

pytestmark = pytest.mark.skipif(not dovecot.PROGRAM and not os.environ.get("CI"), reason="needs dovecot-imapd")
FOLDER = "Jobs.Büro & Co"


@pytest.fixture(scope="module")
def server():
    with dovecot.running() as server:
        yield server


class Box:
    def __init__(self, client, config):
        self.client, self.config, self.cursor = client, config, None

    def receive(self, *raws, days_ago=0):
        for raw in raws:
            self.client.append(FOLDER, raw, msg_time=utc_now() - timedelta(days=days_ago))

    def read(self, stop=None, **changes):
        self.last = collect(replace(self.config, **changes), self.cursor, stop or Event())
        self.cursor = msgspec.json.encode(self.last.cursor).decode()
        return [posting.title for posting in self.last.batch.postings.values()]


@pytest.fixture
def box(server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server.authority))
    monkeypatch.setenv(PASSWORD_VARIABLE, dovecot.PASSWORD)
    with server.client() as client:
        client.create_folder(FOLDER)
        yield Box(client, Alerts("127.0.0.1", server.ports["tls"], username="alex", folder="jobs/büro & co"))
        client.delete_folder(FOLDER)


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_reads_what_is_new_and_changes_nothing(box, server, security):
    box.config = replace(box.config, security=security, port=server.ports[security])
    box.receive(linkedin(1), mail("friend@example.org", "Lunch?"))
    assert box.read() == ["Analyst 1"]
    box.receive(linkedin(2))
    assert (box.read(), box.read()) == (["Analyst 2"], [])
    assert box.client.folder_status(FOLDER, ["UNSEEN", "RECENT"]) == {b"UNSEEN": 3, b"RECENT": 3}


def test_old_mail_is_left_out_of_every_read(box):
    box.receive(linkedin(1), days_ago=40)
    assert (box.read(), box.read()) == ([], [])


def test_a_read_that_is_stopped_goes_on_from_there(box):
    box.receive(linkedin(1), linkedin(2))
    stop = Event()
    stop.set()
    assert (box.read(stop), box.last.is_complete) == (["Analyst 1"], False)
    assert (box.read(), box.last.is_complete) == (["Analyst 2"], True)


def test_a_folder_that_was_made_anew_is_read_from_its_start(box):
    box.receive(linkedin(1), linkedin(2))
    box.read()
    box.client.delete_folder(FOLDER)
    box.client.create_folder(FOLDER)
    box.receive(linkedin(3))
    assert box.read() == ["Analyst 3"]


def test_an_unread_alert_is_reported_until_it_leaves_the_folder(box):
    box.receive(mail(STEPSTONE, "A new look"), linkedin(1) + b"x\n" * MAX_MAIL_BYTES, linkedin(2))
    assert (box.read(), box.read(), len(box.last.batch.problems)) == (["Analyst 2"], [], 2)
    box.client.select_folder(FOLDER)
    box.client.delete_messages([1])
    box.client.close_folder()
    box.read()
    assert box.last.batch.problems == ["LinkedIn's alert of 2027-01-02 08:00 UTC: it is larger than the limit of 2 MB"]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_an_unknown_authority_is_refused(box, server, monkeypatch, security):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(ssl.SSLCertVerificationError):
        box.read(security=security, port=server.ports[security])


def test_mistakes_are_named(box, server, monkeypatch):
    with pytest.raises(Refused, match="has no folder"):
        box.read(folder="Jobs.Buro")
    with pytest.raises(Refused, match=r"check alerts\.port and alerts\.security"):
        box.read(port=server.ports["starttls"])
    for password, words in (("wrong", "refused the login"), ("", f"set {PASSWORD_VARIABLE}")):
        monkeypatch.setenv(PASSWORD_VARIABLE, password)
        with pytest.raises(Refused, match=words):
            box.read()


def test_a_run_reads_the_mailbox_and_requests_nothing_else(box, server, user):
    del user.env["JOBSPIDERS_ALLOW_PRIVATE"]
    user.env["SSL_CERT_FILE"] = str(server.authority)
    keys = f'host = "127.0.0.1"\nport = {box.config.port}\nusername = "alex"\nfolder = "{FOLDER}"'
    user.write("config.toml", f"[alerts]\n{keys}\n")
    box.receive(linkedin(1), mails.stepstone_single("Disponent"), mail(STEPSTONE, "A new look"))

    log = user.spawn("crawl", "alerts", "-L", "DEBUG", program="scrapy").stderr
    assert "partial (Stepstone's alert of 2027-01-02 08:00 UTC: no job was found" in log
    assert not any(secret in log for secret in ("SECRET", "ss word", "AUTHENTICATE"))
    assert user.web.hits == []

    box.client.select_folder(FOLDER)
    box.client.delete_messages([3])
    box.client.close_folder()
    user.run("alerts")
    assert [(board["outcome"], board["reason"]) for board in user.json("boards", "list")] == [("ok", None)]
    assert set(user.by_title()) == {"Analyst 1", "Disponent"}

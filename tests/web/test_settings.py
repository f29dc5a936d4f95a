"""The settings page, and the owner's site beyond loopback."""

import os

import pytest
from fastapi.testclient import TestClient

from jobspiders.admin import settings
from jobspiders.config import environment
from jobspiders.delivery import deliver
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.web.login import site_token
from standin import claude
from tests.delivery.servers import Hook, Inbox
from tests.web.sites import job, texts


@pytest.fixture(autouse=True)
def _restore_environment(monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "JOBSPIDERS_SMTP_PASSWORD", "JOBSPIDERS_APPRISE_URLS"):
        monkeypatch.setenv(name, "")


def secrets(sites):
    return environment.read(sites.home.secrets_path)


def test_mail_is_saved_and_tested_and_its_digest_links_to_the_site(sites):
    sites.configure("# Mine.\n[Site]\nname = 'Jobs'  # short\n")
    [posting], client = sites.list(job("Data Engineer")), sites.owner()
    with Inbox() as inbox:
        form = {"to": "me@example.org", "host": "127.0.0.1", "port": inbox.port, "security": "none"}
        assert "a test mail is on its way" in texts(client.post("/settings/mail", data=form), "#mail .notice")[0]
        client.post("/settings/phone", data={"owner_url": "192.168.1.20:8000"})
        deliver(Home(sites.home.path, store=sites.home.store), utc_now(), force=True)
    test, digest = inbox.mails
    assert test.message["Subject"] == "Test from jobspiders"
    link = f"http://192.168.1.20:8000/job/{posting}"
    assert link in digest.text and f'href="{link}"' in digest.html
    assert site_token(sites.home) not in digest.text + digest.html
    assert "# Mine.\n[Site]\nname = 'Jobs'  # short\n" in sites.home.config_path.read_text()
    before = sites.record(posting)
    assert client.get(f"/job/{posting}").status_code == 200 and sites.record(posting) == before


def test_a_password_is_kept_but_never_shown_or_sent_to_another_server(sites):
    client, password = sites.owner(), "it's hush #1"
    with Inbox() as inbox:  # it offers no login, so the test fails
        form = {"to": "me@example.org", "host": "127.0.0.1", "port": inbox.port, "security": "none"}
        page = client.post("/settings/mail", data=form | {"password": password})
    assert texts(page, "#mail .notice")[0].startswith("Saved, but the test failed")
    assert secrets(sites) == {"JOBSPIDERS_SMTP_PASSWORD": password}
    assert sites.home.secrets_path.stat().st_mode & 0o777 == 0o600
    assert "hush" not in page.text + client.get("/settings").text + sites.home.config_path.read_text()
    assert "Type the password again" in client.post("/settings/mail", data=form | {"host": "localhost"}).text
    assert client.post("/settings/mail", data=form | {"password": "a'\nB='b"}).status_code == 400
    client.post("/settings/mail", data={"remove": "1"})
    assert (secrets(sites), Home(sites.home.path).config.email.host) == ({}, None)


def test_the_mail_server_follows_the_address(sites):
    for to, shown, host in [
        ("me@gmail.com", "", "smtp.gmail.com"),
        ("me@icloud.com", "smtp.gmail.com", "smtp.mail.me.com"),
    ]:
        settings.save_mail(sites.home, {"to": to, "host": shown}, "")
        assert Home(sites.home.path).config.email.host == host


def test_a_chat_channel_is_added_tested_and_removed(sites):
    client = sites.owner()
    assert client.post("/settings/chat", data={"url": "my slack"}).status_code == 400
    with Hook() as hook:
        page = client.post("/settings/chat", data={"url": f"json://{hook.address}/hush"})
    assert [post["title"] for post in hook.posts] == ["Test from jobspiders"]
    assert "hush" not in page.text and "hush" in secrets(sites)["JOBSPIDERS_APPRISE_URLS"]
    client.post("/settings/chat", data={"remove": texts(page, "#chat b")[0]})
    assert secrets(sites) == {}


def test_a_key_is_kept_only_if_claude_accepts_it(sites, web, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", web.claude_env["ANTHROPIC_BASE_URL"])
    client = sites.owner()
    web.claude.reply = lambda _: "Yes"
    page = client.post("/settings/claude", data={"key": " sk-hush ", "daily_cap": "$0.50"})
    assert texts(page, "#claude .notice") == ["Saved, and Claude answers."] and "hush" not in page.text
    assert Home(sites.home.path).config.claude.daily_cap == 0.5
    web.claude.reply = lambda _: claude.error(401, "authentication_error", "invalid x-api-key")
    assert "does not accept that key" in client.post("/settings/claude", data={"key": "sk-wrong"}).text
    assert secrets(sites)["ANTHROPIC_API_KEY"] == os.environ["ANTHROPIC_API_KEY"] == "sk-hush"


@pytest.mark.parametrize(
    ("address", "peer", "status"),
    [
        ("https://jobs.home.example", "127.0.0.1", 200),
        ("http://192.168.1.20:8000", "192.168.1.33", 200),
        ("http://100.101.1.2:8000", "100.101.1.3", 200),
        ("http://other.example", "192.168.1.33", 403),
        ("https://jobs.home.example", "93.184.216.34", 403),
    ],
)
def test_beyond_loopback_the_site_needs_its_name_a_private_network_and_the_link(sites, address, peer, status):
    """The client calls the application in this process, so these addresses are only labels."""
    sites.configure('[site]\nowner_url = "https://jobs.home.example"\n')
    client = TestClient(sites.app(public=False), base_url=address, client=(peer, 4711))
    assert client.get("/settings").status_code == 403
    assert client.get("/settings", params={"token": site_token(sites.home)}).status_code == status


@pytest.mark.parametrize("url", ["http://93.184.216.34", "https://a.example/jobs", "http://192.168.1.2:99999"])
def test_an_unsafe_or_malformed_address_is_refused(sites, url):
    assert sites.owner().post("/settings/phone", data={"owner_url": url}).status_code == 400

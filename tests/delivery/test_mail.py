import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from jobspiders.config import load_config
from jobspiders.delivery import check_mail
from jobspiders.errors import InputError
from tests.delivery.radar import job
from tests.delivery.servers import Inbox
from tests.support import free_port

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
PASSWORD = "open sesame 42"


@pytest.fixture
def secure(tmp_path, monkeypatch):
    """Makes an inbox that wants TLS and a login. The user has its password, and trusts its usual authority."""
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("JOBSPIDERS_SMTP_PASSWORD", PASSWORD)

    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"me@example.org", PASSWORD.encode()), handled=False)

    def make(security, authority=trusted, name="127.0.0.1"):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(context)
        tls = {"ssl_context": context, "auth_require_tls": False} if security == "tls" else {"tls_context": context}
        return Inbox(authenticator=authenticator, auth_required=True, **tls)

    return make


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_goes_over_verified_tls(radar, secure, security):
    radar.find([job()])
    with secure(security) as inbox:
        radar.configure(inbox.settings(security))
        assert (check_mail(radar.home), inbox.raw) == (None, [])
        assert radar.deliver().warnings == []
    assert inbox.subjects == ["1 new match"]


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize("certificate", [{"authority": trustme.CA()}, {"name": "other.example"}])
def test_an_untrusted_certificate_is_refused(radar, secure, security, certificate):
    radar.find([job()])
    with secure(security, **certificate) as inbox:
        radar.configure(inbox.settings(security))
        assert "certificate that is not trusted" in radar.deliver().warnings[0]
    assert inbox.raw == []


def test_a_server_without_starttls_gets_nothing(radar, inbox):
    radar.find([job()])
    radar.configure(inbox.settings("starttls"))
    assert "STARTTLS extension not supported" in radar.deliver().warnings[0]
    assert inbox.raw == []


@pytest.mark.parametrize("password", ["hunter-two", "", "pässword"])
def test_a_bad_login_names_the_variable_and_not_the_password(radar, secure, monkeypatch, password):
    monkeypatch.setenv("JOBSPIDERS_SMTP_PASSWORD", password)
    with secure("starttls") as inbox:
        radar.configure(inbox.settings("starttls"))
        problem = check_mail(radar.home)
    assert "JOBSPIDERS_SMTP_PASSWORD" in problem
    assert not password or password not in problem


def test_a_password_never_leaves_the_machine_in_the_clear(radar, monkeypatch):
    monkeypatch.setenv("JOBSPIDERS_SMTP_PASSWORD", PASSWORD)
    monkeypatch.setattr("smtplib.SMTP", lambda *_, **__: pytest.fail("it connected"))
    radar.configure('[email]\nhost = "smtp.example"\nsecurity = "none"\nto = "me@example.org"')
    assert "never sent unencrypted" in check_mail(radar.home)


def test_a_server_that_is_down(radar):
    radar.configure(f'[email]\nhost = "127.0.0.1"\nport = {free_port()}\nto = "me@example.org"')
    assert "Check host, port and security" in check_mail(radar.home)


@pytest.mark.parametrize(
    ("to", "mails", "warning"),
    [
        ("nobody@example.org", 0, "refused every recipient (550 No such user)"),
        ("Zoë <me@example.org>; nobody@example.org", 1, "but not for nobody@example.org"),
    ],
)
def test_a_refused_recipient_is_reported(radar, inbox, to, mails, warning):
    radar.find([job()])
    radar.configure(inbox.settings(to=to))
    assert warning in radar.deliver().warnings[0]
    assert len(inbox.raw) == mails


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('host = "smtp.example"', "email.to: is missing"),
        ('to = "me@example.org"', "email.host: is missing"),
        ('host = "smtp.example:587"', "email.host: must be the server's name alone"),
        ('host = "smtp..example"', "email.host: must be the server's name alone"),
        ("port = 70000", "email.port: must be from 1 to 65535"),
        ('to = "me"', "email.to: 'me' is not a mail address"),
        ('sender = "me@example.org\\nBcc: x@example.org"', "is not a mail address"),
    ],
)
def test_bad_settings_name_their_key(tmp_path, keys, problem):
    (tmp_path / "config.toml").write_text(f"[email]\n{keys}")
    with pytest.raises(InputError, match=problem):
        load_config(tmp_path / "config.toml")

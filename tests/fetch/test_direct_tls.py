"""HTTPS as users have it: with the bundled roots and no proxy. The stand-in web is a proxy, and cannot show it."""

import os
import ssl
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest
import trustme
from OpenSSL import SSL
from scrapy.core.downloader.contextfactory import _load_context_factory_from_settings
from scrapy.utils.test import get_crawler

from jobspiders.fetch.failures import is_tls_error
from jobspiders.fetch.handler import SharedTlsContext


class Site(BaseHTTPRequestHandler):
    """Has no robots.txt, and redirects every page to its own address, which its certificate does not name."""

    def do_GET(self):
        self.server.asked.append(f"{self.headers['Host'].partition(':')[0]}{self.path}")
        self.send_response(404 if self.path == "/robots.txt" else 302)
        self.send_header("Location", f"https://127.0.0.1:{self.server.server_port}/other")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.socket, server.asked = context.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_host_is_reached_directly_but_only_under_the_name_in_its_certificate(site, tmp_path):
    environment = {name: os.environ[name] for name in ("PATH", "HOME")}
    environment |= {"JOBSPIDERS_HOME": str(tmp_path / "home"), "JOBSPIDERS_ALLOW_PRIVATE": "1"}
    roots = str(tmp_path / "roots.pem")
    program = f"import certifi; certifi.where = lambda: {roots!r}; from scrapy.cmdline import execute; execute()"
    command = [sys.executable, "-c", program, "fetch", f"https://localhost:{site.server_port}/jobs"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert site.asked == ["localhost/robots.txt", "localhost/jobs"], done.stderr
    assert "downloader/exception_count" in done.stderr


def is_accepted(policy, host, certificate):
    """Shake hands in memory with a server that has this certificate."""
    context, incoming, outgoing = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.MemoryBIO(), ssl.MemoryBIO()
    certificate.configure_cert(context)
    server = context.wrap_bio(incoming, outgoing, server_side=True)
    client = policy.creatorForNetloc(host.encode(), 443).clientConnectionForTLS(Mock(spec=["factory"]))
    client.set_connect_state()
    with suppress(SSL.WantReadError):
        client.do_handshake()
    incoming.write(client.bio_read(2**16))
    with suppress(ssl.SSLWantReadError):
        server.do_handshake()
    client.bio_write(outgoing.read())
    try:
        client.do_handshake()
    except SSL.Error as error:
        assert is_tls_error(error)
        return False
    return True


def test_a_certificate_is_accepted_only_if_it_is_trusted_and_names_the_host(tmp_path, monkeypatch):
    authority, host = trustme.CA(), "jobs.quillmark.example"
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    policy = SharedTlsContext(_load_context_factory_from_settings(get_crawler()))
    # The last two have no name that can be compared with a host's.
    names = [host, "*.quillmark.example", "larkspur.example", "192.0.2.1", "sam@quillmark.example", "*.example"]
    assert [name for name in names if is_accepted(policy, host, authority.issue_cert(name))] == names[:2]
    assert [name for name in names if is_accepted(policy, "192.0.2.1", authority.issue_cert(name))] == ["192.0.2.1"]
    assert is_accepted(policy, host, authority.create_child_ca().issue_cert(host))
    assert not is_accepted(policy, host, trustme.CA().issue_cert(host))

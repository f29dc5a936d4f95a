"""HTTPS as users have it: with the bundled roots and no proxy. The stand-in web is a proxy, and cannot show it."""

import os
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme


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

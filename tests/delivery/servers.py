"""A real SMTP server and a webhook, on loopback."""

import base64
import email
import email.policy
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from tests.support import free_port


class Inbox:
    """Takes `room` more messages, and then fails as `fault` says."""

    def __init__(self, **options):
        self.raw, self.room, self.fault, self.port = [], float("inf"), "refuse", free_port()
        self.on_full = lambda: None
        # aiosmtpd reads every attribute of its handler for each connection, and ours parse all the mail.
        handler = SimpleNamespace(handle_RCPT=self._recipient, handle_DATA=self._data)
        self._server = Controller(handler, hostname="127.0.0.1", port=self.port, ready_timeout=90, **options)

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def _recipient(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def _data(self, server, session, envelope):
        if self.room <= 0:
            self.on_full()
            if self.fault == "hang up":
                server.transport.abort()
            return "451 Try again later"
        self.room -= 1
        self.raw.append(envelope.content)
        return "250 OK"

    def settings(self, security="none", to="me@example.org"):
        return f'[email]\nhost = "127.0.0.1"\nport = {self.port}\nsecurity = "{security}"\nto = "{to}"\n'

    @property
    def mails(self):
        return [Mail(raw) for raw in self.raw]

    @property
    def subjects(self):
        return [mail.message["Subject"] for mail in self.mails]

    @property
    def links(self):
        return [link for mail in self.mails for link in mail.links]


class Mail:
    def __init__(self, raw):
        self.message = email.message_from_bytes(raw, policy=email.policy.default)
        self.text, self.html = (self.message.get_body([kind]).get_content() for kind in ("plain", "html"))
        self.text = self.text.replace("\r\n", "\n")
        self.page = "".join(page.get_content() for page in self.message.iter_attachments())

    @property
    def links(self):
        """Once for each row. The attached page repeats the best of the backlog, and those count once."""
        shown, attached = apply_links(self.html), apply_links(self.page)
        return [link for link in shown if link not in attached] + attached


def apply_links(markup):
    return re.findall(r'class="go" href="([^"]+)"', markup)


class Hook(ThreadingHTTPServer):
    """Keeps the JSON that it is sent, for as long as it has `room`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Receiver)
        self.posts, self.room, self.address = [], float("inf"), f"127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def links(self):
        return [link for post in self.posts for link in re.findall(r"https://\S+", post["message"])]

    @property
    def pages(self):
        files = (file for post in self.posts for file in post.get("attachments", ()))
        return [base64.b64decode(file["base64"]).decode() for file in files]


class _Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = 503 if self.server.room <= 0 else 200 if body.startswith(b"{") else 400
        if status == 200:
            self.server.room -= 1
            self.server.posts.append(json.loads(body))
        self.send_response(status)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"ok")  # as Slack does

    def log_message(self, *_):
        pass

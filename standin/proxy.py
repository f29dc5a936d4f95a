"""An HTTP proxy that responds for every host itself, and never connects onward."""

import socket
import ssl
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import trustme

from standin.exchange import Answer, Ask


class Proxy(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, respond: Callable[[Ask], Answer]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.authority = trustme.CA()
        self.connections: set[socket.socket] = set()
        self._contexts: dict[str, ssl.SSLContext] = {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def tls_for(self, host: str) -> ssl.SSLContext:
        if host not in self._contexts:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            # A certificate cannot name a host with an underscore; real ones have a wildcard.
            name = f"*.{host.partition('.')[2]}" if "_" in host else host
            self.authority.issue_cert(name).configure_cert(context)
            self._contexts[host] = context
        return self._contexts[host]

    def stop(self) -> None:
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client may hang up, be killed or distrust the certificate.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Proxy
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    tunnel = ""  # The origin that CONNECT named.

    def setup(self) -> None:
        super().setup()
        self.server.connections.add(self.connection)

    def finish(self) -> None:
        self.server.connections.discard(self.connection)
        super().finish()
        self.connection.close()

    def do_CONNECT(self) -> None:
        self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        self.server.connections.discard(self.connection)
        self.rfile.close()
        context = self.server.tls_for(self.path.rpartition(":")[0].strip("[]"))
        self.request = context.wrap_socket(self.connection, server_side=True)
        self.setup()
        self.tunnel = f"https://{self.path.removesuffix(':443')}"
        self.close_connection = False

    def do_GET(self) -> None:
        url = (self.tunnel or self.server.url) + self.path if self.path.startswith("/") else self.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        response = self.server.respond(Ask(self.command, url, self.headers, body))
        content = response.content
        self.send_response(response.status)
        described = {"Content-Type": response.content_type, "Content-Length": str(len(content))}
        for name, value in (response.headers if response.status == 304 else described | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        if response.dropped:
            content, self.close_connection = content[: len(content) // 2], True
        piece = response.piece or len(content) or 1
        for start in range(0, 0 if self.command == "HEAD" else len(content), piece):
            time.sleep(start and response.pause)
            self.wfile.write(content[start : start + piece])

    do_HEAD = do_POST = do_PUT = do_DELETE = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are kept in `Web.hits` instead."""

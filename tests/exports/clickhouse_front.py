"""ClickHouse's own engine, chdb, behind as much of its HTTP interface as the client uses."""

import base64
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

PASSWORD = "p@ss/w0rd"


class Front(HTTPServer):
    def __init__(self, folder):
        from chdb.session import Session

        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.engine, self.refused = folder, Session(str(folder / "data")), None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
        self.engine.close()

    def answer(self, query, body, database):
        self.engine.query(f"USE {database}")
        sent = f"{query}\n".encode() + body if query else body
        if self.refused and re.match(self.refused, sent):
            raise RuntimeError("Code: 243. DB::Exception: Cannot reserve 1.00 MiB,\nnot enough space.")
        if insert := re.match(rb"(INSERT INTO .*?) FORMAT Native\n(.*)", sent, re.S):
            (self.folder / "rows").write_bytes(insert[2])
            sent = insert[1] + f" FROM INFILE '{self.folder / 'rows'}' FORMAT Native".encode()
        statement, _, form = sent.decode().partition("\n FORMAT ")
        return self.engine.query(statement, form.strip() or "TabSeparated").bytes()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked, body = dict(parse_qsl(urlsplit(self.path).query)), self.body()
        try:
            if self.headers["Authorization"] != "Basic " + base64.b64encode(f"ana:{PASSWORD}".encode()).decode():
                raise RuntimeError("Code: 516. DB::Exception: Authentication failed: password is incorrect.")
            status, answer = 200, self.server.answer(asked.get("query"), body, asked.get("database", "default"))
        except RuntimeError as error:
            status, answer = 500, str(error).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(answer))
        self.end_headers()
        self.wfile.write(answer)

    def body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        parts = []
        while size := int(self.rfile.readline(), 16):
            parts.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        if self.headers["Content-Encoding"] == "lz4":
            import lz4.frame

            return b"".join(map(lz4.frame.decompress, parts))
        return b"".join(parts)

    def log_message(self, *_):
        pass

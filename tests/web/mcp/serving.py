"""A public site on a loopback port, and a store with things that it must not show."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from jobspiders.items import Kind
from tests.support import wait_for
from tests.web.sites import job


@contextmanager
def serving(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            wait_for(lambda: server.started or not thread.is_alive())
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def fill(sites):
    """The ids of a public posting with private fields, and of three that visitors may not see. Each says SECRET."""
    listed = [job("Data Engineer"), job("Nurse", text="<p>Ward work.</p>")]
    public, _, applied = sites.list(*listed, job("Data Engineer SECRET applied"))
    with sites.changing(applied, "decision") as record:
        record.decision = "applied"
    for _ in range(3):
        sites.list(*listed)
    [mailed] = sites.list(job("Data Engineer SECRET mailed"), source="mail", kind=Kind.MAIL)
    [barred] = sites.list(job("Data Engineer SECRET barred"), source="remotive", kind=Kind.WINDOW)
    with sites.changing(public, "note", "reasoning", "decision") as record:
        record.note, record.reasoning, record.decision = "SECRET note", "SECRET reasoning", "starred"
    return public, [applied, mailed, barred]

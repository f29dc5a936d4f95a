"""The owner's site on a loopback port, a logged-in browser, and the checks that every page must pass."""

import socket
from threading import Thread

import uvicorn
from axe_playwright_python.base import AXE_SCRIPT

from jobspiders.web.login import site_token
from tests.support import wait_for

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1360, "height": 860}


class Visit:
    def __init__(self, browser, make_app):
        self.browser, self.make_app, self.port = browser, make_app, 0
        self.problems = []  # errors of scripts, and breaches of the Content-Security-Policy

    def __enter__(self):
        self.start()
        self.context = self.browser.new_context(base_url=f"http://127.0.0.1:{self.port}", viewport=DESKTOP)
        self.context.request.get(f"/?token={site_token(self.app.state.site.home)}", max_redirects=0)
        return self

    def __exit__(self, *_):
        self.context.close()
        self.stop()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port, self.app = listener.getsockname()[1], self.make_app()
        self.server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, ws="none"))
        self.thread = Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        wait_for(lambda: self.server.started)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()

    def restart(self):
        self.stop()
        self.start()

    def tab(self, path):
        page = self.context.new_page()
        page.on("pageerror", self.problems.append)
        page.on("console", self._note_problem)
        page.goto(path)
        return page

    def _note_problem(self, message):
        if not message.text.startswith("Failed to load resource"):  # a form that is refused, or a stopped server
            self.problems.append(message.text)


def accessibility_faults(page):
    """Return what axe finds on a wide, light screen and on a dark phone, and whether the page is too wide."""
    faults = []
    page.evaluate(AXE_SCRIPT)
    for size, scheme in ((PHONE, "dark"), (DESKTOP, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        results = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        faults += [
            f"{scheme}: {rule['id']}: {node['html']}" for rule in results["violations"] for node in rule["nodes"]
        ]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            faults.append(f"wider than {size['width']} px")
    return faults

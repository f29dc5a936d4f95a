"""Pages in a real Chromium, against the stand-in web and a loopback port of the test's own."""

import os
import socket
import subprocess

import pytest

from jobspiders.config.browser import Browser
from jobspiders.fetch import browser
from jobspiders.fetch.browser import find_browser, what_is_missing
from standin.exchange import Answer
from tests.spiders.samples import lever

needs_browser = pytest.mark.skipif(
    bool(what_is_missing(Browser())) and not os.environ.get("CI"), reason="Chromium or the extra is not installed"
)
LIST = "https://nodesk.co/remote-jobs/"
SHELL = '<!DOCTYPE html><meta charset="latin1"><ol></ol><img src="/logo.png"><script src="/old.js"></script>'
APP = """
fetch("https://search.nodesk.co/jobs", {method: "POST", body: "all", headers: {"X-Key": "public"}})
  .then(answer => answer.json())
  .then(titles => document.querySelector("ol").innerHTML = titles.map((title, n) =>
    `<li class="ais-Hits-item"><h2><a href="/remote-jobs/job-${n}/">${title}</a></h2><h3>Quillmark</h3></li>`).join(""))
"""
PROBES = """<script>
const at = "127.0.0.1:PORT";
fetch(`http://${at}/fetch`); fetch("/bounce"); fetch("http://localhost:PORT/name");
new WebSocket(`ws://${at}/socket`); navigator.sendBeacon(`http://${at}/beacon`); window.open(`http://${at}/popup`);
new Worker(URL.createObjectURL(new Blob([`fetch("http://${at}/worker"); new WebSocket("ws://${at}/worker")`])));
</script><iframe src="http://127.0.0.1:PORT/frame"></iframe><link rel="preconnect" href="http://127.0.0.1:PORT">"""


@pytest.fixture
def site(user, web):
    user.write("config.toml", "[enrichment]\nhtml_pages = 0\n")
    web.pages |= {
        LIST: Answer(body=SHELL, etag=True),
        "https://nodesk.co/old.js": Answer.redirect("https://cdn.nodesk.co/app.js"),
        "https://cdn.nodesk.co/app.js": Answer(body=APP, content_type="text/javascript"),
        "https://search.nodesk.co/jobs": Answer.json(["Café Manager"]),
    }
    return web


@pytest.fixture
def private():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture
def cdp_url(tmp_path):
    profile = tmp_path / "chromium"
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    switches = ["--headless", "--no-sandbox", "--remote-debugging-port=0", loopback_only]
    command = [find_browser(Browser()), *switches, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(line.split()[-1] for line in process.stderr if line.startswith("DevTools listening"))
            assert process.poll() is None, "a browser that we only attached to was closed"
        finally:
            process.terminate()


def was_reached(server):
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def probe(site, private):
    port = str(private.getsockname()[1])
    site.pages[LIST] = Answer(body=SHELL + PROBES.replace("PORT", port))
    site.pages["https://nodesk.co/bounce"] = Answer.redirect(f"http://127.0.0.1:{port}/redirect")


def test_finds_a_browser_on_the_path_or_by_the_setting(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(browser, "PROGRAMS", browser.PROGRAMS[:2])
    assert find_browser(Browser()) is None
    assert "apt install chromium" in what_is_missing(Browser())
    program = tmp_path / "chromium-browser"
    program.touch(0o700)
    assert find_browser(Browser()) == find_browser(Browser(path=str(program))) == str(program)
    assert find_browser(Browser(path=str(tmp_path / "mistyped"))) is None


def test_names_the_extra_where_it_is_not_installed(monkeypatch):
    monkeypatch.setattr(browser, "find_spec", lambda name: None)
    assert "pip install 'playwright>=1.40' 'scrapy-playwright" in what_is_missing(Browser())


def test_without_a_browser_its_boards_say_so_and_the_others_land(user, web):
    user.write("config.toml", '[browser]\npath = "/no/such/chromium"\n')
    web.pages["https://api.lever.co/v0/postings/quillmark"] = Answer.json(lever.ROWS)
    user("boards", "add", lever.SAMPLE.board)
    boards = {board["source"]: board for board in user.run("--browser")["boards"]}
    assert (boards["lever"]["outcome"], boards["nodesk"]["outcome"]) == ("ok", "not_run")
    assert "/no/such/chromium is no program" in boards["nodesk"]["reason"]


@needs_browser
def test_a_page_is_rendered_through_the_fetch_layer_and_reaches_nothing_private(user, site, private):
    del user.env["JOBSPIDERS_ALLOW_PRIVATE"]
    probe(site, private)
    user.run("nodesk")
    assert list(user.by_title()) == ["Café Manager"]
    assert not was_reached(private)
    hits = {hit.path: hit for hit in site.hits if hit.role != "robots"}
    assert set(hits) == {"/remote-jobs/", "/old.js", "/app.js", "/jobs", "/bounce"}
    assert (hits["/jobs"].method, hits["/jobs"].body, hits["/jobs"].headers["X-Key"]) == ("POST", b"all", "public")
    assert all(hit.headers["User-Agent"].startswith("jobspiders/") for hit in site.hits)


@needs_browser
def test_an_attached_browser_is_guarded_too(user, site, private, cdp_url):
    del user.env["JOBSPIDERS_ALLOW_PRIVATE"]
    user.write("config.toml", f'[enrichment]\nhtml_pages = 0\n[browser]\ncdp_url = "{cdp_url}"\n')
    probe(site, private)
    user.run("nodesk")
    assert list(user.by_title()) == ["Café Manager"]
    assert not was_reached(private)


@needs_browser
def test_a_lifted_guard_lets_a_page_reach_its_own_network_and_new_jobs_beat_an_old_etag(user, site):
    local = f"{site.env['http_proxy']}/jobs"
    script = APP.replace("https://search.nodesk.co/jobs", local)
    site.pages[LIST] = Answer(body=f"<ol></ol><script>{script}</script>", etag=True)
    for titles in (["Dispatcher"], ["Dispatcher", "Planner"]):
        site.pages[local] = Answer.json(titles)
        user.run("nodesk")
        assert sorted(user.by_title()) == titles


@needs_browser
def test_follows_a_script_to_another_page_and_says_what_robots_barred(user, site):
    site.pages[LIST] = Answer(body='<script>location = "/moved"</script>')
    site.pages["https://nodesk.co/moved"] = Answer.redirect("https://www.nodesk.co/new/")
    site.pages["https://www.nodesk.co/new/"] = Answer(body=f"<ol></ol><script>{APP}</script>")
    site.robots["search.nodesk.co"] = "User-agent: *\nDisallow: /"
    (board,) = user.run("nodesk", status=1)["boards"]
    assert board["outcome"] == "not_run"
    assert "robots.txt of search.nodesk.co bars /jobs" in board["reason"]
    assert "/jobs" not in [hit.path for hit in site.hits]


@needs_browser
def test_a_script_cannot_send_the_page_itself_to_a_private_address(user, site, private):
    del user.env["JOBSPIDERS_ALLOW_PRIVATE"]
    site.pages[LIST] = Answer(body=f'<script>location = "http://127.0.0.1:{private.getsockname()[1]}/"</script>')
    (board,) = user.run("nodesk", status=1)["boards"]
    assert "127.0.0.1 is a private address" in board["reason"]
    assert not was_reached(private)

import gzip
import hashlib
import json
import shutil
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from standin.exchange import Answer
from tests.exports.indexes import take_snapshot
from tests.exports.jobs import APRIL, CLERK, COOK, ENGINEER, QUILLMARK, job, read

BASE = "https://index.example/jobs"
KEPT = (
    *("id", "source", "url", "apply_url", "title", "company", "location", "countries", "places", "remote", "pay"),
    *("sponsorship", "clearance", "years_of_experience", "skills_extended", "link_class", "posted_at", "first_seen_at"),
)
ROW = b'{"id":"aaaaaaaaaaaa","source":"lever","url":"","title":"Cook"'


def kept(user):
    return {
        row["title"]: {name: row[name] for name in KEPT} for row in user.postings() if row["source"] == "greenhouse"
    }


def serve(web, folder):
    for name in (path.name for path in folder.iterdir()):
        web.pages[f"{BASE}/{name}"] = lambda _ask, name=name: Answer(body=(folder / name).read_bytes())


def rewrite(folder, name, data, **changes):
    """As a publisher would whose manifest vouches for a bad file."""
    manifest = json.loads((folder / "MANIFEST").read_bytes()) | changes
    (folder / name).write_bytes(data)
    manifest["files"][name] = {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    (folder / "MANIFEST").write_text(json.dumps(manifest))


def refusal(user, place):
    (line,) = user("import", place, status=1).output.splitlines()
    assert user.postings("--all") == []
    return line


@pytest.fixture
def snapshot(request, tmp_path, tmp_path_factory):
    """A copy of the owner's, which is published only once."""
    original = tmp_path_factory.getbasetemp() / "snapshot"
    if not original.exists():
        shutil.copytree(request.getfixturevalue("folder"), original)
    return shutil.copytree(original, tmp_path / "snapshot")


def test_a_newcomer_gets_the_facts_without_the_text(owner, newcomer, folder):
    newcomer.write("profile.md", "---\nprefilter:\n  needs_sponsorship: true\n---\n")
    assert "3 rows: 3 new, of which 2 pass" in newcomer("import", folder).stdout
    assert kept(newcomer) == kept(owner)
    assert newcomer.by_title()["Data Engineer"]["description_html"] is None
    assert [row["title"] for row in newcomer.json("search", "--skill", "python", "--remote")] == ["Data Engineer"]
    for user in (newcomer, owner):
        before = user.postings()
        assert "0 new, of which 0 pass; 0 changed" in user("import", folder / "MANIFEST").stdout
        assert user.postings() == before


def test_a_changed_lexicon_erases_nothing(owner, newcomer, folder):
    newcomer("import", folder)
    newcomer.write("skills.toml", 'other = ["Zebrafish"]\n')
    assert kept(newcomer) == kept(owner)


def test_a_later_crawl_joins_the_same_postings(owner, newcomer, folder):
    newcomer("import", folder)
    read(newcomer, QUILLMARK, ENGINEER, COOK, CLERK, at=APRIL)
    assert kept(newcomer) == kept(owner)
    assert newcomer.by_title()["Data Engineer"]["description_html"] == ENGINEER.description_html
    read(newcomer, QUILLMARK, ENGINEER, at=APRIL, times=3)
    newcomer("import", folder)
    assert list(newcomer.by_title()) == ["Data Engineer"]


def test_an_import_closes_only_postings_that_no_watched_board_lists(owner, newcomer, folder, tmp_path):
    older = shutil.copytree(folder, tmp_path / "older")
    rewrite(older, "CLOSED", b"", generated_at="2026-03-02T00:00:00Z")
    newcomer("import", older)
    read(newcomer, QUILLMARK, COOK)
    newcomer("mark", newcomer.by_title()["Data Engineer"]["id"], "applied")
    read(owner, QUILLMARK, job(5120009, "Latecomer"), at=APRIL, times=3)
    take_snapshot(owner, folder)
    assert "1 closed" in newcomer("import", folder).stdout
    newcomer("import", older)
    closed = {title: row["closed_at"] for title, row in newcomer.by_title("--all").items()}
    assert closed == {"Data Engineer": None, "=Cook": None, "Latecomer": None, "Clerk": "2026-04-01T00:00:00Z"}
    read(owner, QUILLMARK, job(5120003, "Senior Clerk"), at=APRIL)
    take_snapshot(owner, folder)
    newcomer("import", folder)
    assert newcomer.by_title()["Senior Clerk"]["first_seen_at"] == "2026-03-01T00:00:00Z"


@pytest.mark.parametrize("name", ["jobs-7.jsonl.gz", "SEEN", "CLOSED"])
def test_a_damaged_or_missing_file_stores_nothing(newcomer, snapshot, name):
    (snapshot / name).write_bytes((snapshot / name).read_bytes().swapcase() or b"x")
    assert f"{name} does not match its checksum" in refusal(newcomer, snapshot)
    (snapshot / name).unlink()
    assert f"no file {name}" in refusal(newcomer, snapshot)


@pytest.mark.parametrize(
    ("name", "data", "changes", "words"),
    [
        ("jobs-7.jsonl.gz", b"plain", {}, "line 1: Not a gzipped file"),
        ("jobs-7.jsonl.gz", gzip.compress(ROW + b',"remote":"yes"}'), {"rows": 9}, "$.remote"),
        (
            "jobs-7.jsonl.gz",
            gzip.compress(ROW + b',"posted_at":"0001-01-01T00:00:00+05:00"}'),
            {"rows": 9},
            "not a valid time",
        ),
        ("jobs-7.jsonl.gz", gzip.compress(b" " * 300_000 + ROW + b"}"), {"rows": 9}, "longer than postings are"),
        ("SEEN", b"aaaaaaaaaaaa\tyesterday\n", {}, "SEEN, line 1"),
        ("CLOSED", b"", {"rows": 4}, "does not hold the rows"),
        ("CLOSED", b"", {"rows": 5_000_001}, "past the limit"),
        ("CLOSED", b"", {"version": 2}, "this version can read"),
        ("../outside", b"", {}, "this version can read"),
    ],
    ids=range(9),
)
def test_a_bad_snapshot_with_good_checksums_stores_nothing(newcomer, snapshot, name, data, changes, words):
    rewrite(snapshot, name, data, **changes)
    assert words in refusal(newcomer, snapshot)


def test_a_link_out_of_the_folder_is_not_followed(newcomer, snapshot, tmp_path):
    (snapshot / "SEEN").rename(tmp_path / "SEEN")
    (snapshot / "SEEN").symlink_to(tmp_path / "SEEN")
    assert "leads out of the snapshot" in refusal(newcomer, snapshot)


def test_a_url_is_read_through_the_proxy_even_while_it_is_replaced(owner, newcomer, web, folder):
    serve(web, folder)
    first = (folder / "MANIFEST").read_bytes()
    read(owner, QUILLMARK, job(5120009, "Latecomer"))
    take_snapshot(owner, folder)
    answers = iter([Answer.redirect("/jobs/old"), Answer(body=(folder / "MANIFEST").read_bytes())])
    web.pages |= {f"{BASE}/MANIFEST": lambda _ask: next(answers), f"{BASE}/old": Answer(body=first)}
    del newcomer.env["JOBSPIDERS_ALLOW_PRIVATE"]
    assert "4 new" in newcomer("import", BASE).stdout


def test_an_unknown_certificate_or_a_wrong_url_is_one_line(newcomer, web, snapshot):
    serve(web, snapshot)
    line = refusal(newcomer, "https://ana:hush@index.example/other/")
    assert "https://index.example/other/MANIFEST answered 404" in line
    newcomer.env["SSL_CERT_FILE"] = None
    assert "CERTIFICATE_VERIFY_FAILED" in refusal(newcomer, BASE)


@pytest.mark.parametrize(
    "target", ["{proxy}/jobs/SEEN", "https://other.example/jobs/SEEN", "/jobs-2/SEEN", "/jobs/%2e%2e/SEEN", "{plain}"]
)
def test_no_redirect_leads_out_of_the_snapshot(newcomer, web, snapshot, target):
    serve(web, snapshot)
    target = target.format(proxy=web.env["https_proxy"], plain="http://index.example/jobs/SEEN")
    web.pages[f"{BASE}/SEEN"] = Answer.redirect(target)
    assert "redirects out of the snapshot" in refusal(newcomer, BASE)
    assert [hit.host for hit in web.hits] == ["index.example"] * 10


def test_a_private_address_needs_permission(newcomer, snapshot, monkeypatch):
    asked, resolve = [], socket.getaddrinfo

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    monkeypatch.setattr(socket, "getaddrinfo", lambda _host, *rest, **more: resolve("127.0.0.1", *rest, **more))
    with HTTPServer(("127.0.0.1", 0), partial(Files, directory=snapshot)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        newcomer.env = {"JOBSPIDERS_HOME": str(newcomer.home)}
        for host in ("127.0.0.1", "index.example"):
            assert f"{host} is a private address" in refusal(newcomer, f"http://{host}:{server.server_port}")
        assert asked == []
        newcomer.env["JOBSPIDERS_ALLOW_PRIVATE"] = "1"
        assert "3 new" in newcomer("import", f"http://127.0.0.1:{server.server_port}").stdout
        server.shutdown()

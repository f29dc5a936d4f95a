"""What a hostile answer costs a real `run`, beside a sound board: python -m benchmarks.hostile [CASE]...

It fails if a run takes more memory than the cap.
"""

import gzip
import json
import sys
from contextlib import closing
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import brotli

from jobspiders.home import Home
from jobspiders.ingest.watchlist import careers_page
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from standin import Answer, Board, Job, Web
from tests.support import User

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MB = 2**20
CAP = 600  # MB, beside any one hostile board
PROFILE = "---\nprefilter:\n  include_titles: [cook]\n---\n"
# A child's peak memory starts at its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""
# Where a board is watched, and where it is asked for.
PLACES = {
    "json": ("https://{}.jibeapply.com", "https://{}.jibeapply.com/api/jobs"),
    "xml": ("https://{}.jobs.personio.de", "https://{}.jobs.personio.de/xml"),
    "html": ("https://{}.example/careers", "https://{}.example/careers"),
    "markdown": ("https://github.com/{}/j/blob/main/j.md", "https://raw.githubusercontent.com/{}/j/main/j.md"),
}


def packed(encoding, body):
    return Answer(200, body, "application/json", {"Content-Encoding": encoding})


@cache
def noise():
    return Random(0).randbytes(63 * MB)


def feed(inside, before=""):
    return Answer(200, f"{before}<workzag-jobs>{inside}</workzag-jobs>", "text/xml")


def page(inside):
    return Answer(200, f"<!doctype html><html><body>{inside}</body></html>")


def listing(rows, total=1, **more):
    return Answer.json({"totalCount": total, "jobs": [{"data": row} for row in rows], **more})


def described(markup, rows=1):
    row = {"title": "Cook", "description": f"<p>Make soup.</p>{markup}"}
    return listing(row | {"slug": f"7{number}"} for number in range(rows))


def positions(text, rows):
    part = f"<jobDescriptions><jobDescription><value><![CDATA[{text}]]></value></jobDescription></jobDescriptions>"
    return feed(numbered(f"<position><id>7{{}}</id><name>Cook</name>{part}</position>", rows))


def numbered(pattern, times):
    return "".join(map(pattern.format, range(times)))


def entities(declared):
    job = "<position><id>1</id><name>Cook &e9;</name></position>"
    return feed(job, f"<!DOCTYPE workzag-jobs [{declared}]>")


def endless(rows, padding=0, text=None):
    jobs = ({"slug": f"7{number}", "title": "Welder", "description": text} for number in count())
    return lambda ask: listing(islice(jobs, rows), 10**9, x="x" * padding)


def careers_site(size):
    """Lists without end, and job pages, each of `size` bytes."""

    def answer(ask):
        number = int(ask.query.get("page", 1))
        job = {"@type": "JobPosting", "title": "Cook", "description": SMILE + "soup " * (size // 5)}
        if "id" in ask.query:
            return page(f'<script type="application/ld+json">{json.dumps(job)}</script>')
        links = f'<a href="?page={number + 1}">Next</a>' * (number < 6) + numbered(
            f'<a href="?id={number}{{}}">x</a>', 2
        )
        return page(f"{links}<p>{job['description']}</p>")

    return answer


SMILE = "\N{SLIGHTLY SMILING FACE}"  # makes Python spend 4 bytes on each character of its string
OPEN_STYLES = f"<div>{numbered('<b id={}>', 900)}</div>{'<div>x</div>' * 10_000}"
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
CASES = {
    "none": ("json", lambda: described("")),
    "huge": ("json", lambda: packed("identity", b" " * 140 * MB)),
    "noise": ("json", lambda: packed("identity", noise())),
    "drip": ("json", lambda: Answer(200, " " * 1000, piece=1, pause=0.5)),
    "large-text": ("json", lambda: described("soup " * 12 * MB)),
    "wide-text": ("json", lambda: described(SMILE + "soup " * 12 * MB)),
    "wide-texts": ("json", lambda: described(SMILE + "soup " * 2000, 4600)),
    "gzip-bomb": ("json", lambda: packed("gzip", gzip.compress(bytes(8 * MB)) * 1000)),
    "brotli-bomb": ("json", lambda: packed("br", brotli.compress(bytes(1000 * MB), quality=1))),
    "zstd-bomb": ("json", lambda: packed("zstd", zstd.compress(bytes(8 * MB)) * 1000)),
    "json-deep": ("json", lambda: Answer(200, "[" * MB)),
    "json-tiny": ("json", lambda: Answer(200, '{"jobs": [' + "{}," * 10 * MB + "{}]}")),
    "json-rows": ("json", lambda: listing([0] * 500_000)),
    "json-keys": ("json", lambda: Answer(200, "{" + numbered('"k{0}":"v{0}",', 1_300_000) + '"k":0}')),
    "json-twins": (
        "json",
        lambda: listing({"slug": 7, "title": "Cook", "full_location": f"{n}"} for n in range(50_000)),
    ),
    "xml-deep": ("xml", lambda: feed("<a>" * 500_000)),
    "xml-tiny": ("xml", lambda: feed("<a/>" * 10 * MB)),
    "xml-nodes": ("xml", lambda: feed("<a/>x" * 900_000)),
    "xml-large-text": ("xml", lambda: positions(SMILE + "soup " * 12 * MB, 1)),
    "xml-wide-texts": ("xml", lambda: positions(SMILE + "soup " * 2000, 6000)),
    "xml-ampersands": ("xml", lambda: feed("&" * 30 * MB)),
    "xml-laughs": ("xml", lambda: entities(LAUGHS)),
    "xml-external": ("xml", lambda: entities(f'<!ENTITY e9 SYSTEM "{Path(__file__).as_uri()}">')),
    "html-deep": ("html", lambda: page("<ul><li>" * 100_000)),
    "html-tiny": ("html", lambda: page("<br>" * 10 * MB)),
    "html-styles": ("html", lambda: page(OPEN_STYLES)),
    "html-attributes": ("html", lambda: page(f"<a {numbered('a{} ', 500_000)}>")),
    "html-links": ("html", lambda: page(numbered('<a href="/about/{}">x</a>', 140_000))),
    "html-wide": ("html", lambda: page(SMILE + "soup " * 2_000_000)),
    "html-site": ("html", lambda: careers_site(10_000_000)),
    "markdown-cells": ("markdown", lambda: Answer(200, "|Company|Role|\n|-|-|\n" + "|a|b|\n" * MB)),
    "text-deep": ("json", lambda: described("<ul><li>" * 100_000)),
    "text-tiny": ("json", lambda: described("<br>" * 5 * MB)),
    "text-styles": ("json", lambda: described(OPEN_STYLES)),
    "redirects": ("json", lambda: lambda ask: Answer.redirect(f"?hop={int(ask.query.get('hop', 0)) + 1}")),
    "endless-bytes": ("json", lambda: endless(100, padding=30 * MB)),
    "endless-rows": ("json", lambda: endless(10_000)),
    "endless-texts": ("json", lambda: endless(10, text=SMILE + "soup " * 300_000)),
}


def run_against(user, names):
    """Each board's report by its name, and the run's seconds of CPU and peak memory in MB."""
    user.write("profile.md", PROFILE)
    user.web.boards.append(Board("lever", "sound", [Job("Cook")]))
    urls = {"sound": "https://jobs.lever.co/sound"}
    for name in names:
        place, answer = CASES[name]
        urls[name], asked = (url.format(name) for url in PLACES[place])
        user.web.pages[asked] = answer()
    with closing(Home(user.home)) as home, home.store.write() as db:
        boards.add(db, (catalogue().board_at(url) or careers_page(url) for url in urls.values()))
    command = Path(sys.executable).with_name("jobspiders"), "run", "--json"
    out, err = user.start("-c", METER, *command, program="python").communicate()
    assert "Traceback" not in err, err
    seconds, peak = err.split()[-2:]
    reports = {report["url"]: report for report in json.loads(out)["boards"]}
    return (
        {name: reports[url] for name, url in urls.items()},
        float(seconds),
        int(peak) // (MB if sys.platform == "darwin" else 1024),
    )


def measure(name):
    """Prints what the case costs, and returns whether that is within the cap."""
    with TemporaryDirectory() as folder, Web() as web:
        user = User(Path(folder), web)
        user("init", "--empty")
        reports, seconds, peak = run_against(user, [name])
    sound = reports.pop("sound")["outcome"]
    outcome = f"{reports[name]['outcome']}: {reports[name]['reason'] or ''}"
    print(f"{name:16}{seconds:5.1f} s {peak:5} MB  sound board: {sound}  {outcome}", flush=True)
    return peak <= CAP


if __name__ == "__main__":
    if beyond := [name for name in sys.argv[1:] or CASES if not measure(name)]:
        sys.exit(f"Past the cap on memory: {', '.join(beyond)}")

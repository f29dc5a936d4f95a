"""What a hostile answer costs a real `run`, beside a sound board: python -m benchmarks.hostile [CASE]..."""

import gzip
import json
import sys
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import brotli

from jobspiders.crawl.catalogue import catalogue
from jobspiders.home import Home
from jobspiders.store import boards
from jobspiders.watchlist import careers_page
from standin import Answer, Board, Job, Web
from tests.support import User

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MB = 2**20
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
    "json": ("https://jobs.ashbyhq.com/{}", "https://api.ashbyhq.com/posting-api/job-board/{}"),
    "xml": ("https://{}.jobs.personio.de", "https://{}.jobs.personio.de/xml"),
    "html": ("https://{}.example/careers", "https://{}.example/careers"),
    "paged": (
        "https://{}.wd5.myworkdayjobs.com/Careers",
        "https://{0}.wd5.myworkdayjobs.com/wday/cxs/{0}/Careers/jobs",
    ),
}


def packed(encoding, body):
    return Answer(200, body, "application/json", {"Content-Encoding": encoding})


def feed(inside, before=""):
    return Answer(200, f"{before}<workzag-jobs>{inside}</workzag-jobs>", "text/xml")


def page(inside):
    return Answer(200, f"<!doctype html><html><body>{inside}</body></html>")


def described(markup):
    return Answer.json({"jobs": [{"id": "1", "title": "Cook", "descriptionHtml": f"<p>Make soup.</p>{markup}"}]})


def numbered(pattern, times):
    return "".join(map(pattern.format, range(times)))


def entities(declared):
    job = "<position><id>1</id><name>Cook &e9;</name></position>"
    return feed(job, f"<!DOCTYPE workzag-jobs [{declared}]>")


def endless(rows, padding=0):
    jobs = ({"externalPath": f"/job/Reno/Welder_R{number}", "title": "Welder"} for number in count())
    return lambda ask: Answer.json({"total": 10**9, "x": "x" * padding, "jobPostings": list(islice(jobs, rows))})


OPEN_STYLES = f"<div>{numbered('<b id={}>', 900)}</div>{'<div>x</div>' * 10_000}"
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
CASES = {
    "none": ("json", lambda: described("")),
    "huge": ("json", lambda: packed("identity", b" " * 140 * MB)),
    "large-text": ("json", lambda: described("soup " * 25 * MB)),
    "gzip-bomb": ("json", lambda: packed("gzip", gzip.compress(bytes(8 * MB)) * 1000)),
    "brotli-bomb": ("json", lambda: packed("br", brotli.compress(bytes(1000 * MB), quality=1))),
    "zstd-bomb": ("json", lambda: packed("zstd", zstd.compress(bytes(8 * MB)) * 1000)),
    "json-deep": ("json", lambda: Answer(200, "[" * MB)),
    "json-tiny": ("json", lambda: Answer(200, '{"jobs": [' + "{}," * 10 * MB + "{}]}")),
    "json-rows": ("json", lambda: Answer.json({"jobs": [{}] * 500_000})),
    "json-twins": (
        "json",
        lambda: Answer.json({"jobs": [{"id": 1, "title": "Cook", "location": f"Site {n}"} for n in range(50_000)]}),
    ),
    "xml-deep": ("xml", lambda: feed("<a>" * 500_000)),
    "xml-tiny": ("xml", lambda: feed("<a/>" * 10 * MB)),
    "xml-ampersands": ("xml", lambda: feed("&" * 30 * MB)),
    "xml-laughs": ("xml", lambda: entities(LAUGHS)),
    "xml-external": ("xml", lambda: entities(f'<!ENTITY e9 SYSTEM "{Path(__file__).as_uri()}">')),
    "html-deep": ("html", lambda: page("<ul><li>" * 100_000)),
    "html-tiny": ("html", lambda: page("<br>" * 10 * MB)),
    "html-styles": ("html", lambda: page(OPEN_STYLES)),
    "html-attributes": ("html", lambda: page(f"<a {numbered('a{} ', 500_000)}>")),
    "html-links": ("html", lambda: page(numbered('<a href="/about/{}">x</a>', 140_000))),
    "text-deep": ("json", lambda: described("<ul><li>" * 100_000)),
    "text-tiny": ("json", lambda: described("<br>" * 5 * MB)),
    "text-styles": ("json", lambda: described(OPEN_STYLES)),
    "redirects": ("json", lambda: lambda ask: Answer.redirect(f"?hop={int(ask.query.get('hop', 0)) + 1}")),
    "endless-bytes": ("paged", lambda: endless(100, padding=30 * MB)),
    "endless-rows": ("paged", lambda: endless(10_000)),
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
    ran = user.spawn("-c", METER, Path(sys.executable).with_name("jobspiders"), "run", "--json", program="python")
    seconds, peak = ran.stderr.split()[-2:]
    reports = {report["url"]: report for report in json.loads(ran.stdout)["boards"]}
    return (
        {name: reports[url] for name, url in urls.items()},
        float(seconds),
        int(peak) // (MB if sys.platform == "darwin" else 1024),
    )


def main(names):
    for name in names:
        with TemporaryDirectory() as folder, Web() as web:
            user = User(Path(folder), web)
            user("init", "--empty")
            reports, seconds, peak = run_against(user, [name])
        cost = f"{seconds:5.1f} s {peak:5} MB"
        outcome = f"{reports[name]['outcome']}: {reports[name]['reason'] or ''}"
        print(f"{name:16}{cost}  sound board: {reports['sound']['outcome']}  {outcome}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or CASES)

"""Times each command and endpoint. It reads /proc, and so needs Linux.

python -m benchmarks.commands                                  # on 10,000 and 100,000 invented postings
python -m benchmarks.commands --corpus CORPUS 10000 1000000    # on copies of real postings
python -m benchmarks.commands HOME                             # on a home of your own
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import HTTPCookieProcessor, Request, build_opener

from benchmarks import large_home
from benchmarks.large_home import POSTINGS_A_BOARD
from jobspiders.home import Home
from standin import world
from standin.web import Web

PROGRAM = str(Path(sys.executable).with_name("jobspiders"))
APPLICATIONS, TEXT_SHARE, REPEATS = 500, 0.1, 5
KEY = "benchmark"
BROWSER = build_opener(HTTPCookieProcessor())

READS = """
--help; review; review --json; review --remote --days 7; review --company no-such-name; review --status filtered
review --status filtered --country AQ; review --status closed; review --status applied; triage; show {id}; why {id}
why https://jobs.lever.co/nobody/1; ledger list; ledger funnel; ledger export; ledger calendar; undo --list
boards list; stats; search data engineer in Germany; search --facets; index status; score --show-prompt
scaffold {id} --dir {out}; export nurse in Texas -o {out}/some.jsonl; demand; profile
"""
WHOLE_STORE = """
report; doctor; clone data engineer -o {out}/jobs.html; export --no-text -o {out}/jobs.jsonl; backup {out}/backup
digest --preview; profile --dry-run --set min_pay=150000
"""
WITH_CLAUDE = "ask remote data engineer jobs; rescore --dry-run"
WRITES = """
run gem; run gem --json; mark {id} starred; mark {id} clear; snooze {id}; undo; ledger add --title Cook --company Inn
profile --set exclude_companies=Initech; profile --set exclude_companies=; gc
"""  # no Gem board is watched: no request
OWNERS_PAGES = """
/review; /review?page=40; /review?status=starred; /review?status=filtered; /review?remote=true; /review?title=python
/review?company=no-such-name; /review?status=filtered&place=no-such-name; /review/why?link={id}
/; /?q=data+engineer+in+Germany; /search/save?q=nurse+in+Leeds; /job/{id}; /job/{id}/applying; /applications
/applications?view=table; /applications/export.csv; /applications/calendar.ics; /boards; /profile
/profile/near-misses; /profile/file; /settings; /history; /welcome/matches; /report
"""
PUBLIC_PAGES = """
/; /?q=data+engineer+in+Germany; /job/{id}; /developers; /openapi.json; /robots.txt; /sitemap.xml; {sitemap}; /report
/api/public/search?q=data+engineer; /api/public/search?q=engineer&limit=100&offset=10000&facets=true
/browse; /employer/{company}; /role/software%20engineer; /place/United%20States; /feed.xml?q=nurse; /healthz
/api/data/groups; /api/data/postings?group=data+engineer
"""
TOOLS = {"search": {"text": "data engineer"}, "show": {"id": "{id}"}, "queue": {}, "why": {"id": "{id}"}}
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    first_cpu: float | None = None

    def __str__(self) -> str:
        first = "" if self.first_cpu is None else f" (first {self.first_cpu:.2f})"
        return f"{self.cpu:.3f} s CPU{first}, {self.wall:.2f} s, {self.megabytes:,.0f} MB"


Costs = Iterator[tuple[str, Cost]]


class Bench:
    def __init__(self, home: Path, out: Path) -> None:
        self.names = {"out": str(out)}
        # No key for Claude, and no download of the model: it is used if it is there.
        self.environment = {name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH") if name in os.environ}
        self.environment |= {"JOBSPIDERS_HOME": str(home), "JOBSPIDERS_DATA_KEY": KEY, "HF_HUB_OFFLINE": "1"}

    def start(self, *arguments: str, stdout: int = subprocess.PIPE) -> subprocess.Popen:
        pipes = {"stdin": subprocess.PIPE, "stdout": stdout}
        return subprocess.Popen([PROGRAM, *arguments], env=self.environment, text=True, **pipes)

    def output(self, *arguments: str) -> str:
        return subprocess.check_output([PROGRAM, *arguments], env=self.environment, text=True)

    def invent(self, size: int) -> None:
        """Store postings that all match, since there are no filters, with boards and applications to go with them."""
        self.output("init", "--empty")
        self._import("import", _postings(size))
        self._import("boards import", ({"url": f"https://jobs.lever.co/b{n}"} for n in range(size // POSTINGS_A_BOARD)))
        self.add_applications()

    def add_applications(self) -> None:
        matches = json.loads(self.output("review", "--json", "--limit", str(APPLICATIONS)))[:APPLICATIONS]
        rows = ({"url": f"https://example.com/{n}", "title": each["title"]} for n, each in enumerate(matches))
        self._import("ledger import", rows)

    def _import(self, command: str, rows: Iterable[Mapping[str, object]]) -> None:
        with Path(self.names["out"], "rows.jsonl").open("w") as file:
            file.writelines(json.dumps(row) + "\n" for row in rows)
        self.output(*command.split(), file.name)

    def prepare(self) -> None:
        self.output("index")
        first = json.loads(self.output("review", "--limit", "1", "--json"))[0]
        company = re.sub(r" \d+$", "", first["company"])  # a copy's number is not in the index
        self.names |= {"id": first["id"], "company": quote(company)}

    def commands(self, lines: list[str]) -> Costs:
        for line in lines:
            started = time.perf_counter()
            with self.start(*map(self._filled, line.split()), stdout=subprocess.DEVNULL) as process:
                process.stdin.close()
                _, status, usage = os.wait4(process.pid, 0)
            if status:
                raise SystemExit(f"`jobspiders {line}` failed.")
            yield line, Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)

    def with_claude(self, lines: list[str]) -> Costs:
        without = self.environment
        with Web() as web:
            self.environment = without | web.claude_env
            yield from self.commands(lines)
        self.environment = without

    def pages(self, paths: list[str], tools: list[str], *options: str) -> Costs:
        if not paths and not tools:
            return
        with _ending(self.start("serve", "--port", "0", *options)) as server:
            link, origin = re.search(r"(http://[^/\s]+)\S*", server.stdout.readline()).group(0, 1)
            yield " ".join(["serve", *options]), _served(server, _fetch, link)  # this sets the owner's cookie
            if "{sitemap}" in paths:
                self.names["sitemap"] = re.search(r"/sitemaps/[^<]+", _fetch(f"{origin}/sitemap.xml"))[0]
            for path in paths:
                yield " ".join([*options, path]), _served(server, _fetch, origin + self._filled(path))
            for tool in tools:
                yield f"--public /mcp {tool}", _served(server, _fetch, f"{origin}/mcp", self._call(tool))

    def tools(self, names: list[str]) -> Costs:
        def ask(message: str) -> None:
            print(message, file=server.stdin, flush=True)
            if "result" not in (answer := json.loads(server.stdout.readline())) or answer["result"].get("isError"):
                raise SystemExit(f"{message} failed: {answer}")

        if not names:
            return
        with _ending(self.start("mcp")) as server:
            ask(json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": HELLO}))
            print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=server.stdin)
            for tool in names:
                yield f"mcp {tool}", _served(server, ask, self._call(tool))

    def _call(self, tool: str) -> str:
        arguments = {name: self._filled(value) for name, value in TOOLS[tool].items()}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        return json.dumps(message)

    def _filled(self, text: str) -> str:
        return text.format_map(self.names)


def _postings(size: int) -> Iterator[dict[str, object]]:
    rng, boards = random.Random(1), world.invent({"lever": size // POSTINGS_A_BOARD + 1}, jobs=0)
    for number, board in enumerate(islice(cycle(boards), size)):
        job = world.invent_job(board, rng, rng.randrange(90))
        yield {
            "url": f"https://jobs.example.com/{number}",
            "title": job.title,
            "company": board.company,
            "location": job.location,
            "description_html": job.html if rng.random() < TEXT_SHARE else None,
            "posted_at": job.posted.isoformat(),
        }


def _apart(function: Callable[..., None], *arguments: object) -> None:
    """Call a function in another process. A command's peak memory is never reported as less than this process has."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(function, *arguments).result()


@contextmanager
def _ending(server: subprocess.Popen) -> Iterator[subprocess.Popen]:
    with server:
        try:
            yield server
        finally:
            server.terminate()


def _fetch(url: str, body: str | None = None) -> str:
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json", "Accept": "*/*"}
    with BROWSER.open(Request(url, body and body.encode(), headers)) as response:
        return response.read().decode()


def _served(server: subprocess.Popen, request: Callable[..., object], *arguments: str) -> Cost:
    """Measure the mean time of some requests after a first, which may fill a cache, and the server's peak memory."""

    def clocks() -> tuple[float, float]:
        user, system = (about / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK"), time.perf_counter()

    about = Path("/proc", str(server.pid))
    (about / "clear_refs").write_text("5")  # forgets the peak so far
    readings = [clocks()]
    while len(readings) < 3 or (len(readings) < 2 + REPEATS and readings[-1][0] - readings[1][0] < 1):
        request(*arguments)
        readings.append(clocks())
    cpu, wall = ((end - start) / (len(readings) - 2) for start, end in zip(readings[1], readings[-1], strict=True))
    peak = int(re.search(r"VmHWM:\s*(\d+)", (about / "status").read_text())[1])
    return Cost(cpu, wall, peak / 1024, readings[1][0] - readings[0][0])


def measure(subject: str, only: str, write: bool, seed: Path | None) -> Costs:
    def chosen(lines: str) -> list[str]:
        return [line for line in re.split(r"; |\n", lines) if line and re.search(only, line)]

    with TemporaryDirectory() as folder:
        is_invented = subject.isdecimal()
        bench = Bench(Path(folder, "home") if is_invented else Path(subject), Path(folder))
        if is_invented and seed:
            _apart(large_home.multiply, seed, Path(folder, "home"), int(subject))
            bench.add_applications()
        elif is_invented:
            bench.invent(int(subject))
        bench.prepare()
        yield from bench.commands(chosen(READS + WHOLE_STORE))
        if is_invented or write:
            yield from bench.with_claude(chosen(WITH_CLAUDE))
        yield from bench.pages(chosen(OWNERS_PAGES), [])
        yield from bench.tools(chosen("\n".join(TOOLS)))
        if is_invented or write:
            yield from bench.commands(chosen(WRITES))
        path = Path(bench.environment["JOBSPIDERS_HOME"])
        if is_invented:
            (path / "config.toml").write_text("public_index = true\n" + "[search]\nembeddings = false\n" * bool(seed))
            (path / "profile.md").write_text("Every posting.\n")
            bench.output("index")  # this applies the profile
        if Home(path).config.public_index:  # no other home can be published
            yield from bench.commands(chosen("snapshot {out}/snapshot"))
            yield from bench.pages(chosen(PUBLIC_PAGES), chosen("search; show"), "--public")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("subjects", metavar="POSTINGS-OR-HOME", nargs="*", default=["10000", "100000"])
    parser.add_argument("--only", metavar="PATTERN", default="", help="time only what this regular expression finds")
    parser.add_argument("--write", action="store_true", help="also time the commands that change a HOME")
    parser.add_argument("--corpus", type=Path, help="a folder of real postings to copy, in place of invented ones")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        if seed := options.corpus and Path(folder, "seed"):
            _apart(large_home.make_seed, options.corpus, seed)
        for subject in options.subjects:
            print(f"\n{subject}", flush=True)
            for name, cost in measure(subject, options.only, options.write, seed):
                print(f"  {name:<80} {cost}", flush=True)


if __name__ == "__main__":
    main()

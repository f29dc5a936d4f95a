"""Times searches during a crawler flood: JOBSPIDERS_HOME=FILLED_INDEX python -m benchmarks.flood

It starts `serve --public` on loopback. One person searches once every 0.6 s, never for the same thing, in rounds
that are quiet and flooded by turns, so that other load on the machine falls on both alike. The flood is five bulk
crawlers that ignore Retry-After and ask again as soon as they are answered. Times are wall times at the client.
"""

import argparse
import asyncio
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from urllib.parse import urlencode

CRAWLERS = ("ClaudeBot/1.0", "CCBot/2.0", "Amazonbot/0.1", "meta-externalagent/1.1", "Bytespider")
WORDS = (
    ("", "remote", "senior", "junior", "staff"),
    ("data engineer", "designer", "product manager", "python", "sales", "nurse", "security", "machine learning"),
    ("", "in Germany", "in London", "in the US", "in Canada"),
    ("", "over 80k", "over 150k"),
)
THINKING = 0.6  # keeps one address under the site's limit of 120 searches a minute


async def get(port: int, path: str, agent: str = "Firefox") -> tuple[int, bytes]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        head = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUser-Agent: {agent}\r\nConnection: close\r\n\r\n"
        writer.write(head.encode())
        answer = await reader.read()
        return int(answer.split(None, 2)[1]), answer
    finally:
        writer.close()


async def crawl(port: int, paths: list[str], agent: str, statuses: Counter[int]) -> None:
    while True:
        status, _ = await get(port, random.choice(paths), agent)
        statuses[status] += 1


async def search(port: int, queries: Iterator[str], number: int) -> list[tuple[int, float]]:
    answers = []
    for _ in range(number):
        await asyncio.sleep(THINKING)
        started = time.perf_counter()
        status, _ = await get(port, f"/?{urlencode({'q': next(queries)})}")
        answers.append((status, 1000 * (time.perf_counter() - started)))
    return answers


async def measure(port: int, rounds: int, searches: int, connections: int) -> None:
    texts = [" ".join(words) for words in product(*WORDS)]
    queries = iter(random.Random(1).sample(texts, len(texts)))
    _, index = await get(port, "/sitemap.xml")
    _, sitemap = await get(port, re.findall(r"/sitemaps/[^<]+", index.decode())[0])
    paths = re.findall(r"/job/\w+", sitemap.decode())
    await search(port, queries, 5)
    quiet, flooded, statuses, flood_seconds = [], [], Counter[int](), 0.0
    for _ in range(rounds):
        quiet += await search(port, queries, searches)
        agents, started = cycle(CRAWLERS), time.perf_counter()
        flood = [asyncio.create_task(crawl(port, paths, next(agents), statuses)) for _ in range(connections)]
        flooded += await search(port, queries, searches)
        for crawler in flood:
            crawler.cancel()
        flood_seconds += time.perf_counter() - started
    for name, answers in (("quiet", quiet), ("flooded", flooded)):
        cuts = statistics.quantiles([took for _, took in answers], n=20, method="inclusive")
        seen = dict(Counter(status for status, _ in answers))
        print(f"{name:8} median {cuts[9]:.1f} ms, p95 {cuts[18]:.1f} ms, statuses {seen}")
    print(f"crawlers {statuses.total() / flood_seconds:.0f} requests a second, statuses {dict(statuses)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 11))
    parser.add_argument(
        "--searches", type=int, default=20, choices=range(2, 26), metavar="N", help="in each half round"
    )
    parser.add_argument("--connections", type=int, default=100, choices=range(1, 501), metavar="N")
    options = parser.parse_args()
    command = [Path(sys.executable).with_name("jobspiders"), "serve", "--public", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0])
            asyncio.run(measure(port, options.rounds, options.searches, options.connections))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()

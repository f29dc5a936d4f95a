"""Counts the characters that Claude is sent for a posting: python -m benchmarks.tokens CORPUS_FOLDER

Whole boards are imported into a throwaway home with the example profile's prose and no filters, and `jobspiders score`
calls the stand-in. Its request bodies are compared with the same requests holding ten full texts each. A line is lost
if a posting has it and the call that scores that posting lacks it. The floor is each board's distinct lines, once,
with no prompt or markup at all.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from jobspiders.config.profile import load_profile
from jobspiders.parsing.text import clean_line, html_to_text
from jobspiders.scoring.passages import escape_tags
from standin import Web

EXAMPLE = Path(__file__).parent.parent / "jobspiders/data/profile.md"
FIELDS = ("url", "title", "company", "location", "description_html")
SIZES = {"all boards": (1, 10_000), "30 postings or more": (30, 10_000), "10 to 29": (10, 29), "under 10": (1, 9)}


def read_boards(path: Path) -> list[list[dict]]:
    boards = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            boards[row["ats"], row["slug"]].append({name: row[name] for name in FIELDS})
    return list(boards.values())


def requests_for(rows: list[dict]) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder, Web() as web:
        home = Path(folder)
        (home / "profile.md").write_text(load_profile(EXAMPLE).prose, encoding="utf-8")
        (home / "config.toml").write_text("[claude]\ndaily_cap = 100\n", encoding="utf-8")
        (home / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        env = os.environ | web.env | web.claude_env | {"JOBSPIDERS_HOME": folder}
        for arguments in (["import", home / "rows.jsonl"], ["score"]):
            command = [Path(sys.executable).with_name("jobspiders"), *arguments]
            subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
        return web.claude.requests


def in_tens(rows: list[dict], model: dict) -> list[dict]:
    block = '<posting id="p{}">\ntitle: {title}\ncompany: {company}\nlocation: {location}\n{text}\n</posting>'
    blocks = [block.format(number % 10, **row) for number, row in enumerate(rows)]
    questions = ("\n".join(blocks[start : start + 10]) for start in range(0, len(blocks), 10))
    return [model | {"messages": [{"role": "user", "content": question}]} for question in questions]


def lost_lines(rows: list[dict], requests: list[dict]) -> int:
    """Rebuild each posting from its call, and count the lines that the closest one lacks."""
    sent = defaultdict(list)
    for request in requests:
        question = request["messages"][0]["content"]
        passages = dict(re.findall(r"<(s\d+)>(.*?)</\1>", question, re.S))
        for title, body in re.findall(r'<posting id="\w+">\ntitle: (.*?)\n(.*?)</posting>', question, re.S):
            shared = (passages[name] for name in re.findall(r"<(s\d+)/>", body))
            sent[_letters(title)].append(set("\n".join([body, *shared]).split("\n")))
    wanted = ((_letters(clean_line(row["title"])), set(escape_tags(row["text"]).split("\n")) - {""}) for row in rows)
    return sum(min((len(lines - each) for each in sent[title]), default=len(lines)) for title, lines in wanted)


def floor(boards: list[list[dict]]) -> int:
    distinct = ({line for row in board for line in row["text"].split("\n")} for board in boards)
    return sum(len(line) + 1 for lines in distinct for line in lines)


def characters(requests: list[dict]) -> int:
    return sum(len(json.dumps(request, ensure_ascii=False, separators=(",", ":"))) for request in requests)


def _letters(title: str) -> str:
    return re.sub(r"\W", "", title.casefold())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    boards = read_boards(parser.parse_args().corpus / "postings.jsonl.gz")
    print(
        f"{'':20} {'postings':>8} {'calls':>6} {'each':>6} {'in tens':>8} {'share':>6} {'floor':>6} {'lines lost':>11}"
    )
    for name, (least, most) in SIZES.items():
        chosen = [board for board in boards if least <= len(board) <= most]
        rows = [row for board in chosen for row in board]
        requests = requests_for(rows)
        chosen = [[row | {"text": html_to_text(row["description_html"] or "")} for row in board] for board in chosen]
        rows = [row for board in chosen for row in board]
        ours, plain = characters(requests), characters(in_tens(rows, requests[0]))
        figures = f"{len(rows):8,} {len(requests):6} {ours // len(rows):6,} {plain // len(rows):8,} {ours / plain:6.1%}"
        print(f"{name:20} {figures} {floor(chosen) / plain:6.1%} {lost_lines(rows, requests):11,}", flush=True)


if __name__ == "__main__":
    main()

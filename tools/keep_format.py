"""Keeps a small store of today's format, which every later version must open: `python -m tools.keep_format`."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from jobspiders.store.schema import REVISION

FORMATS = Path(__file__).parent.parent / "tests/store/formats"
POSTING = {
    "url": "https://boards.greenhouse.io/quillmark/jobs/5120934",
    "title": "Data Engineer",
    "company": "Quillmark",
    "location": "Leeds, UK",
    "description_html": "<p>Move freight data with Python. The salary is £41,000 a year.</p>",
    "posted_at": "2026-05-04",
}


def main() -> None:
    with TemporaryDirectory() as home:
        rows = Path(home, "rows.jsonl")
        rows.write_text(json.dumps(POSTING))
        steps = (
            ["init", "--empty"],
            ["boards", "add", POSTING["url"]],
            ["import", str(rows)],
            ["mark", POSTING["url"], "applied", "--note", "through a referral"],
        )
        for step in steps:
            command = [str(Path(sys.executable).with_name("jobspiders")), *step]
            subprocess.run(command, env={"PATH": os.environ["PATH"], "JOBSPIDERS_HOME": home}, check=True)
        with closing(sqlite3.connect(Path(home, "jobspiders.db"))) as store:
            (FORMATS / f"{REVISION}.sql").write_text("\n".join(store.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

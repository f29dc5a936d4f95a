"""Saves a small, used home in the current store format, which every later version must open.

Run `python -m tools.keep_format [PROGRAM]` before a release that changes the format.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from standin import Web
from tests.delivery.servers import Inbox
from tests.store import kept_home

FORMATS = Path(__file__).parent.parent / "tests/store/formats"
LEDGER = "Company,Title,Status,Date\nKestrow Systems,Data Analyst,Interviewing,2026-11-17\n"


def main(program: str) -> None:
    boards = greenhouse, lever, ashby, _ = kept_home.boards()
    with TemporaryDirectory() as folder, Web(boards) as web, Inbox() as inbox:
        home = Path(folder)
        environment = web.env | {"PATH": os.environ["PATH"], "JOBSPIDERS_HOME": folder, "JOBSPIDERS_ALLOW_PRIVATE": "1"}

        def run(*words: str) -> None:
            subprocess.run([program, *words], env=environment, cwd=home, check=True)

        run("init", "--empty")
        (home / "profile.md").write_text(kept_home.PROFILE, encoding="utf-8")
        (home / "config.toml").write_text(inbox.settings(), encoding="utf-8")
        (home / "ledger.csv").write_text(LEDGER, encoding="utf-8")
        run("boards", "add", *(board.url for board in boards))
        run("run")
        run("mark", greenhouse.job_url(greenhouse.jobs[0]), "applied", "--note", "through a referral")
        run("mark", greenhouse.job_url(greenhouse.jobs[0]), "interviewing")
        run("mark", lever.job_url(lever.jobs[0]), "starred")
        run("mark", ashby.job_url(ashby.jobs[1]), "skipped", "--note", "too far")
        run("ledger", "import", "ledger.csv")
        with closing(sqlite3.connect(home / "jobspiders.db")) as store:
            (revision,) = store.execute("SELECT version_num FROM alembic_version").fetchone()
            (FORMATS / f"{revision}.sql").write_text("\n".join(store.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else str(Path(sys.executable).with_name("jobspiders")))

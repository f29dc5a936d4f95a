"""Runs two crawls in a temporary home, against invented boards. It needs no network and no key."""

import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from standin import Job, Web, world

BOARDS = {"greenhouse": 2, "lever": 1, "ashby": 2, "personio": 1, "workday": 1, "workable": 1, "recruitee": 1}
NEW_JOB = Job(
    "Backend Engineer, Billing",
    location="Remote - US",
    html="<p>Build data pipelines in Python and PostgreSQL.</p><p>The salary is $150,000 to $175,000 a year.</p>",
)


def main() -> None:
    boards = world.invent(BOARDS, jobs=(4, 12), seed=1)
    with Web(boards, latency=0.05) as web, TemporaryDirectory() as home:
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC_", "JOBSPIDERS_"))
        }
        environment |= web.env | {"JOBSPIDERS_HOME": home, "HF_HUB_OFFLINE": "1"}

        def jobspiders(*arguments: str, quiet: bool = False) -> None:
            command = [str(Path(sys.executable).with_name("jobspiders")), *arguments]
            subprocess.run(command, env=environment, check=True, capture_output=quiet)

        jobspiders("init", "--empty", quiet=True)
        Path(home, "profile.md").write_bytes((files("jobspiders") / "data/profile.md").read_bytes())
        jobspiders("boards", "add", *(board.url for board in boards), quiet=True)
        _heading(f"First run: {len(boards)} invented boards, scored by the example profile")
        jobspiders("run")
        boards[2].jobs.insert(0, NEW_JOB)
        boards[3].fault = "maintenance"
        _heading("Second run: one board has a new posting, and another is down")
        jobspiders("run")


def _heading(text: str) -> None:
    print(f"\n{text}\n{'=' * len(text)}\n", flush=True)


if __name__ == "__main__":
    main()

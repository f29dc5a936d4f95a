"""Shows a new user's first minutes in a temporary home, against invented employers. It needs no network and no key.

python -m standin.demo ["electrician in Denver"]
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from standin import Web, directory, searches, town

SENTENCE = "nurse near Dallas"


def main(sentence: str) -> None:
    boards = town.employers()
    print(f"A demo with no network: the directory lists {len(boards)} invented employers, from clinics to builders.")
    with Web(boards, latency=0.05) as web, TemporaryDirectory() as home:
        web.pages |= directory.pages(boards) | searches.pages()
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC_", "JOBSPIDERS_"))
        }
        environment |= web.env | {"JOBSPIDERS_HOME": home, "HF_HUB_OFFLINE": "1"}
        for arguments in (["init", "--no-questions", sentence], ["run"]):
            print(f"\n$ jobspiders {shlex.join(arguments)}\n", flush=True)
            program = Path(sys.executable).with_name("jobspiders")
            if status := subprocess.run([program, *arguments], env=environment, check=False).returncode:
                sys.exit(status)
    print(f'\nThe demo\'s home has been deleted. For real jobs: make run WANT="{sentence}"')


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]) or SENTENCE)

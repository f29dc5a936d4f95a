"""Runs a command in a new process that is forked from a server, which has done the imports already.

Starting Python and importing Scrapy takes several times as long as a test's crawl does.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from importlib import import_module
from pathlib import Path

TIMEOUT = 180
_MAIN_FUNCTIONS = {"jobspiders": ("jobspiders.cli", "main"), "scrapy": ("scrapy.cmdline", "execute")}
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.preloaded"])


def run_forked(program, args, env, cwd):
    """Run `jobspiders` or `scrapy` to its end, and return its exit status and output as `subprocess.run` does."""
    command = [str(Path(sys.executable).with_name(program)), *map(str, args)]
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = _context.Process(target=_run, args=(command, dict(env), outputs))
        with chdir(cwd):  # for the process, and for the server to find `tests`
            process.start()
        try:
            process.join(TIMEOUT)
        finally:
            process.kill()
        out, err = (path.read_text(encoding="utf-8") for path in outputs)
    assert process.exitcode is not None, f"It did not end in {TIMEOUT} s.\n{out}{err}"
    return subprocess.CompletedProcess(command, process.exitcode, out, err)


def _run(command, env, outputs):
    for descriptor, path in enumerate([Path(os.devnull), *outputs]):
        with path.open("w+") as file:
            os.dup2(file.fileno(), descriptor)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.argv = command
    module, function = _MAIN_FUNCTIONS[Path(command[0]).name]
    getattr(import_module(module), function)()

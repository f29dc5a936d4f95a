"""Runs the benchmarks that need no corpus and no network, in about half an hour."""

import subprocess
import sys

for benchmark in ("cycles bulk", "cycles radar --watch", "commands", "faults", "hostile"):
    print(f"\n{benchmark}", flush=True)
    name, *arguments = benchmark.split()
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)

"""Run one as `python -m benchmarks.NAME`, or all that need no corpus as `python -m benchmarks`."""

import os

# Benchmarks fill stores of their own, and this would send them to yours.
os.environ.pop("JOBSPIDERS_DATABASE_URL", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

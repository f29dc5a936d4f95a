"""Extracts facts in other processes, so that a public index uses several cores on a large read."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor
from pathlib import Path

from jobspiders.items import Posting, Record
from jobspiders.rules.posting_facts import Extracted, extract, lexicon_at
from jobspiders.store.statements import chunks

logger = logging.getLogger(__name__)

MIN_DESCRIPTIONS = 2000  # a worker takes as long to start as reading a thousand does
MAX_WORKERS = 3  # the crawl cannot supply more, and each takes 100 MB
CHUNK_SIZE = 50


class FactWorkers:
    """A pool of processes, which is started once a crawl has brought many descriptions."""

    def __init__(self, skills_path: Path) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._skills_path, self._size = skills_path, min(cores, MAX_WORKERS)
        self._descriptions = 0
        self._pool: Executor | None = None

    async def extract_into(self, records: Sequence[Record]) -> None:
        """Give these records their facts. Without workers, the facts stay pending, and the prefilter extracts them."""
        self._descriptions += sum(bool(record.posting.description_html) for record in records)
        if self._size < 2 or self._descriptions < MIN_DESCRIPTIONS:
            return
        try:
            await asyncio.gather(*map(self._extract_chunk, chunks(records, CHUNK_SIZE)))
        except (BrokenExecutor, OSError, NotImplementedError) as error:
            logger.warning("Facts are extracted on one core, since the worker processes failed: %s", error)
            self._size = 0

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def _extract_chunk(self, records: list[Record]) -> None:
        if self._pool is None:
            from concurrent.futures import ProcessPoolExecutor

            # A forked process would inherit the crawl's locks and connections.
            self._pool = ProcessPoolExecutor(self._size, multiprocessing.get_context("spawn"), _prepare_worker)
        postings = [record.posting for record in records]
        found = await asyncio.get_running_loop().run_in_executor(self._pool, _extract, postings, self._skills_path)
        for record, extracted in zip(records, found, strict=True):
            extracted.give_to(record)


def _extract(postings: list[Posting], skills_path: Path) -> list[Extracted]:
    return extract(postings, lexicon_at(skills_path))


def _prepare_worker() -> None:
    """Leave Ctrl-C to the crawl, and end when the crawl's process does, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()

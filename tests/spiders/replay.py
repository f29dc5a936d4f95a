"""Runs a spider over what `jobspiders doctor --live --record DIR` saved.

To see what each spider makes of a recording now: python -m tests.spiders.replay DIR [SOURCE]...
"""

import logging
import sys
from pathlib import Path

import msgspec

from jobspiders.admin.recordings import SUMMARY_FILE, Summary
from jobspiders.fetch.recording import EXCHANGES_FILE, Exchange
from jobspiders.items import Board
from tests.spiders.driver import Driver, Reply


class Recording:
    """A site for `Driver` that gives the recorded responses."""

    def __init__(self, folder):
        self.folder = Path(folder)
        summary = msgspec.json.decode((self.folder / SUMMARY_FILE).read_bytes(), type=Summary)
        self.boards = {board.source: board for board in summary.boards}
        self.exchanges = msgspec.json.Decoder(Exchange).decode_lines((self.folder / EXCHANGES_FILE).read_bytes())

    def driver(self, source):
        board = self.boards[source]
        return Driver(Board(source, board.slug, board.url, board.company, board.kind))

    def read(self, source):
        """Return the listing that the source's spider makes of its recorded board."""
        return self.driver(source).read(self)

    def __call__(self, request):
        # A request may hold the time or a random id, so the closest one is taken.
        same_path = [each for each in self.exchanges if each.url.partition("?")[0] == request.url.partition("?")[0]]
        if not same_path:
            return Reply("This request was not recorded.", 504)
        body = request.body.decode(errors="replace")
        found = max(same_path, key=lambda each: (each.url == request.url, each.request_body == body))
        return Reply((self.folder / found.body_file).read_bytes(), found.status, found.headers, url=found.final_url)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")  # a spider logs the traceback of what it cannot read
    recording = Recording(sys.argv[1])
    for name in sys.argv[2:] or recording.boards:
        then, now = recording.boards[name], recording.read(name)
        print(f"{name}: recorded {then.outcome} with {then.listed}; now {now.outcome} with {len(now.postings)}")

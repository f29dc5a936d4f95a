"""The signals that the components of a crawl send each other. `fetch.signals` has those of the downloader."""

# A listing, or one batch of it, was committed. Argument: `listing`.
listing_stored = object()

# A board's read has ended. Arguments: `board`, `report`, and `listing`, which is None if none was stored.
board_finished = object()

# Detail requests have changed postings, which may now be ready to score. No arguments.
postings_changed = object()

# A long task has advanced. Arguments: `task`, `done` and `left`.
progressed = object()

"""Signals by which the downloader components tell the crawl that it cannot go on."""

# No host can be reached. Argument: `is_closing`, which is false if the crawl is still running and should be stopped.
went_offline = object()

# The connection to the store was lost, and the host locks with it. The crawl should be stopped. No arguments.
store_lost = object()

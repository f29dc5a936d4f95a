"""The state of one crawl, and the work that goes on beside the downloads."""

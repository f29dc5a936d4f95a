"""Everything that downloads: rate limits, retries, robots.txt, size limits, the browser and the mailbox."""

"""Takes listings into the store: filtered, deduplicated and counted down. Crawls and imports share it."""

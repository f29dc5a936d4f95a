"""The site: the owner's pages on loopback, or the read-only public ones. Each has routes of its own."""

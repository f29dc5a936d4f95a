"""The chat: Claude answers questions about postings, with the search as its tool."""

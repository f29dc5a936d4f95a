"""The tables that group postings which are one offer."""

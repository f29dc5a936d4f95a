"""The local clone: the postings nearest to a description, in one page that works offline."""

"""Decisions that need no I/O: which postings pass the filters, are the same, have closed, and how they score."""

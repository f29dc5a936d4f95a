"""Publishes a home's postings as dated files, and imports those of another home."""

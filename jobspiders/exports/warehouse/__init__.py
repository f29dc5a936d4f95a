"""Loads postings and applications into ClickHouse."""

"""Reads, converts and formats pay."""

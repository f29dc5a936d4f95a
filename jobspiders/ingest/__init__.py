"""Stores listings and imported postings: filters them, merges duplicates and closes those that are gone."""

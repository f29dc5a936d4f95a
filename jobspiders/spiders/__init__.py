"""The spiders, one file for each source: its URL patterns, its requests, and how a row becomes a posting."""

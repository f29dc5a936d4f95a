"""Runs a crawl on several machines, each with a Scrapyd."""

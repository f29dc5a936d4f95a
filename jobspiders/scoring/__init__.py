"""Scores the postings that pass the filters: by the profile's criteria, and by Claude if there is an API key."""

"""Judges the postings that pass: by the profile's criteria, and by Claude where there is a key."""

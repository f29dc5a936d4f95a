"""Tunes the profile: edits its conditions, previews a change, and finds out why little matches."""

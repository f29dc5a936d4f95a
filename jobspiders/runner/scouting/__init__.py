"""Scouting: looks at the directory's boards with spare capacity, and watches those that have a match."""

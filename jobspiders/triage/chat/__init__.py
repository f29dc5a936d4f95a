"""Claude with the search as its tool."""

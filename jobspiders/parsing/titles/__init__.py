"""Read the words, rank and kind of job in a title."""

"""Pure decisions: what passes, what is the same posting, what has closed, what fits."""

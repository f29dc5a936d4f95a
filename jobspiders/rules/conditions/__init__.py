"""The conditions of a profile. Each compares one posting with what the user wants, and returns a `Check`."""

"""The tables that record what was sent, and where."""

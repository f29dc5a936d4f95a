"""Pure readers of what only one ATS sends, where that would bury its spider's requests."""
